// Inputs, each with a label.
import { parameter, setParameters } from "./address.js";
import { h } from "./dom.js";
import { redraw, reload } from "./screen.js";

/** @typedef {string | [value: string, label: string]} Choice */
/** @typedef {(value: string) => void} Setter */

/** @param {Setter} set */
const withValue = (set) => (/** @type {Event} */ event) =>
  set(/** @type {HTMLInputElement} */ (event.target).value);

/** @param {Choice} choice */
const spelledOut = (choice) => (typeof choice === "string" ? [choice, choice] : choice);

/** @param {string} label @param {string} value @param {Setter} set @param {Props} [props] */
export function input(label, value, set, props) {
  return h("input", {
    "aria-label": label,
    value,
    oninput: withValue(set),
    autocomplete: "off",
    spellcheck: "false",
    ...props,
  });
}

/** @param {string} label @param {string} value @param {Choice[]} choices @param {Setter} set @param {Props} [props] */
export function select(label, value, choices, set, props) {
  const options = choices.map(spelledOut);
  // A link may name what has since been deleted.
  if (!options.some(([option]) => option === value)) options.push([value, value]);
  return h(
    "select",
    { "aria-label": label, value, onchange: withValue(set), ...props },
    options.map(([option, text]) => h("option", { value: option }, text)),
  );
}

/** A few choices, all in sight. @param {string} label @param {string} value @param {Choice[]} choices @param {Setter} set */
export function segments(label, value, choices, set) {
  if (choices.length > 5) return select(label, value, choices, set);
  return h(
    "div.segments",
    { role: "group", "aria-label": label },
    choices
      .map(spelledOut)
      .map(([option, text]) =>
        h("button", { type: "button", "aria-pressed": option === value, onclick: () => set(option) }, text),
      ),
  );
}

/** @param {string} label @param {Child} control @param {Child} [hint] */
export const field = (label, control, hint) =>
  h("label.field", null, h("span", null, label), control, hint && h("small", null, hint));

/** Puts a value in the address, and loads the view again. @param {string} name @returns {Setter} */
export const loadingWith = (name) => (value) => {
  setParameters({ [name]: value });
  reload();
};

/** Puts a value in the address, and draws the view again. @param {string} name @returns {Setter} */
export const drawingWith = (name) => (value) => {
  setParameters({ [name]: value });
  redraw();
};

/** The box that `/` goes to. @param {string} label */
export const search = (label) =>
  input(label, parameter("q"), drawingWith("q"), { type: "search", placeholder: label });

/** A test of whether any of some texts has what is being searched for. */
export function searched() {
  const wanted = parameter("q").trim().toLowerCase();
  return (/** @type {(string | undefined)[]} */ ...texts) =>
    texts.some((text) => text?.toLowerCase().includes(wanted));
}

/** In place of a list of which the search has left nothing. */
export const noMatch = () => h("p.muted", null, `No match for “${parameter("q").trim()}”.`);

/** @param {() => unknown} submit @param {Child[]} content */
export function form(submit, ...content) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  return h("form", { onsubmit }, content);
}
