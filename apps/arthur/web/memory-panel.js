import { confirmThen, openDialog } from "../../chat/dialogs.js";
import { fill, html } from "../../chat/dom.js";
import { memorySections } from "./memory.js";

/** @import { Context } from "../../chat/context.js" */
/** @import { Memory } from "./memory.js" */
/** @import { Phrases } from "./words.js" */

/** What Arthur remembers of this person: beside the conversation, or on a narrow screen in a dialog. */
export class MemoryPanel {
  #parent;
  #context;
  #phrases;
  #beside = html("div", { class: "arthur-memory" });
  #inDialog = html("div", { class: "arthur-memory" });
  /** @type {Memory} */
  #memory = {};
  #requests = 0;

  /**
   * @param {Element} parent Holds its dialogs.
   * @param {Context} context
   * @param {Phrases} phrases
   */
  constructor(parent, context, phrases) {
    this.#parent = parent;
    this.#context = context;
    this.#phrases = phrases;
    const region = { class: "arthur-remembers", tabindex: 0, "aria-label": phrases.remembers };
    this.element = html("section", region, html("h3", {}, phrases.remembers), this.#beside);
  }

  open() {
    openDialog(this.#parent, this.#context.words, this.#phrases.remembers, this.#inDialog);
  }

  /** Gives nothing if it failed, or if a later call overtook it. */
  async refresh() {
    const { room } = this.#context;
    const request = ++this.#requests;
    /** @type {Memory | undefined} */
    const memory = await room.client.panel(room.id, "arthur").catch(() => undefined);
    if (request !== this.#requests) return undefined;
    // When he forgets a person he erases their pictures too, and no event tells of that.
    if (memory && hasForgotten(this.#memory, memory)) room.reload();
    this.#memory = memory ?? this.#memory;
    for (const place of [this.#beside, this.#inDialog]) this.#draw(place, !memory);
    return memory;
  }

  #askToForget() {
    const { room, words } = this.#context;
    const { forget, forgetHelp } = this.#phrases;
    this.#inDialog.closest("dialog")?.close();
    // Among several people, he acts only on what names him.
    confirmThen(this.#parent, words, forget, forgetHelp, () => room.send("@arthur Forget everything about me"));
  }

  /** @type {(place: HTMLElement, failed: boolean) => void} */
  #draw = (place, failed) => {
    const { room, words } = this.#context;
    const phrases = this.#phrases;
    const sections = memorySections(this.#memory, phrases, words);
    const onclick = () => this.#askToForget();
    const button = html("button", { class: "plain", disabled: room.ended, onclick }, phrases.forget);
    const fault = failed && html("p", { class: "fault" }, phrases.memoryFailed);
    // The keyboard's place must outlast the button that is replaced.
    if (place.matches(":focus-within")) (place.closest("dialog") ?? this.element).focus();
    fill(place, fault, ...sections, sections.length ? button : !failed && html("p", {}, phrases.nothing));
  };
}

/** @type {(before: Memory, after: Memory) => boolean} */
function hasForgotten(before, after) {
  const knows = (/** @type {Memory} */ { name, short_term }) => Boolean(name || short_term?.length);
  return (knows(before) && !knows(after)) || (after.objects?.length ?? 0) < (before.objects?.length ?? 0);
}
