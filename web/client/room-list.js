import { backOff } from "./backoff.js";
import { Problem } from "./problem.js";
import { Socket } from "./socket.js";

/** @import { SabiaClient } from "./api.js" */
/** @import { RoomInfo, Status } from "./types.js" */

/** A person's rooms, with their titles, last messages and unread counts, kept current over one socket. */
export class RoomList {
  /** @type {RoomInfo[]} The most recently active comes first. Each lists at most 12 of its members. */
  rooms = [];
  /** @type {Status} */
  status = "connecting";
  /** @type {Problem | undefined} Why the hub closed the list to us. */
  problem;

  #client;
  #signals = new EventTarget();
  #closing = new AbortController();
  /** @type {Socket | undefined} */
  #socket;

  /**
   * Use `client.watchRooms()`.
   * @param {SabiaClient} client
   */
  constructor(client) {
    this.#client = client;
    this.#follow();
  }

  /**
   * @param {"change"} name It is signalled when `rooms` or `status` has changed.
   * @param {() => void} listener
   * @returns {() => void} Stops listening.
   */
  on(name, listener) {
    const handle = () => listener();
    this.#signals.addEventListener(name, handle);
    return () => this.#signals.removeEventListener(name, handle);
  }

  close() {
    this.#closing.abort();
    this.#socket?.close();
    this.#change("closed");
  }

  async #follow() {
    const { signal } = this.#closing;
    for (let failures = 0; !signal.aborted; failures++) {
      const problem = await this.#listen().catch(Problem.from);
      if (signal.aborted) return;
      if (!problem.passing) {
        this.problem = problem;
        return this.close();
      }
      if (this.status === "live") failures = 0;
      this.#change("reconnecting");
      await backOff(failures, signal, problem.retryAfter);
    }
  }

  /** @returns {Promise<Problem>} Why the connection ended. */
  async #listen() {
    const token = await this.#client.token();
    if (this.#closing.signal.aborted) return Problem.from(null);
    const url = `${this.#client.hub.replace(/^http/, "ws")}/v1/rooms/stream`;
    this.#socket = new Socket(url, token, (frame) => this.#receive(frame));
    const problem = await this.#socket.ended;
    return problem.status === 401 && (await this.#client.refresh(token)) ? Problem.from(null) : problem;
  }

  /** @param {any} frame */
  #receive({ type, rooms, room }) {
    if (type === "rooms") this.#change("live", rooms);
    else if (type === "room") this.#change("live", [room, ...this.rooms.filter(({ id }) => id !== room.id)]);
  }

  /** @type {(status: Status, rooms?: RoomInfo[]) => void} */
  #change = (status, rooms = this.rooms) => {
    this.status = status;
    this.rooms = byActivity(rooms);
    this.#signals.dispatchEvent(new Event("change"));
  };
}

/** @param {RoomInfo} room */
export function lastActive(room) {
  return room.last_message?.at ?? room.created_at;
}

/** @param {RoomInfo[]} rooms */
export function byActivity(rooms) {
  return rooms.toSorted((one, other) => lastActive(other).localeCompare(lastActive(one)));
}
