import { backOff } from "./backoff.js";
import { Problem } from "./problem.js";
import { keysUnder, recall, remember } from "./storage.js";

/** @import { Extras, Outgoing } from "./types.js" */

export function newMessageId() {
  const random = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(random, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Delivers a person's messages one at a time, each under one id however often it is tried, also after a reload. */
export class Outbox {
  /** @type {Outgoing[]} */
  messages;
  #options;
  #delivering = false;

  /**
   * @param {object} options
   * @param {string} options.key Names the person and the room in storage.
   * @param {(message: Outgoing) => Promise<{seq: number}>} options.deliver
   * @param {() => void} options.changed
   * @param {AbortSignal} options.signal
   */
  constructor(options) {
    this.#options = options;
    // Each message has a key of its own, so that two tabs never overwrite each other's.
    const stored = keysUnder(`${options.key}:`).map(recall);
    this.messages = stored.filter((message) => message?.id).sort((one, other) => one.written - other.written);
  }

  /**
   * @param {string} text
   * @param {Extras} extras
   */
  add(text, { attachments, senses, reply_to }) {
    const written = Math.max(Date.now(), (this.messages.at(-1)?.written ?? 0) + 1);
    /** @type {Outgoing} */
    const message = { id: newMessageId(), text, attachments, senses, reply_to, written, state: "sending" };
    this.messages.push(message);
    this.#update(message, {});
    this.flush();
    return message;
  }

  /** @param {string} id */
  retry(id) {
    const message = this.messages.find((each) => each.id === id);
    if (message?.state !== "failed") return;
    this.#update(message, { state: "sending", reason: undefined, code: undefined });
    this.flush();
  }

  /** @param {string} id */
  remove(id) {
    if (!this.messages.some((each) => each.id === id)) return;
    this.messages = this.messages.filter((each) => each.id !== id);
    remember(`${this.#options.key}:${id}`, null);
    this.#options.changed();
  }

  async flush() {
    if (this.#delivering) return;
    this.#delivering = true;
    const { deliver, signal } = this.#options;
    let failures = 0;
    while (!signal.aborted) {
      const message = this.messages.find((each) => each.state === "sending");
      if (!message) break;
      try {
        const { seq } = await deliver(message);
        failures = 0;
        this.#update(message, { state: "sent", seq, reason: undefined });
      } catch (error) {
        const problem = Problem.from(error);
        const reason = problem.status ? problem.message : undefined;
        this.#update(message, { state: problem.passing ? "sending" : "failed", reason, code: problem.code });
        if (problem.passing) await backOff(failures++, signal, problem.retryAfter);
      }
    }
    this.#delivering = false;
  }

  /**
   * @param {Outgoing} message
   * @param {Partial<Outgoing>} change
   */
  #update(message, change) {
    if (!this.messages.includes(message)) return;
    Object.assign(message, change);
    // Senses may describe a face, and are never stored.
    const stored = message.state === "sent" ? null : { ...message, senses: undefined };
    remember(`${this.#options.key}:${message.id}`, stored);
    this.#options.changed();
  }
}
