// What bots are writing, below the last message. It is outside the log, so a screen reader hears only the message.

import { html, refill } from "./dom.js";
import { markdown } from "./markdown.js";

/** @import { Draft } from "../client/types.js" */
/** @import { Context } from "./context.js" */

export class DraftRows {
  element = html("div");
  #context;
  /** @type {Map<string, ReturnType<typeof draftRow>>} */
  #rows = new Map();

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
  }

  update() {
    const drafts = new Map(this.#context.room.drafts.map((draft) => [`${draft.turn} ${draft.member}`, draft]));
    for (const [key, row] of this.#rows) {
      if (drafts.has(key)) continue;
      row.element.remove();
      this.#rows.delete(key);
    }
    for (const [key, draft] of drafts) {
      const row = this.#rows.get(key) ?? draftRow(draft.member, this.#context);
      if (!this.#rows.has(key)) this.element.append(row.element);
      this.#rows.set(key, row);
      row.update(draft);
    }
  }
}

/**
 * @param {string} member
 * @param {Context} context
 */
function draftRow(member, context) {
  const { words } = context;
  const name = context.tint(html("b", { class: "name" }, context.label(member)), member);
  const bubble = html("div", { class: "bubble" });
  const step = html("p", { class: "step", role: "status", dir: "auto" });
  const element = html(
    "div",
    { class: "message draft", "data-member": member },
    context.avatar(context.member(member)),
    html("div", { class: "heading" }, name, words.say("writing")),
    html("div", { class: "line" }, bubble),
    step,
  );

  /** @param {Draft} draft */
  function update({ text, format, activity }) {
    bubble.hidden = !text.trim();
    refill(step, activity, () => [activity]);
    refill(bubble, [text, format], () => {
      const plain = html("p", { class: "text", dir: "auto" }, text);
      return [format === "markdown" ? markdown(text, plain, words, { links: false }) : plain];
    });
  }
  return { element, update };
}
