import { recall, remember } from "../client/storage.js";
import { html, icon, refill } from "./dom.js";
import { Mentions } from "./mentions.js";
import { excerpt } from "./quotes.js";
import { suggestions } from "./suggestions.js";
import { Tray } from "./tray.js";

/** @import { Attachment, Message, Outgoing } from "../client/types.js" */
/** @import { Context } from "./context.js" */

const MOST_LINES = 6;

/** The text box, with its quick replies and its pictures. It also writes replies and edits. A draft survives a reload. */
export class Composer {
  #context;
  #sent;
  #box;
  #button;
  #mentions;
  #suggestions;
  #draftKey;
  #busy = false;
  /** @type {{kind: "reply" | "edit", seq: number} | undefined} The message that the text answers or replaces. */
  #subject;
  #bar = html("div", { class: "subject", id: "subject" });
  #fault = html("p", { class: "fault", role: "alert", hidden: true });

  /**
   * @param {Context} context
   * @param {() => void} sent
   */
  constructor(context, sent) {
    const { room, words } = context;
    this.#context = context;
    this.#sent = sent;
    this.#draftKey = `draft:${room.me}:${room.id}`;
    this.#box = html("textarea", {
      name: "message",
      rows: 1,
      dir: "auto",
      enterkeyhint: "send",
      "aria-label": words.say("message"),
      "aria-describedby": "subject",
      placeholder: words.say("placeholder"),
      onkeydown: (event) => this.#key(event),
      oninput: () => this.#edited(),
    });
    this.#box.value = recall(this.#draftKey) ?? "";
    this.#button = html("button", { class: "send", type: "submit", "aria-label": words.say("send") }, icon("send"));
    this.#mentions = new Mentions(this.#box, context);
    this.#suggestions = html("div", { class: "suggestions", role: "group", "aria-label": words.say("suggestions") });
    const onsubmit = (/** @type {Event} */ event) => this.#submit(event);
    this.tray = new Tray(context, () => this.#focusUnlessTouch());
    const form = html("form", { onsubmit }, this.#mentions.element, this.#box, this.tray.button, this.#button);
    const parts = [this.#suggestions, this.#fault, this.#bar, this.tray.element, form];
    this.element = html("div", { class: "composer" }, ...parts);
    room.on("outbox", () => this.#takeBackTooLong());
  }

  focus() {
    this.#box.focus();
  }

  /** @param {Message} message */
  reply({ seq }) {
    this.#setSubject({ kind: "reply", seq });
    this.focus();
  }

  /** @param {Message} message */
  edit({ seq, text }) {
    this.#setSubject({ kind: "edit", seq });
    this.#setText(text);
    this.focus();
  }

  /** @param {Outgoing} message A refused one. It goes before anything that has been typed since. */
  rewrite({ id, text, attachments = [], reply_to }) {
    this.#setSubject(reply_to ? { kind: "reply", seq: reply_to } : undefined);
    this.#setText([text, this.#box.value].filter(Boolean).join("\n"));
    this.tray.restore(attachments);
    this.#context.room.discard(id);
    this.focus();
  }

  /** @param {string} text A refusal, which stays until the person types or acts again. */
  complain(text) {
    this.#fault.textContent = text;
    this.#fault.hidden = !text;
  }

  /** @returns {void} */
  update() {
    const { room, isOpen } = this.#context;
    const target = this.#subject && room.at(this.#subject.seq);
    if (this.#subject && (!isOpen || target?.type !== "message")) return this.#setSubject(undefined);
    const editing = this.#subject?.kind === "edit";
    this.#box.disabled = this.#button.disabled = !isOpen;
    this.tray.button.disabled = !isOpen || editing;
    this.tray.element.hidden = editing;
    this.#box.placeholder = this.#context.words.say(room.ended ? "ended" : "placeholder");
    const message = target?.type === "message" ? target : undefined;
    refill(this.#bar, [this.#subject, message?.text], () => (message ? this.#describe(message, editing) : []));
    const texts = isOpen && !this.#subject ? suggestions(this.#context) : [];
    const buttons = () => texts.map((text) => html("button", { onclick: (click) => this.#pick(text, click) }, text));
    refill(this.#suggestions, texts, buttons);
  }

  /**
   * @param {Message} message
   * @param {boolean} editing
   */
  #describe(message, editing) {
    const { say } = this.#context.words;
    const name = this.#context.label(message.sender, message.name);
    const title = html("b", {}, editing ? say("editing") : say("replyingTo", { name }));
    const onclick = () => {
      this.#setSubject(undefined);
      this.focus();
    };
    const cancel = { class: "quiet", "aria-label": say(editing ? "cancelEdit" : "cancelReply"), onclick };
    const summary = html("div", {}, title, excerpt(message, this.#context.words));
    return [icon(editing ? "pencil" : "reply"), summary, html("button", cancel, icon("close"))];
  }

  /** @param {{kind: "reply" | "edit", seq: number} | undefined} subject */
  #setSubject(subject) {
    const wasEditing = this.#subject?.kind === "edit";
    this.#subject = subject;
    if (wasEditing) this.#setText(recall(this.#draftKey) ?? "");
    this.update();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.isComposing) return;
    if (this.#mentions.handle(event)) event.preventDefault();
    else if (event.key === "Enter" && !event.shiftKey) this.#submit(event);
    else if (event.key === "Escape") this.#setSubject(undefined);
  }

  /** @param {string} text */
  #setText(text) {
    this.#box.value = text;
    this.#mentions.close();
    this.#keep();
  }

  #edited() {
    this.#keep();
    if (this.#box.value && this.#subject?.kind !== "edit") this.#context.room.showTyping();
  }

  #keep() {
    // For browsers without `field-sizing`.
    this.#box.rows = Math.min(MOST_LINES, this.#box.value.split("\n").length);
    this.complain("");
    // An edit leaves the draft alone, which comes back afterwards.
    if (this.#subject?.kind !== "edit") remember(this.#draftKey, this.#box.value || null);
  }

  /** A text that is too long goes back in the box to be shortened, unless the person is already writing another. */
  #takeBackTooLong() {
    const { room, words } = this.#context;
    const refused = room.outbox.find(({ state, code }) => state === "failed" && code === "too_large");
    if (!refused || this.#box.value || this.#subject || !this.tray.isEmpty) return;
    this.rewrite(refused);
    this.complain(`${words.say("failed")} · ${refused.reason}`);
  }

  /** @param {Event} event */
  async #submit(event) {
    event.preventDefault();
    if (this.#busy) return;
    if (this.#subject?.kind === "edit") return this.#save(this.#subject.seq);
    let attachments;
    if (!this.tray.isEmpty) {
      this.#busy = true;
      attachments = await this.tray.take();
      this.#busy = false;
      if (!attachments) return;
    }
    const text = this.#box.value.trim();
    if (!text && !attachments) return;
    this.#send(text, attachments);
    this.#setText("");
    this.focus();
  }

  /** @param {number} seq */
  async #save(seq) {
    const { room, words } = this.#context;
    const [text, before] = [this.#box.value.trim(), room.at(seq)];
    if (!text) return;
    this.#busy = true;
    try {
      if (before?.type === "message" && before.text !== text) await room.client.edit(room.id, seq, text);
      if (this.#subject?.seq === seq) this.#setSubject(undefined);
    } catch (error) {
      this.complain(words.trouble(error));
    }
    this.#busy = false;
  }

  /**
   * The second click of a double click sends nothing, even if another suggestion has moved under the pointer.
   * @param {string} text
   * @param {MouseEvent} click
   */
  #pick(text, click) {
    const isOnItsWay = this.#context.room.outbox.some((each) => each.text === text && each.state !== "failed");
    if (click.detail < 2 && !isOnItsWay) this.#send(text);
  }

  /**
   * @param {string} text
   * @param {Attachment[]} [attachments]
   */
  #send(text, attachments) {
    this.#context.room.send(text, { attachments, reply_to: this.#subject?.seq });
    this.#setSubject(undefined);
    this.tray.clearRefusals();
    this.#focusUnlessTouch();
    this.#sent();
  }

  /** On a phone, focus would raise the keyboard over the answer. */
  #focusUnlessTouch() {
    if (matchMedia("(pointer: fine)").matches) this.focus();
  }
}
