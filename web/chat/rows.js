// One row of the conversation for each event that a reader cares about, and for each message still on its way.

import { html } from "./dom.js";
import { messageView } from "./message.js";
import { note } from "./notes.js";
import { quote } from "./quotes.js";
import { richText } from "./text.js";

/** @import { Outgoing, RoomEvent } from "../client/types.js" */
/** @import { Context } from "./context.js" */

const SHOWN = new Set(["message", "joined", "left", "role_changed", "ended", "erased", "called", "renamed", "handoff"]);
const SAME_BREATH_MS = 5 * 60_000;

/** @type {WeakMap<Element, () => void>} */
const refreshers = new WeakMap();

/** @param {RoomEvent} event */
export function isShown(event) {
  if (event.type === "passed") return event.reason === "stopped";
  return SHOWN.has(event.type) || (event.type === "notice" && Boolean(event.text));
}

/**
 * @param {RoomEvent} event
 * @param {RoomEvent | undefined} previous The shown event before it.
 * @param {Context} context
 * @param {boolean} [isFirstUnread]
 */
export function eventRow(event, previous, context, isFirstUnread = false) {
  const { words, room } = context;
  const at = new Date(event.at);
  const newDay = previous ? new Date(previous.at).toDateString() !== at.toDateString() : !room.hasEarlier;
  const follows = () => !newDay && !isFirstUnread && isSameBreath(previous, event);
  /** @type {() => {element: HTMLElement, update?: () => void}} */
  const draw = () =>
    event.type === "message" ? messageView(event, follows(), context) : { element: note(event, context) };
  const shape = () => `${event.type} ${follows()}`;
  let [view, drawn] = [draw(), shape()];
  const row = html(
    "div",
    { "data-seq": event.seq },
    newDay && html("p", { class: "day" }, words.day.format(at)),
    isFirstUnread && html("p", { class: "day unread" }, words.say("newMessages")),
    view.element,
  );
  refreshers.set(row, () => {
    if (drawn === shape()) return view.update?.();
    // This message was deleted, or the one before it was, and so this one needs its own heading.
    const { element } = view;
    const hadFocus = element.matches(":focus-within");
    [view, drawn] = [draw(), shape()];
    element.replaceWith(view.element);
    if (hadFocus) /** @type {HTMLElement | null} */ (row.closest(".scroller"))?.focus();
  });
  return row;
}

/** @param {Element} row Shows what has changed in its event, or in what the reader may do with it. */
export function refreshRow(row) {
  refreshers.get(row)?.();
}

/** @type {(outgoing: Outgoing, context: Context) => HTMLElement} */
export function outgoingRow(outgoing, context) {
  const { id, text, state, reason, reply_to } = outgoing;
  const { room, words } = context;
  const quoted = reply_to ? quote(reply_to, context).element : undefined;
  const pictures = context.pictures.of(outgoing, context.member(room.me).name);
  const actions = [
    html("button", { onclick: () => room.retry(id) }, words.say("retry")),
    html("button", { onclick: () => context.commands?.rewrite(outgoing) }, words.say("edit")),
    html("button", { onclick: () => room.discard(id) }, words.say("discard")),
  ];
  const failed = state === "failed";
  const label = html("span", { role: failed && "alert" }, words.say(state), reason && ` · ${reason}`);
  const bubble = html("div", { class: "bubble" }, quoted, pictures, text && richText(text, [], context));
  return html(
    "div",
    { class: "message mine outgoing", "data-state": state },
    html("div", { class: "line" }, bubble),
    html("div", { class: "delivery" }, label, ...(failed ? actions : [])),
  );
}

/** @type {(previous: RoomEvent | undefined, event: RoomEvent) => boolean} */
function isSameBreath(previous, event) {
  if (previous?.type !== "message" || event.type !== "message") return false;
  return previous.sender === event.sender && Date.parse(event.at) - Date.parse(previous.at) < SAME_BREATH_MS;
}
