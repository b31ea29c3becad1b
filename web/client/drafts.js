/** @import { Draft } from "./types.js" */

/** What bots are writing, from a socket's frames. */
export class Drafts {
  /** @type {Draft[]} */
  all = [];
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @param {any} frame Any frame. After `ready`, the hub sends each draft from its start. */
  follow(frame) {
    const { type, turn, text, member = frame.sender } = frame;
    const old = this.all.find((draft) => draft.turn === turn && draft.member === member);
    if (type === "ready") this.clear();
    else if (type === "withdrawn" || type === "message") this.#replace(old, undefined);
    else if (type === "delta" || type === "activity") {
      const draft = old ?? { turn, member, text: "", format: null, activity: "" };
      const grown = { text: draft.text + text, format: frame.format ?? null, activity: "" };
      this.#replace(old, { ...draft, ...(type === "delta" ? grown : { activity: text }) });
    }
  }

  clear() {
    if (!this.all.length) return;
    this.all = [];
    this.#changed();
  }

  /** @type {(old: Draft | undefined, draft: Draft | undefined) => void} */
  #replace = (old, draft) => {
    if (old) this.all = this.all.flatMap((each) => (each === old ? (draft ?? []) : each));
    else if (draft) this.all = [...this.all, draft];
    else return;
    this.#changed();
  };
}
