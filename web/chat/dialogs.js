import { html, icon } from "./dom.js";

/** @import { Child } from "./dom.js" */
/** @import { Words } from "./words.js" */

const MOST_TITLE = 200;

/**
 * Opens a modal dialog, which is removed when it closes.
 * @type {(parent: Element, words: Words, title: string, ...body: Child[]) => HTMLDialogElement}
 */
export function openDialog(parent, words, title, ...body) {
  const close = { class: "quiet", "aria-label": words.say("close"), onclick: () => dialog.close() };
  const top = html("div", { class: "dialog-top" }, html("h2", {}, title), html("button", close, icon("close")));
  /** @type {HTMLDialogElement} */
  const dialog = html("dialog", { "aria-label": title, onclose: () => dialog.remove() }, top, ...body);
  parent.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before something that cannot be undone.
 * @type {(parent: Element, words: Words, title: string, help: string, act: () => unknown) => void}
 */
export function confirmThen(parent, words, title, help, act) {
  const fault = html("p", { class: "fault", role: "alert" });
  const buttons = html(
    "div",
    { class: "buttons" },
    html("button", { class: "plain", autofocus: true, onclick: () => dialog.close() }, words.say("cancel")),
    html("button", { class: "primary", onclick: confirmed }, title),
  );
  const dialog = openDialog(parent, words, title, html("p", {}, help), fault, buttons);

  async function confirmed() {
    try {
      await act();
      dialog.close();
    } catch (error) {
      fault.textContent = words.trouble(error);
    }
  }
}

/**
 * Asks for a room's new title.
 * @type {(parent: Element, words: Words, title: string | null, rename: (title: string) => Promise<unknown>) => void}
 */
export function askTitle(parent, words, title, rename) {
  const label = words.say("title");
  const field = html("input", { value: title, maxlength: MOST_TITLE, autofocus: true, "aria-label": label });
  const fault = html("p", { class: "fault", role: "alert" });
  const save = html("button", { class: "primary" }, words.say("save"));
  const form = html("form", { class: "buttons", onsubmit: submit }, field, save);
  const dialog = openDialog(parent, words, words.say("renameTitle"), form, fault);
  field.select();

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    try {
      await rename(field.value.trim());
      dialog.close();
    } catch (error) {
      fault.textContent = words.trouble(error);
    }
  }
}
