import { html, icon } from "../chat/dom.js";
import { excerpt } from "../chat/quotes.js";
import { passage } from "../chat/search.js";
import { lastActive } from "../client/room-list.js";
import { actionButton, ago, empty, faultLine, roomLink, roomName, roomState, row, table } from "./parts.js";
import { say, words } from "./words.js";

/** @import { Overseen } from "./types.js" */
/** @import { Visit } from "./visit.js" */

const STATES = /** @type {const} */ (["open", "waiting", "claimed", "ended"]);

/** @param {Visit} visit */
export async function conversations(visit) {
  const filters = Object.fromEntries(
    ["q", "app", "state", "language", "organisation"].map((name) => [name, visit.get(name)]),
  );
  const [body, fault, none] = [html("tbody"), faultLine(), empty("talk", say("noRooms"))];
  const list = table([say("room"), say("lastMessage"), words.say("app"), say("organisation"), say("when")], body);
  const more = actionButton("plain", [say(filters.q ? "searchOlder" : "older")], fault, async () => {
    (await load())[0]?.querySelector("a")?.focus();
  });
  const gap = html("p", { class: "banner", role: "status" }, say("roomsLeftOut"));
  let cursor = "";

  async function load() {
    /** @type {{rooms: Overseen[], next: string | null, complete: boolean}} */
    const { rooms, next, complete } = await visit.call("GET", "/rooms", { ...filters, cursor });
    const rows = rooms.map((room) => roomRow(room, visit));
    body.append(...rows);
    cursor = next ?? "";
    gap.hidden = complete;
    more.hidden = !next;
    list.hidden = !body.childElementCount;
    none.hidden = !list.hidden || !complete;
    return rows;
  }
  await load();

  const kind = { type: "search", id: "filter-q", maxlength: 200, autocomplete: "off", value: filters.q };
  const input = html("input", { ...kind, placeholder: say("searchRooms"), "aria-label": say("searchRooms") });
  input.setSelectionRange(filters.q.length, filters.q.length);
  input.addEventListener("search", () => visit.change({ q: input.value.trim() }));
  input.addEventListener("keydown", ({ key }) => key === "Enter" && visit.change({ q: input.value.trim() }));
  const languages = [...new Set(visit.apps.flatMap((app) => Object.keys(app.languages)))];
  const names = new Intl.DisplayNames(words.language, { type: "language" });
  const chosenOrganisation = {
    class: "plain",
    title: say("allOrganisations"),
    onclick: () => visit.change({ organisation: "" }),
  };
  return [
    visit.heading(say("conversations"), say("conversationsLead")),
    html(
      "div",
      { class: "filters", role: "search" },
      html("div", { class: "search-field" }, icon("search"), input),
      visit.filter("app", words.say("app"), [
        ["", say("allApps")],
        ...visit.apps.map(({ name, title }) => [name, title]),
      ]),
      visit.filter("state", say("state"), [
        ["", say("anyState")],
        ...STATES.map((state) => [state, say(`state.${state}`)]),
      ]),
      visit.filter("language", words.say("language"), [
        ["", say("anyLanguage")],
        ...languages.map((code) => [code, names.of(code) ?? code]),
      ]),
      filters.organisation && html("button", chosenOrganisation, filters.organisation, icon("close")),
    ),
    gap,
    html("div", { class: "box flush listing" }, list, none),
    html("div", { class: "aside" }, more, fault),
  ];
}

/** @type {(room: Overseen, visit: Visit) => HTMLElement} */
function roomRow(room, visit) {
  const { id, app, organisation, last_message: last, match, match_seq } = room;
  const said = last ? [html("bdi", {}, last.name ?? ""), ": ", excerpt(last, words)] : [words.say("noMessages")];
  const narrow = { class: "link", title: say("onlyOrganisation"), onclick: () => visit.change({ organisation }) };
  return row(
    html(
      "div",
      { class: "aside" },
      html("a", { href: roomLink(id, match_seq), dir: "auto" }, roomName(room)),
      roomState(room),
    ),
    match ? passage(match, visit.get("q")) : html("span", { class: "passage" }, ...said),
    visit.appNamed(app)?.title ?? app,
    html("button", narrow, organisation),
    ago(lastActive(room)),
  );
}
