import { html } from "../chat/dom.js";
import { actionButton, faultLine, pill, roomLink, row, table } from "./parts.js";
import { say, words } from "./words.js";

/** @import { AuditEntry } from "./types.js" */
/** @import { Visit } from "./visit.js" */

const PAGE = 100;
const moment = new Intl.DateTimeFormat(words.language, { dateStyle: "medium", timeStyle: "medium" });

/** @param {Visit} visit */
export async function audit(visit) {
  const [body, fault] = [html("tbody"), faultLine()];
  const more = actionButton("plain", [say("older")], fault, load);
  let before = "";

  async function load() {
    /** @type {{entries: AuditEntry[]}} */
    const { entries } = await visit.call("GET", "/audit", { limit: PAGE, before });
    body.append(...entries.map(entryRow));
    before = entries.at(-1)?.id ?? "";
    more.hidden = entries.length < PAGE;
  }
  await load();
  const headings = [say("operator"), say("action"), say("target"), say("organisation"), say("when")];
  return [
    visit.heading(say("audit"), say("auditLead")),
    html("div", { class: "box flush listing" }, table(headings, body)),
    html("div", { class: "aside" }, more, fault),
  ];
}

/** @param {AuditEntry} entry */
function entryRow({ at, operator, name, organisation, action, read, target, status }) {
  const { room, ...rest } = target;
  const kind =
    status >= 400
      ? pill(say("denied", { status: String(status) }), "bad")
      : pill(say(read ? "didRead" : "didChange"), read ? "" : "warn");
  const names = Object.entries(rest).map(([key, value]) => html("span", {}, `${key}: ${value}`));
  return row(
    html("b", { title: operator }, name),
    html("div", { class: "aside" }, kind, html("code", {}, action)),
    html("div", { class: "aside" }, room && html("a", { href: roomLink(room) }, html("code", {}, room)), ...names),
    organisation ?? say("allOrganisations"),
    html("time", { datetime: at }, moment.format(new Date(at))),
  );
}
