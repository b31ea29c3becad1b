// The review queue: each item with the buttons that teach it, beside a box that tries the result.

import { fill, html } from "../chat/dom.js";
import { excerpt } from "../chat/quotes.js";
import { additionsPanel, tryPanel } from "./lessons.js";
import { actionButton, ago, empty, faultLine, number, percent, pill, roomLink } from "./parts.js";
import { say, words } from "./words.js";

/** @import { Counts, Item, Teachable } from "./types.js" */
/** @import { Visit } from "./visit.js" */
/** @typedef {{text?: string, intent?: string, for_bots?: boolean}} Lesson */

const REASONS = /** @type {const} */ (["not_understood", "unsure", "nearly", "thumbs_down"]);
const TONES = { not_understood: "warn", unsure: "", nearly: "", thumbs_down: "bad" };
const OUT_OF_SCOPE = "oos";

/** @param {Visit} visit */
export async function review(visit) {
  const [app, reason] = [visit.app.name, visit.get("reason")];
  /** @type {() => Promise<{items: Item[], counts: Counts, listed: boolean, complete: boolean}>} */
  const read = () => visit.call("GET", "/review", { app, reason });
  /** @type {[Awaited<ReturnType<typeof read>>, Teachable]} */
  const [first, teachable] = await Promise.all([read(), visit.call("GET", "/additions", { app })]);
  let queue = first;
  const [list, news] = [html("div", { class: "queue", tabindex: -1 }), html("p", { class: "unseen", role: "status" })];
  const understands = Object.keys(teachable.languages).length > 0;
  const [trial, additions] = [tryPanel(visit), additionsPanel(visit, teachable)];
  const tabs = ["", ...REASONS].map((each) => {
    const onclick = () => visit.change({ reason: each });
    return html("button", { id: `reason-${each}`, "aria-pressed": String(each === reason), onclick });
  });

  function drawCounts() {
    const counts = REASONS.map((each) => queue.counts[each] ?? 0);
    const labels = [say("all"), ...REASONS.map((each) => say(each))];
    [counts.reduce((sum, count) => sum + count), ...counts].forEach((count, place) => {
      fill(tabs[place], labels[place], " ", html("b", {}, number(count)));
    });
  }

  function draw() {
    drawCounts();
    const cards = queue.items.map((item) => card(item, teachable, (element, lesson) => settle(item, element, lesson)));
    fill(list, ...(cards.length ? cards : [empty("check", say(queue.listed ? "queueEmpty" : "notListed"))]));
  }

  /** @type {(item: Item, element: HTMLElement, lesson?: Lesson) => Promise<void>} No lesson dismisses. */
  async function settle(item, element, lesson) {
    await visit.call(
      "POST",
      lesson ? "/review/teach" : "/review/dismiss",
      { app },
      { messages: item.messages, ...lesson },
    );
    if (!element.isConnected) return;
    /** @type {HTMLElement} */ (element.nextElementSibling ?? element.previousElementSibling ?? list).focus();
    element.remove();
    news.textContent = `${say(lesson ? "taught" : "dismissed")} ${item.text}`;
    queue.counts[item.reason] -= 1;
    drawCounts();
    if (lesson) {
      trial.show(item, lesson);
      additions.refresh();
    }
    if (list.childElementCount) return;
    queue = await read().catch(() => ({ ...queue, items: [] }));
    draw();
  }
  draw();

  const mayTeach = understands && teachable.may_teach;
  return [
    visit.heading(say("review"), say("reviewLead"), visit.appFilter()),
    html("div", { class: "tabs", role: "group", "aria-label": say("reason") }, ...tabs),
    !queue.complete && html("p", { class: "banner" }, say("incomplete")),
    !teachable.may_teach && html("p", { class: "banner" }, say("confined")),
    html(
      "div",
      { class: "beside" },
      list,
      html("div", {}, understands && trial.element, mayTeach && additions.element),
    ),
    news,
  ];
}

/**
 * @param {Item} item
 * @param {Teachable} teachable
 * @param {(element: HTMLElement, lesson?: Lesson) => Promise<void>} settle
 */
function card(item, teachable, settle) {
  const fault = faultLine();
  const vocabulary = teachable.may_teach && item.text ? teachable.languages[item.language] : undefined;
  const text = html("input", { value: item.example, "aria-label": say("example"), dir: "auto", lang: item.language });
  /** @type {(label: Node | string, lesson: () => Lesson) => HTMLElement} */
  const teach = (label, lesson) =>
    actionButton("chip", [label], fault, () => settle(element, { text: text.value, ...lesson() }));
  // A request that the bots left alone must also be learnt as theirs, or they would leave it alone again.
  const meaning = (/** @type {string} */ intent) => ({
    intent,
    for_bots: item.reason === "nearly" ? intent !== OUT_OF_SCOPE : undefined,
  });
  const [{ room, seq }] = item.messages;
  const top = html(
    "div",
    { class: "aside" },
    pill(say(item.reason), TONES[item.reason]),
    item.count > 1 && html("b", { class: "times" }, say("times", { count: number(item.count) })),
    item.intent && html("small", {}, say("readAs"), " ", html("code", {}, item.intent)),
    item.reason === "nearly" && html("small", {}, `${say("forBots")}: ${percent(item.probability ?? 0)}`),
    html("small", { class: "last" }, html("a", { href: roomLink(room, seq) }, say("inContext")), " · ", ago(item.at)),
  );
  /** @type {HTMLElement} */
  const element = html(
    "article",
    { class: "box item", tabindex: -1, "aria-label": item.text || say(item.reason) },
    top,
    item.text && html("p", { class: "said", dir: "auto", lang: item.language }, item.text),
    item.others.length > 0 &&
      html("ul", { class: "others" }, ...item.others.map((other) => html("li", { dir: "auto" }, other))),
    item.reply &&
      html("blockquote", { class: "passage" }, excerpt({ text: item.reply, format: item.reply_format ?? "" }, words)),
  );
  const dismiss = actionButton("quiet", [say("dismiss")], fault, () => settle(element));
  /** @type {(label: string, ...controls: (Node | false)[]) => HTMLElement} */
  const group = (label, ...controls) =>
    html("div", { class: "teach", role: "group", "aria-label": label }, html("small", {}, label), ...controls);
  if (vocabulary) {
    const options = vocabulary.intents.filter((name) => name !== OUT_OF_SCOPE).map((name) => html("option", {}, name));
    const onchange = () => (teachOther.hidden = !other.value);
    /** @type {HTMLSelectElement} */
    const other = html(
      "select",
      { "aria-label": say("otherIntent"), onchange },
      html("option", { value: "" }, say("otherIntent")),
      ...options,
    );
    const teachOther = Object.assign(
      teach(say("teach"), () => meaning(other.value)),
      { hidden: true },
    );
    const likely = item.choices.map((intent) => teach(html("code", {}, intent), () => meaning(intent)));
    const outside = teach(say("outOfScope"), () => meaning(OUT_OF_SCOPE));
    element.append(group(say("itMeans"), ...likely, outside, html("div", { class: "field" }, other), teachOther));
    const addressees = [
      teach(say("theBots"), () => ({ for_bots: true })),
      teach(say("thePeople"), () => ({ for_bots: false })),
    ];
    if (item.probability !== null) element.append(group(say("itIsFor"), ...addressees));
  }
  const slots = vocabulary?.slots.map((slot) =>
    html("button", { class: "chip", onclick: () => mark(text, slot, fault) }, html("code", {}, slot)),
  );
  const editor = slots && [
    text,
    slots.length > 0 && group(say("markAs"), ...slots),
    html("small", {}, say(slots.length ? "markHelp" : "editHelp")),
  ];
  const details =
    editor && html("details", {}, html("summary", {}, say(slots?.length ? "markSlots" : "editText")), ...editor);
  element.append(html("div", { class: "item-foot" }, details, dismiss), fault);
  return element;
}

/** @type {(field: HTMLInputElement, slot: string, fault: HTMLElement) => void} Marks the selection. */
function mark(field, slot, fault) {
  const chosen = field.value.slice(field.selectionStart ?? 0, field.selectionEnd ?? 0);
  fault.textContent = chosen.trim() ? "" : say("selectFirst");
  if (chosen.trim()) field.setRangeText(chosen.replace(chosen.trim(), (value) => `[${value}](${slot})`));
}
