import { backOff } from "./backoff.js";
import { applyChange, targetOf } from "./changes.js";
import { Drafts } from "./drafts.js";
import { tellsOfErasure } from "./erasure.js";
import { newMessageId, Outbox } from "./outbox.js";
import { Problem } from "./problem.js";
import { Socket } from "./socket.js";

/** @import { SabiaClient } from "./api.js" */
/** @import { Extras, HandoffEvent, Member, RoomEvent, RoomInfo, RoomSignals, Senses, Status } from "./types.js" */

const PAGE = 120;
const LONGEST_PAGE = 1000;
const TYPING_EVERY_MS = 2_500;
const TYPING_SHOWN_MS = 5_000;

/** A room that stays current: each event once and in order, through lost connections and expired tokens. */
export class Room {
  /** @type {RoomEvent[]} The loaded end of the log, with no gap. */
  events = [];
  /** @type {Map<string, Member>} */
  members = new Map();
  /** @type {Status} */
  status = "connecting";
  /** @type {Problem | undefined} Why the hub closed the room to us. */
  problem;
  ended = false;
  /** @type {(() => Senses | undefined) | undefined} Gives the senses of each message that is sent without any. */
  sense;

  #signals = new EventTarget();
  #closing = new AbortController();
  #outbox;
  /** @type {Socket | undefined} */
  #socket;
  /** @type {Map<number, string[]>} */
  #floors = new Map();
  /** @type {Map<string, ReturnType<typeof setTimeout>>} */
  #typing = new Map();
  #drafts = new Drafts(() => this.#emit("drafts", undefined));
  #typedAt = 0;
  #stale = false;
  /** @type {Map<number, RoomEvent>} Events from before `events`, which `find` has fetched. */
  #fetched = new Map();
  #marking = false;
  #seen = 0;

  /**
   * @param {SabiaClient} client
   * @param {string} id
   */
  static async open(client, id) {
    const room = new Room(client, await client.room(id), (await client.me()).id);
    await room.#load(room.info);
    room.#follow();
    room.#outbox.flush();
    return room;
  }

  /**
   * Use `client.open(id)`.
   * @param {SabiaClient} client
   * @param {RoomInfo} info
   * @param {string} me
   */
  constructor(client, info, me) {
    this.client = client;
    this.id = info.id;
    /** The room as it was loaded. Its title, handoff, read marker and our rights are kept current. */
    this.info = info;
    this.me = me;
    this.#outbox = new Outbox({
      key: `outbox:${me}:${info.id}`,
      deliver: (message) => client.say(info.id, message.id, message.text, message),
      changed: () => this.#outboxChanged(),
      signal: this.#closing.signal,
    });
  }

  get seq() {
    return this.events.at(-1)?.seq ?? this.#firstSeq - 1;
  }

  /** Our messages that the log does not show yet. */
  get outbox() {
    return this.#outbox.messages;
  }

  /** The bots that hold a grant, in any open turn. */
  get floor() {
    return [...new Set([...this.#floors.values()].flat())];
  }

  /** What bots are writing. Each change gives a new list, with a new object for the draft that changed. */
  get drafts() {
    return this.#drafts.all;
  }

  /** The open turns in which a bot has the floor, and which we may stop. */
  get stoppable() {
    return [...this.#floors.keys()].filter((turn) => {
      const opening = this.at(turn);
      const isOurs = opening && (opening.type !== "message" || opening.sender === this.me);
      return isOurs || this.info.controls;
    });
  }

  /** The other people who are typing. */
  get typing() {
    return [...this.#typing.keys()];
  }

  get hasEarlier() {
    return (this.events[0]?.seq ?? 1) > this.#firstSeq;
  }

  /** An app may hide what came before we joined. */
  get #firstSeq() {
    return this.info.first_seq ?? 1;
  }

  /**
   * @template {keyof RoomSignals} Name
   * @param {Name} name
   * @param {(detail: RoomSignals[Name]) => void} listener
   * @returns {() => void} Stops listening.
   */
  on(name, listener) {
    const handle = (/** @type {Event} */ event) => listener(/** @type {CustomEvent} */ (event).detail);
    this.#signals.addEventListener(name, handle);
    return () => this.#signals.removeEventListener(name, handle);
  }

  /**
   * @param {string} text It waits in `outbox` until its event arrives.
   * @param {Extras} [extras]
   */
  send(text, { attachments, senses = this.sense?.(), reply_to } = {}) {
    this.#typedAt = 0;
    return this.#outbox.add(text, { attachments, senses, reply_to });
  }

  /**
   * Presses a button of a bot's message, or submits its form. It throws a `Problem`.
   * @param {number} seq
   * @param {string} action
   * @param {Record<string, string>} [values] By field.
   */
  press(seq, action, values = {}) {
    return this.client.press(this.id, newMessageId(), { seq, id: action, values });
  }

  /** @param {number} turn Stops the bots in that turn. It throws a `Problem`. */
  stop(turn) {
    return this.client.stop(this.id, turn);
  }

  /** @type {(seq: number) => RoomEvent | undefined} The event at this position, if it has been loaded or fetched. */
  at = (seq) => this.events[seq - (this.events[0]?.seq ?? 1)] ?? this.#fetched.get(seq);

  /** @type {(seq: number) => Promise<RoomEvent | undefined>} Like `at`, but it fetches an event that is not loaded. */
  find = async (seq) => {
    if (!this.at(seq) && seq >= this.#firstSeq) {
      const page = await this.client.events(this.id, seq - 1, 1);
      this.#catchUp(page);
      if (page[0]?.seq === seq) this.#fetched.set(seq, page[0]);
    }
    return this.at(seq);
  };

  /** Tells the hub that we have seen everything so far. Call it freely: after a failure, the next call makes up for it. */
  async markRead() {
    this.#seen = this.seq;
    if (this.#marking) return;
    this.#marking = true;
    try {
      while (this.#seen > this.info.read) {
        const seq = this.#seen;
        await this.client.markRead(this.id, seq);
        this.info = { ...this.info, read: seq, unread: 0 };
      }
    } catch {
      // The marker is only a convenience, and the connection's state is shown elsewhere.
    }
    this.#marking = false;
  }

  /** Fetches our rights and the invite again, since no event tells of a replaced invite. */
  async refresh() {
    const { manages, controls, invite, owner } = await this.client.room(this.id);
    this.#setInfo({ manages, controls, invite, owner });
  }

  /** @param {string} id Of a failed message. */
  retry(id) {
    this.#outbox.retry(id);
  }

  /** @param {string} id Of a failed message. */
  discard(id) {
    this.#outbox.remove(id);
  }

  /** Tells the others that we are typing. Call it on every key. */
  showTyping() {
    if (Date.now() - this.#typedAt < TYPING_EVERY_MS) return;
    this.#typedAt = Date.now();
    this.#socket?.send({ type: "typing" });
  }

  /**
   * Puts the page before `events` at its start, and returns that page.
   * @param {number} [towards] A `seq` that is wanted. The further back it is, the longer the page.
   */
  async loadEarlier(towards = Infinity) {
    const first = this.events[0];
    const end = (first?.seq ?? 1) - 1;
    const page = await this.#pageEndingAt(end, Math.min(LONGEST_PAGE, PAGE + Math.max(0, end - towards)));
    if (this.events[0] !== first) return [];
    this.#catchUp(page);
    this.events.unshift(...page);
    return page;
  }

  /** Loads the room anew, for when something in its history has been erased. */
  reload() {
    this.#stale = true;
    this.#socket?.close();
  }

  close() {
    this.#closing.abort();
    this.#socket?.close();
    this.#typing.forEach(clearTimeout);
    this.#typing.clear();
    this.#drafts.clear();
    this.#setStatus("closed");
  }

  /**
   * @param {number} seq
   * @param {number} size
   */
  async #pageEndingAt(seq, size, first = this.#firstSeq) {
    const after = Math.max(first - 1, seq - size);
    return seq > after ? this.client.events(this.id, after, seq - after) : [];
  }

  /** @param {RoomInfo} info While the database is down only the newest events can be read, and the room goes on. */
  async #lastPage({ seq, first_seq }) {
    for (let size = PAGE; ; size = Math.ceil(size / 4)) {
      try {
        return await this.#pageEndingAt(seq, size, first_seq);
      } catch (error) {
        if (size === 1 || Problem.from(error).status !== 503) throw error;
      }
    }
  }

  /** @param {RoomEvent[]} page Earlier events, which miss any change that arrived while they were being fetched. */
  #catchUp(page) {
    for (const change of this.events) {
      const target = page[(targetOf(change) ?? NaN) - page[0]?.seq];
      if (target) applyChange(target, change);
    }
  }

  /** @param {RoomInfo} info */
  async #load(info) {
    this.events = await this.#lastPage(info);
    this.#fetched.clear();
    this.#seen = 0;
    this.info = info;
    this.ended = info.ended_at !== null;
    this.members = new Map(info.members.map((member) => [member.id, member]));
    this.#floors.clear();
    this.events.forEach((event) => this.#note(event));
    this.#emit("reset", undefined);
  }

  async #loadAnew() {
    // Cleared first, so that a `reload()` which comes meanwhile is not lost.
    this.#stale = false;
    try {
      await this.#load(await this.client.room(this.id));
    } catch (error) {
      this.#stale = true;
      throw error;
    }
  }

  async #follow() {
    const { signal } = this.#closing;
    let failures = 0;
    while (!signal.aborted) {
      /** @type {Problem} */
      let problem;
      try {
        if (this.#stale) await this.#loadAnew();
        const token = await this.client.token();
        if (signal.aborted || this.#stale) continue;
        problem = await this.#listen(token);
        if (this.status === "live") failures = 0;
        if (this.#stale) continue;
        this.#stale = problem.code === "reset";
        if (this.#stale || (problem.status === 401 && (await this.client.refresh(token)))) problem = Problem.from(null);
      } catch (error) {
        problem = Problem.from(error);
      }
      if (signal.aborted) return;
      if (!problem.passing) {
        this.problem = problem;
        return this.close();
      }
      this.#setStatus("reconnecting");
      await backOff(failures++, signal, problem.retryAfter);
    }
  }

  /** @param {string} token */
  async #listen(token) {
    const position = new URLSearchParams({ after: String(this.seq), at: this.events.at(-1)?.at ?? "" });
    const url = `${this.client.hub.replace(/^http/, "ws")}/v1/rooms/${this.id}/stream?${position}`;
    this.#socket = new Socket(url, token, (frame) => this.#receive(frame));
    return this.#socket.ended;
  }

  /** @param {any} frame */
  #receive(frame) {
    this.#drafts.follow(frame);
    if (frame.type === "ready") this.#setStatus("live");
    else if (frame.type === "typing") this.#setTyping(frame.member, true);
    else if (frame.seq === this.seq + 1) this.#append(frame);
    else if (frame.seq > this.seq) this.#socket?.close();
  }

  /** @param {RoomEvent} event */
  #append(event) {
    this.events.push(event);
    if (event.type === "joined" || event.type === "role_changed") {
      this.members.set(event.member, { id: event.member, name: event.name, role: event.role, bot: event.bot });
    }
    if (event.type === "left") this.members.delete(event.member);
    if (event.type === "message") this.#setTyping(event.sender, false);
    this.#note(event);
    this.#change(event);
    if (event.type === "renamed") this.#setInfo({ title: event.title || null });
    if (event.type === "handoff") this.#setInfo({ handoff: handoffAfter(event, this.info) });
    if (event.type === "ended") this.#setInfo({ handoff: null, ended_at: event.at });
    if (event.type === "role_changed" && event.member === this.me) this.refresh().catch(() => this.reload());
    this.#emit("event", event);
    tellsOfErasure(this, event).then((erased) => erased && this.reload());
  }

  /** @param {RoomEvent} event A new one, which may rewrite an earlier message. */
  #change(event) {
    const seq = targetOf(event);
    if (!seq) return;
    if (event.type === "deleted") {
      for (const each of this.events) if (each.type === "edited" && each.target === seq) each.text = "";
    }
    const target = this.at(seq);
    if (!target) return;
    applyChange(target, event);
    this.#emit("changed", target);
  }

  /** @param {Partial<RoomInfo>} change */
  #setInfo(change) {
    this.info = { ...this.info, ...change };
    this.#emit("info", this.info);
  }

  /** @param {RoomEvent} event New, or from history. */
  #note(event) {
    if (event.turn && event.floor?.length) this.#floors.set(event.turn, event.floor);
    else if (event.turn) this.#floors.delete(event.turn);
    if (event.type === "ended") {
      this.ended = true;
      this.#floors.clear();
    }
    if (event.type === "message" && event.sender === this.me && event.id) this.#outbox.remove(event.id);
  }

  #outboxChanged() {
    const sent = this.outbox.filter((message) => message.seq);
    const passed = sent.find((message) => Number(message.seq) <= this.seq);
    if (passed) return this.#outbox.remove(passed.id);
    if (sent.length) this.#socket?.probe();
    this.#emit("outbox", undefined);
  }

  /** @type {(member: string, typing: boolean) => void} */
  #setTyping = (member, typing) => {
    clearTimeout(this.#typing.get(member));
    if (typing) this.#typing.set(member, setTimeout(this.#setTyping, TYPING_SHOWN_MS, member, false));
    else if (!this.#typing.delete(member)) return;
    this.#emit("typing", undefined);
  };

  /** @param {Status} status */
  #setStatus(status) {
    if (status === this.status) return;
    this.status = status;
    this.#emit("status", status);
  }

  /** @type {<Name extends keyof RoomSignals>(name: Name, detail: RoomSignals[Name]) => void} */
  #emit = (name, detail) => {
    this.#signals.dispatchEvent(new CustomEvent(name, { detail }));
  };
}

/** @type {(event: HandoffEvent, info: RoomInfo) => RoomInfo["handoff"]} */
function handoffAfter({ state, role, reason, by, agent, deadline, at }, { handoff }) {
  return state === "returned" ? null : { state, role, reason, by, agent, deadline, since: handoff?.since ?? at };
}
