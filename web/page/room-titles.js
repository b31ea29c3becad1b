/** @import { Words } from "../chat/words.js" */
/** @import { AppInfo, RoomInfo } from "../client/types.js" */

const MOST_NAMES = 3;

/**
 * What to call each room, by id. One with no title is named after its app and its other people, and those that would
 * read alike are numbered, from the oldest.
 * @type {(rooms: RoomInfo[], apps: AppInfo[], me: string, words: Words) => Map<string, string>}
 */
export function roomTitles(rooms, apps, me, words) {
  const titles = new Map();
  const uses = new Map();
  for (const room of rooms.toSorted((one, other) => one.created_at.localeCompare(other.created_at))) {
    const app = apps.find(({ name }) => name === room.app)?.title ?? room.app;
    const others = room.members.filter(({ id, bot }) => !bot && id !== me).map(({ name }) => name);
    const names = others.slice(0, MOST_NAMES).join(", ") + (others.length > MOST_NAMES ? "…" : "");
    const title = room.title || (names ? words.say("roomWith", { app, names }) : app);
    const count = (uses.get(title) ?? 0) + 1;
    uses.set(title, count);
    titles.set(room.id, count > 1 && !room.title ? `${title} (${count})` : title);
  }
  return titles;
}
