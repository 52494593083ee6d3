// The pieces that views are laid out with.
import { link } from "./address.js";
import { tint } from "./colours.js";
import { h } from "./dom.js";
import { age, moment } from "./format.js";

/** @param {Child} title @param {Child} [about] @param {Child[]} actions */
export function heading(title, about, ...actions) {
  return h(
    "header.heading",
    null,
    h("div", null, h("h1", null, title), about && h("p", null, about)),
    h("div.actions", null, actions),
  );
}

/** @param {string} title @param {Child} tools @param {Child[]} content */
export function card(title, tools, ...content) {
  return h(
    "section.card",
    { "aria-label": title },
    h("header", null, h("h2", null, title), h("div.actions", null, tools)),
    content,
  );
}

/** @param {[label: string, value: Child, note?: Child][]} entries */
export function figures(entries) {
  return h(
    "dl.figures",
    null,
    entries.map(([label, value, note]) =>
      h("div", null, h("dt", null, label), h("dd.value", null, value), h("dd.note", null, note)),
    ),
  );
}

/** @param {Tone} tone @param {Child} text */
export const badge = (tone, text) => h("span.badge", { class: tone }, text);

/** @param {Tone} tone @param {Child[]} content */
export const notice = (tone, ...content) =>
  h("div.notice", { class: tone, role: tone === "bad" ? "alert" : "status" }, content);

/** @param {string} title @param {Child[]} advice */
export const empty = (title, ...advice) =>
  advice.length
    ? h("div.empty", null, h("strong", null, title), h("p", null, advice))
    : h("p.muted", null, `${title}.`);

/** @param {string} text */
export const code = (text) => h("code", null, text);

/** @param {string} label @param {() => unknown} onclick @param {Props} [props] */
export const button = (label, onclick, props) =>
  h("button.button", { type: "button", onclick, ...props }, label);

/** @param {string} label @param {string} href */
export const buttonLink = (label, href) => h("a.button", { href }, label);

/** @param {string} team @param {Query} [query] */
export function teamLink(team, query) {
  return h("a.team", { href: link(`teams/${team}`, query) }, h("i.swatch", { style: tint(team) }), team);
}

/** @param {string} time */
export const ago = (time) => h("time", { datetime: time, title: moment(time) }, `${age(time)} ago`);

/** @param {Child[]} entries */
export const legend = (...entries) => h("div.legend", null, entries);

/** @param {string} mark a class of charts.css @param {string} label */
export const key = (mark, label) => h("span", null, h("i.swatch", { class: mark }), label);
