// The spans of time that a report can cover. Days and months are UTC's, so everyone gets the same figures.
import { parameter } from "./address.js";
import { DAY_MS } from "./time-chart.js";

/** @type {[string, string][]} */
export const PERIODS = [
  ["7d", "Last 7 days"],
  ["30d", "Last 30 days"],
  ["month", "This month"],
  ["last-month", "Last month"],
  ["custom", "Choose days"],
];

/** @param {number} time */
export const dateOf = (time) => new Date(time).toISOString().slice(0, "2000-01-01".length);

/** The period that the address names, by its first and last day. */
export function chosenPeriod() {
  const name = parameter("period") || "7d";
  const now = new Date();
  const today = Date.parse(dateOf(now.getTime()));
  const month = (/** @type {number} */ offset) => Date.UTC(now.getUTCFullYear(), now.getUTCMonth() + offset);
  const [first, last] = {
    "30d": [today - 29 * DAY_MS, today],
    month: [month(0), today],
    "last-month": [month(-1), month(0) - DAY_MS],
    custom: [Date.parse(parameter("from")) || month(0), Date.parse(parameter("to")) || today],
  }[name] ?? [today - 6 * DAY_MS, today];
  return { name, first, last };
}
