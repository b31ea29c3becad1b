import { askTitle } from "../chat/dialogs.js";
import { html, icon, refill } from "../chat/dom.js";
import { menuButton, menuItem } from "../chat/menu.js";
import { excerpt } from "../chat/quotes.js";
import { lastActive } from "../client/room-list.js";
import { waitingMessages } from "../client/waiting.js";
import { roomTitles } from "./room-titles.js";

/** @import { Words } from "../chat/words.js" */
/** @import { SabiaClient } from "../client.js" */
/** @import { AppInfo, Outgoing, RoomInfo } from "../client/types.js" */
/** @typedef {{room: RoomInfo, item: HTMLElement, link: HTMLElement, more: HTMLElement}} Entry */

const MOST_UNREAD = 99;

/** The list of a person's rooms. Its items are kept between updates, so that focus and an open menu survive them. */
export class Rooms {
  #options;
  /** @type {Map<string, Entry>} */
  #entries = new Map();
  #active = html("ul");
  #archived = html("ul");
  #summary = html("summary");
  #shelf = html("details", {}, this.#summary, this.#archived);
  #fault = html("p", { class: "fault", role: "alert", hidden: true });
  element = html("div", { class: "rooms" }, this.#fault, this.#active, this.#shelf);

  /** @param {{client: SabiaClient, apps: AppInfo[], me: string, words: Words}} options */
  constructor(options) {
    this.#options = options;
  }

  /**
   * @param {RoomInfo[]} rooms
   * @param {string} current The id of the open room.
   */
  draw(rooms, current) {
    const { apps, me, words } = this.#options;
    const [titles, waiting] = [roomTitles(rooms, apps, me, words), waitingMessages(me)];
    const focused = /** @type {HTMLElement | null} */ (this.element.querySelector(":focus"));
    this.#entries = new Map(rooms.map((room) => [room.id, this.#entries.get(room.id) ?? this.#entry(room)]));
    for (const room of rooms) {
      const entry = Object.assign(/** @type {Entry} */ (this.#entries.get(room.id)), { room });
      const title = titles.get(room.id) ?? "";
      // The open room shows its own unsent messages.
      const unsent = (room.id !== current && waiting.get(room.id)) || [];
      entry.link.ariaCurrent = room.id === current ? "page" : null;
      entry.link.classList.toggle("has-unread", room.unread > 0);
      entry.more.ariaLabel = words.say("roomMenu", { title });
      const shown = [title, room.unread, room.last_message, room.ended_at, unsent, new Date().toDateString()];
      refill(entry.link, shown, () => this.#lines(room, title, unsent));
    }
    const items = (/** @type {boolean} */ archived) =>
      [...this.#entries.values()].filter(({ room }) => room.archived === archived).map(({ item }) => item);
    arrange(this.#active, items(false));
    arrange(this.#archived, items(true));
    const count = this.#archived.childElementCount;
    this.#shelf.hidden = !count;
    this.#summary.textContent = words.say("putAwayRooms", { count: String(count) });
    if (focused && !focused.matches(":focus")) (focused.checkVisibility() ? focused : this.#summary).focus();
  }

  /** @param {RoomInfo} room */
  #entry(room) {
    const link = html("a", { href: `#room=${room.id}` });
    /** @type {HTMLElement} */
    const more = menuButton("", () => this.#menu(entry.room));
    const entry = { room, link, more, item: html("li", {}, link, more) };
    return entry;
  }

  /** @type {(room: RoomInfo, title: string, unsent: Outgoing[]) => HTMLElement[]} */
  #lines = (room, title, unsent) => {
    const { day, time, say } = this.#options.words;
    const at = new Date(lastActive(room));
    const when = (at.toDateString() === new Date().toDateString() ? time : day).format(at);
    const count = room.unread > MOST_UNREAD ? `${MOST_UNREAD}+` : String(room.unread);
    const badge = html("span", { class: "badge", role: "img", "aria-label": say("unread", { count }) }, count);
    const failed = unsent.some(({ state }) => state === "failed");
    const trouble = unsent.length > 0 && say(failed ? "failed" : "waitingToSend");
    const preview = trouble ? html("small", { class: "unsent" }, trouble) : html("small", {}, ...this.#preview(room));
    const ended = room.ended_at && html("span", { class: "tag" }, say("roomEnded"));
    return [
      html("div", {}, html("b", { title }, title), html("time", { datetime: lastActive(room) }, when)),
      html("div", {}, ended, preview, room.unread > 0 && badge),
    ];
  };

  /** @param {RoomInfo} room */
  #preview({ last_message: last, app, language }) {
    const { words, apps, me } = this.#options;
    if (!last) return [words.say("noMessages")];
    if (last.type !== "message") return [excerpt(last, words)];
    const labels = apps.find(({ name }) => name === app)?.languages[language]?.labels ?? {};
    const name = last.bot && Object.hasOwn(labels, last.sender) ? labels[last.sender] : last.name;
    return [html("bdi", {}, last.sender === me ? words.say("youSaid") : name), ": ", excerpt(last, words)];
  }

  /** @param {RoomInfo} room */
  #menu({ id, title, archived, controls, ended_at }) {
    const { client, words } = this.#options;
    const rename = () => askTitle(document.body, words, title, (next) => client.rename(id, next));
    const shelve = async () => {
      const error = await client.archive(id, !archived).then(() => null, (error) => error);
      this.#fault.textContent = error && words.trouble(error);
      this.#fault.hidden = !error;
    };
    return [
      controls && !ended_at && menuItem(rename, [icon("pencil"), words.say("rename")]),
      menuItem(shelve, [icon("box"), words.say(archived ? "bringBack" : "putAway")]),
    ];
  }
}

/** @type {(list: HTMLElement, items: HTMLElement[]) => void} Moves only the items that are out of place. */
function arrange(list, items) {
  for (const [place, item] of items.entries()) {
    if (list.children[place] !== item) list.insertBefore(item, list.children[place] ?? null);
  }
  while (list.childElementCount > items.length) list.lastElementChild?.remove();
}
