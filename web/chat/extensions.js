// How an app, or a page that embeds the chat, draws its own data and adds its own view.

/** @import { Message } from "../client/types.js" */
/** @import { Context } from "./context.js" */

/**
 * @typedef {object} Extension
 * @property {string} [app] It applies to this app's rooms; by default, to all.
 * @property {(message: Message, context: Context) => Node | null | undefined} [render]
 *   Draws a message's body, in place of its text. Nothing, or an error, leaves the text.
 * @property {(panel: HTMLElement, context: Context) => (() => void) | void} [mount]
 *   Fills a panel above the conversation when a room opens. What it returns is called when the room closes.
 * @property {string | URL} [styles] A style sheet for the chat's shadow root.
 */

/** @type {Extension[]} It is global, since a view imports the hub's copy of this module, and a page may bundle another. */
const extensions = (/** @type {any} */ (globalThis)[Symbol.for("sabia.extensions")] ??= []);

/** @param {Extension} extension The latest comes first. Add it before its room opens. */
export function extend(extension) {
  extensions.unshift(extension);
}

/** @param {string} address A view's `import.meta.url`. It names the app that uses the view, which may extend yours. */
export function appOf(address) {
  return address.match(/\/web\/apps\/([^/]+)\//)?.[1];
}

/** @param {Context} context */
export function extensionsFor(context) {
  return extensions.filter(({ app }) => !app || app === context.room.info.app);
}

/** @type {(message: Message, context: Context) => Node | undefined} */
export function renderData(message, context) {
  for (const { render } of extensionsFor(context)) {
    try {
      const body = render?.(message, context);
      if (body) return body;
    } catch (error) {
      console.warn(`Message ${message.seq} is shown as text, since its data could not be drawn.`, error);
    }
  }
  return undefined;
}
