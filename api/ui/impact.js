// What a dry run says that a write would do.
import { fromTo } from "./changes.js";
import { h } from "./dom.js";
import { amount, counted, number } from "./format.js";
import { badge, notice, teamLink } from "./parts.js";
import { table } from "./table.js";

/** @typedef {Impact["quotas"][number]} Shift */

/** @param {(limits: QuotaLimits) => string} read */
const shift =
  (read) =>
  (/** @type {Shift} */ { before, after }) =>
    fromTo(before && read(before), after && read(after));

/** @param {Shift[]} quotas */
function quotaShifts(quotas) {
  const differ = (/** @type {(limits: QuotaLimits) => unknown} */ read) =>
    quotas.some(({ before, after }) => before && after && read(before) !== read(after));
  return [
    h("h3", null, "Quotas"),
    table(
      "Quotas that change",
      quotas,
      [
        ["Team", ({ team, nodePool }) => [teamLink(team, { pool: nodePool }), h("small", null, nodePool)]],
        ["Guaranteed", shift(({ guaranteed }) => number(guaranteed.gpu ?? 0)), "number"],
        ["Limit", shift(({ limit }) => (limit?.gpu === undefined ? "none" : number(limit.gpu))), "number"],
        differ(({ guaranteed }) => (guaranteed.slots ?? 0) / (guaranteed.gpu || 1)) && [
          "Slots",
          shift(({ guaranteed }) => number(guaranteed.slots ?? 0)),
          "number",
        ],
        differ(({ strategy }) => strategy) && ["Strategy", shift(({ strategy }) => strategy)],
      ],
      10,
    ),
  ];
}

/** @param {Impact["overLimit"][number]} over */
function excess({ team, nodePool, used, after: { limit = {} } }) {
  const over = /** @type {const} */ (["cpu", "memory"]).find(
    (name) => (used[name] ?? 0) > (limit[name] ?? Infinity),
  );
  const resource = (used.gpu ?? 0) > (limit.gpu ?? Infinity) ? "gpu" : (over ?? "gpu");
  return `${team} holds ${amount(resource, used[resource] ?? 0)} in ${nodePool}, with a limit of ${amount(resource, limit[resource] ?? 0)}`;
}

/** @param {Impact} impact */
export function impactReport({
  quotas,
  overLimit,
  admitted,
  reserved,
  preempted,
  incomplete,
  nodesWithNewPolicy,
}) {
  /** @param {AffectedAllocation[]} moves @param {Tone} tone @param {string} fate */
  const fated = (moves, tone, fate) => moves.map((move) => ({ ...move, fate: badge(tone, fate) }));
  const moves = [
    ...fated(preempted, "bad", "Is evicted"),
    ...fated(reserved, "info", "Evicts to start"),
    ...fated(admitted, "good", "Starts"),
  ];
  const leftOver = overLimit.filter(({ alreadyOver }) => !alreadyOver);
  return [
    leftOver.length > 0 &&
      notice(
        "warn",
        h("strong", null, "Left over their limit"),
        h(
          "ul",
          null,
          leftOver.map((each) => h("li", null, excess(each))),
        ),
      ),
    quotas.length > 0 && quotaShifts(quotas),
    h("h3", null, "Allocations"),
    incomplete &&
      notice(
        "warn",
        "The queue is too long to preview in full. More may start or be evicted than is listed.",
      ),
    moves.length === 0
      ? !incomplete && h("p.muted", null, "None starts or is evicted.")
      : table(
          "Allocations that move",
          moves,
          [
            ["Name", ({ name, nodePool }) => [name, h("small", null, nodePool)]],
            ["Team", ({ team, nodePool }) => teamLink(team, { pool: nodePool }), "minor"],
            ["Effect", ({ fate }) => fate],
          ],
          10,
        ),
    h("h3", null, "Nodes"),
    h("p.muted", null, `${counted(nodesWithNewPolicy, "node")} would get a new policy.`),
  ];
}
