import { fill, html, icon } from "../chat/dom.js";
import { Problem } from "../client.js";
import { brand } from "../page/forms.js";
import { switchTheme } from "../page/theme.js";
import { audit } from "./audit.js";
import { conversation } from "./conversation.js";
import { conversations } from "./conversations.js";
import { inbox } from "./inbox.js";
import { norms } from "./norms.js";
import { overview } from "./overview.js";
import { review } from "./review.js";
import { Visit } from "./visit.js";
import { say, words } from "./words.js";

/** @import { SabiaClient } from "../client.js" */
/** @import { AppInfo } from "../client/types.js" */

const VIEWS = /** @type {const} */ ([
  ["overview", "chart", overview],
  ["conversations", "talk", conversations],
  ["review", "flag", review],
  ["norms", "branch", norms],
  ["inbox", "headset", inbox],
  ["audit", "list", audit],
]);
const INBOX_EVERY_MS = 5_000;

/** The list of views, beside the one that the address names, as in `#review?app=shop`. */
export class Shell {
  #options;
  #main = html("main", { class: "view" });
  #waiting = html("span", { class: "badge", hidden: true });
  #links = VIEWS.map(([name, picture]) =>
    html("a", { href: `#${name}` }, icon(picture), html("span", {}, say(name)), name === "inbox" && this.#waiting),
  );
  /** @type {Visit | undefined} */
  #visit;

  /**
   * @param {object} options
   * @param {SabiaClient} options.client
   * @param {AppInfo[]} options.apps
   * @param {{name: string, organisation: string | null}} options.me
   * @param {() => void} options.signOut
   */
  constructor(options) {
    this.#options = options;
    const { organisation } = options.me;
    const reach = organisation && html("small", { title: say("onlyOf", { organisation }) }, organisation);
    const tool = (/** @type {string} */ label) => ({ class: "quiet", "aria-label": label, title: label });
    const account = html(
      "div",
      { class: "account" },
      html("b", {}, options.me.name, reach),
      html("a", { ...tool(words.say("api")), href: "docs" }, icon("code")),
      html("button", { ...tool(words.say("theme")), onclick: switchTheme }, icon("moon")),
      html("button", { ...tool(words.say("signOut")), onclick: options.signOut }, icon("exit")),
    );
    const name = brand();
    name.append(html("span", { class: "tag" }, say("console")));
    const views = html("nav", { "aria-label": say("console") }, ...this.#links);
    fill(document.body, html("div", { class: "console" }, html("header", {}, name, views, account), this.#main));
    addEventListener("hashchange", () => this.#route());
    setInterval(() => document.hidden || this.#watchInbox(), INBOX_EVERY_MS);
    this.#route();
    this.#watchInbox();
  }

  async #route() {
    const [wanted, query] = location.hash.slice(1).split("?");
    const place = Math.max(
      0,
      VIEWS.findIndex(([name]) => name === wanted),
    );
    const [name, , view] = VIEWS[place];
    const previous = this.#visit;
    previous?.leave();
    const visit = (this.#visit = new Visit(this.#options, name, new URLSearchParams(query), () => this.#watchInbox()));
    this.#links.forEach((link, at) => (link.ariaCurrent = at === place ? "page" : null));
    document.title = `${say(name)} · Sabiá`;
    this.#main.ariaBusy = "true";
    let parts;
    try {
      parts = await (name === "conversations" && visit.get("room") ? conversation : view)(visit);
    } catch (error) {
      const retry = html("button", { class: "plain", onclick: () => this.#route() }, words.say("retry"));
      const trouble = html("p", { role: "alert" }, words.trouble(error));
      parts = [visit.heading(say(name)), html("div", { class: "empty" }, trouble, retry)];
    }
    if (visit !== this.#visit) return;
    const focused = this.#main.querySelector(":focus")?.id;
    fill(this.#main, ...parts);
    this.#main.ariaBusy = null;
    this.#main.dataset.view = name;
    this.#main.scrollTop = 0;
    // A filter that was just used keeps the focus. After any other move, a keyboard goes on from the heading.
    if (previous) (document.getElementById(focused ?? "") ?? this.#main.querySelector("h2"))?.focus();
    visit.onShown?.();
  }

  async #watchInbox() {
    try {
      const waiting = await this.#options.client.request("GET", "/v1/operator/inbox");
      this.#waiting.textContent = String(waiting.total);
      this.#waiting.hidden = !waiting.total;
      this.#visit?.onInbox?.(waiting);
    } catch (error) {
      // With an expired token the page asks for another. Any other trouble shows in the view that meets it.
      if (Problem.from(error).status === 401) location.reload();
    }
  }
}
