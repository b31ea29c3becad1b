// A box that finds messages by their words: in one room, or in all of a person's rooms.

import { fill, html, icon } from "./dom.js";

/** @import { SabiaClient } from "../client.js" */
/** @import { Found } from "../client/types.js" */
/** @import { Words } from "./words.js" */

const PAGE = 20;
const PAUSE_MS = 250;
const MOST_CHARACTERS = 200;
const [SHORT, LEAD] = [60, 24];

/**
 * @param {object} options
 * @param {SabiaClient} options.client
 * @param {Words} options.words
 * @param {(found: Found) => void} options.pick
 * @param {string} [options.room] Only this room is searched.
 * @param {(found: Found) => string} [options.where] Names a result's room.
 */
export function searchBox({ client, words, pick, room, where }) {
  const { say } = words;
  const label = say(room ? "searchRoom" : "search");
  const kind = { type: "search", maxlength: MOST_CHARACTERS, autocomplete: "off", autofocus: Boolean(room) };
  const input = html("input", { ...kind, placeholder: label, "aria-label": label, oninput: soon, onkeydown });
  const status = html("small", { "aria-live": "polite" });
  const list = html("ul", { onkeydown: step });
  const more = html("button", { class: "quiet", hidden: true, onclick: () => find(last?.at) }, say("moreResults"));
  /** @type {Found | undefined} */
  let last;
  let [asked, timer] = [0, 0];

  function soon() {
    clearTimeout(timer);
    timer = setTimeout(find, input.value ? PAUSE_MS : 0);
  }

  /** @param {KeyboardEvent} event */
  function onkeydown({ key, isComposing }) {
    if (key === "Enter" && !isComposing) find();
    if (key === "ArrowDown") list.querySelector("button")?.focus();
  }

  /** @param {KeyboardEvent} event The arrows go through the results, and up from the first to the box. */
  function step(event) {
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!by) return;
    event.preventDefault();
    const stops = [input, ...list.querySelectorAll("button"), more];
    stops[stops.findIndex((each) => each === event.target) + by]?.focus();
  }

  /** @param {string} [before] */
  async function find(before) {
    clearTimeout(timer);
    const [query, mine] = [input.value.trim(), ++asked];
    /** @type {Found[]} */
    let results = [];
    let news = "";
    try {
      if (query) results = await client.search(query, { room, before, limit: PAGE });
      if (query && !before && !results.length) news = say("nothingFound");
    } catch (error) {
      news = words.trouble(error);
    }
    // An answer to older words must not replace a newer one.
    if (mine !== asked) return;
    const items = results.map((found) => item(found, query));
    if (before) list.append(...items);
    else fill(list, ...items);
    if (before) items[0]?.querySelector("button")?.focus();
    last = results.at(-1);
    more.hidden = results.length < PAGE;
    status.textContent = news;
  }

  /** @type {(found: Found, query: string) => HTMLElement} */
  function item(found, query) {
    const about = [where?.(found), words.day.format(new Date(found.at))].filter(Boolean).join(" · ");
    const parts = [html("b", {}, found.name), html("small", {}, about), passage(found.text, query)];
    return html("li", {}, html("button", { onclick: () => pick(found) }, ...parts));
  }

  const field = html("div", { class: "search-field" }, icon("search"), input);
  return html("div", { class: "search", role: "search" }, field, status, list, more);
}

/**
 * The text from just before its first match. The hub matches stems, so a word is marked if it starts like one asked for.
 * @type {(text: string, query: string) => HTMLElement}
 */
export function passage(text, query) {
  const fold = (/** @type {string} */ word) => word.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const starts = fold(query).match(/[\p{L}\p{N}]+/gu)?.map((word) => word.slice(0, Math.max(4, word.length - 3))) ?? [];
  const pieces = text.split(/([\p{L}\p{M}\p{N}]+)/u);
  const matches = (/** @type {string} */ piece) => starts.some((start) => fold(piece).startsWith(start));
  const first = Math.max(0, pieces.findIndex(matches));
  const isFar = text.length > SHORT && pieces.slice(0, first).join("").length > LEAD;
  const from = isFar ? Math.max(0, first - 4) : 0;
  const shown = pieces.slice(from, from + 120).map((piece) => (matches(piece) ? html("mark", {}, piece) : piece));
  return html("span", { class: "passage", dir: "auto" }, from > 0 && "… ", ...shown);
}
