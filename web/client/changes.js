// Edits, deletions, reactions and presses rewrite an earlier message. The hub rewrites its log too, so a page of
// history may already show the result, and applying a change twice must do no harm.

/** @import { Message, Reacted, Reaction, RoomEvent } from "./types.js" */

/** @param {RoomEvent} event @returns {number | undefined} The position of the message that this event changes. */
export function targetOf(event) {
  if (event.type === "message") return event.action?.seq;
  return "target" in event ? event.target : undefined;
}

/**
 * Changes the target in place.
 * @param {RoomEvent} target
 * @param {RoomEvent} change
 */
export function applyChange(target, change) {
  if (target.type !== "message") return;
  if (change.type === "deleted") erase(target);
  else if (change.type === "reacted") target.reactions = withReaction(target.reactions ?? [], change);
  else if (change.type === "edited" && change.text) {
    Object.assign(target, { text: change.text, mentions: change.mentions ?? [], edited_at: change.at });
  } else if (change.type === "message" && change.action) {
    target.answered ??= { seq: change.seq, id: change.action.id, member: change.sender };
  }
}

/** @param {Message} message */
function erase(message) {
  const { seq, at, turn, floor, sender, name, bot } = message;
  for (const key of Object.keys(message)) Reflect.deleteProperty(message, key);
  Object.assign(message, { seq, at, turn, floor, type: "erased", deleted: true, sender, name, bot });
}

/** @type {(reactions: Reaction[], change: Reacted) => Reaction[]} */
function withReaction(reactions, { emoji, member, added }) {
  const members = reactions.find((each) => each.emoji === emoji)?.members;
  if (!members) return added ? [...reactions, { emoji, members: [member] }] : reactions;
  if (members.includes(member) === added) return reactions;
  const changed = { emoji, members: added ? [...members, member] : members.filter((id) => id !== member) };
  return reactions.map((each) => (each.emoji === emoji ? changed : each)).filter((each) => each.members.length);
}
