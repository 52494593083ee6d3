// The schemas of the OpenAPI document, as tables of fields.
import { link } from "./address.js";
import { h } from "./dom.js";
import { inline, markdown } from "./markdown.js";
import { code } from "./parts.js";
import { table } from "./table.js";

/** @template {{$ref?: string}} T @param {OpenApi} api @param {T} part @returns {T} */
export function resolve(api, part) {
  if (!part.$ref) return part;
  const [, , section, name] = part.$ref.split("/");
  return { .../** @type {T} */ (api.components[section][name]), ...part, $ref: undefined };
}

/** @param {Child[]} choices */
const either = (choices) => choices.map((choice, index) => [index > 0 && " | ", choice]);

/** @param {Schema} [schema] @returns {Child} */
export function typeOf(schema = {}) {
  const alternatives = schema.anyOf ?? schema.oneOf;
  if (schema.$ref) {
    const name = schema.$ref.replace(/.*\//, "");
    return h("a", { href: link("api", { q: name, open: name }) }, name);
  }
  if (schema.properties?.nextCursor) return ["page of ", typeOf(schema.properties.items.items)];
  if (schema.const) return code(schema.const);
  if (schema.enum) return either(schema.enum.map(code));
  if (alternatives && !schema.properties) return either(alternatives.map(typeOf));
  if (schema.items) return ["list of ", typeOf(schema.items)];
  if (typeof schema.additionalProperties === "object")
    return ["map of ", typeOf(schema.additionalProperties)];
  return either([schema.type ?? "object"].flat());
}

/** @typedef {{path: string, schema: Schema, required: boolean}} Field */

/** Objects that are written in place have their fields listed too. @param {OpenApi} api @param {Schema | string | undefined} schema @param {string} prefix @returns {Field[]} */
function fieldsOf(api, schema, prefix) {
  if (typeof schema !== "object" || schema.$ref) return [];
  return [
    ...(schema.allOf ?? []).flatMap((part) => fieldsOf(api, resolve(api, part), prefix)),
    ...fieldsOf(api, schema.items, `${prefix}[]`),
    ...fieldsOf(api, schema.additionalProperties, `${prefix}.*`),
    ...Object.entries(schema.properties ?? {}).flatMap(([name, member]) => {
      const path = prefix ? `${prefix}.${name}` : name;
      return [
        { path, schema: member, required: schema.required?.includes(name) ?? false },
        ...fieldsOf(api, member, path),
      ];
    }),
  ];
}

/** @param {OpenApi} api @param {string} name */
export const fieldNames = (api, name) =>
  fieldsOf(api, api.components.schemas[name], "").map(({ path }) => path);

/** @param {OpenApi} api @param {string} name */
export function schemaDetails(api, name) {
  const schema = api.components.schemas[name];
  const fields = fieldsOf(api, schema, "");
  return [
    markdown(schema.description),
    fields.length === 0
      ? h("p", null, typeOf(schema))
      : table(
          `Fields of ${name}`,
          fields,
          [
            [
              "Field",
              ({ path, required, schema: { readOnly } }) => [
                code(path),
                h("small", null, readOnly ? "read-only" : required && "required"),
              ],
            ],
            ["Type", (field) => typeOf(field.schema), "type"],
            [
              "Meaning",
              (field) => [
                inline(field.schema.description),
                field.schema["x-default"] && h("small", null, `Default: ${field.schema["x-default"]}`),
              ],
              "prose",
            ],
          ],
          200,
        ),
  ];
}
