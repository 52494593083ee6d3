// What someone should look at, worst first.
import { link } from "./address.js";
import { h } from "./dom.js";
import { amounts, counted, number } from "./format.js";
import { badge, empty } from "./parts.js";
import { firstOf } from "./table.js";

/** @typedef {{tone: "bad" | "warn" | "info", label: string, text: string, href: string}} Concern */

/** @type {[Condition, Concern["tone"], string][]} */
const NODE_TROUBLES = [
  ["failing", "bad", "Failing"],
  ["notReady", "bad", "Not ready"],
  ["drifted", "warn", "Drift"],
];

/** @param {NodePool} pool @returns {Generator<Concern>} */
function* aboutPool({ name, status: { rollout, shortfall, sync } }) {
  const href = link("nodes", { pool: name });
  if (rollout?.state === "HALTED")
    yield { tone: "bad", label: "Halted", text: `The rollout in ${name}: ${rollout.reason}`, href };
  if (shortfall)
    yield {
      tone: "warn",
      label: "Shortfall",
      text: `${name} guarantees ${amounts(shortfall)} more than it has`,
      href,
    };
  for (const [condition, tone, label] of NODE_TROUBLES) {
    const { count = 0, nodes = [] } = sync?.[condition] ?? {};
    const text = `${count === 1 ? nodes[0] : counted(count, "node")} in ${name}`;
    if (count) yield { tone, label, text, href: link("nodes", { pool: name, show: "trouble" }) };
  }
}

/** @typedef {{pools: NodePool[], usage: Usage, waiters: Allocation[], webhooks: Webhook[]}} Fleet */

/** @param {Fleet} fleet @returns {Generator<Concern>} */
function* concerns({ pools, usage, waiters, webhooks }) {
  for (const pool of pools) yield* aboutPool(pool);
  for (const { name, status } of webhooks) {
    const label = { FAILING: "Failing", DISABLED: "Disabled" }[status?.state ?? ""];
    if (label) yield { tone: "bad", label, text: `The webhook ${name}`, href: link("webhooks", { q: name }) };
  }
  for (const { name, team, status } of waiters) {
    const text = `${name} of ${team} can never run as things are configured`;
    if (status.impossible)
      yield { tone: "warn", label: "Stuck", text, href: link("allocations", { team, q: name }) };
  }
  for (const { team, group, nodePool, used, limit, waiting } of usage.items) {
    const href = link(`teams/${team}`, { pool: nodePool });
    if (limit !== undefined && used > limit)
      yield {
        tone: "warn",
        label: "Over limit",
        text: `${team} holds ${counted(used, "GPU")} in ${nodePool}, where its limit is ${number(limit)}`,
        href,
      };
    if (waiting > 0 && !group)
      yield {
        tone: "info",
        label: "Waiting",
        text: `${team} for ${counted(waiting, "GPU")} in ${nodePool}`,
        href,
      };
  }
}

/** @param {Fleet} fleet */
export function attention(fleet) {
  const rank = { bad: 0, warn: 1, info: 2 };
  const all = [...concerns(fleet)].sort((a, b) => rank[a.tone] - rank[b.tone]);
  if (all.length === 0) return empty("All is well", "Nothing is waiting, failing or out of place.");
  const [shown, more] = firstOf("attention", all, 6);
  return [
    h(
      "ul.concerns",
      null,
      shown.map(({ tone, label, text, href }) =>
        h("li", null, h("a", { href }, badge(tone, label), h("span", null, text))),
      ),
    ),
    more,
  ];
}
