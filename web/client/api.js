import { defaultHub } from "../addresses.js";
import { Problem } from "./problem.js";
import { RoomList } from "./room-list.js";
import { Room } from "./room.js";

/** @import { AppInfo, Attachment, Extras, Found, Press, RoomDetails, RoomEvent, RoomInfo, TokenSource, Why } from "./types.js" */

const REQUEST_MS = 20_000;
const UPLOAD_MS = 120_000;
const JSON_WEB_TOKEN = /^[\w-]+\.[\w=-]+\.[\w=-]*$/;

/** One person's calls to a hub. */
export class SabiaClient {
  #source;
  /** @type {Promise<string> | undefined} */
  #token;

  /** @param {{hub?: string, token?: TokenSource}} [options] By default, the hub that served this file. */
  constructor({ hub = defaultHub(), token = "" } = {}) {
    this.hub = new URL(hub, globalThis.location?.href).href.replace(/\/+$/, "");
    this.#source = token;
  }

  /** @returns {Promise<string>} */
  token() {
    const source = this.#source;
    if (typeof source === "string") return Promise.resolve(source);
    this.#token ??= tokenFrom(source).catch((error) => {
      this.#token = undefined;
      throw error;
    });
    return this.#token;
  }

  /** @param {TokenSource} source A newer token for the same person. */
  setToken(source) {
    this.#source = source;
    this.#token = undefined;
  }

  /**
   * Whether there is another token to try. Callers that were refused together share one refresh.
   * @param {string} refused
   */
  async refresh(refused) {
    const asked = this.#token;
    if ((await this.token()) === refused && asked === this.#token) this.#token = undefined;
    return (await this.token()) !== refused;
  }

  /**
   * Whom the token names.
   * @returns {Promise<{id: string, name: string}>}
   */
  async me() {
    const token = await this.token();
    try {
      const payload = atob(token.split(".")[1].replaceAll("-", "+").replaceAll("_", "/"));
      const claims = JSON.parse(new TextDecoder().decode(Uint8Array.from(payload, (byte) => byte.charCodeAt(0))));
      return { id: claims.sub, name: claims.name ?? claims.sub };
    } catch {
      throw new Problem({ status: 401, code: "unauthorized", detail: "The token is not a JSON Web Token." });
    }
  }

  /**
   * Calls any route. It throws a `Problem`.
   * @param {string} method
   * @param {string} path
   * @param {object} [body] Sent as JSON, unless it is a Blob.
   * @returns {Promise<any>} The answer's JSON, or a Blob if it is a picture.
   */
  async request(method, path, body) {
    try {
      const token = await this.token();
      let response = await this.#fetch(method, path, token, body);
      if (response.status === 401 && (await this.refresh(token))) {
        response = await this.#fetch(method, path, await this.token(), body);
      }
      if (response.headers.get("Content-Type")?.startsWith("image/")) return await response.blob();
      if (response.ok) return response.status === 204 ? null : await response.json();
      throw new Problem({ ...(await response.json().catch(() => ({}))), status: response.status });
    } catch (error) {
      throw Problem.from(error);
    }
  }

  /** @type {(method: string, path: string, token: string, body?: object) => Promise<Response>} */
  #fetch = (method, path, token, body) => {
    const headers = new Headers();
    if (token) headers.set("Authorization", `Bearer ${token}`);
    if (body instanceof Blob) {
      return fetch(this.hub + path, { method, headers, signal: AbortSignal.timeout(UPLOAD_MS), body });
    }
    if (body) headers.set("Content-Type", "application/json");
    const signal = AbortSignal.timeout(REQUEST_MS);
    return fetch(this.hub + path, { method, headers, signal, body: body && JSON.stringify(body) });
  };

  /**
   * Becomes a new guest. Keep the token that this returns, to be the same person next time.
   * @param {string} name
   * @returns {Promise<string>}
   */
  async signInAsGuest(name) {
    const time_zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    const { token } = await this.request("POST", "/v1/guests", { name, time_zone });
    this.setToken(token);
    return token;
  }

  /** @returns {Promise<{apps: AppInfo[], guests: boolean}>} */
  apps() {
    return this.request("GET", "/v1/apps");
  }

  /** @returns {Promise<RoomInfo[]>} */
  async rooms() {
    return (await this.request("GET", "/v1/rooms")).rooms;
  }

  /** Follows the person's rooms until `close()`. */
  watchRooms() {
    return new RoomList(this);
  }

  /** @type {(app?: string, language?: string, details?: RoomDetails) => Promise<{id: string, invite: string}>} */
  createRoom = (app, language, details) => this.request("POST", "/v1/rooms", { app, language, ...details });

  /** @type {(room: string, title: string) => Promise<unknown>} An empty title removes it. */
  rename = (room, title) => this.request("PATCH", roomPath(room), { title });

  /** @type {(room: string, seq: number) => Promise<unknown>} The marker only moves forward. */
  markRead = (room, seq) => this.request("PUT", `${roomPath(room)}/read`, { seq });

  /** @type {(room: string, archived?: boolean) => Promise<unknown>} Puts a room away for this person, or brings it back. */
  archive = (room, archived = true) => this.request(archived ? "PUT" : "DELETE", `${roomPath(room)}/archived`);

  /** @type {(room: string) => Promise<{invite: string}>} The earlier invite stops working. */
  replaceInvite = (room) => this.request("POST", `${roomPath(room)}/invite`);

  /** @type {(room: string, handle: string) => Promise<{seq: number}>} */
  addBot = (room, handle) => this.request("POST", `${roomPath(room)}/bots`, { handle });

  /** @type {(room: string, member: string, role: string) => Promise<{seq: number}>} */
  setRole = (room, member, role) => this.request("PATCH", memberPath(room, member), { role });

  /** @type {(room: string, member: string) => Promise<{seq: number}>} */
  removeMember = (room, member) => this.request("DELETE", `${memberPath(room, member)}?exact=true`);

  /** @type {(room: string, request?: {role?: string, reason?: string}) => Promise<unknown>} Asks for a human. */
  requestHandoff = (room, request = {}) => this.request("POST", `${roomPath(room)}/handoff`, request);

  /** @type {(room: string) => Promise<unknown>} If another agent was first, the status is 409. */
  claimHandoff = (room) => this.request("POST", `${roomPath(room)}/handoff/claim`, {});

  /** @type {(room: string) => Promise<unknown>} Gives the room back to the bots, or withdraws the request. */
  handBack = (room) => this.request("DELETE", `${roomPath(room)}/handoff`);

  /** @type {(room: string) => Promise<RoomInfo>} */
  room = (room) => this.request("GET", roomPath(room));

  /** @type {(room: string, invite: string) => Promise<{seq: number}>} */
  join = (room, invite) => this.request("POST", `${roomPath(room)}/members`, { invite });

  /** @type {(room: string) => Promise<{seq: number}>} */
  leave = (room) => this.request("DELETE", `${roomPath(room)}/members/me`);

  /** @type {(room: string) => Promise<{seq: number}>} */
  end = (room) => this.request("DELETE", roomPath(room));

  /** @type {(room: string, id: string, text: string, extras?: Extras) => Promise<{seq: number}>} */
  say = (room, id, text, { attachments, senses, reply_to } = {}) => {
    const message = { id, text, attachments: attachments?.map((attachment) => attachment.id), senses, reply_to };
    return this.request("POST", `${roomPath(room)}/messages`, message);
  };

  /** @type {(room: string, id: string, action: Press) => Promise<{seq: number}>} A late press has the code `spent`. */
  press = (room, id, action) => this.request("POST", `${roomPath(room)}/messages`, { id, action });

  /** @type {(room: string, seq: number, text: string) => Promise<{seq: number}>} */
  edit = (room, seq, text) => this.request("PATCH", `${roomPath(room)}/messages/${seq}`, { text });

  /** @type {(room: string, seq: number) => Promise<{seq: number}>} */
  deleteMessage = (room, seq) => this.request("DELETE", `${roomPath(room)}/messages/${seq}`);

  /** @type {(room: string, turn: number) => Promise<{seq: number}>} Stops the bots in a turn. */
  stop = (room, turn) => this.request("DELETE", `${roomPath(room)}/turns/${turn}`);

  /** @type {(room: string, seq: number, emoji: string, added?: boolean) => Promise<{seq: number}>} */
  react = (room, seq, emoji, added = true) =>
    this.request(added ? "PUT" : "DELETE", `${roomPath(room)}/messages/${seq}/reactions/${encodeURIComponent(emoji)}`);

  /** @type {(room: string, picture: Blob) => Promise<Attachment>} Uploads a PNG, JPEG or WebP picture. */
  attach = (room, picture) => this.request("POST", `${roomPath(room)}/attachments`, picture);

  /** @type {(room: string, attachment: string) => Promise<Blob>} One that was erased gives status 404. */
  download = (room, attachment) =>
    this.request("GET", `${roomPath(room)}/attachments/${encodeURIComponent(attachment)}`);

  /** @type {(room: string, bot: string) => Promise<Record<string, any>>} What a bot keeps for this person alone. */
  panel = (room, bot) => this.request("GET", `${roomPath(room)}/panels/${encodeURIComponent(bot)}`);

  /** @type {(room: string, seq: number) => Promise<Why>} */
  why = (room, seq) => this.request("GET", `${roomPath(room)}/events/${seq}/why`);

  /** @type {(room: string, after: number, limit: number) => Promise<RoomEvent[]>} */
  events = async (room, after, limit) => {
    const page = await this.request("GET", `${roomPath(room)}/events?after=${after}&limit=${limit}`);
    return page.events;
  };

  /**
   * The messages in the person's rooms that have all these words, the latest first.
   * @param {string} words
   * @param {{room?: string, limit?: number, before?: string}} [options] `before` is the `at` of the last result so far.
   * @returns {Promise<Found[]>}
   */
  async search(words, options = {}) {
    const given = Object.entries({ q: words, ...options }).filter(([, value]) => value !== undefined);
    const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
    return (await this.request("GET", `/v1/search?${query}`)).results;
  }

  /**
   * Loads a room's latest events, and follows it until `close()`.
   * @param {string} room
   */
  async open(room) {
    return Room.open(this, room);
  }
}

/** @param {string} room */
function roomPath(room) {
  return `/v1/rooms/${encodeURIComponent(room)}`;
}

/** @type {(room: string, member: string) => string} */
function memberPath(room, member) {
  return `${roomPath(room)}/members/${encodeURIComponent(member)}`;
}

/**
 * Calls the page's token function. If it throws, or gives something such as an error page, it is asked again later.
 * @type {(source: () => string | Promise<string>) => Promise<string>}
 */
async function tokenFrom(source) {
  const problem = new Problem({ status: 0, code: "no_token", detail: "The token function gave no JSON Web Token." });
  try {
    const token = (await source()).trim();
    if (!token || JSON_WEB_TOKEN.test(token)) return token;
  } catch (error) {
    if (error instanceof Problem) throw error;
    problem.cause = error;
  }
  throw problem;
}
