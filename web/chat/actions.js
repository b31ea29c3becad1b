// The buttons and forms of a bot's message. The hub enforces who may press, and that one press counts.

import { Problem } from "../client/problem.js";
import { html, icon, refill } from "./dom.js";

/** @import { Action, Field, Message, Press } from "../client/types.js" */
/** @import { Context } from "./context.js" */

const MOST_VALUE = 1000;

/** They are built once, so that what a person has typed in a form survives other changes to the message. */
export class Actions {
  #message;
  #context;
  /** From a press until the hub refuses it. An accepted one is followed by `answered`. */
  #pressed = false;
  #forms;
  #status = html("p", { class: "status", tabindex: -1 });
  #fault = html("p", { class: "fault", role: "alert", hidden: true });

  /**
   * @param {Message} message
   * @param {Context} context
   */
  constructor(message, context) {
    this.#message = message;
    this.#context = context;
    this.#forms = (message.actions ?? []).map((action) => ({ action, ...this.#form(action) }));
    const forms = this.#forms.map(({ form }) => form);
    this.element = html("div", { class: "actions" }, ...forms, this.#status, this.#fault);
  }

  update() {
    const context = this.#context;
    const { words } = context;
    const { answered } = this.#message;
    if ((answered || this.#pressed) && this.element.querySelector("form :focus")) this.#status.focus();
    for (const { action, form, controls } of this.#forms) {
      controls.disabled = Boolean(answered) || this.#pressed || !context.isOpen || !mayPress(action, context);
      form.classList.toggle("chosen", answered?.id === action.id);
      form.classList.toggle("fields", action.fields.length > 0 && !answered && mayPress(action, context));
    }
    this.element.classList.toggle("answered", Boolean(answered));
    const actions = this.#forms.map(({ action }) => action);
    const barred = actions.filter((action) => !mayPress(action, context));
    const allowed = barred.flatMap(({ roles, members }) => [
      ...roles.map((role) => words.role(role)),
      ...members.map((id) => context.label(id)),
    ]);
    const label = actions.find(({ id }) => id === answered?.id)?.label ?? "";
    const status = answered
      ? words.say("answeredBy", { name: context.label(answered.member), label })
      : allowed.length > 0 && words.say("onlyFor", { who: [...new Set(allowed)].join(", ") });
    refill(this.#status, status, () => [answered && icon("check"), status]);
  }

  /** @param {Action} action */
  #form(action) {
    const fields = action.fields.map((field) => fieldOf(field, this.#context));
    const isOnlyForm = fields.length > 0 && this.#message.actions?.length === 1;
    const button = html("button", { class: isOnlyForm ? "primary" : "plain" }, action.label);
    const controls = html("fieldset", {}, ...fields, button);
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      // Fields have no `name`, since one such as "classList" would hide that property of the form.
      const typed = fields.map((field) => /** @type {HTMLInputElement} */ (field.lastElementChild).value.trim());
      const values = action.fields.map(({ id }, place) => [id, typed[place]]).filter(([, value]) => value);
      this.#press(action.id, Object.fromEntries(values));
    };
    return { controls, form: html("form", { onsubmit }, controls) };
  }

  /** @type {(action: string, values: Record<string, string>) => Promise<void>} */
  #press = async (action, values) => {
    if (this.#pressed) return;
    this.#pressed = this.#fault.hidden = true;
    this.update();
    try {
      await this.#context.room.press(this.#message.seq, action, values);
    } catch (error) {
      this.#pressed = Problem.from(error).code === "spent";
      this.#fault.textContent = this.#context.words.trouble(error);
      this.#fault.hidden = false;
      this.update();
    }
  };
}

/** @type {(press: Press, context: Context) => HTMLElement | false} What a person filled in, under their press. */
export function submittedValues({ seq, id, values = {} }, { room }) {
  const form = room.at(seq);
  const fields = (form?.type === "message" && form.actions?.find((action) => action.id === id)?.fields) || [];
  const order = [...new Set([...fields.map((field) => field.id), ...Object.keys(values)])];
  const label = (/** @type {string} */ key) => fields.find((field) => field.id === key)?.label ?? key;
  const given = order.filter((key) => Object.hasOwn(values, key));
  const rows = given.map((key) => html("div", {}, html("dt", {}, label(key)), html("dd", {}, values[key])));
  return rows.length > 0 && html("dl", { class: "values" }, ...rows);
}

/** @type {(action: Action, context: Context) => boolean} */
function mayPress({ roles, members }, context) {
  const { id, role } = context.member(context.room.me);
  return (!roles.length || roles.includes(role)) && (!members.length || members.includes(id));
}

/** @type {(field: Field, context: Context) => HTMLElement} */
function fieldOf({ label, type, required, options }, { words }) {
  const choices = () => options.map((option) => html("option", { value: option }, option));
  const control =
    type === "choice"
      ? html("select", { required }, html("option", { value: "" }, words.say("choose")), ...choices())
      : html("input", { type, required, maxlength: MOST_VALUE, step: type === "number" && "any" });
  return html("label", {}, html("span", {}, label, !required && html("i", {}, ` (${words.say("optional")})`)), control);
}
