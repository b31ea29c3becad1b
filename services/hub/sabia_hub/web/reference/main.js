// The page at `/docs`: the hub's OpenAPI document, and its WebSocket protocol.

import { fill, html } from "../chat/dom.js";
import { recall } from "../client/storage.js";
import { brand } from "../page/forms.js";
import { routeDetails } from "./operation.js";
import { propertyTable, prose } from "./schema.js";
import { socketProtocol } from "./socket.js";

/** @import { Child } from "../chat/dom.js" */
/** @import { Schema, Schemas } from "./schema.js" */

const INTRODUCTION =
  "Bodies are JSON, calls carry `Authorization: Bearer TOKEN`, and errors are RFC 9457 problem documents. " +
  "To try a route, paste a token, or send `POST /v1/guests`, which fills it in.";

/** @param {{info: Schema, paths: Record<string, Schemas>, components: {schemas: Schemas}}} api */
function show({ info, paths, components: { schemas } }) {
  const token = html("input", { type: "password", autocomplete: "off" });
  /** @type {Map<string, Child[]>} */
  const sections = new Map();
  for (const [path, operations] of Object.entries(paths)) {
    for (const [method, operation] of Object.entries(operations)) {
      const tag = operation.tags?.[0] ?? "Other";
      sections.set(tag, [...(sections.get(tag) ?? []), routeDetails({ method, path, operation }, schemas, token)]);
    }
  }
  sections.set("WebSocket", socketProtocol());
  sections.set("Schemas", Object.entries(schemas).flatMap(describeSchema));

  const anchor = (/** @type {string} */ title) => title.toLowerCase().replaceAll(" ", "-");
  const links = [...sections.keys()].map((title) => html("a", { href: `#${anchor(title)}` }, title));
  const exits = [html("a", { href: "openapi.json" }, "openapi.json"), html("a", { href: "./" }, "Open the chat")];
  const content = [...sections].map(([title, body]) =>
    html("section", {}, html("h2", { id: anchor(title) }, title), ...body),
  );
  fill(
    document.body,
    html("nav", {}, brand(), ...links, ...exits),
    html(
      "main",
      {},
      html("h2", {}, `API reference, version ${info.version}`),
      html("p", {}, info.summary, " ", ...prose(INTRODUCTION)),
      html("label", {}, "Token", token),
      ...content,
    ),
  );
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

/** @param {[string, Schema]} entry */
function describeSchema([name, schema]) {
  const description = schema.description && html("p", {}, ...prose(schema.description));
  return [html("h3", { id: `schema-${name}` }, name), description, propertyTable(schema)];
}

document.documentElement.setAttribute("theme", recall("theme") ?? "auto");
fetch("openapi.json")
  .then((response) => response.json())
  .then(show)
  .catch((error) => fill(document.body, html("main", {}, `openapi.json could not be shown: ${error}`)));
