// Builds elements. Strings always become text nodes: nothing in the chat is ever parsed as HTML.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes] A function listens: `onclick`. False and null are left out.
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/** @type {(tag: string, attributes?: Attributes, ...children: Child[]) => SVGElement} */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @type {(parent: Element | ShadowRoot, ...children: Child[]) => void} */
export function fill(parent, ...children) {
  parent.replaceChildren(...present(children));
}

/**
 * Fills an element only if what it shows has changed, so that focus and selection in it survive other updates.
 * @type {(parent: HTMLElement, shown: unknown, draw: () => Child[]) => void}
 */
export function refill(parent, shown, draw) {
  const key = JSON.stringify(shown) ?? "";
  if (drawn.get(parent) === key) return;
  drawn.set(parent, key);
  fill(parent, ...draw());
}

/** @type {WeakMap<Element, string>} */
const drawn = new WeakMap();

/** @type {<Built extends Element>(element: Built, attributes: Attributes, children: Child[]) => Built} */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice("on".length), value);
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

const ICONS = {
  picture: "M6 4h12a2 2 0 012 2v12a2 2 0 01-2 2H6a2 2 0 01-2-2V6a2 2 0 012-2zM4 17l5-5 8 8M14 16l2-2 4 4M15 9h.01",
  camera: "M5 6h9a2 2 0 012 2v8a2 2 0 01-2 2H5a2 2 0 01-2-2V8a2 2 0 012-2zM16 10.5L21 8v8l-5-2.5",
  microphone: "M9 6a3 3 0 016 0v5a3 3 0 01-6 0zM5.5 11a6.5 6.5 0 0013 0M12 17.5V21",
  book: "M12 7C10 5 7 4.5 3 5v13c4-.5 7 0 9 2 2-2 5-2.5 9-2V5c-4-.5-7 0-9 2zv13",
  search: "M11 18a7 7 0 100-14 7 7 0 000 14zM16 16l4.5 4.5",
  chart: "M4 20h16M7 16v-5M12 16V5M17 16V9",
  talk: "M5 5h14a1 1 0 011 1v9a1 1 0 01-1 1H10l-4 4v-4H5a1 1 0 01-1-1V6a1 1 0 011-1z",
  flag: "M6 21V4M6 5h12l-2.5 4L18 13H6",
  branch: "M3 10h5v4H3zM16 4h5v4h-5zM16 16h5v4h-5zM8 12h4M16 6h-4v12h4",
  list: "M9 7h11M9 12h11M9 17h11M4.5 7h.01M4.5 12h.01M4.5 17h.01",
  back: "M19 12H5M11 6l-6 6 6 6",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  send: "M12 19V5M6 11l6-6 6 6",
  stop: "M7 7h10v10H7z",
  down: "M12 5v14M6 13l6 6 6-6",
  plus: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  menu: "M4 7h16M4 12h16M4 17h16",
  check: "M5 13l4 4 10-10",
  code: "M8 7l-5 5 5 5M16 7l5 5-5 5",
  moon: "M20 14.5A8.3 8.3 0 019.5 4 8.3 8.3 0 1020 14.5z",
  exit: "M10 4H5v16h5M10 12h10M16 8l4 4-4 4",
  people:
    "M9 11a3.5 3.5 0 100-7 3.5 3.5 0 000 7zM2.5 20a6.5 6.5 0 0113 0M16 4.5a3.2 3.2 0 010 6M18 14.5a6 6 0 013.5 5.5",
  more: "M5 11.4v1.2M12 11.4v1.2M19 11.4v1.2M4.4 12h1.2M11.4 12h1.2M18.4 12h1.2",
  reply: "M9 6l-5 5 5 5M4 11h10a6 6 0 016 6v1",
  pencil: "M4 20l1-4.5L16.5 4a2.1 2.1 0 013.5 3.5L8.5 19zM14.5 6.5l3 3",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  box: "M3 5h18v4H3zM5 9v10h14V9M10 13h4",
  bell: "M6 16v-5a6 6 0 0112 0v5l1.5 2h-15zM10 21h4",
  headset: "M4 14v-2a8 8 0 0116 0v5a4 4 0 01-4 4h-3M4 13h3v5H4zM17 13h3v5h-3z",
  invite: "M10 11a3.5 3.5 0 100-7 3.5 3.5 0 000 7zM3.5 20a6.5 6.5 0 0113 0M19 8v6M16 11h6",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}
