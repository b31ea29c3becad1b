import { defaultHub } from "../addresses.js";
import { Problem } from "./problem.js";
import { Room } from "./room.js";

/** @import { AppInfo, Attachment, Extras, RoomEvent, RoomInfo, TokenSource, Why } from "./types.js" */

const REQUEST_MS = 20_000;
const UPLOAD_MS = 120_000;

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
    this.#token ??= Promise.resolve()
      .then(source)
      .catch((error) => {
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

  /** @type {(app?: string, language?: string) => Promise<{id: string, invite: string}>} */
  createRoom = (app, language) => this.request("POST", "/v1/rooms", { app, language });

  /** @type {(room: string) => Promise<RoomInfo>} */
  room = (room) => this.request("GET", roomPath(room));

  /** @type {(room: string, invite: string) => Promise<{seq: number}>} */
  join = (room, invite) => this.request("POST", `${roomPath(room)}/members`, { invite });

  /** @type {(room: string) => Promise<{seq: number}>} */
  leave = (room) => this.request("DELETE", `${roomPath(room)}/members/me`);

  /** @type {(room: string) => Promise<{seq: number}>} */
  end = (room) => this.request("DELETE", roomPath(room));

  /** @type {(room: string, id: string, text: string, extras?: Extras) => Promise<{seq: number}>} */
  say = (room, id, text, { attachments, senses } = {}) => {
    const message = { id, text, attachments: attachments?.map((attachment) => attachment.id), senses };
    return this.request("POST", `${roomPath(room)}/messages`, message);
  };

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
