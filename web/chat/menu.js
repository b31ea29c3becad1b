// A button that opens a small menu. The browser closes it on Escape, or on a click elsewhere.

import { html, icon } from "./dom.js";

/** @import { Child } from "./dom.js" */

const GAP_PX = 4;
const MARGIN_PX = 8;
/** @type {Record<string, number>} */
const STEPS = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** @type {(label: string, items: () => Child[]) => HTMLButtonElement} The items are built each time that it opens. */
export function menuButton(label, items) {
  const attributes = { class: "quiet more", "aria-label": label, "aria-haspopup": "menu", "aria-expanded": "false" };
  /** @type {HTMLButtonElement} */
  const button = html("button", { ...attributes, onclick }, icon("more"));

  /** @param {Event} click */
  function onclick(click) {
    // While the menu is open, the browser itself makes this click close it.
    if (button.popoverTargetElement) return;
    click.preventDefault();
    open(button, items());
  }
  return button;
}

/** @type {(act: () => unknown, content: Child[], attributes?: Record<string, string>) => HTMLElement} */
export function menuItem(act, content, attributes = {}) {
  const onclick = () => {
    /** @type {HTMLElement} */ (item.closest(".popup")).hidePopover();
    act();
  };
  /** @type {HTMLElement} */
  const item = html("button", { role: "menuitem", tabindex: -1, onclick, ...attributes }, ...content);
  return item;
}

/** @type {(button: HTMLButtonElement, items: Child[]) => void} */
function open(button, items) {
  const attributes = { class: "popup", popover: "auto", role: "menu", "aria-label": button.ariaLabel };
  const menu = html("div", { ...attributes, onkeydown, onbeforetoggle, ontoggle }, ...items);
  const choices = [...menu.querySelectorAll("button")];
  // Outside the conversation's log, so that it is not announced as a message; inside a dialog, so that it is not inert.
  (button.closest("dialog, .chat") ?? document.body).append(menu);
  button.popoverTargetElement = menu;
  button.ariaExpanded = "true";
  menu.showPopover();
  place(menu, button.getBoundingClientRect());
  choices[0]?.focus();

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key === "Tab") menu.hidePopover();
    if (!STEPS[event.key]) return;
    event.preventDefault();
    const current = choices.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    choices.at((current + STEPS[event.key]) % choices.length)?.focus();
  }

  // Within a shadow root, the browser does not give the focus back by itself.
  function onbeforetoggle() {
    if (menu.matches(":focus-within")) button.focus();
  }

  /** @param {ToggleEvent} event */
  function ontoggle({ newState }) {
    if (newState === "open") return;
    button.popoverTargetElement = null;
    button.ariaExpanded = "false";
    menu.remove();
  }
}

/** @type {(menu: HTMLElement, anchor: DOMRect) => void} Below its button, or else above, and always on the screen. */
function place(menu, anchor) {
  const { offsetWidth: width, offsetHeight: height } = menu;
  const fitsBelow = anchor.bottom + GAP_PX + height + MARGIN_PX < innerHeight;
  menu.style.top = `${Math.max(MARGIN_PX, fitsBelow ? anchor.bottom + GAP_PX : anchor.top - GAP_PX - height)}px`;
  menu.style.left = `${Math.max(MARGIN_PX, Math.min(anchor.left, innerWidth - width - MARGIN_PX))}px`;
}
