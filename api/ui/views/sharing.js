// The sharing configs, and editing one.
import { link } from "../address.js";
import { call, nodePools } from "../api.js";
import { sharingConfigs } from "../catalog.js";
import { h } from "../dom.js";
import { Editor } from "../editor.js";
import { buttonLink, card, code, empty, heading } from "../parts.js";
import { quantity, table } from "../table.js";

/** @type {[string, string][]} */
const STRATEGIES = [
  ["", "None"],
  ["TIME_SHARING", "Time-slicing"],
  ["MPS", "MPS"],
];

/** @param {NodePool[]} pools */
const poolLinks = (pools) =>
  pools.length === 0
    ? "no pool"
    : pools.map(({ name }, index) => [
        index > 0 && ", ",
        h("a", { href: link("nodes", { pool: name }) }, name),
      ]);

/** @returns {View} */
export const sharingView = () => ({
  title: "Sharing",
  async load() {
    const [configs, pools] = await Promise.all([sharingConfigs(), nodePools()]);
    return () => [
      heading("Sharing", "How GPUs are divided into slots."),
      card(
        "Sharing configs",
        null,
        configs.length === 0
          ? empty(
              "Every GPU is whole",
              "To share them, ",
              code("allot apply"),
              " a SharingConfig and name it in a pool.",
            )
          : table("Sharing configs", configs, [
              ["Name", ({ name, description }) => [h("b", null, name), h("small", null, description)]],
              ["Strategy", ({ gpuSharingStrategy = "" }) => new Map(STRATEGIES).get(gpuSharingStrategy)],
              ["Clients", (config) => quantity(config.maxSharedClientsPerGpu), "number minor"],
              ["MIG partition", (config) => config.gpuPartitionSize ?? quantity(undefined), "minor"],
              [
                "Used by",
                ({ name }) => poolLinks(pools.filter((pool) => pool.sharingConfig === name)),
                "minor prose",
              ],
              [
                "Change",
                ({ name }) =>
                  h("a.button", { href: link(`sharing/${name}`), "aria-label": `Edit ${name}` }, "Edit"),
                "number",
              ],
            ]),
      ),
    ];
  },
});

/** @param {string} name @returns {View} */
export function sharingEditView(name) {
  const path = `sharing-configs/${name}`;
  /** @type {Editor | undefined} */
  let kept;
  return {
    title: `Edit ${name}`,
    async load() {
      /** @type {[import("../editor.js").Written, NodePool[]]} */
      const [config, pools] = await Promise.all([call(path), nodePools({ sharingConfig: name })]);
      const editor = (kept ??= new Editor(path, config));
      editor.see(config);
      return () => [
        heading(
          `Edit ${name}`,
          ["A sharing config, used by ", poolLinks(pools), "."],
          buttonLink("History", link("audit", { kind: "SharingConfig", name })),
        ),
        editor.draw(
          h(
            "div.fields",
            null,
            editor.choiceField("Strategy", "/gpuSharingStrategy", STRATEGIES),
            editor.textField(
              "Clients per GPU",
              "/maxSharedClientsPerGpu",
              "none",
              "2 to 48, with a strategy",
            ),
          ),
          editor.textField(
            "MIG partition",
            "/gpuPartitionSize",
            "none",
            "A profile of the pools' GPU, such as 1g.10gb. Not with MPS.",
          ),
          editor.textField("Description", "/description"),
        ),
      ];
    },
  };
}
