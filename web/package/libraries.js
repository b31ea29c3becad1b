// The package has this in place of web/chat/libraries.js. A bundler makes a chunk of each, which loads on first use.

/** @returns {Promise<{Marked: any, DOMPurify: any}>} */
export async function loadLibraries() {
  const [{ Marked }, { default: DOMPurify }] = await Promise.all([import("marked"), import("dompurify")]);
  return { Marked, DOMPurify };
}
