import { askTitle, confirmThen } from "./dialogs.js";
import { html, icon, refill } from "./dom.js";
import { menuButton, menuItem } from "./menu.js";

/** @import { Member } from "../client/types.js" */
/** @import { Context } from "./context.js" */

/** Who is in the room, what a manager can do about it, and the ways to rename, leave or end the room. */
export class MemberPanel {
  #context;
  #lists = html("div", { class: "members", tabindex: -1 });
  #fault = html("p", { class: "fault", role: "alert", hidden: true });
  #exits = html("div", { class: "exits" });
  /** @type {Map<string, {item: HTMLElement, details: HTMLElement}>} */
  #drawn = new Map();
  parts = [this.#lists, this.#fault, this.#exits];

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    this.update();
  }

  update() {
    const { room, words, isOpen } = this.#context;
    const members = [...room.members.values()];
    const manages = isOpen && room.info.manages;
    const hadFocus = this.#lists.matches(":focus-within");
    refill(this.#lists, [members, manages], () => this.#groups(members, manages));
    if (hadFocus && !this.#lists.matches(":focus-within")) this.#lists.focus();
    refill(this.#exits, [isOpen, room.info.controls], () => (isOpen ? this.#roomButtons() : []));
    const { floor, typing } = room;
    for (const { id, role } of members) {
      const { item, details } = this.#drawn.get(id) ?? {};
      const doing = (floor.includes(id) && words.say("hasFloor")) || (typing.includes(id) && words.say("typing"));
      const text = [words.role(role), id === room.me && words.say("you"), doing].filter(Boolean).join(" · ");
      item?.classList.toggle("active", Boolean(doing));
      if (details && details.textContent !== text) details.textContent = text;
    }
  }

  /** The chat, in which dialogs open. */
  get #chat() {
    return this.#lists.closest(".chat") ?? this.#lists;
  }

  /**
   * @param {Member[]} members
   * @param {boolean} manages
   */
  #groups(members, manages) {
    const { room, words, app } = this.#context;
    this.#drawn.clear();
    /** @type {(title: string, items: HTMLElement[]) => HTMLElement[]} */
    const group = (title, items) => (items.length ? [html("h3", {}, title), html("ul", {}, ...items)] : []);
    const present = (/** @type {boolean} */ bots) =>
      members.filter(({ bot }) => bot === bots).map((member) => this.#item(member, manages && this.#menu(member)));
    const absent = manages ? (app?.bots ?? []).filter(({ id }) => !room.members.has(id)) : [];
    const offers = absent.map((bot) => this.#item(bot, this.#bringIn(bot)));
    return [
      ...group(words.say("people"), present(false)),
      ...group(words.say("bots"), present(true)),
      ...group(words.say("absentBots"), offers),
    ];
  }

  /**
   * @param {Member} member
   * @param {HTMLElement | false} control
   */
  #item(member, control) {
    const context = this.#context;
    const name = context.label(member.id);
    const details = html("small", {}, context.words.role(member.role));
    const label = html("div", {}, html("b", { title: name }, name), details);
    const item = html("li", {}, context.avatar(member), label, control);
    this.#drawn.set(member.id, { item, details });
    return item;
  }

  /** @param {Member} member */
  #menu({ id, role, bot }) {
    const { room, words, app } = this.#context;
    const { say } = words;
    const name = this.#context.label(id);
    if (id === room.me) return false;
    const roles = bot ? [] : (app?.roles ?? []).filter((each) => each !== role);
    const remove = () => room.client.removeMember(room.id, id);
    const confirm = () => confirmThen(this.#chat, words, say("removeMember"), say("removeHelp", { name }), remove);
    const roleItem = (/** @type {string} */ to) => {
      const change = () => this.#attempt(() => room.client.setRole(room.id, id, to));
      return menuItem(change, [icon("people"), say("makeRole", { role: words.role(to) })]);
    };
    return menuButton(say("manage", { name }), () => [
      ...roles.map(roleItem),
      menuItem(confirm, [icon("exit"), say("removeMember")], { class: "danger" }),
    ]);
  }

  /** @param {Member} bot */
  #bringIn({ id }) {
    const { room, words } = this.#context;
    const label = words.say("bringIn", { name: this.#context.label(id) });
    const onclick = () => this.#attempt(() => room.client.addBot(room.id, id));
    return html("button", { class: "quiet more", "aria-label": label, title: label, onclick }, icon("plus"));
  }

  #roomButtons() {
    const { room, words } = this.#context;
    const { controls, owner } = room.info;
    const exit = (/** @type {"end" | "leave"} */ action) => {
      const act = async () => {
        const dialog = this.#lists.closest("dialog");
        await room.client[action](room.id);
        dialog?.close();
      };
      const onclick = () => confirmThen(this.#chat, words, words.say(action), words.say(`${action}Help`), act);
      return html("button", { class: "quiet", onclick }, icon(action === "end" ? "close" : "exit"), words.say(action));
    };
    const rename = () => askTitle(this.#chat, words, room.info.title, (title) => room.client.rename(room.id, title));
    return [
      controls && html("button", { class: "quiet", onclick: rename }, icon("pencil"), words.say("renameTitle")),
      owner !== room.me && exit("leave"),
      controls && exit("end"),
    ];
  }

  /** @param {() => Promise<unknown>} act */
  async #attempt(act) {
    this.#fault.hidden = true;
    try {
      await act();
    } catch (error) {
      this.#fault.textContent = this.#context.words.trouble(error);
      this.#fault.hidden = false;
    }
  }
}
