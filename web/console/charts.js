// Charts made of plain elements, so that they fit any width and follow the theme. Each bar also says its figures.

import { html } from "../chat/dom.js";
import { compact, number } from "./parts.js";

/** @import { Counts } from "./types.js" */
/** @typedef {[key: string, label: string][]} Series The key is also the class that gives its colour. */

const LABELS = 6;

/** @param {Counts} counts */
export function total(counts) {
  return Object.values(counts).reduce((sum, count) => sum + count, 0);
}

/**
 * Stacked columns over time.
 * @type {(columns: {label: string, counts: Counts}[], series: Series) => HTMLElement}
 */
export function columnChart(columns, series) {
  const top = roundUp(Math.max(...columns.map(({ counts }) => total(counts))));
  const every = Math.ceil(columns.length / LABELS);
  const drawn = columns.map(({ label, counts }, place) => {
    const text = `${label}: ${inWords(counts, series)}`;
    const stack = sized(html("div", { class: "stack" }, ...segments(counts, series)), total(counts) / top);
    const tick = (columns.length - 1 - place) % every === 0 && html("span", {}, label);
    return html("div", { role: "img", "aria-label": text, title: text }, stack, tick);
  });
  const scale = [top, top / 2, 0].map((value) => html("span", {}, compact(value)));
  const axis = html("div", { class: "axis", "aria-hidden": "true" }, ...scale);
  const used = series.filter(([key]) => columns.some(({ counts }) => counts[key]));
  return html("div", { class: "chart" }, axis, html("div", { class: "columns" }, ...drawn), legend(used));
}

/** @type {(rows: [label: Node, count: number][]) => HTMLElement} Bars side by side, against the longest. */
export function barChart(rows) {
  const top = Math.max(1, ...rows.map(([, count]) => count));
  const items = rows.map(([label, count]) =>
    html("li", {}, label, html("div", {}, sized(html("i"), count / top)), html("b", {}, number(count))),
  );
  return html("ul", { class: "bars" }, ...items);
}

/** @type {(counts: Counts, series: Series) => HTMLElement} One bar, split by share. */
export function shareBar(counts, series) {
  const text = inWords(counts, series);
  return html("div", { class: "share", role: "img", "aria-label": text, title: text }, ...segments(counts, series));
}

/** @param {Series} series */
export function legend(series) {
  const items = series.map(([key, label]) => html("li", {}, html("i", { class: `series ${key}` }), label));
  return html("ul", { class: "legend" }, ...items);
}

/** @type {(counts: Counts, series: Series) => HTMLElement[]} */
function segments(counts, series) {
  const present = series.filter(([key]) => counts[key]);
  return present.map(([key]) => sized(html("i", { class: `series ${key}` }), counts[key]));
}

/** @type {(counts: Counts, series: Series) => string} */
function inWords(counts, series) {
  return series.flatMap(([key, label]) => (counts[key] ? [`${label} ${number(counts[key])}`] : [])).join(", ") || "0";
}

/** @type {(element: HTMLElement, amount: number) => HTMLElement} */
function sized(element, amount) {
  element.style.setProperty("--amount", String(amount));
  return element;
}

/** @param {number} most The top of an axis: a round number whose half is whole. */
function roundUp(most) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(most, 1)));
  return Math.max(2, unit * ([1, 2, 4, 6, 8, 10].find((step) => step * unit >= most) ?? 10));
}
