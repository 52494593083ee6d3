// A box for a team's name, which suggests as one types, however many teams there are.
import { input } from "./controls.js";
import { h } from "./dom.js";

const MOST_SUGGESTED = 50;

/** @param {string} value @param {TeamQuota[]} quotas @param {(value: string) => void} set @param {Props} [props] */
export function teamPicker(value, quotas, set, props) {
  const isChosen = quotas.some(({ name }) => name === value);
  const suggested = quotas.filter(({ name }) => isChosen || name.includes(value)).slice(0, MOST_SUGGESTED);
  return [
    input("Team", value, set, { list: "teams", ...props }),
    h(
      "datalist",
      { id: "teams" },
      suggested.map(({ name }) => h("option", { value: name })),
    ),
  ];
}
