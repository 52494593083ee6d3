// The API reference, from the server's own OpenAPI document.
import { parameter, setParameters } from "../address.js";
import { send } from "../api.js";
import { example, exampleNames } from "../api-examples.js";
import { fieldNames, resolve, schemaDetails, typeOf } from "../api-schema.js";
import { search, searched } from "../controls.js";
import { h } from "../dom.js";
import { inline, markdown } from "../markdown.js";
import { badge, buttonLink, card, code, empty, heading } from "../parts.js";
import { redraw } from "../screen.js";
import { table } from "../table.js";

/** @type {[Method, Tone][]} */
const METHODS = [
  ["get", "info"],
  ["post", "good"],
  ["put", "warn"],
  ["patch", "warn"],
  ["delete", "bad"],
];

/** One entry is open at a time, and the address says which. @param {string} id @param {Child} summary @param {() => Child} details */
function entry(id, summary, details) {
  const open = parameter("open") === id;
  const onclick = (/** @type {Event} */ event) => {
    event.preventDefault();
    setParameters({ open: open ? undefined : id });
    redraw();
  };
  return h(
    "li",
    null,
    h(
      "details",
      { open },
      h("summary", { onclick }, summary),
      open && h("div.opened.stack.tight.stacking", null, details()),
    ),
  );
}

/** @param {Payload} payload */
const bodies = ({ content = {} }) =>
  Object.entries(content).map(([type, { schema }]) =>
    h("div", null, typeOf(schema), h("span.muted", null, ` as ${type}`)),
  );

/** @param {OpenApi} api @param {Operation} operation @param {Parameter[]} shared by the path's operations */
function operationDetails(
  api,
  { operationId, description, parameters = [], requestBody, responses },
  shared,
) {
  const all = [...shared, ...parameters].map((each) => resolve(api, each));
  const answers = Object.entries(responses).map(([status, response]) => ({
    status,
    ...resolve(api, response),
  }));
  return [
    markdown(description),
    all.length > 0 &&
      table(`Parameters of ${operationId}`, all, [
        ["Parameter", (each) => [code(each.name), h("small", null, `in the ${each.in}`)]],
        ["Type", (each) => typeOf(each.schema), "type"],
        ["Meaning", (each) => inline(each.description), "prose"],
      ]),
    requestBody && h("div", null, h("h3", null, "Body"), bodies(resolve(api, requestBody))),
    table(`Answers of ${operationId}`, answers, [
      ["Status", ({ status }) => code(status)],
      ["Answer", (answer) => [markdown(answer.description), bodies(answer)], "prose"],
    ]),
  ];
}

/** @returns {View} */
export const apiView = () => ({
  title: "API",
  noRefresh: true,
  async load() {
    /** @type {OpenApi} */
    const api = await (await send("openapi.yaml")).json();
    const names = await exampleNames();
    const operations = Object.entries(api.paths).flatMap(([path, item]) =>
      METHODS.flatMap(([method, tone]) => {
        const operation = item[method];
        return operation
          ? [{ path, method: method.toUpperCase(), tone, operation, shared: item.parameters ?? [] }]
          : [];
      }),
    );

    return () => {
      const matches = searched();
      const found = operations.filter(
        ({ path, method, operation: { operationId, summary, description, parameters = [] } }) =>
          matches(
            `${method} ${path}`,
            operationId,
            summary,
            description,
            ...parameters.map((each) => resolve(api, each).name),
          ),
      );
      const schemas = Object.keys(api.components.schemas)
        .filter((name) => matches(name, ...fieldNames(api, name)))
        .sort();
      return [
        heading(
          "API",
          [
            "Version ",
            api.info.version,
            ". Send ",
            code("Authorization: Bearer TOKEN"),
            " with each request.",
          ],
          search("Find a route or field"),
          buttonLink("openapi.yaml", "../openapi.yaml"),
        ),
        matches("") && h("div.card.stack.tight", null, markdown(api.info.description)),
        [...Map.groupBy(found, ({ operation }) => operation.tags?.[0] ?? "Other")].map(([tag, tagged]) =>
          card(
            tag,
            null,
            h(
              "ul.entries",
              null,
              tagged.map(({ path, method, tone, operation, shared }) =>
                entry(
                  operation.operationId,
                  [
                    badge(tone, method),
                    h("span.grow", null, code(path)),
                    h("span.muted", null, inline(operation.summary)),
                  ],
                  () => [
                    operationDetails(api, operation, shared),
                    h(
                      "div",
                      null,
                      h("h3", null, "Example"),
                      h("pre", null, code(example(method, path, operation.operationId, names))),
                    ),
                  ],
                ),
              ),
            ),
          ),
        ),
        schemas.length > 0 &&
          card(
            "Schemas",
            null,
            h(
              "ul.entries",
              null,
              schemas.map((name) => entry(name, h("b", null, name), () => schemaDetails(api, name))),
            ),
          ),
        found.length + schemas.length === 0 &&
          h(
            "div.card",
            null,
            empty("No match", "Try part of a path, or the name of a parameter, schema or field."),
          ),
      ];
    };
  },
});
