// Where the chat's files are, when a hub serves them. The npm package has package/addresses.js in this one's place.

/** The hub to call when none is named. */
export function defaultHub() {
  return new URL("..", import.meta.url).href;
}

/** @param {string} path One of the chat's style sheets, as a path below /web/. */
export function sheetAddress(path) {
  return new URL(path, import.meta.url).href;
}

/** @type {(path: string, hub: string) => string} An app's view, given its path below /web/ and the room's hub. */
export const viewAddress = (path) => new URL(path, import.meta.url).href;
