// The pieces that several views are made of.

import { html, icon } from "../chat/dom.js";
import { withQuery } from "./visit.js";
import { say, words } from "./words.js";

/** @import { Child } from "../chat/dom.js" */
/** @import { Overseen } from "./types.js" */

const { language } = words;
export const number = new Intl.NumberFormat(language).format;
export const compact = new Intl.NumberFormat(language, { notation: "compact" }).format;
export const percent = new Intl.NumberFormat(language, { style: "percent" }).format;
const relative = new Intl.RelativeTimeFormat(language, { style: "short", numeric: "auto" });

/** @param {number} ms */
export function duration(ms) {
  return ms < 1000 ? `${ms} ms` : `${number(Math.round(ms / 100) / 10)} s`;
}

/** @param {string} at */
export function ago(at) {
  const minutes = Math.round((Date.parse(at) - Date.now()) / 60_000);
  let text = words.day.format(new Date(at));
  if (minutes > -1440) text = relative.format(Math.round(minutes / 60), "hour");
  if (minutes > -60) text = minutes < 0 ? relative.format(minutes, "minute") : relative.format(0, "second");
  return html("time", { datetime: at, title: new Date(at).toLocaleString(language) }, text);
}

/** @type {(title: string, ...body: Child[]) => HTMLElement} */
export function panel(title, ...body) {
  return html("section", { class: "box", "aria-label": title }, html("h3", {}, title), ...body);
}

/** @type {(picture: Parameters<typeof icon>[0], text: string) => HTMLElement} */
export function empty(picture, text) {
  return html("div", { class: "empty" }, icon(picture), html("p", {}, text));
}

/** @type {(text: string, tone?: string) => HTMLElement} The tones are good, warn and bad. */
export function pill(text, tone = "") {
  return html("span", { class: `pill ${tone}` }, text);
}

export function faultLine() {
  return html("p", { class: "fault", role: "alert" });
}

/**
 * A button whose action runs once at a time, and whose failure shows in `fault`.
 * @type {(kind: string, label: Child[], fault: HTMLElement, act: () => Promise<unknown>) => HTMLButtonElement}
 */
export function actionButton(kind, label, fault, act) {
  const button = html("button", { class: kind, type: "button", onclick }, ...label);

  // A disabled button would lose the keyboard's focus.
  async function onclick() {
    if (button.ariaDisabled) return;
    [button.ariaDisabled, fault.textContent] = ["true", ""];
    await act().catch((error) => (fault.textContent = words.trouble(error)));
    button.ariaDisabled = null;
  }
  return button;
}

/** @type {(headings: string[], body: HTMLElement) => HTMLElement} On a phone each row becomes a card. */
export function table(headings, body) {
  const head = html("tr", {}, ...headings.map((heading) => html("th", { scope: "col" }, heading)));
  return html("table", { class: "grid" }, html("thead", {}, head), body);
}

/** @param {...(Child | Child[])} cells */
export function row(...cells) {
  return html("tr", {}, ...cells.map((cell) => html("td", {}, ...[cell].flat())));
}

/** @type {(room: string, seq?: number | null) => string} */
export function roomLink(room, seq) {
  return withQuery("#conversations", { room, seq });
}

/** @param {Overseen} room Its title, or else its people. */
export function roomName({ title, members }) {
  return title || members.flatMap(({ bot, name }) => (bot ? [] : [name])).join(", ") || say("nobody");
}

/** @param {Overseen} room */
export function roomState({ ended_at, handoff }) {
  if (ended_at) return pill(say("state.ended"));
  return (
    handoff && pill(say(`state.${handoff.state}`), { claimed: "good", overdue: "bad", waiting: "warn" }[handoff.state])
  );
}
