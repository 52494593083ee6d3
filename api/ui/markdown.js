// As much Markdown as openapi.yaml uses: paragraphs, tables and code spans.
import { h } from "./dom.js";
import { code } from "./parts.js";

/** @param {string} [text] */
export const inline = (text = "") => text.split("`").map((part, index) => (index % 2 ? code(part) : part));

/** @param {string} block */
function markdownTable(block) {
  const [head, , ...body] = block.split("\n");
  const row = (/** @type {string} */ tag, /** @type {string} */ line) =>
    h(
      "tr",
      null,
      line
        .split("|")
        .slice(1, -1)
        .map((cell) => h(tag, null, inline(cell.trim()))),
    );
  return h(
    "table",
    null,
    h("thead", null, row("th", head)),
    h(
      "tbody",
      null,
      body.map((line) => row("td.prose", line)),
    ),
  );
}

/** @param {string} [text] */
export const markdown = (text = "") =>
  text
    .trim()
    .split("\n\n")
    .filter(Boolean)
    .map((block) => (block.startsWith("|") ? markdownTable(block) : h("p", null, inline(block))));
