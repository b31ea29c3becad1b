// <sabia-chat>: one room of a hub, in any page.

import { viewAddress } from "./addresses.js";
import { Context } from "./chat/context.js";
import { fill, html } from "./chat/dom.js";
import { Sheets } from "./chat/sheets.js";
import { View } from "./chat/view.js";
import { Words } from "./chat/words.js";
import { Problem, SabiaClient } from "./client.js";
import { backOff } from "./client/backoff.js";
import { deliverElsewhere } from "./client/waiting.js";

export { html, svg } from "./chat/dom.js";
export { appOf, extend } from "./chat/extensions.js";
export { richText } from "./chat/text.js";
export { phrasebook } from "./chat/words.js";

/** @import { Room } from "./client.js" */
/** @import { AppInfo, TokenSource } from "./client/types.js" */

// A server that renders a page may import this module, and has no DOM.
const Base = globalThis.HTMLElement ?? Object;

export class SabiaChat extends Base {
  static observedAttributes = ["hub", "token", "room", "invite", "app", "lang"];

  /** @type {Room | undefined} The open room. */
  connection;
  /** @type {TokenSource} */
  #token = "";
  /** @type {View | undefined} */
  #view;
  #body = html("div", { class: "body" });
  #sheets = new Sheets();
  /** Aborted by the next start, so that one which was overtaken gives up. */
  #attempt = new AbortController();

  constructor() {
    super();
    fill(this.attachShadow({ mode: "open" }), ...this.#sheets.links, this.#body);
    // A page may have set the property before this class was defined.
    const early = Object.getOwnPropertyDescriptor(this, "token");
    if (early && Reflect.deleteProperty(this, "token")) this.token = early.value;
  }

  /** A token, or a function that fetches one and is called again when it has expired. */
  get token() {
    return this.#token;
  }

  set token(source) {
    this.#token = source;
    this.#renew();
  }

  connectedCallback() {
    this.#restart();
  }

  disconnectedCallback() {
    this.#stop();
  }

  /** @type {(name: string, old: string | null, value: string | null) => void} */
  attributeChangedCallback(name, old, value) {
    if (old === value) return;
    if (name === "token") this.token = value ?? "";
    else this.#restart();
  }

  focus() {
    this.#view?.focus();
  }

  /** @param {number} seq Scrolls to that message of the open room, however far back it is. */
  jumpTo(seq) {
    this.#view?.jumpTo(seq);
  }

  /** A newer token for the same person keeps the room on the screen. */
  async #renew() {
    const [room, token] = [this.connection, this.#token];
    if (room && room.status !== "closed" && typeof token === "string") {
      const person = await new SabiaClient({ token }).me().catch(() => null);
      if (person?.id === room.me) return room.client.setToken(token);
    }
    this.#restart();
  }

  #stop() {
    this.#attempt.abort();
    this.connection?.close();
    this.#view?.close();
    this.connection = this.#view = undefined;
    fill(this.#body);
  }

  async #restart(failures = 0) {
    this.#stop();
    const { signal } = (this.#attempt = new AbortController());
    // Attributes that are set together cause one start.
    await Promise.resolve();
    if (signal.aborted || !this.isConnected || !this.#token) return;
    const words = new Words(this.lang || document.documentElement.lang || navigator.language);
    this.#placeholder(html("p", { role: "status" }, words.say("connecting")));
    try {
      const client = new SabiaClient({ hub: this.getAttribute("hub") ?? undefined, token: this.#token });
      const { apps } = await client.apps();
      const room = await client.open(await this.#findRoom(client, apps));
      const view = apps.find(({ name }) => name === room.info.app)?.view;
      const loading = view && import(/* @vite-ignore */ /* webpackIgnore: true */ viewAddress(view, client.hub));
      const [, loaded] = await Promise.allSettled([this.#sheets.load(), loading]);
      if (loaded.status === "rejected") console.warn(`The view ${view} did not load.`, loaded.reason);
      if (signal.aborted) room.close();
      else this.#show(room, apps, signal);
    } catch (error) {
      if (signal.aborted) return;
      const retry = html("button", { class: "plain", onclick: () => this.#restart() }, words.say("retry"));
      this.#placeholder(html("p", { role: "alert" }, words.trouble(error)), retry);
      const problem = Problem.from(error);
      this.#tell("sabia-error", problem);
      if (!this.#mayPass(problem)) return;
      await backOff(failures, signal, problem.retryAfter);
      if (!signal.aborted) this.#restart(failures + 1);
    }
  }

  /** @param {Problem} problem A token function that gave a bad token may give a good one later. */
  #mayPass(problem) {
    return problem.passing || (problem.status === 401 && typeof this.#token === "function");
  }

  /**
   * The room that is named; or else the person's newest open room of the app, which is created if there is none.
   * @type {(client: SabiaClient, apps: AppInfo[]) => Promise<string>}
   */
  #findRoom = async (client, apps) => {
    const [named, invite] = [this.getAttribute("room"), this.getAttribute("invite")];
    if (named) {
      if (invite) await client.join(named, invite);
      return named;
    }
    const app = this.getAttribute("app") ?? apps.find((each) => each.default)?.name ?? apps[0].name;
    const wanted = this.lang.toLowerCase().split("-")[0];
    const language = apps.find(({ name }) => name === app)?.languages[wanted] ? wanted : undefined;
    const open = (await client.rooms()).filter((room) => room.app === app && !room.ended_at);
    const latest = open.find((room) => !language || room.language === language);
    return (latest ?? (await client.createRoom(app, language))).id;
  };

  /** @type {(room: Room, apps: AppInfo[], signal: AbortSignal) => void} */
  #show = (room, apps, signal) => {
    const app = apps.find(({ name }) => name === room.info.app);
    const context = new Context(room, app, new Words(this.lang || room.info.language));
    this.connection = room;
    this.#view = new View(context, this.getAttribute("invite-page") ?? `${room.client.hub}/`);
    fill(this.#body, this.#view.element);
    room.on("event", (event) => this.#tell("sabia-event", event));
    room.on("status", async () => {
      if (!room.problem) return;
      this.#tell("sabia-error", room.problem);
      if (!this.#mayPass(room.problem)) return;
      await backOff(1, signal);
      if (!signal.aborted) this.#restart();
    });
    deliverElsewhere(room.client, room.me, room.id, signal);
    this.#tell("sabia-open", room);
  };

  /** @param {...Node} children */
  #placeholder(...children) {
    fill(this.#body, html("div", { class: "placeholder" }, html("slot", { name: "start" }), ...children));
  }

  /** @type {(name: string, detail: unknown) => void} */
  #tell = (name, detail) => {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  };
}

if (globalThis.customElements && !customElements.get("sabia-chat")) customElements.define("sabia-chat", SabiaChat);
