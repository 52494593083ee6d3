// The fields in which two versions of an object differ.
import { h } from "./dom.js";

const METADATA_FIELDS = new Set(["kind", "name", "uid", "revision", "createdAt", "updatedAt"]);

/** @typedef {{path: string, before?: string, after?: string}} Change */

/** @param {unknown} value @param {string} path @returns {[string, string][]} */
function leaves(value, path) {
  if (value && typeof value === "object" && !Array.isArray(value))
    return Object.entries(value).flatMap(([name, member]) => leaves(member, path ? `${path}.${name}` : name));
  return value === undefined || METADATA_FIELDS.has(path)
    ? []
    : [[path, typeof value === "string" ? value : JSON.stringify(value)]];
}

/** @param {object | undefined} older @param {object | undefined} newer @returns {Change[]} */
export function changesBetween(older, newer) {
  const [before, after] = [older, newer].map((version) => new Map(leaves(version, "")));
  return [...new Set([...after.keys(), ...before.keys()])]
    .map((path) => ({ path, before: before.get(path), after: after.get(path) }))
    .filter((change) => change.before !== change.after);
}

/** @param {string | undefined} before @param {string | undefined} after */
export function fromTo(before, after) {
  if (before === after) return h("span.muted", null, after);
  return [
    before !== undefined && h("del", null, before),
    before !== undefined && after !== undefined && " → ",
    after !== undefined && h("ins", null, after),
  ];
}

/** @param {Change[]} changes */
export const changeList = (changes) =>
  h(
    "ul.changes",
    null,
    changes.map(({ path, before, after }) =>
      h("li", null, h("span.muted", null, path), " ", fromTo(before, after)),
    ),
  );
