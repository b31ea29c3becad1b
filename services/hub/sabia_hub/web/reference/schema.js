// JSON Schema, as much of it as the hub's OpenAPI document uses.

import { html } from "../chat/dom.js";

/** @typedef {Record<string, any>} Schema */
/** @typedef {Record<string, Schema>} Schemas */

/** @param {string} text Its `code` is marked. */
export function prose(text = "") {
  return text.split("`").map((piece, index) => (index % 2 ? html("code", {}, piece) : piece));
}

/** @param {Schema} schema */
function referenced(schema) {
  return String(schema.$ref).split("/").at(-1) ?? "";
}

/** @type {(schema: Schema) => (Node | string)[]} */
export function typeName(schema) {
  if (schema.$ref) return [html("a", { href: `#schema-${referenced(schema)}` }, referenced(schema))];
  /** @type {Schema[] | undefined} */
  const choices = schema.anyOf;
  if (choices) return choices.flatMap((choice) => [" | ", ...typeName(choice)]).slice(1);
  if (schema.enum) return [schema.enum.join(" | ")];
  if (schema.type === "array") return ["[", ...typeName(schema.items ?? {}), "]"];
  return [schema.format ?? schema.type ?? "any"];
}

/** @type {(schema: Schema, schemas: Schemas) => Schema} */
export function resolve(schema, schemas) {
  if (schema.anyOf) return resolve(schema.anyOf[0], schemas);
  return schema.$ref ? schemas[referenced(schema)] : schema;
}

/** @param {{name: string, schema: Schema, required?: boolean, description?: string}[]} fields */
export function fieldTable(fields) {
  const rows = fields.map(({ name, schema, required, description = schema.description }) => {
    const usual = schema.default != null && ` Default: ${JSON.stringify(schema.default)}.`;
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, html("code", {}, name), !required && html("small", {}, "optional")),
      html("td", {}, html("code", {}, ...typeName(schema))),
      html("td", {}, ...prose(description), usual),
    );
  });
  return rows.length ? html("table", {}, html("tbody", {}, ...rows)) : null;
}

/** @param {Schema} schema */
export function propertyTable({ properties = {}, required = [] }) {
  const names = Object.keys(properties);
  return fieldTable(names.map((name) => ({ name, schema: properties[name], required: required.includes(name) })));
}

/** @param {Schema} schema A body to start from: the fields that are required, or that have an example. */
export function exampleOf({ properties = {}, required = [] }) {
  const example = (/** @type {string} */ name) =>
    properties[name].examples?.[0] ?? properties[name].default ?? (required.includes(name) ? "" : undefined);
  return Object.fromEntries(Object.keys(properties).map((name) => [name, example(name)]));
}
