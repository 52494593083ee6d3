// The view that is showing: loads it, one load at a time however many changes come, and keeps the last good result.
import { asApiError } from "./api.js";
import { teamQuotas } from "./catalog.js";
import { assignColours } from "./colours.js";

const LEAST_GAP_MS = 400;
const RETRY_MS = 3000;
// A view that is slow to load is loaded less often, so that watching a busy fleet costs the server little.
const REST_PER_LOAD = 4;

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

/** @param {Showing} own */
async function load(own) {
  const turn = ++own.loads;
  const began = Date.now();
  const superseded = () => own !== showing || turn !== own.loads;
  own.busy = true;
  own.outdated = false;
  try {
    const [draw, quotas] = await Promise.all([own.view.load(), teamQuotas()]);
    if (superseded()) return;
    assignColours(quotas);
    Object.assign(own, { draw, error: undefined, loadedAt: Date.now() });
    own.notBefore =
      Date.now() + Math.min(Math.max(LEAST_GAP_MS, (Date.now() - began) * REST_PER_LOAD), 10_000);
  } catch (thrown) {
    if (superseded()) return;
    own.error = asApiError(thrown);
    own.notBefore = Date.now() + Math.max(RETRY_MS, own.error.retrySeconds * 1000);
    if (!own.error.passing) own.draw = undefined;
  }
  own.busy = false;
  redraw();
  if (own.outdated || own.error?.passing) schedule(own);
}

/** @param {Showing} own */
function schedule(own) {
  own.outdated = true;
  if (own.busy) return;
  own.busy = true;
  const turn = own.loads;
  setTimeout(() => own === showing && turn === own.loads && load(own), own.notBefore - Date.now());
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
  if (showing && !showing.view.still) schedule(showing);
}
