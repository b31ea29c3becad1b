// The page at `/console`: signs an operator in, then shows the view that the address names.

import { fill, html } from "../chat/dom.js";
import { Problem, SabiaClient } from "../client.js";
import { brand, field, form } from "../page/forms.js";
import { applyTheme } from "../page/theme.js";
import { Shell } from "./shell.js";
import { say, words } from "./words.js";

// An operator's token lasts as long as its tab, and the chat's page never sees it in another.
const TOKEN = "sabia:console";

/** @param {string} token */
async function enter(token) {
  const client = new SabiaClient({ token: token.trim() });
  const { organisation } = await client.request("GET", "/v1/operator/inbox");
  const [{ apps }, me] = [await client.apps(), await client.me()];
  sessionStorage.setItem(TOKEN, token);
  new Shell({ client, apps, me: { ...me, organisation }, signOut });
}

function signOut() {
  sessionStorage.removeItem(TOKEN);
  location.reload();
}

/** @param {string} [trouble] */
function askForToken(trouble) {
  const input = html("input", { name: "token", type: "password", required: true, autocomplete: "off" });
  const help = html("small", {}, say("tokenHelp"), " ", html("code", {}, "sabia token NAME --operator"));
  const entry = form(words, say("signIn"), ({ token }) => enter(token), field(words.say("token"), input), help);
  if (trouble) entry.querySelector(".fault")?.append(trouble);
  const card = html("div", { class: "card" }, brand(), html("p", {}, say("tagline")), entry);
  fill(document.body, html("main", { class: "welcome" }, card));
  input.focus();
}

/** Takes a link's token out of the address, so that it is not copied or kept in the history. */
function takeLinkedToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (!token) return false;
  sessionStorage.setItem(TOKEN, token);
  history.replaceState(null, "", location.pathname);
  return true;
}

document.documentElement.lang = words.language;
applyTheme();
takeLinkedToken();
addEventListener("hashchange", () => takeLinkedToken() && location.reload());
const known = sessionStorage.getItem(TOKEN);
if (known) enter(known).catch((error) => askForToken(words.trouble(Problem.from(error))));
else askForToken();
