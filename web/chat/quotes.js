// Short forms of a message: for a reply's quote, and for the list of rooms.

import { html, refill } from "./dom.js";
import { whenParsed } from "./markdown.js";

/** @import { RoomEvent } from "../client/types.js" */
/** @import { Context } from "./context.js" */
/** @import { Words } from "./words.js" */

const MOST_CHARACTERS = 160;

/** @type {(message: {text?: string, format?: string}, words: Words) => HTMLElement} The start of it, as plain text. */
export function excerpt({ text, format }, words) {
  const shorten = (/** @type {string} */ whole) => [...whole.trim()].slice(0, MOST_CHARACTERS).join("");
  const line = html("span", { class: "excerpt", dir: "auto" }, text ? shorten(text) : words.say("picture"));
  if (text && format === "markdown") {
    whenParsed(text, (drawn) => {
      drawn.querySelectorAll("br").forEach((lineBreak) => lineBreak.replaceWith(" "));
      line.textContent = shorten(drawn.textContent?.replace(/\s+/g, " ") ?? "");
    });
  }
  return line;
}

/**
 * The quote above a reply, which jumps to its message. `update` draws it again if that message has changed.
 * @type {(seq: number, context: Context) => {element: HTMLElement, update: () => void}}
 */
export function quote(seq, context) {
  const { room, words } = context;
  const element = html("button", { class: "quote", onclick: () => context.commands?.jump(seq) });
  element.disabled = seq < room.info.first_seq;

  function update() {
    const target = room.at(seq);
    const shown = target && [target.type, "text" in target && target.text];
    refill(element, shown, () => [html("span", { class: "unseen" }, words.say("quoteOf")), ...content(target)]);
  }

  /** @param {RoomEvent | undefined} target */
  function content(target) {
    if (target?.type === "message") {
      return [html("b", {}, context.label(target.sender, target.name)), excerpt(target, words)];
    }
    if (target?.type === "notice") return [html("b", {}, words.say("notice")), excerpt(target, words)];
    return [html("i", {}, words.say(target?.type === "erased" ? "deleted" : "quoteUnseen"))];
  }

  update();
  // If it cannot be fetched, the quote goes on saying "An earlier message".
  if (!room.at(seq)) room.find(seq).then(update, () => {});
  return { element, update };
}
