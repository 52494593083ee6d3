// What did each team use last month?
import { parameter } from "../address.js";
import { asApiError, nodePools, send, usageHistory } from "../api.js";
import { meter } from "../bars.js";
import { teamQuotas } from "../catalog.js";
import { tint } from "../colours.js";
import { field, input, loadingWith, search, searched, segments, select } from "../controls.js";
import { h } from "../dom.js";
import { counted, duration, percent, rounded, sum } from "../format.js";
import { button, card, empty, figures, heading, notice, teamLink } from "../parts.js";
import { chosenPeriod, dateOf, PERIODS } from "../periods.js";
import { redraw } from "../screen.js";
import { quantity, table } from "../table.js";
import { DAY_MS, HOUR_MS, stepsOf, timeChart } from "../time-chart.js";

/** @type {[string, string][]} */
const GROUPINGS = [
  ["team", "Team"],
  ["user", "User"],
  ["nodePool", "Pool"],
  ["label", "Label"],
];
const MOST_STEPS = 120;

const grouping = () => GROUPINGS.find(([name]) => name === parameter("by")) ?? GROUPINGS[0];
const labelKey = () => parameter("label") || "project";

/** @param {HistoryRow[]} rows */
function totals(rows) {
  const used = sum(rows, (row) => row.gpuHours);
  const guaranteed = sum(rows, (row) => row.guaranteedGpuHours);
  const borrowed = sum(rows, (row) => row.borrowedGpuHours);
  const cost = sum(rows, (row) => row.cost);
  return figures([
    [
      "GPU-hours",
      rounded(used),
      guaranteed > 0 && `${percent(used, guaranteed)} of ${rounded(guaranteed)} guaranteed`,
    ],
    ["Borrowed", rounded(borrowed), `${percent(borrowed, used)} of all use`],
    [
      "Lost to preemption",
      rounded(sum(rows, (row) => row.lostGpuHours)),
      `in ${counted(
        sum(rows, (row) => row.preemptions),
        "preemption",
      )}`,
    ],
    ["Cost", cost ? rounded(cost) : "–", cost ? "at the prices of the time" : "set a pool's pricePerGpuHour"],
  ]);
}

/** @param {HistoryRow[]} all */
function breakdown(all) {
  const subject = (/** @type {HistoryRow} */ row) => row.team ?? row.user ?? row.nodePool ?? row.label ?? "";
  const matches = searched();
  const rows = all.filter((row) => matches(subject(row))).sort((a, b) => b.gpuHours - a.gpuHours);
  if (rows.length === 0) return empty("Nothing matches");
  const scale = rows.reduce((most, row) => Math.max(most, row.gpuHours, row.guaranteedGpuHours ?? 0), 0);
  const bar = (/** @type {HistoryRow} */ row) =>
    meter(
      { own: row.ownGpuHours, borrowed: row.borrowedGpuHours, guaranteed: row.guaranteedGpuHours },
      scale,
      row.team ? tint(row.team) : {},
    );
  return table("Usage", rows, [
    [
      grouping()[1],
      (row) => (row.team ? teamLink(row.team) : subject(row) || h("span.muted", null, "(none)")),
    ],
    ["Own and borrowed", bar, "minor wide"],
    ["GPU-hours", (row) => quantity(row.gpuHours, rounded), "number"],
    ["Borrowed", (row) => quantity(row.borrowedGpuHours, rounded), "number minor"],
    rows[0].guaranteedGpuHours !== undefined && [
      "Guaranteed",
      (row) => quantity(row.guaranteedGpuHours, rounded),
      "number minor",
    ],
    ["Lost", (row) => quantity(row.lostGpuHours, rounded), "number minor"],
    ["Mean wait", (row) => quantity(row.meanWaitSeconds, duration), "number minor"],
    ["Longest wait", (row) => quantity(row.maxWaitSeconds, duration), "number minor"],
    ["Cost", (row) => quantity(row.cost, rounded), "number"],
  ]);
}

/** @param {TeamQuota[]} quotas @param {NodePool[]} pools */
function filters(quotas, pools) {
  const { name, first, last } = chosenPeriod();
  /** @param {string} label @param {string} end @param {number} time */
  const day = (label, end, time) =>
    field(
      label,
      input(label, dateOf(time), (date) => date && loadingWith(end)(date), {
        type: "date",
        max: "9999-12-30",
      }),
    );
  return h(
    "div.filters",
    null,
    field("Period", select("Period", name, PERIODS, loadingWith("period"))),
    name === "custom" && [day("First day", "from", first), day("Last day", "to", last)],
    field(
      "Team or group",
      select(
        "Team or group",
        parameter("team"),
        [["", "All teams"], ...quotas.map((quota) => quota.name)],
        loadingWith("team"),
      ),
    ),
    field(
      "Pool",
      select(
        "Pool",
        parameter("pool"),
        [["", "All pools"], ...pools.map((pool) => pool.name)],
        loadingWith("pool"),
      ),
    ),
  );
}

/** @param {Query} query @param {string} fileName */
async function downloadCsv(query, fileName) {
  const response = await send("v1/usage/history", {
    query: { ...query, format: "csv" },
    headers: { Accept: "text/csv" },
  });
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  URL.revokeObjectURL(href);
}

/** @returns {View} */
export const reportsView = () => ({
  title: "Reports",
  // Figures that are being copied should hold still, and a month of history is too costly to read at each event.
  noRefresh: true,
  async load() {
    const { first, last } = chosenPeriod();
    const days = (last - first) / DAY_MS + 1;
    const stepMs = days <= 10 ? 2 * HOUR_MS : DAY_MS * Math.ceil(days / MOST_STEPS);
    const [by, byLabel] = grouping();
    const query = {
      from: first,
      to: last + DAY_MS,
      team: parameter("team"),
      nodePool: parameter("pool"),
      groupBy: by === "label" ? `label:${labelKey()}` : by,
    };
    const [quotas, pools, histories] = await Promise.all([
      teamQuotas(),
      nodePools(),
      Promise.all([
        usageHistory(query),
        usageHistory({ ...query, groupBy: "nodePool", step: `${stepMs / HOUR_MS}h` }),
      ]).catch(asApiError),
    ]);
    // Other errors leave the filters in sight, since they are what must change.
    if (histories instanceof Error && histories.retryable) throw histories;

    let downloadError = "";
    const download = async () => {
      const failure = await downloadCsv(query, `allot-usage-${dateOf(first)}-${dateOf(last)}.csv`).catch(
        asApiError,
      );
      downloadError = failure?.message ?? "";
      redraw();
    };
    const tools = () => [
      by === "label" &&
        input("Label key", parameter("label"), loadingWith("label"), { placeholder: labelKey() }),
      search("Find a row"),
      segments("Group by", by, GROUPINGS, loadingWith("by")),
    ];
    const body = () => {
      if (histories instanceof Error)
        return [null, null, card(`By ${byLabel.toLowerCase()}`, tools(), notice("bad", histories.message))];
      const [grouped, stepped] = histories;
      if (stepped.items.length === 0)
        return h(
          "div.card",
          null,
          empty("Nothing was used or guaranteed then", "Try a later period, or fewer filters."),
        );
      return [
        totals(stepped.items),
        card("Over time", null, timeChart(stepsOf(stepped, stepMs), { stepMs, timeZone: "UTC" })),
        card(`By ${byLabel.toLowerCase()}`, tools(), breakdown(grouped.items)),
      ];
    };
    return () => [
      heading(
        "Reports",
        `GPU-hours from ${dateOf(first)} to ${dateOf(last)}, UTC.`,
        button("Download CSV", download),
      ),
      downloadError && notice("bad", downloadError),
      filters(quotas, pools),
      body(),
    ];
  },
});
