// The norms as a graph, from left to right: events, the norms that they set off, and those that follow the replies.

import { html, svg } from "../chat/dom.js";
import { number } from "./parts.js";
import { say } from "./words.js";

/** @import { Norm } from "./types.js" */
/** @typedef {{x: number, y: number, width: number}} Place */

const [EVENT_WIDTH, WIDTH, HEIGHT, ACROSS, DOWN] = [128, 208, 46, 44, 8];

/** @type {(norms: Norm[], choose: (norm: Norm) => void) => {element: HTMLElement, select: (norm: Norm) => void}} */
export function graph(norms, choose) {
  const places = layOut(norms);
  const at = (/** @type {string} */ id) => /** @type {Place} */ (places.get(id));
  const all = [...places.values()];
  const size = {
    width: Math.max(0, ...all.map(({ x, width }) => x + width)) + ACROSS,
    height: Math.max(0, ...all.map(({ y }) => y)) + HEIGHT,
  };
  const edges = norms.flatMap(({ id, event, after, overrides }) => [
    ...[...(event ? [` ${event}`] : []), ...Object.keys(after)].map((from) => ({ from, to: id, kind: "leads" })),
    ...overrides.map((to) => ({ from: id, to, kind: "overrides" })),
  ]);
  const paths = edges.map(({ from, to, kind }) => svg("path", { class: kind, d: curve(at(from), at(to), kind) }));
  const events = [...places.keys()].filter((id) => id.startsWith(" "));
  const most = Math.max(1, ...norms.map(({ fired }) => fired));
  const nodes = norms.map((norm) => {
    const node = html(
      "button",
      { class: `node ${norm.verdict}`, "aria-pressed": "false", onclick: () => choose(norm) },
      html("b", {}, norm.id),
      html("span", { class: "count", title: say("fired") }, number(norm.fired)),
      html("small", {}, say(`rule.${norm.verdict}`, { who: norm.who })),
    );
    node.style.setProperty("--amount", String(norm.fired / most));
    return put(node, at(norm.id));
  });
  const inOrder = nodes.toSorted((one, other) => parseInt(one.style.top) - parseInt(other.style.top));
  const starts = events.map((id) => put(html("code", { class: "node start" }, id.trim()), at(id)));
  const canvas = html("div", {}, svg("svg", { ...size, "aria-hidden": "true" }, ...paths), ...starts, ...inOrder);

  /** @param {Norm} norm Only its own overrides are drawn, since all of them together would hide the rest. */
  function select(norm) {
    nodes.forEach((node, place) => (node.ariaPressed = String(norms[place] === norm)));
    edges.forEach(({ from, to }, place) => paths[place].classList.toggle("chosen", from === norm.id || to === norm.id));
  }
  return { element: html("div", { class: "graph" }, canvas), select };
}

/**
 * Each norm is placed once, to the right of the first thing that leads to it. An event's key starts with a space.
 * @param {Norm[]} norms
 */
function layOut(norms) {
  /** @type {Map<string, Place>} */
  const places = new Map();
  let y = 0;
  /** @type {(id: string, x: number, width: number) => void} */
  const place = (id, x, width) => {
    const top = y;
    places.set(id, { x, y, width });
    for (const norm of norms) {
      const follows = ` ${norm.event}` === id || Object.hasOwn(norm.after, id);
      if (follows && !places.has(norm.id)) place(norm.id, x + width + ACROSS, WIDTH);
    }
    if (y === top) y += HEIGHT + DOWN;
  };
  for (const { event } of norms) if (event && !places.has(` ${event}`)) place(` ${event}`, 0, EVENT_WIDTH);
  for (const { id } of norms) if (!places.has(id)) place(id, EVENT_WIDTH + ACROSS, WIDTH);
  return places;
}

/** @type {(from: Place, to: Place, kind: string) => string} */
function curve(from, to, kind) {
  const [x1, y1, y2] = [from.x + from.width, from.y + HEIGHT / 2, to.y + HEIGHT / 2];
  if (kind === "overrides")
    return `M${x1} ${y1}C${x1 + ACROSS} ${y1} ${to.x + to.width + ACROSS} ${y2} ${to.x + to.width} ${y2}`;
  if (y1 === y2) return `M${x1} ${y1}H${to.x}`;
  const [middle, turn] = [to.x - ACROSS / 2, Math.sign(y2 - y1) * 10];
  return `M${x1} ${y1}H${middle - 10}q10 0 10 ${turn}V${y2 - turn}q0 ${turn} 10 ${turn}H${to.x}`;
}

/** @type {(node: HTMLElement, place: Place) => HTMLElement} */
function put(node, { x, y, width }) {
  Object.assign(node.style, { left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${HEIGHT}px` });
  return node;
}
