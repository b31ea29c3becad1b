import { fill, html } from "./dom.js";

/** @import { Message, Why } from "../client/types.js" */
/** @import { Context } from "./context.js" */

/**
 * The button that opens, under a message, a plain account of it, with the facts and norms behind "Details".
 * @type {(message: Message, context: Context) => {button: HTMLElement, panel: HTMLElement}}
 */
export function whyDisclosure(message, context) {
  const { room, words } = context;
  const panel = html("div", { class: "why", hidden: true });
  const button = html("button", { class: "ask-why", "aria-expanded": "false", onclick: toggle }, words.say("why"));

  async function toggle() {
    const opening = button.ariaExpanded === "false";
    button.ariaExpanded = String(opening);
    if (opening) {
      try {
        const why = await room.client.why(room.id, message.seq);
        const facts = html("div", {}, ...sections(why, message, context));
        const details = html("details", { ontoggle: reveal }, html("summary", {}, words.say("details")), facts);
        fill(panel, html("p", { class: "gist" }, gist(why, message, context)), details);
      } catch (error) {
        fill(panel, html("p", { role: "alert" }, words.trouble(error)));
      }
    }
    panel.hidden = button.ariaExpanded === "false";
    if (opening) reveal();
  }

  function reveal() {
    panel.scrollIntoView({ block: "nearest" });
  }
  return { button, panel };
}

/**
 * One or two sentences: why this bot spoke, or else who was to answer this person, and the norm's reason.
 * @type {(why: Why, message: Message, context: Context) => string}
 */
function gist({ facts, decisions, cause }, message, context) {
  const { say, list } = context.words;
  const rulings = cause ? [{ ...cause, member: message.sender }] : decisions;
  for (const verdict of /** @type {const} */ (["obliged", "permitted"])) {
    const bound = rulings.filter((each) => each.verdict === verdict);
    if (!bound.length) continue;
    const names = list.format(bound.map(({ member }) => context.label(member)));
    return `${say(bound.length > 1 ? `why.${verdict}Many` : `why.${verdict}`, { names })} ${bound[0].reason}`;
  }
  const ban = decisions.find(({ verdict }) => verdict === "forbidden");
  if (ban) return `${say("why.forbidden")} ${ban.reason}`;
  if (!decisions.length) return say("noDecisions");
  return say(facts.to && facts.to !== "bots" ? "why.forPeople" : "why.silent");
}

/** @type {(why: Why, message: Message, context: Context) => (HTMLElement | false | null)[]} */
function sections({ facts, decisions, cause, addressing, ranking = [] }, message, context) {
  const { say } = context.words;
  const name = context.label(message.sender, message.name);
  const others = decisions.filter((decision) => decision.member !== message.sender);
  const rows = others.map(({ member, verdict, norm, reason }) =>
    html(
      "li",
      {},
      context.avatar(context.member(member)),
      html("b", {}, context.label(member)),
      html("span", { class: `verdict ${verdict}` }, say(verdict)),
      ruling(reason, norm),
    ),
  );
  const nobody = !decisions.length && html("p", {}, say("noDecisions"));
  return [
    addressing ? section(say("whoFor"), whoFor(addressing, context)) : null,
    cause && section(say("whySpoke", { name }), ruling(cause.reason, cause.norm)),
    cause?.explanation ? section(say("explanation"), pairs(cause.explanation)) : null,
    rows.length > 0 ? section(say("whyNext"), html("ul", {}, ...rows)) : nobody,
    ranking.length > 0 && section(say("ranking"), html("ol", {}, ...ranking.map((each) => ranked(each, context)))),
    Object.keys(facts).length > 0 && section(say("facts"), pairs(facts)),
  ];
}

/** @type {(addressing: NonNullable<Why["addressing"]>, context: Context) => HTMLElement} */
function whoFor({ probability, signs }, { words }) {
  const chance = probability.toLocaleString(words.language, { style: "percent" });
  return html("p", {}, [words.say("chanceForBots", { chance }), ...signs.map((sign) => sign.text)].join(" "));
}

/** @type {(rank: {member: string, fit: number}, context: Context) => HTMLElement} */
function ranked({ member, fit }, { label, words }) {
  const score = fit ? ` (${fit.toLocaleString(words.language, { maximumFractionDigits: 2 })})` : "";
  return html("li", {}, label(member) + score);
}

/** @type {(title: string, body: Node) => HTMLElement} */
function section(title, body) {
  return html("div", {}, html("h3", {}, title), body);
}

/** @type {(reason: string, norm: string | null) => HTMLElement} */
function ruling(reason, norm) {
  return html("p", {}, reason, " ", norm && html("code", {}, norm));
}

/** @param {object} values */
function pairs(values) {
  const items = Object.entries(values).map(([name, value]) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, inWords(value))),
  );
  return html("dl", {}, ...items);
}

/**
 * A map, such as each act's utility, reads as "ask: 96, assume: 92".
 * @type {(value: unknown) => string}
 */
function inWords(value) {
  const plain = (/** @type {unknown} */ each) => (typeof each === "string" ? each : JSON.stringify(each));
  if (!value || typeof value !== "object" || Array.isArray(value)) return plain(value);
  return Object.entries(value)
    .map(([name, each]) => `${name}: ${plain(each)}`)
    .join(", ");
}
