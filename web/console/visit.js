import { html } from "../chat/dom.js";
import { Problem } from "../client.js";
import { recall, remember } from "../client/storage.js";
import { say, words } from "./words.js";

/** @import { Child } from "../chat/dom.js" */
/** @import { SabiaClient } from "../client.js" */
/** @import { AppInfo } from "../client/types.js" */
/** @import { Overseen } from "./types.js" */
/** @typedef {Record<string, string | number | null | undefined>} Query */

/** @type {(path: string, query?: Query) => string} Empty values are left out. */
export function withQuery(path, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value || value === 0);
  return given.length ? `${path}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}` : path;
}

/** One showing of a view: its address, the hub, and the controls that change the address. */
export class Visit {
  #view;
  #address;
  #leaving = new AbortController();
  signal = this.#leaving.signal;
  /** @type {(() => void) | undefined} Runs once the view is in the document. */
  onShown;
  /** @type {((inbox: {waiting: Overseen[], mine: Overseen[], total: number}) => void) | undefined} */
  onInbox;

  /**
   * @param {{client: SabiaClient, apps: AppInfo[]}} options
   * @param {string} view
   * @param {URLSearchParams} address
   * @param {() => Promise<void>} refreshInbox
   */
  constructor({ client, apps }, view, address, refreshInbox) {
    this.client = client;
    this.apps = apps;
    this.refreshInbox = refreshInbox;
    this.#view = view;
    this.#address = address;
  }

  /** The app that the address names, or else the one that was chosen last. */
  get app() {
    const name = this.get("app") || recall("console-app");
    return this.appNamed(name) ?? this.apps.find((app) => app.default) ?? this.apps[0];
  }

  /** @param {string} name */
  appNamed(name) {
    return this.apps.find((app) => app.name === name);
  }

  /** @param {string} name */
  get(name) {
    return this.#address.get(name) ?? "";
  }

  /** @param {Query} change */
  change(change) {
    location.hash = withQuery(this.#view, { ...Object.fromEntries(this.#address), ...change });
  }

  leave() {
    this.#leaving.abort();
  }

  /** @type {(method: string, path: string, query?: Query, body?: object) => Promise<any>} Below `/v1/operator`. */
  call = (method, path, query, body) => this.client.request(method, withQuery(`/v1/operator${path}`, query), body);

  /** @type {(path: string, query?: Query) => Promise<void>} Saves the answer under the name that the hub gives it. */
  download = async (path, query) => {
    const headers = { Authorization: `Bearer ${await this.client.token()}` };
    const address = this.client.hub + withQuery(`/v1/operator${path}`, query);
    const response = await fetch(address, { headers }).catch((error) => Promise.reject(Problem.from(error)));
    if (!response.ok) throw new Problem({ ...(await response.json().catch(() => ({}))), status: response.status });
    const href = URL.createObjectURL(await response.blob());
    html("a", { href, download: response.headers.get("Content-Disposition")?.split('"')[1] }).click();
    URL.revokeObjectURL(href);
  };

  /** @type {(title: string, lead?: Child, ...controls: Child[]) => HTMLElement} */
  heading = (title, lead, ...controls) => {
    const text = html("div", {}, html("h2", { tabindex: -1, dir: "auto" }, title), lead && html("p", {}, lead));
    return html("div", { class: "view-top" }, text, html("div", { class: "filters" }, ...controls));
  };

  /** @type {(name: string, label: string, options: string[][], chosen?: string) => HTMLElement} */
  filter = (name, label, options, chosen = this.get(name)) => {
    const choices = options.map(([value, text]) => html("option", { value, selected: value === chosen }, text));
    const onchange = () => this.change({ [name]: select.value });
    /** @type {HTMLSelectElement} */
    const select = html("select", { id: `filter-${name}`, "aria-label": label, onchange }, ...choices);
    return html("div", { class: "field" }, select);
  };

  appFilter() {
    remember("console-app", this.app.name);
    return this.filter(
      "app",
      words.say("app"),
      this.apps.map(({ name, title }) => [name, title]),
      this.app.name,
    );
  }

  /** @param {string} chosen */
  daysFilter(chosen) {
    const options = [["1", say("lastDay")], ...["7", "30"].map((count) => [count, say("lastDays", { count })])];
    return this.filter("days", say("period"), options, chosen);
  }
}
