// The chart of a comparison. Its lines stretch to any width, and its labels are text of a fixed size.

import { html, svg } from "../chat/dom.js";

/** @import { Context } from "../chat/context.js" */
/** @import { Result } from "./comparison.js" */

const DAY_MS = 86_400_000;

/** @type {(results: Result[], money: (value: string) => string, context: Context) => HTMLElement | null} */
export function growthChart(results, money, context) {
  const drawn = results.filter((result) => result.growth?.length > 1);
  const series = drawn.map(({ growth }) => growth.map(([day, net]) => ({ time: Date.parse(day), net: Number(net) })));
  const times = series.flat().map((point) => point.time);
  const nets = series.flat().map((point) => point.net);
  const [start, end] = [Math.min(...times), Math.max(...times)];
  if (!(end > start) || !nets.every(Number.isFinite)) return null;

  const levels = roundLevels(Math.min(...nets), Math.max(...nets));
  const [low, high] = [levels[0], levels[levels.length - 1]];
  const x = (/** @type {number} */ time) => (100 * (time - start)) / (end - start);
  const y = (/** @type {number} */ net) => (100 * (high - net)) / (high - low);

  const lines = series.map((points, index) => {
    const path = points.map(({ time, net }) => `${x(time).toFixed(2)},${y(net).toFixed(2)}`).join(" ");
    const last = points[points.length - 1];
    const shapes = [
      svg("polygon", { points: `${path} ${x(last.time)},100 ${x(points[0].time)},100` }),
      svg("polyline", { points: path }),
      svg("path", { d: `M${x(last.time)},${y(last.net)}h0` }),
    ];
    return context.tint(svg("g", {}, ...shapes), drawn[index].bot);
  });
  const grid = levels.map((level) => svg("line", { x1: 0, x2: 100, y1: y(level), y2: y(level) }));

  const { say, language } = context.words;
  const day = end - start < 180 * DAY_MS ? "numeric" : undefined;
  const date = new Intl.DateTimeFormat(language, { day, month: "short", year: "numeric", timeZone: "UTC" });
  const label = say("growth", {
    start: date.format(start),
    end: date.format(end),
    results: drawn.map((result) => `${result.product} ${money(result.net)}`).join("; "),
  });
  const levelLabels = levels.map((level) => html("span", {}, level.toLocaleString(language)));
  const dateLabels = [start, (start + end) / 2, end].map((time) => html("span", {}, date.format(time)));
  return html(
    "div",
    { class: "chart", role: "img", "aria-label": label },
    html("div", { class: "levels" }, ...levelLabels),
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }, ...grid, ...lines),
    html("div", { class: "dates" }, ...dateLabels),
  );
}

/**
 * A few round values, evenly spaced, that span a range.
 * @type {(least: number, most: number) => number[]}
 */
function roundLevels(least, most) {
  const rough = Math.max((most - least) / 4, 0.01);
  const magnitude = 10 ** Math.floor(Math.log10(rough));
  const step = magnitude * ([1, 2, 5].find((factor) => factor * magnitude >= rough) ?? 10);
  const first = Math.floor(least / step);
  const count = Math.max(2, Math.ceil(most / step) - first + 1);
  return Array.from({ length: count }, (_, index) => (first + index) * step);
}
