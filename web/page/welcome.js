import { fill, html } from "../chat/dom.js";
import { Words } from "../chat/words.js";
import { brand, field, form, roomChoices } from "./forms.js";

/** @import { AppInfo } from "../client/types.js" */

/**
 * Asks a guest's name, or a person's token. It follows the language that they choose.
 * @param {object} options
 * @param {Words} options.words
 * @param {AppInfo[]} options.apps
 * @param {boolean} options.guests
 * @param {boolean} options.byToken Where guests are on, the person can choose the other way in.
 * @param {boolean} options.invited
 * @param {boolean} options.hasRoom Whether the address names a room.
 * @param {(values: Record<string, string>) => Promise<void>} options.enter
 * @param {Record<string, string>} [typed]
 */
export function showWelcome(options, typed = {}) {
  const { words, apps, guests, byToken, invited, hasRoom, enter } = options;
  const { say } = words;
  // A token may be that of a member of the room in the address. A new guest needs an invite.
  const joins = invited || (byToken && hasRoom);
  const name = byToken ? "token" : "name";
  const kind = byToken ? { autocomplete: "off", type: "password" } : { autocomplete: "given-name", type: "text" };
  const input = html("input", { name, required: true, value: typed[name], ...kind });
  const entry = form(
    words,
    say(joins ? "join" : "start"),
    enter,
    field(say(name), input),
    byToken && html("small", {}, say("tokenHelp")),
    !joins && roomChoices(words, apps, typed.app),
  );
  entry.querySelector("#language")?.addEventListener("change", () => {
    const values = /** @type {Record<string, string>} */ (Object.fromEntries(new FormData(entry)));
    const chosen = new Words(values.language);
    if (chosen.language !== values.language) return;
    showWelcome({ ...options, words: chosen }, values);
    document.getElementById("language")?.focus();
  });
  const onclick = () => showWelcome({ ...options, byToken: !byToken });
  const otherWay = guests && html("button", { class: "quiet", onclick }, say(byToken ? "asGuest" : "withToken"));
  const lead = html("p", {}, say(joins ? (byToken ? "signInToOpen" : "invited") : "tagline"));
  const card = html("div", { class: "card" }, brand(), lead, entry, otherWay);
  document.documentElement.lang = words.language;
  fill(document.body, html("main", { class: "welcome" }, card));
  input.focus();
}
