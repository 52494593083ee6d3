// A node as a tile, with a cell for each GPU in the colours of the teams on it.
import { tint } from "./colours.js";
import { h } from "./dom.js";
import { words } from "./format.js";
import { badge } from "./parts.js";

/** @typedef {{allocation: Allocation, node: string, index: number, slots: number}} DeviceShare */

/** @param {Allocation[]} allocations @returns {Map<string, DeviceShare[]>} by node */
export function sharesByNode(allocations) {
  const shares = allocations.flatMap((allocation) =>
    (allocation.status.placement ?? []).flatMap(({ node, devices }) =>
      devices.map(({ index, slots }) => ({ allocation, node, index, slots })),
    ),
  );
  return Map.groupBy(shares, ({ node }) => node);
}

/** All that is out of the ordinary. @param {FleetNode} node @returns {[Tone, string][]} */
export function conditionsOf({ schedulable, status }) {
  /** @type {[unknown, Tone, string][]} */
  const conditions = [
    [!status.ready, "bad", "Not ready"],
    [status.sync === "FAILING", "bad", "Failing"],
    [status.drift?.length, "warn", "Drift"],
    [status.sync === "BEHIND", "warn", "Behind"],
    [schedulable === false, "plain", "Cordoned"],
    [status.rollout, "info", status.rollout === "WAITING" ? "Awaits rollout" : words(status.rollout ?? " ")],
  ];
  return conditions.filter(([holds]) => holds).map(([, tone, label]) => [tone, label]);
}

/** @param {FleetNode} node @param {number} index @param {DeviceShare[]} shares @param {number} slotsPerGpu */
function cell({ status }, index, shares, slotsPerGpu) {
  const reported = status.hardware?.gpus;
  const gpu = reported?.find((each) => each.index === index);
  const isBusy = [gpu, ...(gpu?.migDevices ?? [])].some(
    (device) => device?.uuid && status.busy?.includes(device.uuid),
  );
  const state = reported && !gpu ? "missing" : isBusy ? "unbooked" : undefined;
  const holders = shares.map(({ allocation }) => `${allocation.name} (${allocation.team})`);
  const label = `GPU ${index}: ${[...holders, state].filter(Boolean).join(", ") || "nothing placed"}`;
  return h(
    "div.gpu",
    { class: state, role: "img", title: label, "aria-label": label },
    shares.map(({ allocation, slots }) =>
      h("i.own", { style: { ...tint(allocation.team), height: `${(100 * slots) / slotsPerGpu}%` } }),
    ),
  );
}

/** @param {FleetNode} node @param {DeviceShare[]} shares @param {{gpus: number, slotsPerGpu: number}} shape */
export function nodeTile(node, shares, { gpus, slotsPerGpu }) {
  const conditions = conditionsOf(node);
  const teams = [...new Set(shares.map(({ allocation }) => allocation.team))];
  const usual = h("span.muted", null, node.status.sync === "IN_SYNC" ? "In sync" : "Never reported");
  return h(
    "li.node",
    { class: !node.status.ready && "down" },
    h("h3", null, node.name),
    h(
      "div.gpus",
      null,
      Array.from({ length: gpus }, (_, index) =>
        cell(
          node,
          index,
          shares.filter((share) => share.index === index),
          slotsPerGpu,
        ),
      ),
    ),
    teams.length > 0 && h("small", null, teams.join(", ")),
    h(
      "div.conditions",
      null,
      conditions.length ? conditions.map(([tone, label]) => badge(tone, label)) : usual,
    ),
  );
}
