import { fill, html } from "../chat/dom.js";
import { barChart } from "./charts.js";
import { graph } from "./graph.js";
import { actionButton, empty, faultLine, number, panel, pill, roomLink } from "./parts.js";
import { say } from "./words.js";

/** @import { Norm, Trial } from "./types.js" */
/** @import { Visit } from "./visit.js" */

const TOP = 8;
/** @type {Map<string, string>} Each app's edited copy. It outlasts a look at a conversation, but not the page. */
const copies = new Map();

/** @param {Visit} visit */
export async function norms(visit) {
  const [days, isTrying] = [visit.get("days") || "7", visit.get("tab") === "what-if"];
  /** @type {{version: string, norms: Norm[], source: string, inherited: Record<string, string>}} */
  const { version, norms, source, inherited } = await visit.call("GET", "/norms", { app: visit.app.name, days });
  /** @type {(tab: string, label: string) => HTMLElement} */
  const tab = (tab, label) =>
    html(
      "button",
      { id: `tab-${tab}`, "aria-pressed": String(Boolean(tab) === isTrying), onclick: () => visit.change({ tab }) },
      label,
    );
  const lead = say("normsLead", { count: number(norms.length), version });
  return [
    visit.heading(say("norms"), lead, visit.appFilter(), !isTrying && visit.daysFilter(days)),
    html("div", { class: "tabs" }, tab("", say("graph")), tab("what-if", say("whatIf"))),
    isTrying ? whatIf(visit, source, inherited) : inForce(norms),
  ];
}

/** @param {Norm[]} norms */
function inForce(norms) {
  const about = html("div", { class: "about", "aria-live": "polite" });
  const drawn = graph(norms, (norm) => {
    choose(norm);
    about.scrollIntoView({ block: "nearest" });
  });
  const busiest = norms.toSorted((one, other) => other.fired - one.fired);

  /** @param {Norm} norm */
  function choose(norm) {
    drawn.select(norm);
    fill(about, ...describe(norm));
  }
  if (busiest.length) choose(busiest[0]);
  const fired = busiest.filter((norm) => norm.fired).slice(0, TOP);
  const chart = fired.length
    ? barChart(fired.map(({ id, fired }) => [html("code", {}, id), fired]))
    : empty("branch", say("noneFired"));
  const side = html("div", {}, panel(say("chosenNorm"), about), panel(say("mostFired"), chart));
  return html(
    "div",
    { class: "beside" },
    panel(say("graph"), html("small", {}, say("graphHelp"), " ", say("dashesHelp")), drawn.element),
    side,
  );
}

/** @param {Norm} norm */
function describe({ id, verdict, who, moves, event, after, when, overrides, because, fired }) {
  /** @type {(label: string, values: string[]) => HTMLElement | false} */
  const line = (label, values) =>
    values.length > 0 &&
    html("div", {}, html("dt", {}, label), html("dd", {}, ...values.map((value) => html("code", {}, value))));
  const listed = (/** @type {Record<string, string[]>} */ map) =>
    Object.entries(map).map(([name, values]) => `${name}: ${values.join(" / ")}`);
  return [
    html(
      "div",
      { class: "aside" },
      html("b", {}, id),
      html("span", { class: `verdict ${verdict}` }, say(`rule.${verdict}`, { who })),
    ),
    html("p", {}, because),
    html(
      "dl",
      { class: "reading" },
      line(say("on"), event ? [event] : []),
      line(say("follows"), listed(after)),
      line(say("if"), listed(when)),
      line(say("moves"), moves),
      line(say("overrides"), overrides),
      line(say("fired"), [number(fired)]),
    ),
  ];
}

/** @type {(visit: Visit, source: string, inherited: Record<string, string>) => HTMLElement} */
function whatIf(visit, source, inherited) {
  const app = visit.app.name;
  const [fault, result] = [
    faultLine(),
    html("div", { class: "about", role: "status" }, empty("branch", say("whatIfHelp"))),
  ];
  const oninput = () => copies.set(app, editor.value);
  /** @type {HTMLTextAreaElement} */
  const editor = html("textarea", {
    class: "source",
    "aria-label": say("copy"),
    spellcheck: "false",
    wrap: "off",
    oninput,
  });
  editor.value = copies.get(app) ?? source;
  const check = actionButton("primary", [say("check")], fault, async () => {
    fill(result, ...outcome(await visit.call("POST", "/norms/what-if", { app }, { source: editor.value }), editor));
    result.firstElementChild?.scrollIntoView({ block: "nearest" });
  });
  const reset = actionButton("plain", [say("reset")], fault, async () => copies.set(app, (editor.value = source)));
  const buttons = html("div", { class: "aside" }, check, reset, html("small", {}, say("nothingSaved")));
  const files = Object.entries(inherited).map(([name, text]) =>
    html("details", {}, html("summary", {}, name), html("pre", { class: "inherited" }, text)),
  );
  const base = files.length > 0 && panel(say("inherited"), html("small", {}, say("inheritedHelp")), ...files);
  return html(
    "div",
    { class: "beside even" },
    panel(say("copy"), editor, buttons, fault),
    html("div", {}, panel(say("result"), result), base),
  );
}

/** @type {(trial: Trial, editor: HTMLTextAreaElement) => Node[]} */
function outcome({ faults, rooms, events, changed, differences }, editor) {
  if (faults.length)
    return [html("div", {}, pill(say("unsound"), "bad")), ...faults.map((text) => finding(text, editor))];
  const counts = { changed: number(changed), events: number(events), rooms: number(rooms) };
  const items = differences.map(({ room, seq, event, member, was, now }) => {
    const change = [html("b", {}, member), " ", html("del", {}, was), " → ", html("ins", {}, now)];
    return html("li", {}, html("a", { href: roomLink(room, seq), dir: "auto" }, event), html("small", {}, ...change));
  });
  const summary = html("div", { class: "aside" }, pill(say("sound"), "good"), say("wouldChange", counts));
  return [summary, html("ul", { class: "differences" }, ...items)];
}

/** @type {(text: string, editor: HTMLTextAreaElement) => HTMLElement} One in the copy can be gone to. */
function finding(text, editor) {
  const line = Number(text.match(/^norms\.yaml:(\d+)/)?.[1]);
  const onclick = () => {
    const lines = editor.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    editor.focus();
    editor.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    editor.scrollTop = (editor.scrollHeight * (line - 4)) / lines.length;
  };
  const go = line > 0 && html("button", { class: "link", onclick }, say("goToLine", { line: String(line) }));
  return html("div", { class: "finding" }, html("p", {}, text), go);
}
