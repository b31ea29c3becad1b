import { confirmThen, openDialog } from "../chat/dialogs.js";
import { fill, html, icon } from "../chat/dom.js";
import { searchBox } from "../chat/search.js";
import { Words } from "../chat/words.js";
import { byActivity } from "../client/room-list.js";
import { onStored } from "../client/storage.js";
import { SabiaChat } from "../sabia-chat.js";
import { brand, form, roomChoices } from "./forms.js";
import { roomTitles } from "./room-titles.js";
import { Rooms } from "./rooms.js";
import { applyTheme, switchTheme } from "./theme.js";

/** @import { SabiaClient } from "../client.js" */
/** @import { AppInfo, Found, RoomInfo } from "../client/types.js" */

/** The page of someone who has signed in: their rooms, beside the one that the address names. */
export class Shell {
  #options;
  #words;
  #rooms;
  /** One element serves every room, so that its style sheets are there when the network is not. */
  #chat = new SabiaChat();
  #nothing = html("div", { class: "nothing" });
  #current = "";
  #refused = false;
  #list;
  #sidebar = html("nav", { class: "sidebar" });
  #main = html("main", {}, this.#chat, this.#nothing);
  #menu = html("button", { class: "quiet menu", slot: "start", "aria-expanded": "false" }, icon("menu"));

  /**
   * @param {object} options
   * @param {SabiaClient} options.client
   * @param {Words} options.words
   * @param {AppInfo[]} options.apps
   * @param {RoomInfo[]} options.rooms
   * @param {{id: string, name: string}} options.me
   * @param {() => void} options.signOut
   */
  constructor(options) {
    this.#options = options;
    this.#words = options.words;
    this.#rooms = byActivity(options.rooms);
    this.#list = this.#newList();
    this.#menu.addEventListener("click", () => this.#setMenu(true));
    this.#main.addEventListener("pointerdown", () => this.#setMenu(false));
    this.#sidebar.addEventListener("click", ({ target }) => {
      if (/** @type {Element} */ (target).closest("a")) this.#setMenu(false);
    });
    this.#sidebar.addEventListener("keydown", ({ key }) => key === "Escape" && this.#setMenu(false));
    addEventListener("hashchange", () => this.#route());
    this.#chat.addEventListener("sabia-open", () => this.#opened());
    this.#chat.addEventListener("sabia-error", () => (this.#refused = true));
    onStored("outbox:", () => this.#drawRooms());
    this.#watchRooms();
    this.#drawSidebar();
    fill(document.body, html("div", { class: "shell" }, this.#sidebar, this.#main));
    applyTheme();
    this.#route();
  }

  #watchRooms() {
    const list = this.#options.client.watchRooms();
    list.on("change", () => {
      // With an expired token the page asks who you are. The chat shows any other trouble.
      if (list.problem?.status === 401) location.reload();
      if (list.status !== "live") return;
      const isCurrent = (/** @type {RoomInfo} */ { id }) => id === this.#current;
      const wasLetIn = !this.#rooms.some(isCurrent) && list.rooms.some(isCurrent);
      this.#rooms = list.rooms;
      // A backend may add a person to the room that has just refused them.
      if (wasLetIn && this.#refused) this.#route();
      else this.#drawRooms();
    });
  }

  async #route() {
    const chat = this.#chat;
    const token = await this.#options.client.token();
    const address = new URLSearchParams(location.hash.slice(1));
    const room = address.get("room") ?? this.#rooms.find(({ archived }) => !archived)?.id;
    this.#current = room ?? "";
    this.#refused = false;
    this.#drawRooms();
    chat.hidden = !room;
    this.#nothing.hidden = Boolean(room);
    if (!room) {
      chat.token = "";
      return fill(this.#nothing, this.#menu, html("p", {}, this.#words.say("noRoom")));
    }
    const invite = address.get("invite");
    if (invite && !this.#rooms.some(({ id }) => id === room)) chat.setAttribute("invite", invite);
    else chat.removeAttribute("invite");
    chat.setAttribute("room", room);
    chat.token = token;
    if (this.#menu.parentNode !== chat) chat.append(this.#menu);
  }

  #opened() {
    const room = this.#chat.connection;
    if (!room) return;
    const wanted = Number(new URLSearchParams(location.hash.slice(1)).get("seq"));
    // The invite has been used, and a copied address should not pass it on.
    history.replaceState(null, "", `#room=${room.id}`);
    const words = new Words(room.info.language);
    if (words.language !== this.#words.language) {
      this.#words = words;
      this.#list = this.#newList();
      this.#drawSidebar();
      this.#drawRooms();
    }
    room.on("event", (event) => {
      if (event.type === "left" && event.member === room.me && (event.by ?? room.me) === room.me) this.#left(room.id);
    });
    if (wanted > 0) this.#chat.jumpTo(wanted);
    else if (matchMedia("(pointer: fine)").matches) this.#chat.focus();
  }

  #newSearch() {
    const { client, apps, me } = this.#options;
    const where = (/** @type {Found} */ { room }) => roomTitles(this.#rooms, apps, me.id, this.#words).get(room) ?? "";
    const pick = (/** @type {Found} */ { room, seq }) => {
      this.#setMenu(false);
      if (room === this.#chat.connection?.id) this.#chat.jumpTo(seq);
      else location.hash = `room=${room}&seq=${seq}`;
    };
    return searchBox({ client, words: this.#words, pick, where });
  }

  /** @param {string} room */
  #left(room) {
    this.#rooms = this.#rooms.filter(({ id }) => id !== room);
    location.hash = "";
  }

  #newList() {
    const { client, apps, me } = this.#options;
    return new Rooms({ client, apps, me: me.id, words: this.#words });
  }

  #drawSidebar() {
    const { me, signOut } = this.#options;
    const words = this.#words;
    const { say } = words;
    const leave = () => confirmThen(document.body, words, say("signOut"), say("signOutHelp"), signOut);
    const tool = (/** @type {string} */ label) => ({ class: "quiet", "aria-label": label, title: label });
    document.documentElement.lang = words.language;
    this.#sidebar.ariaLabel = this.#menu.ariaLabel = say("rooms");
    fill(
      this.#sidebar,
      brand(),
      html("button", { class: "plain", onclick: () => this.#newRoom() }, icon("plus"), say("newRoom")),
      this.#newSearch(),
      this.#list.element,
      html(
        "div",
        { class: "account" },
        html("b", {}, me.name),
        html("a", { ...tool(say("api")), href: "docs" }, icon("code")),
        html("button", { ...tool(say("theme")), onclick: switchTheme }, icon("moon")),
        html("button", { ...tool(say("signOut")), onclick: leave }, icon("exit")),
      ),
    );
  }

  #drawRooms() {
    this.#list.draw(this.#rooms, this.#current);
    const unread = this.#rooms.filter((room) => room.unread && !room.archived);
    this.#menu.classList.toggle("has-unread", unread.some(({ id }) => id !== this.#current));
    document.title = unread.length ? `(${unread.length}) Sabiá` : "Sabiá";
  }

  #newRoom() {
    const { client, apps } = this.#options;
    const words = this.#words;
    const create = async (/** @type {Record<string, string>} */ { app, language }) => {
      const { id } = await client.createRoom(app, language);
      dialog.close();
      this.#setMenu(false);
      location.hash = `room=${id}`;
    };
    const choices = form(words, words.say("create"), create, roomChoices(words, apps));
    const dialog = openDialog(document.body, words, words.say("newRoom"), choices);
  }

  /** @param {boolean} open */
  #setMenu(open) {
    if (open === this.#sidebar.classList.contains("open")) return;
    this.#sidebar.classList.toggle("open", open);
    this.#menu.ariaExpanded = String(open);
    (open ? this.#sidebar.querySelector("button") : this.#menu)?.focus();
  }
}
