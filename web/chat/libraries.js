// The chat's two outside libraries. A hub fetches them at set-up, and a bundler's build imports them by name.

/** @returns {Promise<{Marked: any, DOMPurify: any}>} From the npm packages `marked` and `dompurify`. */
export async function loadLibraries() {
  const load = (/** @type {string} */ file) => import(new URL(`../libraries/${file}`, import.meta.url).href);
  const [{ Marked }, { default: DOMPurify }] = await Promise.all([load("marked.esm.js"), load("purify.es.mjs")]);
  return { Marked, DOMPurify };
}
