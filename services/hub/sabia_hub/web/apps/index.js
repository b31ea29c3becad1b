// The built-in apps' extensions. A module is fetched when one of its app's rooms opens.

/** @type {Map<string, () => Promise<unknown>>} */
export const APP_MODULES = new Map([
  ["cognia", () => import("./comparison.js")],
  ["assistant", () => import("./assistant.js")],
  ["arthur", () => import("./arthur/stage.js")],
]);
