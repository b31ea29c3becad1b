import { sheetAddress } from "../addresses.js";
import { html } from "./dom.js";

const PATHS = [
  "theme.css",
  "controls.css",
  "chat/chat.css",
  "chat/messages.css",
  "chat/message-parts.css",
  "chat/markdown.css",
  "chat/pictures.css",
];

/** The style sheets of one element. A browser never fetches a failed one again, so its link has to be replaced. */
export class Sheets {
  /** @type {Promise<boolean>[]} Whether each link loaded. */
  #outcomes = [];
  links = PATHS.map((_, place) => this.#link(place));

  /** Waits for the sheets, and gives those that failed another try. Call it when the hub is known to answer. */
  async load() {
    const retries = this.links.map(async (link, place) => {
      if (!(await this.#outcomes[place]) && link === this.links[place]) {
        link.replaceWith((this.links[place] = this.#link(place)));
      }
      await this.#outcomes[place];
    });
    await Promise.all(retries);
  }

  /** @param {number} place */
  #link(place) {
    const link = html("link", { rel: "stylesheet", href: sheetAddress(PATHS[place]) });
    this.#outcomes[place] = new Promise((settle) => {
      link.onload = () => settle(true);
      link.onerror = () => settle(false);
    });
    return link;
  }
}
