// Who is typing, and who is about to speak.

/** @import { Context } from "./context.js" */

/** @param {Context} context */
export function activity(context) {
  const { room, words } = context;
  /** @param {string[]} ids */
  const names = (ids) => ({ names: words.list.format(ids.map((id) => context.label(id))) });
  const { floor, typing } = room;
  const parts = [
    floor.length && words.say(floor.length > 1 ? "floorMany" : "floorOne", names(floor)),
    typing.length && words.say(typing.length > 1 ? "typingMany" : "typingOne", names(typing)),
  ];
  return parts.filter(Boolean).join(" · ");
}
