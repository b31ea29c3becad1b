import { html, refill } from "./dom.js";
import { menuItem } from "./menu.js";

/** @import { Message } from "../client/types.js" */
/** @import { Context } from "./context.js" */

const OFFERED = ["👍", "❤️", "😂", "🎉", "🙏", "👎"];
const MOST_NAMES = 10;

/** @type {(message: Message, context: Context) => HTMLElement} The row of emoji in a message's menu. */
export function reactionChoices(message, context) {
  const choice = (/** @type {string} */ emoji) =>
    menuItem(() => toggle(message, emoji, context), [emoji], { "aria-label": context.words.say("react", { emoji }) });
  return html("div", { class: "emoji", role: "group" }, ...OFFERED.map(choice));
}

/** @type {(message: Message, context: Context) => {element: HTMLElement, update: () => void}} */
export function reactionCounts(message, context) {
  const { room, words } = context;
  const element = html("div", { class: "reactions" });

  function update() {
    const reactions = message.reactions ?? [];
    const focused = /** @type {HTMLElement | null} */ (element.querySelector(":focus"))?.dataset.emoji;
    refill(element, [reactions, context.isOpen], () => reactions.map(count));
    if (focused) [...element.querySelectorAll("button")].find(({ dataset }) => dataset.emoji === focused)?.focus();
  }

  /** @param {{emoji: string, members: string[]}} reaction */
  function count({ emoji, members }) {
    const named = members.slice(0, MOST_NAMES).map((id) => context.label(id));
    if (members.length > MOST_NAMES) named.push(`+${members.length - MOST_NAMES}`);
    const label = words.say("reaction", { emoji, count: String(members.length), names: words.list.format(named) });
    const state = { "aria-pressed": String(members.includes(room.me)), disabled: !context.isOpen, "data-emoji": emoji };
    const onclick = () => toggle(message, emoji, context);
    return html("button", { ...state, "aria-label": label, title: label, onclick }, `${emoji} ${members.length}`);
  }
  return { element, update };
}

/** @type {(message: Message, emoji: string, context: Context) => void} */
function toggle({ seq, reactions }, emoji, { room, commands }) {
  const isMine = reactions?.some((each) => each.emoji === emoji && each.members.includes(room.me));
  commands?.attempt(() => room.client.react(room.id, seq, emoji, !isMine));
}
