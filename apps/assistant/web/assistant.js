// The assistant's unread count, browser notifications, and appointments as iCalendar files.

import { html } from "../../chat/dom.js";
import { appOf, extend } from "../../chat/extensions.js";
import { richText } from "../../chat/text.js";

/** @import { Context } from "../../chat/context.js" */
/** @import { Message } from "../../client/types.js" */
/** @typedef {{id: string, start: string, ics: string}} Appointment */

const WORDS = {
  en: {
    download: "Download .ics",
    inbox: "Inbox: ",
    check: "Check my inbox",
    unread: "unread",
    allow: "Turn on notifications",
  },
  pt: {
    download: "Baixar .ics",
    inbox: "Caixa de entrada: ",
    check: "Ver minha caixa de entrada",
    unread: "por ler",
    allow: "Ativar notificações",
  },
};

/** @param {Context["room"]} room */
function wordsIn(room) {
  return room.info.language === "pt" ? WORDS.pt : WORDS.en;
}

extend({ app: appOf(import.meta.url), render, mount, styles: new URL("assistant.css", import.meta.url) });

/** @type {(message: Message, context: Context) => Node | null} */
function render({ bot, text, data, mentions }, context) {
  /** @type {Appointment[]} */
  const appointments = data.appointments ?? (data.appointment ? [data.appointment] : []);
  if (!bot || appointments.length === 0) return null;
  const buttons = appointments.map((appointment) => {
    const when = appointments.length > 1 ? `: ${appointment.start.slice(0, 16).replace("T", " ")}` : "";
    return html("button", { onclick: () => download(appointment) }, wordsIn(context.room).download + when);
  });
  return html("div", {}, richText(text, mentions, context), html("div", { class: "assistant-actions" }, ...buttons));
}

/** @param {Appointment} appointment */
function download({ start, ics }) {
  const href = URL.createObjectURL(new Blob([ics], { type: "text/calendar" }));
  html("a", { href, download: `appointment-${start.slice(0, 10)}.ics` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(panel: HTMLElement, context: Context) => () => void} */
function mount(panel, { room, title }) {
  const words = wordsIn(room);
  const count = html("span", { role: "status" });
  const inbox = html("button", { class: "inbox", onclick: () => room.send(words.check) }, words.inbox, count);
  const ask = () => Notification.requestPermission().then(update);
  const allow = html("button", { onclick: ask }, words.allow);
  panel.append(html("div", { class: "assistant-actions assistant-bar" }, inbox, allow));

  function update() {
    const counts = room.events.map((event) => (event.type === "message" && event.bot ? event.data.unread : undefined));
    const unread = counts.filter((each) => typeof each === "number").at(-1) ?? 0;
    count.textContent = `${unread} ${words.unread}`;
    inbox.classList.toggle("has-unread", unread > 0);
    allow.hidden = globalThis.Notification?.permission !== "default";
  }

  /** @param {Message} message */
  function notify({ text, data }) {
    if (globalThis.Notification?.permission !== "granted") return;
    try {
      // With the item's id as its tag, several tabs show it once.
      new Notification(title, { body: text, tag: data.item.id }).onclick = () => window.focus();
    } catch (error) {
      console.warn("This browser shows notifications only from a service worker.", error);
    }
  }

  const stops = [
    room.on("reset", update),
    room.on("event", (event) => {
      if (event.type !== "message" || !event.bot) return;
      update();
      if (event.data.notification) notify(event);
    }),
  ];
  update();
  return () => stops.forEach((stop) => stop());
}
