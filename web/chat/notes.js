// The lines between messages: who came and went, notices, handoffs, and what is left of a deleted message.

import { html, icon } from "./dom.js";
import { richText } from "./text.js";

/** @import { Membership, Message, RoomEvent } from "../client/types.js" */
/** @import { Context } from "./context.js" */

/** @type {(event: Exclude<RoomEvent, Message>, context: Context) => HTMLElement} */
export function note(event, context) {
  const { words, room } = context;
  if (event.type === "notice") {
    const time = html("time", { datetime: event.at }, words.time.format(new Date(event.at)));
    const heading = html("div", { class: "heading" }, html("b", {}, event.name || words.say("notice")), time);
    const content = html("div", {}, heading, richText(event.text ?? "", [], context));
    return html("div", { class: "announcement", role: "note" }, icon("bell"), content);
  }
  if (event.type === "erased" && event.deleted) {
    const name = context.label(event.sender ?? "", event.name);
    const remains = html("p", { class: "gone" }, name && html("b", {}, name), " ", words.say("deleted"));
    return html("div", { class: event.sender === room.me ? "message mine" : "message" }, remains);
  }
  const callsMe = event.type === "called" && event.members.includes(room.me);
  return html("p", { class: callsMe ? "note calling" : "note" }, sentence(event, context));
}

/** @type {(event: Exclude<RoomEvent, Message>, context: Context) => string} */
function sentence(event, context) {
  const { words } = context;
  switch (event.type) {
    case "joined":
    case "left":
    case "role_changed":
      return change(event, context);
    case "passed":
      return words.say("stopped", { name: context.label(event.member) });
    case "renamed":
      return event.title ? words.say("renamed", { title: event.title }) : words.say("unnamed");
    case "called": {
      const names = words.list.format(event.members.map((id) => context.label(id)));
      return `${words.say("called", { names, time: words.time.format(new Date(event.deadline)) })} ${event.reason}`;
    }
    case "handoff": {
      const name = event.name || context.label(event.agent ?? "");
      return words.say(`handoff.${event.state}`, { name, role: words.role(event.role ?? "") });
    }
    default:
      return words.say(event.type === "ended" ? "ended" : "erased");
  }
}

/** @type {(event: Membership, context: Context) => string} */
function change({ type, member, name: own, role, bot, by }, context) {
  const { words } = context;
  context.meet({ id: member, name: own, role, bot });
  const name = context.label(member, own);
  if (type === "role_changed") return words.say("roleChanged", { name, role: words.role(role) });
  // A backend is no member, and its id would mean nothing to a reader.
  if (!by || by === member || !context.knows(by)) return words.say(type, { name });
  return words.say(type === "joined" ? "brought" : "removed", { name, by: context.label(by) });
}
