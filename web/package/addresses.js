// Where the chat's files are, when a page has bundled it. The package has this in place of web/addresses.js.

import { SHEETS } from "./sheets.js";

/** @type {Record<string, string>} */
const published = {};

/** The hub to call when none is named: the page's own origin. */
export function defaultHub() {
  if (!globalThis.location) throw new TypeError('Name the hub: new SabiaClient({ hub: "https://chat.example.com" }).');
  return location.origin;
}

/** @param {string} path One of the chat's style sheets, as a path below /web/. */
export function sheetAddress(path) {
  return (published[path] ??= URL.createObjectURL(new Blob([SHEETS[path]], { type: "text/css" })));
}

/** @type {(path: string, hub: string) => string} An app's view, given its path below /web/ and the room's hub. */
export const viewAddress = (path, hub) => `${hub}/web/${path}`;
