// The view that is showing: loads it, one load at a time however many changes come, and keeps the last good result.
import { asApiError } from "./api.js";
import { teamQuotas } from "./catalog.js";
import { assignColours } from "./colours.js";

const LEAST_GAP_MS = 400;
const RETRY_MS = 3000;
// A view that is slow to load is loaded less often, so that watching a busy fleet costs the server little.
const GAP_PER_LOAD_TIME = 4;

/**
 * @typedef {object} Showing
 * @property {View} view
 * @property {() => Child} [draw]
 * @property {import("./api.js").ApiError} [error] of the last load
 * @property {number} loadedAt
 * @property {number} notBefore
 * @property {number} loads how many have been started
 * @property {boolean} busy a load is running or due
 * @property {boolean} outdated
 */

/** @type {Showing | undefined} */
export let showing;

let paint = () => {};

/** @param {() => void} painter */
export function paintWith(painter) {
  paint = painter;
}

/** Draws again from what has been loaded. */
export const redraw = () => paint();

/** @type {number | undefined} */
let tick;

/** For what counts seconds. */
export function redrawSoon() {
  tick ??= setTimeout(() => {
    tick = undefined;
    redraw();
  }, 500);
}

/** @param {Showing} state */
async function load(state) {
  const attempt = ++state.loads;
  const began = Date.now();
  const superseded = () => state !== showing || attempt !== state.loads;
  state.busy = true;
  state.outdated = false;
  try {
    const [draw, quotas] = await Promise.all([state.view.load(), teamQuotas()]);
    if (superseded()) return;
    assignColours(quotas);
    Object.assign(state, { draw, error: undefined, loadedAt: Date.now() });
    state.notBefore =
      Date.now() + Math.min(Math.max(LEAST_GAP_MS, (Date.now() - began) * GAP_PER_LOAD_TIME), 10_000);
  } catch (thrown) {
    if (superseded()) return;
    state.error = asApiError(thrown);
    state.notBefore = Date.now() + Math.max(RETRY_MS, state.error.retrySeconds * 1000);
    if (!state.error.retryable) state.draw = undefined;
  }
  state.busy = false;
  redraw();
  if (state.outdated || state.error?.retryable) schedule(state);
}

/** @param {Showing} state */
function schedule(state) {
  state.outdated = true;
  if (state.busy) return;
  state.busy = true;
  const attempt = state.loads;
  setTimeout(() => state === showing && attempt === state.loads && load(state), state.notBefore - Date.now());
}

/** @param {View | undefined} view */
export function show(view) {
  showing = view && { view, loadedAt: 0, notBefore: 0, loads: 0, busy: false, outdated: false };
  reload();
}

/** Loads at once, because the person asked for something else. */
export function reload() {
  redraw();
  if (showing) load(showing);
}

/** Loads soon, because the fleet has changed. */
export function refresh() {
  if (showing && !showing.view.noRefresh) schedule(showing);
}
