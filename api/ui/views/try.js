// What would happen to a request. The request is the address, so the answer follows both typing and the fleet.
import { parameter, setParameters } from "../address.js";
import { asApiError, call, nodePools } from "../api.js";
import { onlyTeams, priorityClasses, teamQuotas } from "../catalog.js";
import { field, form, input, select } from "../controls.js";
import { decisionCards } from "../decision.js";
import { h, reveal } from "../dom.js";
import { card, empty, heading, notice } from "../parts.js";
import { redraw, refresh, reload } from "../screen.js";
import { teamPicker } from "../team-picker.js";

/** @param {string} name */
const given = (name) => parameter(name).trim() || undefined;

/** The API reads numbers and flags in quotes. */
const request = () => ({
  team: given("team"),
  resources: {
    gpu: given("gpus") ?? (given("slots") ? undefined : "1"),
    slots: given("slots"),
    cpu: given("cpu"),
    memory: given("memory"),
  },
  count: given("count"),
  nodePools: given("pool") && [given("pool")],
  priorityClass: given("class"),
  priority: given("class") ? undefined : given("priority"),
  preemptible: given("preemptible"),
});

/** The API would read a bare number as bytes, which nobody means. */
function unitProblem() {
  const memory = given("memory") ?? "";
  return /^[\d.]+$/.test(memory) && Number(memory) > 0
    ? `Give the memory a unit, such as ${memory}Gi.`
    : undefined;
}

/** @param {string} name */
const setterOf = (name) => (/** @type {string} */ value) => {
  setParameters({ [name]: value });
  redraw();
  refresh();
};

/** @param {string} label @param {string} name @param {Props} props */
const textField = (label, name, props) => field(label, input(label, parameter(name), setterOf(name), props));

/** @param {string} label @param {string} name @param {import("../controls.js").Choice[]} choices */
const selectField = (label, name, choices) =>
  field(label, select(label, parameter(name), choices, setterOf(name)));

/** @returns {View} */
export const tryView = () => ({
  title: "Try a request",
  async load() {
    const body = request();
    /** @type {Promise<Decision> | undefined} */
    const deciding = body.team && !unitProblem() ? call("evaluate", { method: "POST", body }) : undefined;
    const [quotas, pools, classes, answer] = await Promise.all([
      teamQuotas(),
      nodePools(),
      priorityClasses(),
      deciding?.catch(asApiError),
    ]);
    if (answer instanceof Error && answer.retryable) throw answer;
    const teams = onlyTeams(quotas);

    const current = () => (JSON.stringify(request()) === JSON.stringify(body) ? answer : undefined);
    const problem = () => {
      const now = current();
      return unitProblem() ?? (now instanceof Error ? now.message : undefined);
    };
    const result = () => {
      const now = current();
      if (now && !(now instanceof Error)) return decisionCards(now);
      const advice = "You will see whether its request would run, what limits it, and whom it would evict.";
      return h(
        "div.card",
        null,
        !given("team")
          ? empty("Choose a team", advice)
          : empty(problem() ? "There is no decision yet" : "Asking allot…"),
      );
    };
    return () => [
      heading("Try a request", "See what allot would decide. Nothing is booked."),
      h(
        "div.columns.form-first",
        null,
        card(
          "Request",
          null,
          form(
            () => {
              reload();
              if (!problem()) reveal(".decision");
            },
            field(
              "Team",
              teamPicker(parameter("team"), teams, setterOf("team"), { placeholder: "Type or choose" }),
            ),
            h(
              "div.fields",
              null,
              textField("GPUs per copy", "gpus", {
                placeholder: given("slots") ? "none" : "1",
                inputmode: "decimal",
              }),
              textField("Or slots", "slots", { placeholder: "none", inputmode: "numeric" }),
              textField("Copies", "count", { placeholder: "1", inputmode: "numeric" }),
              textField("CPU", "cpu", { placeholder: "none" }),
              textField("Memory", "memory", {
                placeholder: "none, or like 16Gi",
                "aria-invalid": Boolean(unitProblem()),
              }),
              selectField("Priority class", "class", [["", "None"], ...classes.map(({ name }) => name)]),
              textField("Priority", "priority", { placeholder: "0", disabled: parameter("class") !== "" }),
              selectField("Pool", "pool", [["", "Any"], ...pools.map(({ name }) => name)]),
              selectField("Preemptible", "preemptible", [
                ["", "Yes"],
                ["false", "No"],
              ]),
            ),
            h("button.button.primary", null, "Evaluate"),
            problem() && h("div.in-sight", null, notice("bad", problem())),
          ),
        ),
        h("div.decision.stack", null, result()),
      ),
    ];
  },
});
