// One message on the screen. Its parts are updated in place, so an open "Why?" or a half-filled form is not lost.

import { Actions, submittedValues } from "./actions.js";
import { confirmThen } from "./dialogs.js";
import { html, icon, refill } from "./dom.js";
import { renderData } from "./extensions.js";
import { markdown } from "./markdown.js";
import { menuButton, menuItem } from "./menu.js";
import { quote } from "./quotes.js";
import { reactionChoices, reactionCounts } from "./reactions.js";
import { richText } from "./text.js";
import { whyDisclosure } from "./why.js";

/** @import { Message } from "../client/types.js" */
/** @import { Child } from "./dom.js" */
/** @import { Context } from "./context.js" */

/**
 * @param {Message} message
 * @param {boolean} follows Whether it comes just after another by the same sender, and so needs no heading.
 * @param {Context} context
 * @returns {{element: HTMLElement, update: () => void}}
 */
export function messageView(message, follows, context) {
  const { words, room } = context;
  const sender = { id: message.sender, name: message.name, role: message.role, bot: message.bot };
  context.meet(sender);
  const mine = message.sender === room.me;
  const quoted = message.reply_to && !message.action ? quote(message.reply_to, context) : undefined;
  const actions = message.actions?.length ? new Actions(message, context) : undefined;
  const reactions = reactionCounts(message, context);
  const pictures = context.pictures.of(message, message.name);
  const bubble = html("div", { class: "bubble" });
  const why = whyDisclosure(message, context);
  const more = menuButton(words.say("messageMenu"), () => menu(message, element, context));
  // The menu has the same command, for keyboards and for touch.
  const shortcut = { class: "quiet more shortcut", tabindex: -1, "aria-hidden": "true", title: words.say("reply") };
  const reply = html("button", { ...shortcut, onclick: () => context.commands?.reply(message) }, icon("reply"));
  const classes = ["message", mine && "mine", follows && "follows"].filter(Boolean).join(" ");
  /** @type {HTMLElement} */
  const element = html(
    "article",
    { class: classes, "data-sender": message.sender, "data-state": mine && "sent" },
    !mine && !follows && context.avatar(sender),
    heading(message, follows, context),
    html("div", { class: "line" }, bubble, html("div", { class: "tools" }, why.button, reply, more)),
    actions?.element,
    reactions.element,
    why.panel,
  );

  function update() {
    refill(bubble, [message.text, message.edited_at], () => [quoted?.element, pictures, ...body(message, context)]);
    more.hidden = reply.hidden = !context.isOpen;
    for (const part of [quoted, actions, reactions]) part?.update();
  }
  update();
  return { element, update };
}

/** @type {(message: Message, follows: boolean, context: Context) => HTMLElement} */
function heading({ sender, name, role, bot, at }, follows, context) {
  const { words, room, app } = context;
  const label = context.label(sender, name);
  const badge = bot ? `${words.role(role)} · ${words.say("bot")}` : role === app?.handoff && words.role(role);
  return html(
    "div",
    { class: follows ? "heading unseen" : "heading" },
    context.tint(html("b", { class: "name", title: label }, label), sender),
    badge && html("span", { class: "role" }, badge),
    html("time", { datetime: at }, words.time.format(new Date(at))),
    sender === room.me && html("span", { class: "tick", role: "img", "aria-label": words.say("sent") }, icon("check")),
  );
}

/** @type {(message: Message, context: Context) => Child[]} */
function body(message, context) {
  const { text, mentions, bot, format, action, edited_at } = message;
  const { words } = context;
  const written = () => {
    const plain = richText(text, mentions, context);
    return bot && format === "markdown" ? markdown(text, plain, words) : plain;
  };
  return [
    renderData(message, context) ?? (text && written()),
    action && submittedValues(action, context),
    edited_at && html("span", { class: "edited" }, words.say("edited")),
  ];
}

/** @type {(message: Message, element: HTMLElement, context: Context) => Child[]} */
function menu(message, element, context) {
  const { room, words, commands } = context;
  const { say } = words;
  const mine = message.sender === room.me;
  const remove = () => room.client.deleteMessage(room.id, message.seq);
  const chat = element.closest(".chat") ?? element;
  const ask = () => confirmThen(chat, words, say("deleteTitle"), say("deleteHelp"), remove);
  return [
    reactionChoices(message, context),
    menuItem(() => commands?.reply(message), [icon("reply"), say("reply")]),
    mine && !message.action && menuItem(() => commands?.edit(message), [icon("pencil"), say("edit")]),
    (mine || room.info.manages) && menuItem(ask, [icon("bin"), say("delete")], { class: "danger" }),
  ];
}
