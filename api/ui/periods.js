// The spans of time that a report can cover. Days and months are UTC's, so everyone gets the same figures.
import { parameter } from "./address.js";
import { DAY_MS } from "./time-chart.js";

const MONTHS_OFFERED = 12;
const MONTH = new Intl.DateTimeFormat("en", { month: "long", year: "numeric", timeZone: "UTC" });

/** @param {number} time */
export const dateOf = (time) => new Date(time).toISOString().slice(0, "2000-01-01".length);

/** The start of a month, counted from that of `time`. @param {number} time @param {number} offset */
function monthFrom(time, offset) {
  const date = new Date(time);
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + offset);
}

/** A month is named as `2026-11`, so that a link to it goes on meaning that month. @returns {[string, string][]} */
export function periods() {
  const months = Array.from({ length: MONTHS_OFFERED }, (_, index) => monthFrom(Date.now(), -1 - index));
  return [
    ["7d", "Last 7 days"],
    ["30d", "Last 30 days"],
    ["month", "This month"],
    ["last-month", "Last month"],
    ...months.map(
      (start) =>
        /** @type {[string, string]} */ ([dateOf(start).slice(0, "2000-01".length), MONTH.format(start)]),
    ),
    ["custom", "Choose days"],
  ];
}

/** The period that the address names, by its first and last day. */
export function chosenPeriod() {
  const name = parameter("period") || "7d";
  const today = Date.parse(dateOf(Date.now()));
  const month = (/** @type {number} */ offset) => monthFrom(today, offset);
  const named = /^\d{4}-\d\d$/.test(name) && Date.parse(name);
  if (named) return { name, first: named, last: monthFrom(named, 1) - DAY_MS };
  const [first, last] = {
    "30d": [today - 29 * DAY_MS, today],
    month: [month(0), today],
    "last-month": [month(-1), month(0) - DAY_MS],
    custom: [Date.parse(parameter("from")) || month(0), Date.parse(parameter("to")) || today],
  }[name] ?? [today - 6 * DAY_MS, today];
  return { name, first, last };
}
