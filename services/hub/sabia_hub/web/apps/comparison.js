// A comparison of investments, as a table and a growth chart.

import { html } from "../chat/dom.js";
import { extend } from "../chat/extensions.js";
import { richText } from "../chat/text.js";
import { growthChart } from "./growth.js";

/** @import { Context } from "../chat/context.js" */
/** @import { Message } from "../client/types.js" */
/** @typedef {{bot: string, product: string, gross: string, tax: string, net: string, growth: string[][]}} Result */

extend({ render, styles: new URL("comparison.css", import.meta.url) });

/** @type {(message: Message, context: Context) => Node | null} */
function render({ bot, intent, data, mentions }, context) {
  if (!bot || intent !== "comparison" || !data.results?.length || !data.headline) return null;
  const { say, language } = context.words;
  const format = new Intl.NumberFormat(language, { style: "currency", currency: data.currency });
  const money = (/** @type {string} */ value) => format.format(Number(value));

  const row = (/** @type {Result} */ result) => {
    const swatch = context.tint(html("span", { class: "swatch" }), result.bot);
    const best = result.bot === data.best && html("span", { class: "best" }, say("best"));
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, swatch, result.product, " ", best),
      html("td", { "data-label": say("gross") }, money(result.gross)),
      html("td", { "data-label": say("tax") }, money(result.tax)),
      html("td", { class: "net" }, money(result.net)),
    );
  };
  const headings = [say("product"), say("gross"), say("tax"), say("net")];
  const table = html(
    "table",
    { "aria-label": say("comparison", { amount: money(data.amount) }) },
    html("thead", {}, html("tr", {}, ...headings.map((heading) => html("th", { scope: "col" }, heading)))),
    html("tbody", {}, ...data.results.map(row)),
  );
  return html(
    "div",
    { class: "comparison" },
    richText(data.headline, mentions, context),
    html("div", { class: "figures" }, table, growthChart(data.results, money, context)),
    data.notes?.length > 0 && html("p", { class: "notes" }, data.notes.join(" ")),
  );
}
