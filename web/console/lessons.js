// Beside the review queue: the box that tries a text, and the list of what has been taught.

import { fill, html, icon } from "../chat/dom.js";
import { actionButton, faultLine, panel, percent, pill } from "./parts.js";
import { say, words } from "./words.js";

/** @import { Child } from "../chat/dom.js" */
/** @import { Lesson } from "./review.js" */
/** @import { Item, Parsed, Teachable } from "./types.js" */
/** @import { Visit } from "./visit.js" */

// A lesson reaches every replica of the intent service within about a second, and its slots only after training.
const RETRY_MS = [700, 1000, 2000, 4000, 8000];

/** @param {Visit} visit */
export function tryPanel(visit) {
  const { name: app, languages } = visit.app;
  const input = html("input", {
    "aria-label": say("tryText"),
    placeholder: say("tryText"),
    required: true,
    dir: "auto",
  });
  const codes = Object.keys(languages).map((code) => html("option", {}, code));
  const language = html("select", { "aria-label": words.say("language") }, ...codes);
  const result = html("div", { role: "status" });
  let asked = 0;

  async function read(mine = ++asked) {
    try {
      const parsed = await visit.client.request("POST", "/v1/parse", {
        app,
        language: language.value,
        text: input.value,
      });
      if (mine === asked) fill(result, reading(parsed));
      return parsed;
    } catch (error) {
      if (mine === asked) fill(result, html("p", { class: "fault" }, words.trouble(error)));
    }
  }

  /** @type {(item: Item, lesson: Lesson) => Promise<void>} Tries a lesson, until it shows. */
  async function show(item, { intent, for_bots, text }) {
    const mine = ++asked;
    [input.value, language.value] = [text?.replace(/\[([^[\]]+)\]\([\w.-]+\)/g, "$1") ?? item.text, item.language];
    const slots = [...(text ?? "").matchAll(/\]\(([\w.-]+)\)/g)].map(([, slot]) => slot);
    fill(result, html("small", {}, say("learning")));
    for (const wait of RETRY_MS) {
      await new Promise((resume) => setTimeout(resume, wait));
      if (mine !== asked || visit.signal.aborted) return;
      const parsed = await read(mine);
      const hasMeaning =
        !intent || ((parsed?.intent ?? "oos") === intent && slots.every((slot) => parsed?.slots[slot]));
      if (hasMeaning && (for_bots === undefined || parsed?.for_bots === Number(for_bots))) return;
      // Otherwise the old reading would pass for the lesson's result.
      if (mine === asked && wait !== RETRY_MS.at(-1)) result.append(html("small", {}, say("learning")));
    }
  }

  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    read();
  };
  const choice = html("div", { class: "field", hidden: codes.length < 2 }, language);
  const form = html(
    "form",
    { class: "buttons", onsubmit },
    input,
    choice,
    html("button", { class: "primary" }, say("try")),
  );
  return { element: panel(say("tryIt"), form, result), show };
}

/** @param {Parsed} parsed */
function reading({ intent, choices, unsure, slots, for_bots }) {
  /** @type {(label: string, ...values: Child[]) => HTMLElement} */
  const line = (label, ...values) => html("div", {}, html("dt", {}, label), html("dd", {}, ...values));
  const code = (/** @type {string} */ text) => html("code", {}, text);
  const values = Object.entries(slots).map(([slot, found]) => code(`${slot}: ${found.join(", ")}`));
  return html(
    "dl",
    { class: "reading" },
    line(say("readAs"), intent ? code(intent) : pill(say(unsure ? "unsure" : "noIntent"), "warn")),
    !intent && choices.length > 0 && line(say("nearest"), ...choices.map(code)),
    values.length > 0 && line(say("slots"), ...values),
    for_bots !== null && line(say("inGroup"), `${say("forBots")}: ${percent(for_bots)}`),
  );
}

/** @type {(visit: Visit, teachable: Teachable) => {element: HTMLElement, refresh: () => Promise<void>}} */
export function additionsPanel(visit, teachable) {
  const app = visit.app.name;
  const [list, fault] = [html("ul", { class: "additions", tabindex: -1 }), faultLine()];
  const save = actionButton("plain", [icon("save"), say("export")], fault, () =>
    visit.download("/additions/export", { app }),
  );
  const help = html("small");

  /** @param {Teachable} taught */
  function draw({ additions }) {
    const items = additions.map(({ id, language, text, intent, for_bots }) => {
      const remove = actionButton("quiet more", [icon("bin")], fault, async () => {
        await visit.call("DELETE", `/additions/${language}/${id}`, { app });
        await refresh();
        list.focus();
      });
      remove.ariaLabel = say("takeBack", { text });
      const taught = intent === "oos" ? say("outOfScope") : intent && html("code", {}, intent);
      const meaning = taught || say(for_bots ? "forBots" : "forPeople");
      return html("li", {}, html("div", {}, html("span", { dir: "auto" }, text), html("small", {}, meaning)), remove);
    });
    fill(list, ...items);
    help.textContent = say(items.length ? "exportHelp" : "nothingTaught");
  }

  async function refresh() {
    await visit.call("GET", "/additions", { app }).then(draw, (error) => (fault.textContent = words.trouble(error)));
  }
  draw(teachable);
  return { element: panel(say("additions"), list, help, save, fault), refresh };
}
