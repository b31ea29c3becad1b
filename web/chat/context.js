import { html } from "./dom.js";
import { Pictures } from "./pictures.js";

/** @import { Room } from "../client.js" */
/** @import { AppInfo, Member, Message, Outgoing, Wording } from "../client/types.js" */
/** @import { Words } from "./words.js" */

const BOT_HUES = [40, 165, 265, 325, 215, 110];
const PERSON_HUES = [300, 230, 10, 135, 80, 195, 345];

/**
 * What a row can ask of the rest of the chat.
 * @typedef {object} Commands
 * @property {(message: Message) => void} reply
 * @property {(message: Message) => void} edit
 * @property {(message: Outgoing) => void} rewrite Puts a refused message back in the text box.
 * @property {(seq: number) => void} jump
 * @property {(act: () => Promise<unknown>) => void} attempt Calls the hub, and shows a refusal.
 */

/** What every part of one chat knows: its room, its app and its language. */
export class Context {
  /** @type {Map<string, Member>} */
  #known = new Map();
  /** @type {Commands | undefined} The view sets them. */
  commands;

  /**
   * @param {Room} room
   * @param {AppInfo | undefined} app Absent if the hub no longer serves it.
   * @param {Words} words
   */
  constructor(room, app, words) {
    this.room = room;
    this.app = app;
    this.words = words;
    this.pictures = new Pictures(room, words);
    /** @type {Wording} */
    this.wording = app?.languages[room.info.language] ?? { description: "", notice: "", suggestions: [] };
    this.title = app?.title ?? room.info.app;
    app?.bots.forEach((bot) => this.meet(bot));
  }

  /** Whether anything can still be said or changed in the room. */
  get isOpen() {
    return !this.room.ended && this.room.status !== "closed";
  }

  /** @param {Member} member Is still named after leaving. */
  meet(member) {
    this.#known.set(member.id, member);
  }

  /** @param {string} id */
  knows(id) {
    return this.room.members.has(id) || this.#known.has(id);
  }

  /** @param {string} id */
  member(id) {
    return this.room.members.get(id) ?? this.#known.get(id) ?? { id, name: id, role: "", bot: false };
  }

  /**
   * What to call a member on screen: an app may translate its bots' names.
   * @param {string} id
   * @param {string} [name] Their name at the time, if it is known.
   */
  label(id, name = this.member(id).name) {
    const { labels = {} } = this.wording;
    return Object.hasOwn(labels, id) ? labels[id] : name;
  }

  /**
   * Gives an element the colour of a member.
   * @template {HTMLElement | SVGElement} Tinted
   * @param {Tinted} element
   * @param {string} id
   */
  tint(element, id) {
    const place = this.app?.bots.findIndex((bot) => bot.id === id) ?? -1;
    const sum = [...this.member(id).name].reduce((total, letter) => total + (letter.codePointAt(0) ?? 0), 0);
    const hue = place < 0 ? PERSON_HUES[sum % PERSON_HUES.length] : BOT_HUES[place % BOT_HUES.length];
    element.style.setProperty("--hue", String(hue));
    element.classList.add("tinted");
    return element;
  }

  /** @param {Member} member */
  avatar({ id, name, bot }) {
    const avatar = html("span", { class: bot ? "avatar bot" : "avatar", "aria-hidden": "true" });
    avatar.dataset.initials = initials(this.label(id, name));
    return this.tint(avatar, id);
  }
}

/** @param {string} name "Ana Lima" gives AL, and "TaxExpert" TE. */
export function initials(name) {
  const all = name.split(/\s+|(?<=\p{L})(?=\p{Lu}\p{Ll})/u).filter(Boolean);
  // "Especialista em Seguros" gives ES.
  const words = all.filter((word, place) => !place || all.length < 3 || !/^\p{Ll}/u.test(word));
  const letters = words.slice(0, 2).map((word) => [...word.replace(/^\(/, "")][0]);
  return letters.join("").toUpperCase();
}
