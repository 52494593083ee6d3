// The log newest first, from an API that reads it oldest first: it goes back a window of revisions at a time.
import { asApiError, call } from "./api.js";

const GONE = 410;
const PAGE = 50;
const WIDEST_WINDOW = 5000;
const MOST_WINDOWS = 12;
// Beyond this, it is cheaper to start again from the end than to catch up.
const MOST_BEHIND = 1000;

export class EventLog {
  /** Those that pass the filter, of the revisions after `#oldest` up to `#newest`. @type {FleetEvent[]} */
  events = [];
  #oldest = 0;
  #newest = 0;
  #wanted = PAGE;
  #filter;
  /** @type {Promise<unknown>} */
  #reading = Promise.resolve();

  /** @param {Query} filter */
  constructor(filter) {
    this.#filter = filter;
  }

  get hasOlder() {
    return this.#oldest > 0;
  }

  /** @param {number} after @param {number} upTo */
  async #between(after, upTo) {
    /** @param {number} start @returns {Promise<EventPage>} */
    const read = (start) => call("events", { query: { ...this.#filter, after: start, limit: upTo - after } });
    let trimmed = false;
    const page = await read(after).catch((error) => {
      trimmed = asApiError(error).status === GONE;
      return trimmed ? read(0) : Promise.reject(error);
    });
    return {
      events: page.items.filter(({ revision }) => revision > after && revision <= upTo).reverse(),
      trimmed,
    };
  }

  async #goBack() {
    let width = PAGE;
    for (
      let windows = 0;
      windows < MOST_WINDOWS && this.hasOlder && this.events.length < this.#wanted;
      windows++
    ) {
      const after = Math.max(0, this.#oldest - width);
      const { events, trimmed } = await this.#between(after, this.#oldest);
      this.events = [...this.events, ...events];
      this.#oldest = trimmed ? 0 : after;
      width = Math.min(width * 4, WIDEST_WINDOW);
    }
  }

  async #catchUp() {
    /** @type {EventPage} */
    const { revision } = await call("events", { query: { limit: 1 } });
    // A restored database can be at an earlier revision.
    if (this.#newest === 0 || revision < this.#newest || revision > this.#newest + MOST_BEHIND) {
      this.events = [];
      this.#oldest = revision;
      await this.#goBack();
    } else if (revision > this.#newest) {
      this.events = [...(await this.#between(this.#newest, revision)).events, ...this.events];
    }
    this.#newest = revision;
    if (this.events.length > this.#wanted) {
      this.#oldest = this.events[this.#wanted].revision;
      this.events.length = this.#wanted;
    }
  }

  /** @param {boolean} older whether to go a page further back too */
  update(older) {
    const read = async () => {
      await this.#catchUp();
      if (!older) return;
      this.#wanted = this.events.length + PAGE;
      await this.#goBack();
      // A window may have brought more, which the next update must not take away.
      this.#wanted = Math.max(this.#wanted, this.events.length);
    };
    return (this.#reading = this.#reading.then(read, read));
  }
}
