// How an open room learns that a person was erased. The hub announces only that they left, and then rewrites the log
// from its start, so their `left` event is the last to change.

/** @import { Room } from "./room.js" */
/** @import { RoomEvent } from "./types.js" */

const CHECKS_AFTER_MS = [500, 2_000, 8_000, 30_000, 120_000];

/**
 * Whether this new event is, or soon turns into, the mark of an erasure.
 * @type {(room: Room, event: RoomEvent) => Promise<boolean>}
 */
export async function tellsOfErasure(room, event) {
  if (event.type !== "left" || event.bot || event.by) return event.type === "erased" && !event.deleted;
  for (const pause of CHECKS_AFTER_MS) {
    await new Promise((resume) => setTimeout(resume, pause));
    if (room.status === "closed") break;
    const [now] = await room.client.events(room.id, event.seq - 1, 1).catch(() => []);
    if (now?.type === "erased") return true;
  }
  return false;
}
