import { Composer } from "./composer.js";
import { openDialog } from "./dialogs.js";
import { html, icon } from "./dom.js";
import { extensionsFor } from "./extensions.js";
import { HandoffControls } from "./handoff.js";
import { showInvite } from "./invite.js";
import { MemberPanel } from "./member-panel.js";
import { activity } from "./members.js";
import { searchBox } from "./search.js";
import { Transcript } from "./transcript.js";

/** @import { Context } from "./context.js" */

/** One open room on the screen. */
export class View {
  #context;
  #transcript;
  #composer;
  #names = html("p");
  #title = html("h2");
  /** @type {Set<MemberPanel>} The one at the side, and on a narrow screen the one in a dialog. */
  #panels = new Set();
  #banner = html("p", { class: "banner", role: "status" });
  #activity = html("p", { class: "activity" });
  #stop;
  #handoff;
  #invite;
  #frame = 0;
  /** @type {((() => void) | void)[]} */
  #unmounts = [];

  /**
   * @param {Context} context
   * @param {string} invitePage The page that invite links open.
   */
  constructor(context, invitePage) {
    const { room, words, wording } = context;
    this.#context = context;
    context.commands = {
      reply: (message) => this.#composer.reply(message),
      edit: (message) => this.#composer.edit(message),
      rewrite: (message) => this.#composer.rewrite(message),
      jump: (seq) => this.jumpTo(seq),
      attempt: (act) => this.#attempt(act),
    };
    this.#transcript = new Transcript(context);
    this.#composer = new Composer(context, () => this.#transcript.showLatest());
    this.#handoff = new HandoffControls(context);
    const onclick = () => this.#attempt(() => showInvite(this.element, context, invitePage));
    const label = html("span", {}, words.say("invite"));
    this.#invite = html("button", { class: "plain labelled invite", onclick }, icon("invite"), label);
    const members = new MemberPanel(context);
    this.#panels.add(members);
    const panel = html("div", { class: "panel", part: "panel" });
    const notice = wording.notice && html("p", { class: "notice" }, wording.notice);
    const stop = { class: "plain stop", hidden: true, onclick: () => this.#stopBots() };
    this.#stop = html("button", stop, icon("stop"), words.say("stop"));
    const doing = html("div", { class: "doing" }, this.#activity, this.#stop);
    const foot = html("div", { class: "foot" }, doing, this.#composer.element, notice);
    const side = { class: "side", role: "group", "aria-label": words.say("members") };
    const skip = html("button", { class: "plain skip", onclick: () => this.focus() }, words.say("skip"));
    const banners = [this.#banner, this.#handoff.banner];
    const main = html("div", { class: "main" }, ...banners, skip, panel, this.#transcript.element, foot);
    this.#composer.tray.receiveFrom(main);
    /** @type {HTMLElement} */
    this.element = html(
      "div",
      { class: "chat", lang: words.language },
      this.#header(),
      main,
      html("div", side, ...members.parts),
    );
    for (const { mount, styles } of extensionsFor(context)) {
      const place = html("div", { hidden: Boolean(styles) });
      const reveal = () => (place.hidden = false);
      const sheet = { rel: "stylesheet", href: String(styles), onload: reveal, onerror: reveal };
      if (styles) this.element.append(html("link", sheet));
      if (mount) this.#unmounts.push(mount(panel.appendChild(place), context));
    }
    for (const signal of /** @type {const} */ (["event", "reset", "status", "typing", "info"])) {
      room.on(signal, () => (this.#frame ||= requestAnimationFrame(() => this.#update())));
    }
    this.#update();
  }

  focus() {
    this.#composer.focus();
  }

  /** @param {number} seq */
  jumpTo(seq) {
    this.#attempt(() => this.#transcript.jumpTo(seq));
  }

  close() {
    cancelAnimationFrame(this.#frame);
    this.#transcript.close();
    this.#unmounts.forEach((unmount) => unmount?.());
  }

  #header() {
    const members = { class: "quiet show-members", "aria-label": this.#context.words.say("members") };
    const search = { class: "quiet", "aria-label": this.#context.words.say("searchRoom") };
    return html(
      "div",
      { class: "header", part: "header" },
      html("slot", { name: "start" }),
      html("div", { class: "title" }, this.#title, this.#names),
      html("button", { ...search, onclick: () => this.#showSearch() }, icon("search")),
      this.#handoff.ask,
      this.#invite,
      html("button", { ...members, onclick: () => this.#showMembers() }, icon("people")),
    );
  }

  #stopBots() {
    const { room } = this.#context;
    // The button is about to go, and a keyboard's focus must not go with it.
    if (this.#stop.matches(":focus-visible")) this.focus();
    this.#attempt(() => Promise.all(room.stoppable.map((turn) => room.stop(turn))));
  }

  #showSearch() {
    const { room, words } = this.#context;
    const pick = (/** @type {{seq: number}} */ { seq }) => {
      dialog.close();
      this.jumpTo(seq);
    };
    const box = searchBox({ client: room.client, words, room: room.id, pick });
    const dialog = openDialog(this.element, words, words.say("search"), box);
  }

  #showMembers() {
    const { words } = this.#context;
    const panel = new MemberPanel(this.#context);
    this.#panels.add(panel);
    const dialog = openDialog(this.element, words, words.say("members"), ...panel.parts);
    dialog.addEventListener("close", () => this.#panels.delete(panel));
  }

  /** @param {() => Promise<unknown>} act */
  async #attempt(act) {
    this.#composer.complain("");
    try {
      await act();
    } catch (error) {
      this.#composer.complain(this.#context.words.trouble(error));
    }
  }

  #update() {
    this.#frame = 0;
    const { room, words, app, title, isOpen } = this.#context;
    const reconnecting = room.status === "reconnecting" ? words.say("reconnecting") : "";
    const banner = room.problem?.message ?? reconnecting;
    if (this.#banner.textContent !== banner) this.#banner.textContent = banner;
    this.element.dataset.status = room.status;
    this.#names.textContent = [...room.members.values()].map(({ id }) => this.#context.label(id)).join(", ");
    this.#activity.textContent = activity(this.#context);
    this.#stop.hidden = !isOpen || !room.stoppable.length;
    this.#title.textContent = room.info.title || title;
    this.#invite.hidden = !isOpen || !room.info.invite || Boolean(app?.private);
    this.#panels.forEach((panel) => panel.update());
    this.#handoff.update();
    this.#composer.update();
  }
}
