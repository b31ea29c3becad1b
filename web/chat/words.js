// Picks and fills in the phrases of a language.

import { en } from "./words-en.js";
import { pt } from "./words-pt.js";

/** @typedef {keyof typeof en} Phrase */

export class Words {
  #phrases;

  /** @param {string} language Such as `pt` or `pt-BR`. Any that the chat lacks is English. */
  constructor(language) {
    this.language = language.toLowerCase().startsWith("pt") ? "pt" : "en";
    this.#phrases = this.language === "pt" ? pt : en;
    this.time = new Intl.DateTimeFormat(this.language, { timeStyle: "short" });
    this.day = new Intl.DateTimeFormat(this.language, { dateStyle: "medium" });
    this.list = new Intl.ListFormat(this.language);
  }

  /** @type {(phrase: Phrase, values?: Record<string, string>) => string} */
  say = (phrase, values) => fillIn(this.#phrases[phrase], values);

  /** @param {string} role An app's own roles are shown as it names them. */
  role(role) {
    return this.#phrases[/** @type {Phrase} */ (`role.${role}`)] ?? role.replaceAll("_", " ");
  }

  /** @param {unknown} error */
  trouble(error) {
    const { code, message } = /** @type {import("../client.js").Problem} */ (error);
    if (code === "no_token") return this.say("noToken");
    return code === "unreachable" || code === "spent" ? this.say(code) : message;
  }
}

/**
 * A view's own phrases. The result gives the `say` for a chat's words, in English if the view lacks its language.
 * @template {string} Key
 * @param {{en: Record<Key, string>} & Record<string, Record<Key, string>>} languages
 * @returns {(words: Words) => (phrase: Key, values?: Record<string, string>) => string}
 */
export function phrasebook(languages) {
  return (words) => (phrase, values) => fillIn((languages[words.language] ?? languages.en)[phrase], values);
}

/** @type {(phrase: string, values?: Record<string, string>) => string} */
function fillIn(phrase, values = {}) {
  return phrase.replace(/\{(\w+)\}/g, (_, name) => values[name]);
}
