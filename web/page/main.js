// The page at `/`: signs a person in, then shows their rooms.

import { fill, html } from "../chat/dom.js";
import { Words } from "../chat/words.js";
import { Problem, SabiaClient } from "../client.js";
import { keysUnder, recall, remember } from "../client/storage.js";
import { brand, form } from "./forms.js";
import { Shell } from "./shell.js";
import { applyTheme } from "./theme.js";
import { showWelcome } from "./welcome.js";

const words = new Words(navigator.language);

async function start() {
  const { apps, guests } = await new SabiaClient().apps();
  const client = new SabiaClient({ token: recall("token") ?? "" });

  async function showRooms() {
    const rooms = await client.rooms();
    new Shell({ client, words, apps, rooms, me: await client.me(), signOut });
  }

  /** @param {Record<string, string>} values */
  async function enter({ name, token, app, language }) {
    if (token === undefined) await client.signInAsGuest(name);
    else client.setToken(token.trim());
    const rooms = await client.rooms();
    remember("token", await client.token());
    if (app) {
      const open = rooms.find((room) => room.app === app && room.language === language && !room.ended_at);
      history.replaceState(null, "", `#room=${(open ?? (await client.createRoom(app, language))).id}`);
    }
    await showRooms();
  }

  try {
    if (await client.token()) return await showRooms();
  } catch (error) {
    if (Problem.from(error).status !== 401) throw error;
    client.setToken("");
  }
  const welcome = () => {
    const address = new URLSearchParams(location.hash.slice(1));
    const [invited, hasRoom] = [address.has("invite"), address.has("room")];
    // A room's address without an invite is for its members, who have tokens.
    const byToken = !guests || (hasRoom && !invited);
    if (!document.querySelector(".shell")) showWelcome({ words, apps, guests, byToken, invited, hasRoom, enter });
  };
  addEventListener("hashchange", welcome);
  welcome();
}

function signOut() {
  keysUnder("").forEach((key) => remember(key, null));
  location.replace(location.pathname);
}

/** @param {unknown} error */
function showTrouble(error) {
  const retry = form(words, words.say("retry"), start);
  const card = html("div", { class: "card" }, brand(), html("p", { role: "alert" }, words.trouble(error)), retry);
  fill(document.body, html("main", { class: "welcome" }, card));
}

applyTheme();
start().catch(showTrouble);
