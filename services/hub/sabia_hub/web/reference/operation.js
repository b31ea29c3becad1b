// One route: what it takes and gives, and a form that calls it.

import { html } from "../chat/dom.js";
import { SabiaClient } from "../client.js";
import { exampleOf, fieldTable, propertyTable, prose, resolve, typeName } from "./schema.js";

/** @import { Schema, Schemas } from "./schema.js" */
/** @typedef {{method: string, path: string, operation: Schema}} Route */

const JSON_TYPE = "application/json";

/** @type {(route: Route, schemas: Schemas, token: HTMLInputElement) => HTMLElement} */
export function routeDetails(route, schemas, token) {
  const { method, path, operation } = route;
  const declared = operation.requestBody?.content[JSON_TYPE]?.schema;
  const body = declared && resolve(declared, schemas);
  const successes = Object.entries(operation.responses).filter(([status]) => status.startsWith("2"));
  const answers = successes.flatMap(([status, { content }]) => {
    const schema = content?.[JSON_TYPE]?.schema ?? {};
    const heading = html("h3", {}, `Answer ${status} `, ...(schema.$ref ? typeName(schema) : []));
    return [heading, propertyTable(resolve(schema, schemas))];
  });
  const summary = html(
    "summary",
    {},
    html("b", { class: `method ${method}` }, method.toUpperCase()),
    html("code", {}, path),
    html("span", {}, operation.summary),
  );
  return html(
    "details",
    {},
    summary,
    html(
      "div",
      {},
      html("p", {}, ...prose(operation.description)),
      ...(operation.parameters ? [html("h3", {}, "Parameters"), fieldTable(operation.parameters)] : []),
      ...(body ? [html("h3", {}, "Body"), propertyTable(body)] : []),
      ...answers,
      html("h3", {}, "Try it"),
      trial(route, body, token),
    ),
  );
}

/** @type {(route: Route, body: Schema | undefined, token: HTMLInputElement) => HTMLElement} */
function trial({ method, path, operation }, body, token) {
  /** @type {Schema[]} */
  const parameters = operation.parameters ?? [];
  const inputs = parameters.map(({ name, required }) => html("input", { name, required }));
  const text = body && html("textarea", { rows: 5, spellcheck: "false" }, JSON.stringify(exampleOf(body), null, 2));
  const output = html("pre", { role: "status", tabindex: 0 });

  function address() {
    const query = new URLSearchParams();
    let filled = path;
    inputs.forEach(({ name, value }, index) => {
      if (parameters[index].in === "path") filled = filled.replace(`{${name}}`, encodeURIComponent(value));
      else if (value) query.set(name, value);
    });
    return `${new SabiaClient().hub}${filled}?${query}`;
  }

  /** @param {Event} event */
  async function call(event) {
    event.preventDefault();
    const headers = { "Content-Type": JSON_TYPE, Authorization: `Bearer ${token.value.trim()}` };
    try {
      const response = await fetch(address(), { method: method.toUpperCase(), headers, body: text?.value });
      const answer = await response.json().catch(() => undefined);
      if (path === "/v1/guests" && answer?.token) token.value = answer.token;
      output.textContent = `${response.status}\n${JSON.stringify(answer, null, 2) ?? ""}`;
    } catch (error) {
      output.textContent = String(error);
    }
  }

  const labels = inputs.map((input) => html("label", {}, input.name, input));
  const send = html("button", { class: "primary" }, "Send");
  return html("form", { onsubmit: call }, ...labels, text && html("label", {}, "Body", text), send, output);
}
