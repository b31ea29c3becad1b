// One room, drawn with the chat's own rows, and beside each message what the platform made of it.

import { Context } from "../chat/context.js";
import { fill, html, icon } from "../chat/dom.js";
import { eventRow, isShown } from "../chat/rows.js";
import { Room } from "../client.js";
import { actionButton, duration, faultLine, percent, pill, roomName, roomState } from "./parts.js";
import { say, words } from "./words.js";

/** @import { Child } from "../chat/dom.js" */
/** @import { Explained, Overseen } from "./types.js" */
/** @import { Visit } from "./visit.js" */

const PAGE = 200;
const FAILURE = /^(timeout|error|refused)/;

/** @param {Visit} visit */
export async function conversation(visit) {
  const path = `/rooms/${encodeURIComponent(visit.get("room"))}`;
  const wanted = Number(visit.get("seq"));
  /** @type {(after?: number, limit?: number) => Promise<{room: Overseen, events: Explained[]}>} */
  const read = (after, limit = PAGE) => visit.call("GET", path, { after, limit });
  let { room: info, events } = await read(wanted > 0 ? Math.max(0, wanted - PAGE / 2) : undefined);
  // A closed room is only read: its rows offer no menu, and its buttons do nothing.
  const room = new Room(visit.client, info, "");
  room.members = new Map(info.members.map((member) => [member.id, member]));
  room.close();
  const context = new Context(room, visit.appNamed(info.app), words);
  const [rows, fault] = [html("div", { class: "rows" }), faultLine()];

  /** @param {number} seq */
  function jump(seq) {
    const found = /** @type {HTMLElement | null} */ (rows.querySelector(`[data-seq="${seq}"]`)?.parentElement);
    if (!found) return false;
    found.focus({ preventScroll: true });
    found.scrollIntoView({ block: "center" });
    return true;
  }
  const nothing = () => {};
  const commands = { reply: nothing, edit: nothing, rewrite: nothing, attempt: nothing };
  context.commands = { ...commands, jump: (seq) => jump(seq) || visit.change({ seq }) };

  const earlier = actionButton("plain", [words.say("earlier")], fault, async () => {
    const end = events[0].seq - 1;
    const page = (await read(Math.max(0, end - PAGE), Math.min(PAGE, end))).events;
    draw([...page, ...events]);
    jump(page.findLast(isShown)?.seq ?? 0);
  });
  const later = actionButton("plain", [say("later")], fault, async () => {
    const page = await read(events.at(-1)?.seq);
    info = page.room;
    draw([...events, ...page.events]);
    jump(page.events.find(isShown)?.seq ?? 0);
  });

  /** @param {Explained[]} all */
  function draw(all) {
    room.events = events = all;
    /** @type {Map<number | undefined, Explained[]>} */
    const turns = new Map();
    for (const event of all) turns.get(event.turn)?.push(event) ?? turns.set(event.turn, [event]);
    const shown = all.filter(isShown);
    const pairs = shown.map((event, place) => {
      const notes = reading(event, (event.turn === event.seq && turns.get(event.seq)) || [], context);
      const beside = notes.length > 0 && html("dl", { class: "reading" }, ...notes);
      return html("div", { class: "explained", tabindex: -1 }, eventRow(event, shown[place - 1], context), beside);
    });
    fill(rows, ...pairs);
    earlier.hidden = !room.hasEarlier;
    later.hidden = room.seq >= info.seq;
  }
  draw(events);
  visit.onShown = () => jump(wanted);

  const about = [context.title, info.organisation, info.language, info.external_id ?? info.id].join(" · ");
  const save = actionButton("plain", [icon("save"), say("saveDialogue")], fault, () =>
    visit.download(`${path}/dialogue`),
  );
  return [
    html("a", { class: "back", href: "#conversations" }, icon("back"), say("conversations")),
    visit.heading(roomName(info), about, roomState(info), save),
    fault,
    html("div", { class: "box log" }, earlier, rows, later),
  ];
}

/**
 * @param {Explained} event
 * @param {Explained[]} turn The events of the turn that it opened.
 * @param {Context} context
 */
function reading(event, turn, context) {
  const { facts, decisions, cause, addressing } = event.why;
  /** @type {(label: string, ...values: Child[]) => HTMLElement} */
  const line = (label, ...values) => html("div", {}, html("dt", {}, label), html("dd", {}, ...values));
  const norm = (/** @type {string} */ id, /** @type {string} */ title) => html("code", { title }, id);
  if (event.type === "message" && event.bot) {
    const timing = event.ms !== null && html("span", {}, say("after", { time: duration(event.ms) }));
    return cause ? [line(say("norm"), norm(cause.norm, cause.reason), timing)] : [];
  }
  const lines = [];
  if (event.type === "message") {
    const isForBots = facts.to === "bots";
    const chance = addressing ? ` (${percent(isForBots ? addressing.probability : 1 - addressing.probability)})` : "";
    const intent = event.intent
      ? html("code", {}, event.intent)
      : pill(say("noIntent"), isForBots && !facts.bare ? "warn" : "");
    const doubts = [
      facts.unsure === true && pill(say("unsure"), "warn"),
      facts.degraded === true && pill(say("degraded"), "bad"),
    ];
    lines.push(
      line(say("readAs"), intent, ...doubts, html("span", {}, say(isForBots ? "forBots" : "forPeople") + chance)),
    );
  }
  for (const { member, verdict, norm: id, reason } of decisions) {
    // On another event the duty may be to join or to leave.
    const duty = event.type === "message" ? words.say(verdict) : say(`bound.${verdict}`);
    const ruling = html("span", { class: `verdict ${verdict}` }, `${context.label(member)} ${duty}`);
    if (id) lines.push(line(say("norm"), norm(id, reason), ruling));
  }
  for (const each of turn) {
    if (each.type !== "passed" || !FAILURE.test(each.reason)) continue;
    lines.push(line(say("failure"), pill(`${context.label(each.member)}: ${each.reason}`, "bad")));
  }
  const closed = turn.find(({ type }) => type === "turn_closed");
  if (closed?.ms) lines.push(line(say("turn"), html("span", {}, duration(closed.ms))));
  return lines;
}
