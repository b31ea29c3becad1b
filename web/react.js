"use client";

// A room as React state, for pages that draw their own chat.

import { useEffect, useState } from "react";
import { Problem } from "./client.js";
import { backOff } from "./client/backoff.js";

/** @import { Room, SabiaClient } from "./client.js" */
/** @import { Draft, Member, Message, Outgoing, RoomEvent, RoomSignals, Status } from "./client/types.js" */

/**
 * @typedef {object} RoomState
 * @property {Room | undefined} room Once it is open. Call `send` and the other methods on it.
 * @property {Status} status
 * @property {Problem | undefined} problem Why the room is not open yet, or why the hub closed it.
 * @property {RoomEvent[]} events The loaded end of the log.
 * @property {Message[]} messages The messages among `events`.
 * @property {Outgoing[]} outbox Our messages that the log does not show yet.
 * @property {Member[]} members
 * @property {string[]} typing The ids of the other people who are typing.
 * @property {string[]} floor The ids of the bots that are about to reply.
 * @property {Draft[]} drafts What bots are writing.
 * @property {number[]} stoppable The turns that we may stop, with `room.stop(turn)`.
 * @property {boolean} ended
 * @property {(() => Promise<void>) | undefined} loadEarlier Adds a page to `events`. It is absent if there is none.
 */

/** @type {RoomState} */
const NOT_OPEN = {
  room: undefined,
  status: "connecting",
  problem: undefined,
  events: [],
  messages: [],
  outbox: [],
  members: [],
  typing: [],
  floor: [],
  drafts: [],
  stoppable: [],
  ended: false,
  loadEarlier: undefined,
};

/** @type {(keyof RoomSignals)[]} */
const SIGNALS = ["event", "info", "reset", "status", "outbox", "typing"];

/**
 * Follows a room while the component is mounted. On a server, or with no client or id, it stays "connecting".
 * @param {SabiaClient | null | undefined} client Keep the same one between renders: a new one opens the room anew.
 * @param {string | null | undefined} id
 * @returns {RoomState}
 */
export function useRoom(client, id) {
  const [shown, setShown] = useState({ client, id, state: NOT_OPEN });
  useEffect(() => {
    if (!client || !id) return undefined;
    const following = new AbortController();
    follow(client, id, following.signal, (state) => following.signal.aborted || setShown({ client, id, state }));
    return () => {
      following.abort();
      setShown({ client, id, state: NOT_OPEN });
    };
  }, [client, id]);
  // The render that first names another room comes before the effect, and must not show the last room.
  return shown.client === client && shown.id === id ? shown.state : NOT_OPEN;
}

/**
 * Opens the room, trying again while the hub is away, and shows each change until the signal closes it.
 * @param {SabiaClient} client
 * @param {string} id
 * @param {AbortSignal} signal
 * @param {(state: RoomState) => void} show
 */
async function follow(client, id, signal, show) {
  // StrictMode undoes the first effect at once. After this pause, that one has made no request.
  await Promise.resolve();
  for (let failures = 0; !signal.aborted; failures++) {
    try {
      const room = await client.open(id);
      if (signal.aborted) return room.close();
      signal.addEventListener("abort", () => room.close());
      let state = NOT_OPEN;
      /** @type {() => void} */
      const update = () => show((state = stateOf(room, update)));
      // A draft changes many times a second, so the other lists keep their identity.
      room.on("drafts", () => show((state = { ...state, drafts: room.drafts })));
      for (const name of SIGNALS) room.on(name, update);
      return update();
    } catch (error) {
      const problem = Problem.from(error);
      show({ ...NOT_OPEN, status: problem.passing ? "reconnecting" : "closed", problem });
      if (!problem.passing) return;
      await backOff(failures, signal, problem.retryAfter);
    }
  }
}

/**
 * A room changes its lists and their items in place. React compares by identity, so it is given copies.
 * @param {Room} room
 * @param {() => void} update
 * @returns {RoomState}
 */
function stateOf(room, update) {
  const events = room.events.map((event) => ({ ...event }));
  return {
    room,
    status: room.status,
    problem: room.problem,
    events,
    messages: events.filter((event) => event.type === "message"),
    outbox: room.outbox.map((message) => ({ ...message })),
    members: [...room.members.values()],
    typing: room.typing,
    floor: room.floor,
    drafts: room.drafts,
    stoppable: room.stoppable,
    ended: room.ended,
    loadEarlier: room.hasEarlier ? () => room.loadEarlier().then(update) : undefined,
  };
}
