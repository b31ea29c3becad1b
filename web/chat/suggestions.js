// Quick replies.

/** @import { Message } from "../client/types.js" */
/** @import { Context } from "./context.js" */

const MOST_SUGGESTIONS = 6;
const LATER_SUGGESTIONS = 3;
const RECENT_EVENTS = 200;

/**
 * What the last bot to speak suggests; or else, unless it awaits an answer, the app's that nobody has sent lately.
 * @type {(context: Context) => string[]}
 */
export function suggestions({ room, app, wording }) {
  // They are written for whoever talks to the bots, and not for an agent.
  if (room.info.handoff || (app?.handoff && room.members.get(room.me)?.role === app.handoff)) return [];
  const recent = /** @type {Message[]} */ (room.events.slice(-RECENT_EVENTS).filter(({ type }) => type === "message"));
  const last = recent.findLast((message) => message.bot || message.sender === room.me);
  if (Array.isArray(last?.data.suggestions)) {
    return last.data.suggestions.filter((text) => typeof text === "string").slice(0, MOST_SUGGESTIONS);
  }
  if (last?.data.awaiting || (last?.actions?.length && !last.answered)) return [];
  const said = new Set(recent.map((message) => message.text.toLowerCase()));
  const fresh = wording.suggestions.filter((text) => !said.has(text.toLowerCase()));
  return fresh.slice(0, last ? LATER_SUGGESTIONS : MOST_SUGGESTIONS);
}
