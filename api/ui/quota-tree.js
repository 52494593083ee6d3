// One pool's quotas as a table that folds.
import { link } from "./address.js";
import { meter } from "./bars.js";
import { GREY, tint } from "./colours.js";
import { noMatch, searched } from "./controls.js";
import { h } from "./dom.js";
import { empty, legend, teamLink } from "./parts.js";
import { redraw } from "./screen.js";
import { quantity, table } from "./table.js";

// A larger tree starts with its groups folded.
const MOST_UNFOLDED = 40;
const MOST_ELSEWHERE = 10;

/** The groups that the person has opened or folded. @type {Map<string, boolean>} */
const opened = new Map();

/** @typedef {{row: UsageRow, depth: number, open: boolean}} Line */

/** @param {TeamQuota[]} quotas @returns {Map<string, string[]>} by parent, which is "" at the top */
export function childrenOf(quotas) {
  const children = new Map();
  for (const { name, parent = "" } of quotas) {
    if (!children.has(parent)) children.set(parent, []);
    children.get(parent).push(name);
  }
  return children;
}

/** @param {UsageRow[]} rows @param {TeamQuota[]} quotas @param {string} root */
function linesOf(rows, quotas, root) {
  const byName = new Map(rows.map((row) => [row.team, row]));
  const children = childrenOf(quotas);
  const matches = searched();
  const searching = !matches("");

  /** @param {string} parent @param {number} depth @param {boolean} within a group that matches @returns {Line[]} */
  const below = (parent, depth, within) =>
    (children.get(parent) ?? []).flatMap((name) => {
      const row = byName.get(name);
      if (!row) return [];
      const open = searching || (opened.get(name) ?? rows.length <= MOST_UNFOLDED);
      const wanted = within || matches(name);
      const members = open ? below(name, depth + 1, wanted) : [];
      return wanted || members.length ? [{ row, depth, open }, ...members] : [];
    });
  return below(root, 0, false);
}

/** @param {Line} line */
function nameCell({ row, depth, open }) {
  const query = { pool: row.nodePool };
  const onclick = () => {
    opened.set(row.team, !open);
    redraw();
  };
  const group = () => [
    h("button.fold", {
      type: "button",
      "aria-expanded": open,
      "aria-label": `Members of ${row.team}`,
      onclick,
    }),
    h("a.team.group", { href: link(`teams/${row.team}`, query) }, row.team),
  ];
  return h("div.branch", { style: { "--depth": depth } }, row.group ? group() : teamLink(row.team, query));
}

/** @param {UsageRow[]} rows of one pool @param {TeamQuota[]} quotas @param {string} [root] only what is below this group */
export function quotaTree(rows, quotas, root = "") {
  if (rows.length === 0) return empty("No team has a quota here", "Name this pool in a team's resources.");
  const lines = linesOf(rows, quotas, root);
  if (lines.length === 0) return noMatch();
  // In a large tree a team is a sliver of its group, so each level has a scale of its own.
  const level = (/** @type {Line} */ line) => (rows.length > MOST_UNFOLDED ? line.depth : 0);
  /** @type {number[]} */
  const scales = [];
  for (const line of lines)
    scales[level(line)] = Math.max(scales[level(line)] ?? 0, line.row.guaranteed, line.row.used);
  const bar = (/** @type {Line} */ line) => {
    const { row } = line;
    return meter(
      { ...row, own: row.used - row.borrowed },
      scales[level(line)],
      row.group ? GREY : tint(row.team),
    );
  };
  return table("Quotas", lines, [
    ["Team", nameCell],
    ["Use of guarantee", bar, "minor wide"],
    ["Used", ({ row }) => quantity(row.used), "number"],
    ["Guaranteed", ({ row }) => quantity(row.guaranteed), "number"],
    ["Borrowed", ({ row }) => quantity(row.borrowed), "number minor"],
    ["Lent", ({ row }) => quantity(row.lent), "number minor"],
    ["Idle", ({ row }) => quantity(row.idle), "number minor"],
    ["Available", ({ row }) => quantity(row.available), "number minor"],
    ["Waiting", ({ row }) => quantity(row.waiting), "number minor"],
  ]);
}

/** The quotas that are searched for and have nothing in this pool. @param {UsageRow[]} rows @param {TeamQuota[]} quotas */
export function foundElsewhere(rows, quotas) {
  const matches = searched();
  if (matches("")) return null;
  const here = new Set(rows.map((row) => row.team));
  const found = quotas.filter(({ name }) => !here.has(name) && matches(name)).slice(0, MOST_ELSEWHERE);
  return (
    found.length > 0 &&
    h(
      "div.more",
      null,
      legend(
        "Not in this pool:",
        found.map(({ name }) => teamLink(name)),
      ),
    )
  );
}
