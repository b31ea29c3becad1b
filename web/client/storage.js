// The browser's localStorage as JSON. Where it is blocked or full, nothing is kept and nothing fails.

const changes = new EventTarget();

/** @type {(prefix: string, listener: () => void) => void} Listens for changes to keys, by this tab or another. */
export function onStored(prefix, listener) {
  const hear = (/** @type {any} */ { key }) => key?.startsWith(`sabia:${prefix}`) && listener();
  changes.addEventListener("storage", hear);
  addEventListener("storage", hear);
}

/** @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`sabia:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value Null forgets the key.
 */
export function remember(key, value) {
  try {
    if (value === null) localStorage.removeItem(`sabia:${key}`);
    else localStorage.setItem(`sabia:${key}`, JSON.stringify(value));
  } catch {
    // The value still serves this page, until it is reloaded.
  }
  changes.dispatchEvent(Object.assign(new Event("storage"), { key: `sabia:${key}` }));
}

/** @param {string} prefix */
export function keysUnder(prefix) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`sabia:${prefix}`));
    return keys.map((key) => key.slice("sabia:".length));
  } catch {
    return [];
  }
}
