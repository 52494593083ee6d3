// Allocations that run, and those that wait and why.
import { link } from "./address.js";
import { h } from "./dom.js";
import { age, counted, number, words } from "./format.js";
import { badge, empty, teamLink } from "./parts.js";
import { table } from "./table.js";

/** @param {Allocation} allocation */
export const isWaiting = (allocation) => allocation.status.state === "PENDING";

/** @param {Allocation} allocation */
const name = ({ name, user, description }) => [
  h("a.name", { href: link("audit", { kind: "Allocation", name }), title: description }, name),
  user && h("small", null, user),
];

/** @param {Allocation} allocation */
const priority = ({ priorityClass, priority = 0, preemptible }) => [
  priorityClass ?? priority,
  preemptible === false && h("small", null, "not preemptible"),
];

/** @param {Allocation} allocation */
function asked({ resources: { gpu, slots } = {}, count = 1, acceleratorSpec }) {
  const each = slots ? counted(Number(slots), "slot") : (gpu ?? acceleratorSpec);
  return count > 1 ? `${count} × ${each}` : each;
}

/** @param {Allocation} allocation */
function why({ status }) {
  const label = status.impossible ? "Can never run" : status.reasonCode && words(status.reasonCode);
  return [
    label && badge(status.impossible ? "bad" : status.reserved ? "info" : "warn", label),
    h("p", null, status.reason),
  ];
}

/** @param {Allocation[]} allocations @param {boolean} ofManyTeams */
export function queueTable(allocations, ofManyTeams) {
  if (allocations.length === 0) return empty("Nothing is waiting");
  const inLine = allocations.toSorted((a, b) => (a.status.position ?? 0) - (b.status.position ?? 0));
  return h(
    "div.stacking",
    null,
    table(
      "Queue",
      inLine,
      [
        ["Place", ({ status }) => status.position ?? "–", "number minor"],
        ["Name", name],
        ofManyTeams && ["Team", ({ team }) => teamLink(team), "minor"],
        ["GPUs", asked, "number"],
        ["Priority", priority, "minor"],
        ["Waited", ({ status }) => age(status.since), "number"],
        ["Why", why, "prose"],
      ],
      25,
    ),
  );
}

/** @param {Allocation[]} allocations @param {boolean} ofManyTeams */
export function runningTable(allocations, ofManyTeams) {
  if (allocations.length === 0) return empty("Nothing is running");
  const largestFirst = allocations.toSorted(
    (a, b) => (b.status.granted?.gpu ?? 0) - (a.status.granted?.gpu ?? 0),
  );
  const nodes = (/** @type {Placement} */ placement) => {
    const names = [...new Set(placement.map(({ node }) => node))];
    return h("small", null, names.length > 2 ? counted(names.length, "node") : names.join(", "));
  };
  return table(
    "Running",
    largestFirst,
    [
      ["Name", name],
      ofManyTeams && ["Team", ({ team }) => teamLink(team)],
      ["GPUs", ({ status }) => number(status.granted?.gpu ?? 0), "number"],
      ["Pool", ({ status }) => [status.nodePool, status.placement && nodes(status.placement)], "minor"],
      ["Priority", priority, "minor"],
      [
        "State",
        ({ status }) =>
          status.state === "PREEMPTING"
            ? [badge("warn", "Being evicted"), h("small", null, status.reason)]
            : badge("good", "Running"),
        ofManyTeams ? "minor" : "",
      ],
      ["For", ({ status }) => age(status.since), "number minor"],
    ],
    25,
  );
}
