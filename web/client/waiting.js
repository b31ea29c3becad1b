// The unsent messages that a person has in storage, in all of their rooms.

import { Outbox } from "./outbox.js";
import { keysUnder, recall } from "./storage.js";

/** @import { SabiaClient } from "./api.js" */
/** @import { Outgoing } from "./types.js" */

/** @type {(me: string) => Map<string, Outgoing[]>} By room. */
export function waitingMessages(me) {
  const prefix = `outbox:${me}:`;
  const waiting = new Map();
  for (const key of keysUnder(prefix)) {
    // A key with more parts belongs to another person, whose id begins with this one's and a colon.
    const [room, , ...more] = key.slice(prefix.length).split(":");
    const message = recall(key);
    if (message?.id && !more.length) waiting.set(room, [...(waiting.get(room) ?? []), message]);
  }
  return waiting;
}

/**
 * Sends what waits in the rooms besides the open one, until the signal says to stop.
 * @type {(client: SabiaClient, me: string, open: string, signal: AbortSignal) => void}
 */
export function deliverElsewhere(client, me, open, signal) {
  for (const room of waitingMessages(me).keys()) {
    if (room === open) continue;
    const deliver = (/** @type {Outgoing} */ message) => client.say(room, message.id, message.text, message);
    new Outbox({ key: `outbox:${me}:${room}`, deliver, changed() {}, signal }).flush();
  }
}
