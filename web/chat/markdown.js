// A safe subset of Markdown, for bots' messages. The parser reads no HTML and draws no picture, and the sanitiser
// then keeps only the tags listed here. Both are loaded when the first such message is shown.

import { html } from "./dom.js";
import { loadLibraries } from "./libraries.js";

/** @import { Words } from "./words.js" */

const SANITISING = {
  ALLOWED_TAGS: "p br hr strong em del a code pre blockquote ul ol li table thead tbody tr th td".split(" "),
  ALLOWED_ATTR: ["href", "start", "align"],
  ADD_URI_SAFE_ATTR: ["start", "align"],
  ALLOWED_URI_REGEXP: /^https?:\/\//i,
  ALLOW_ARIA_ATTR: false,
  ALLOW_DATA_ATTR: false,
  RETURN_DOM_FRAGMENT: true,
};

/** @type {((text: string) => DocumentFragment) | undefined} */
let convert;
/** @type {Promise<void> | undefined} */
let loading;

/**
 * Calls `show` with the drawn text: at once, or when the libraries have loaded, or never if they cannot be.
 * @type {(text: string, show: (drawn: DocumentFragment) => void) => Promise<void>}
 */
export async function whenParsed(text, show) {
  if (!convert) await (loading ??= load());
  try {
    if (convert) show(convert(text));
  } catch (error) {
    console.warn("A message is shown as text, since its Markdown could not be drawn.", error);
  }
}

/**
 * It holds `plain` until the Markdown is drawn. A draft has no `links`, since half an address leads somewhere else.
 * @type {(text: string, plain: Node, words: Words, options?: {links?: boolean}) => HTMLElement}
 */
export function markdown(text, plain, words, { links = true } = {}) {
  const body = html("div", { class: "markdown", dir: "auto" }, plain);
  whenParsed(text, (drawn) => {
    for (const link of drawn.querySelectorAll("a")) {
      if (!link.href || !links) link.replaceWith(...link.childNodes);
      // The title shows where a link really goes, whatever its text says.
      else Object.assign(link, { target: "_blank", rel: "noopener noreferrer nofollow", title: link.href });
    }
    for (const wide of drawn.querySelectorAll("table, pre")) {
      const label = words.say(wide.localName === "pre" ? "code" : "table");
      const scroller = html("div", { class: "wide", tabindex: 0, role: "group", "aria-label": label });
      wide.replaceWith(scroller);
      scroller.append(wide);
    }
    body.replaceChildren(drawn);
  });
  return body;
}

async function load() {
  try {
    const { Marked, DOMPurify } = await loadLibraries();
    const parser = new Marked({ gfm: true, breaks: true, tokenizer: TOKENIZER, renderer: RENDERER });
    if (DOMPurify.isSupported) convert = (text) => DOMPurify.sanitize(parser.parse(text), SANITISING);
  } catch (error) {
    console.warn("Markdown is shown as text, since its libraries did not load.", error);
  }
}

// Giving nothing turns a rule off, and giving false leaves it to the parser.
const TOKENIZER = {
  html() {},
  tag() {},
  // An address within a person's escaped words would take the backslashes into its link, so it stays text.
  url: (/** @type {string} */ rest) => (/^\S*\\/.test(rest) ? undefined : false),
};

/** @type {Record<string, (this: any, token: any) => string>} */
const RENDERER = {
  // A message's headings would upset the outline of the page around it.
  heading({ tokens }) {
    return `<p><strong>${this.parser.parseInline(tokens)}</strong></p>\n`;
  },
  image({ tokens }) {
    return this.parser.parseInline(tokens);
  },
  checkbox: ({ checked }) => (checked ? "☑ " : "☐ "),
};
