import { html } from "../chat/dom.js";
import { barChart, columnChart, legend, shareBar, total } from "./charts.js";
import { compact, duration, empty, number, panel, percent, pill, row, table } from "./parts.js";
import { say, words } from "./words.js";

/** @import { Series } from "./charts.js" */
/** @import { Counts, Overview } from "./types.js" */
/** @import { Visit } from "./visit.js" */

/** @param {...Parameters<typeof say>[0]} keys @returns {Series} */
const seriesOf = (...keys) => keys.map((key) => [key, say(key)]);
const MESSAGES = seriesOf("understood", "not_understood", "degraded", "unrated", "not_for_bots");
const GRANTS = seriesOf("replied", "passed", "timeout", "error", "refused");
const TOKENS = seriesOf("prompt", "completion");

/** @param {Visit} visit */
export async function overview(visit) {
  const days = visit.get("days") || "1";
  /** @type {Overview} */
  const { periods, understood, intents, bots } = await visit.call("GET", "/overview", { app: visit.app.name, days });
  /** @type {Intl.DateTimeFormatOptions} */
  const style = days === "1" ? { hour: "numeric" } : { day: "numeric", month: "short", timeZone: "UTC" };
  const { format } = new Intl.DateTimeFormat(words.language, style);
  const sum = (/** @type {Counts[]} */ all) => all.reduce((count, each) => count + total(each), 0);
  /** @type {(kind: "messages" | "tokens", series: Series) => HTMLElement} */
  const chart = (kind, series) =>
    columnChart(
      periods.map((each) => ({ label: format(new Date(each.start)), counts: each[kind] })),
      series,
    );
  const messages = sum(periods.map((each) => each.messages));
  const tokens = sum(periods.map((each) => each.tokens));
  const failed = sum(bots.map(({ grants: { timeout, error, refused } }) => ({ timeout, error, refused })));
  const top = Object.entries(intents);

  return [
    visit.heading(say("overview"), say("overviewLead"), visit.appFilter(), visit.daysFilter(days)),
    html(
      "dl",
      { class: "tiles" },
      tile(say("messages"), number(messages), say("fromPeople")),
      tile(say("understood"), understood === null ? "–" : percent(understood), say("ofThoseToBots")),
      tile(
        say("failedReplies"),
        number(failed),
        say("ofGrants", { count: number(sum(bots.map((bot) => bot.grants))) }),
      ),
      tile(say("modelTokens"), compact(tokens), say("asBotsReport")),
    ),
    html(
      "div",
      { class: "panels" },
      panel(say("messages"), messages ? chart("messages", MESSAGES) : empty("chart", say("noMessages"))),
      panel(
        say("topIntents"),
        top.length
          ? barChart(top.map(([name, count]) => [html("code", {}, name), count]))
          : empty("talk", say("noIntents")),
      ),
      panel(say("botHealth"), health(bots, visit), legend(GRANTS)),
      panel(
        say("modelUsage"),
        ...(tokens ? [chart("tokens", TOKENS), usage(bots, visit)] : [empty("code", say("noTokens"))]),
      ),
    ),
  ];
}

/** @type {(title: string, figure: string, note: string) => HTMLElement} */
function tile(title, figure, note) {
  return html(
    "div",
    { class: "box" },
    html("dt", {}, title),
    html("dd", {}, html("b", {}, figure), html("small", {}, note)),
  );
}

/** @type {(bots: Overview["bots"], visit: Visit) => HTMLElement} */
function health(bots, visit) {
  const rows = bots.map(({ id, state, grants, mean_ms }) =>
    row(
      html("b", {}, botName(id, visit)),
      pill(say(state), { idle: "", healthy: "good", failing: "bad" }[state]),
      shareBar(grants, GRANTS),
      number(grants.replied),
      mean_ms === null ? "–" : duration(mean_ms),
    ),
  );
  const headings = [say("bot"), say("now"), say("outcomes"), say("replies"), say("meanTime")];
  return html("div", { class: "health" }, table(headings, html("tbody", {}, ...rows)));
}

/** @type {(bots: Overview["bots"], visit: Visit) => HTMLElement} */
function usage(bots, visit) {
  const users = bots.filter(({ tokens }) => total(tokens));
  return barChart(users.map(({ id, tokens }) => [html("span", {}, botName(id, visit)), total(tokens)]));
}

/** @type {(id: string, visit: Visit) => string} */
function botName(id, { app }) {
  return app.bots.find((bot) => bot.id === id)?.name ?? id;
}
