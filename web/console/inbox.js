// The rooms that wait for a human. One that the operator has claimed opens in the chat itself.

import { html, refill } from "../chat/dom.js";
import { excerpt } from "../chat/quotes.js";
import { SabiaChat } from "../sabia-chat.js";
import { actionButton, ago, empty, faultLine, number, panel, roomLink, roomName, roomState } from "./parts.js";
import { withQuery } from "./visit.js";
import { say, words } from "./words.js";

/** @import { Overseen } from "./types.js" */
/** @import { Visit } from "./visit.js" */

/** @param {Visit} visit */
export async function inbox(visit) {
  const [lists, fault] = [html("div", { class: "waiting" }), faultLine()];
  /** @type {Parameters<NonNullable<Visit["onInbox"]>>[0]} */
  const first = await visit.call("GET", "/inbox");
  const open = first.mine.find(({ id }) => id === visit.get("room"))?.id;

  /** @param {Overseen} room */
  function entry(room) {
    const { id, app, organisation, handoff, asked, last_message: last } = room;
    const isMine = handoff?.state === "claimed";
    const claim = actionButton("primary", [say("claim")], fault, async () => {
      await visit.call("POST", `/rooms/${id}/claim`).finally(visit.refreshInbox);
      visit.change({ room: id });
    });
    const href = isMine ? withQuery("#inbox", { room: id }) : roomLink(id);
    return html(
      "li",
      { "aria-current": id === open && "true" },
      html("div", { class: "aside" }, html("a", { href, dir: "auto" }, roomName(room)), !isMine && roomState(room)),
      html("p", { class: "passage", dir: "auto" }, handoff?.reason || asked || (last && excerpt(last, words))),
      html("small", {}, `${visit.appNamed(app)?.title ?? app} · ${organisation} · `, handoff && ago(handoff.since)),
      !isMine && claim,
    );
  }

  visit.onInbox = ({ waiting, mine, total }) => {
    const shown = [...mine, ...waiting].map(({ id, title, handoff, asked, last_message }) => [
      id,
      title,
      asked ?? last_message,
      handoff,
      handoff && ago(handoff.since).textContent,
    ]);
    refill(lists, [shown, total], () => [
      mine.length > 0 && panel(say("yours"), html("ul", {}, ...mine.map(entry))),
      panel(
        say("waitingCount", { count: number(total) }),
        total ? html("ul", {}, ...waiting.map(entry)) : empty("check", say("nobodyWaits")),
      ),
    ]);
  };
  visit.onInbox(first);
  const desk = html("div", { class: "box flush desk" }, open ? chat(open, visit) : empty("headset", say("inboxHelp")));
  return [
    visit.heading(say("inbox"), say("inboxLead")),
    fault,
    html("div", { class: open ? "inbox open" : "inbox" }, lists, desk),
  ];
}

/** @type {(room: string, visit: Visit) => HTMLElement} */
function chat(room, visit) {
  const element = new SabiaChat();
  element.setAttribute("room", room);
  element.setAttribute("theme", document.documentElement.getAttribute("theme") ?? "auto");
  element.lang = words.language;
  element.token = async () => (await visit.call("POST", `/rooms/${room}/seat`)).token;
  element.addEventListener("sabia-open", () => matchMedia("(pointer: fine)").matches && element.focus());
  element.addEventListener("sabia-event", (signal) => {
    const event = /** @type {CustomEvent} */ (signal).detail;
    if (event.type === "ended" || (event.type === "handoff" && event.state !== "claimed")) visit.change({ room: "" });
  });
  return element;
}
