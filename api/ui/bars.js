// Horizontal bars of GPUs. What is a team's own is solid, and what it borrows is striped.
import { link } from "./address.js";
import { GREY, tint } from "./colours.js";
import { h } from "./dom.js";
import { counted, number, sum } from "./format.js";
import { key, legend, teamLink } from "./parts.js";

const MOST_NAMED = 10;

/** @param {string} kind @param {number} amount @param {number} scale */
const mark = (kind, amount, scale) =>
  amount > 0 && h("i", { class: kind, style: { width: `${(100 * amount) / scale}%` } });

export const ownAndBorrowed = () =>
  legend(key("own", "Own"), key("borrowed", "Borrowed"), key("idle", "Free"));

/** @typedef {{team: string, used: number, borrowed: number}} Holder */

/** The teams that hold anything or, if they are too many to tell apart, their top-level groups. @param {UsageRow[]} rows @returns {Holder[]} */
function holdersOf(rows) {
  const teams = rows.filter((row) => !row.group && row.used > 0);
  if (teams.length <= MOST_NAMED) return teams;
  // A group's own row, since what its teams borrow from each other is not borrowed by the group.
  const tops = rows.filter((row) => !row.parent && row.used > 0);
  return tops.length === 1 ? teams : tops;
}

/** @param {string} team what to call them @param {Holder[]} holders @returns {Holder} */
const together = (team, holders) => ({
  team,
  used: sum(holders, ({ used }) => used),
  borrowed: sum(holders, ({ borrowed }) => borrowed),
});

/** A pool's capacity, by who holds it. @param {PoolUsage} pool @param {UsageRow[]} rows of that pool */
export function poolBar(pool, rows) {
  const holders = holdersOf(rows).sort((a, b) => b.used - a.used);
  // By name, so that a team keeps its place in the bar as its share changes.
  const named = holders.slice(0, MOST_NAMED).sort((a, b) => a.team.localeCompare(b.team));
  const rest = holders.slice(MOST_NAMED);
  const others = together(counted(rest.length, "other"), rest);
  const scale = Math.max(pool.capacity, pool.used);

  /** @param {Holder} holder @param {object} style @param {string} [href] */
  const share = ({ team, used, borrowed }, style, href) =>
    h(
      "a",
      {
        href,
        tabindex: -1,
        title: `${team}: ${number(used - borrowed)} own, ${number(borrowed)} borrowed`,
        style: { ...style, width: `${(100 * used) / scale}%` },
      },
      mark("own", used - borrowed, used),
      mark("borrowed", borrowed, used),
    );
  /** @param {Child} who @param {Holder} holder */
  const entry = (who, { used, borrowed }) =>
    h(
      "li",
      null,
      who,
      h("b", null, number(used)),
      borrowed > 0 && h("span.muted", null, `(${number(borrowed)} borrowed)`),
    );

  // The list says all that the bar does.
  return [
    h(
      "div.pool-bar",
      { "aria-hidden": true },
      named.map((row) => share(row, tint(row.team), link(`teams/${row.team}`, { pool: pool.nodePool }))),
      rest.length > 0 && share(others, GREY),
    ),
    h(
      "ul.holders",
      null,
      named.map((row) => entry(teamLink(row.team, { pool: pool.nodePool }), row)),
      rest.length > 0 && entry(h("span.team", null, h("i.swatch", { style: GREY }), others.team), others),
      holders.length === 0 && h("li.muted", null, "Nothing is running here."),
    ),
  ];
}

/** What is held, against a guarantee. @param {{own: number, borrowed: number, guaranteed?: number}} holding @param {number} scale @param {object} style */
export function meter({ own, borrowed, guaranteed = 0 }, scale, style) {
  return h(
    "div.meter",
    { "aria-hidden": true, style },
    mark("own", own, scale),
    mark("borrowed", borrowed, scale),
    mark("idle", guaranteed - own - borrowed, scale),
    guaranteed > 0 && h("b", { style: { left: `${(100 * guaranteed) / scale}%` } }),
  );
}
