import { fill, html, icon } from "./dom.js";
import { DraftRows } from "./drafts.js";
import { eventRow, isShown, outgoingRow, refreshRow } from "./rows.js";

/** @import { RoomEvent } from "../client/types.js" */
/** @import { Context } from "./context.js" */

const STEP = 50;
const MOST_ROWS = 200;
const NEAR_PX = 400;
const AT_END_PX = 40;

/** The conversation. Only a window of rows is in the document, so a long room costs no more than a short one. */
export class Transcript {
  #context;
  /** @type {RoomEvent[]} Those that have a row, drawn or not. */
  #events = [];
  /** The window is `#events[#start]` up to, and without, `#events[#end]`. */
  #start = 0;
  #end = 0;
  #following = true;
  #loading = false;
  /** After history has failed to load, only its button asks again, and scrolling does not. */
  #failed = false;
  #frame = 0;
  #scrolledTo = 0;
  /** The position of the first message that was unread when the room opened. */
  #firstUnread;
  #changed = false;
  #closing = new AbortController();

  #rows = html("div", { class: "rows", role: "log" });
  #outgoing = html("div");
  #drafts;
  #intro;
  #earlier;
  #latest;
  #scroller;
  #resizes = new ResizeObserver(() => {
    this.#keepAtEnd();
    this.#markRead();
  });

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    const { room, words, wording, app } = context;
    const { unread, read, first_seq } = room.info;
    const isUnread = (/** @type {RoomEvent} */ event) =>
      event.seq > read && isShown(event) && (event.type === "message" ? event.sender !== room.me : "text" in event);
    this.#firstUnread = unread && read ? room.events.find(isUnread)?.seq : undefined;
    const faces = html("div", { class: "faces" }, ...(app?.bots ?? []).map((bot) => context.avatar(bot)));
    const hidden = first_seq > 1 && html("p", { class: "note" }, words.say("historyHidden"));
    this.#intro = html("div", { class: "intro" }, faces, html("p", {}, wording.description), hidden);
    this.#earlier = html("button", { class: "earlier", onclick: () => this.#showEarlier() }, words.say("earlier"));
    const jump = { class: "latest", hidden: true, onclick: () => this.showLatest() };
    this.#latest = html("button", jump, icon("down"), words.say("latest"));
    this.#drafts = new DraftRows(context);
    const parts = [this.#intro, this.#earlier, this.#rows, this.#drafts.element, this.#outgoing];
    const content = html("div", { class: "content" }, ...parts);
    const region = { class: "scroller", tabindex: 0, role: "region", "aria-label": words.say("conversation") };
    this.#scroller = html("div", { ...region, onscroll: () => this.#scrolled() }, content);
    this.element = html("div", { class: "transcript" }, this.#scroller, this.#latest);

    // A reader who opens "Why?" is reading there, and is not carried to the end as the panel grows.
    this.#rows.addEventListener("click", ({ target }) => {
      if (/** @type {Element} */ (target).closest(".ask-why[aria-expanded=true], summary")) this.#following = false;
    });
    this.#resizes.observe(content);
    this.#resizes.observe(this.#scroller);
    room.on("reset", () => this.#reset());
    room.on("outbox", () => this.#drawSoon());
    room.on("drafts", () => document.hidden || this.#drawSoon());
    for (const signal of /** @type {const} */ (["changed", "info", "status"])) {
      room.on(signal, () => {
        this.#changed = true;
        this.#drawSoon();
      });
    }
    document.addEventListener("visibilitychange", () => this.#draw(), { signal: this.#closing.signal });
    room.on("event", (event) => {
      if (isShown(event)) this.#events.push(event);
      this.#changed ||= event.type === "role_changed";
      this.#drawSoon();
    });
    this.#reset();
  }

  showLatest() {
    this.#following = true;
    this.#draw();
  }

  /** @param {number} seq Scrolls to this message, loading history as far back as it takes. */
  async jumpTo(seq) {
    const { room } = this.#context;
    this.#following = false;
    while (room.hasEarlier && room.events[0].seq > seq && !this.#closing.signal.aborted) await this.#loadEarlier(seq);
    const place = this.#events.findIndex((event) => event.seq === seq);
    if (place < 0) return;
    this.#following = false;
    if (place < this.#start || place >= this.#end) {
      this.#rows.ariaLive = "off";
      this.#show(Math.max(0, place - STEP), Math.min(this.#events.length, place + STEP));
    }
    const row = /** @type {HTMLElement} */ (this.#rows.children[place - this.#start]);
    const offset = row.getBoundingClientRect().top - this.#scroller.getBoundingClientRect().top;
    this.#scroller.scrollTop += offset - this.#scroller.clientHeight / 3;
    row.tabIndex = -1;
    row.focus({ preventScroll: true });
    this.#scrolled();
  }

  close() {
    this.#closing.abort();
    this.#resizes.disconnect();
    cancelAnimationFrame(this.#frame);
  }

  #reset() {
    this.#events = this.#context.room.events.filter(isShown);
    this.#start = this.#end = 0;
    fill(this.#rows);
    this.showLatest();
  }

  #drawSoon() {
    // A hidden tab has no frames, and a screen reader may still be listening to it.
    if (document.hidden) return this.#draw();
    this.#frame ||= requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.#rows.ariaLive = "polite";
    const count = this.#events.length;
    const farBehind = count - this.#end > STEP;
    if (this.#following) this.#show(Math.max(this.#start, count - (farBehind ? STEP : MOST_ROWS)), count);
    else this.#show(this.#start, Math.min(count, this.#start + MOST_ROWS));
    if (this.#changed) for (const row of this.#rows.children) refreshRow(row);
    this.#changed = false;
    this.#drafts.update();
    this.#drawOutgoing();
    this.#keepAtEnd();
    this.#markRead();
  }

  /** A message counts as read once the end of the conversation has been on a visible screen. */
  #markRead() {
    const { room } = this.#context;
    const hasNews = (this.#events.at(-1)?.seq ?? 0) > room.info.read;
    const isSeen = this.#following && !document.hidden && this.#scroller.clientHeight > 0;
    if (hasNews && isSeen && room.status === "live") room.markRead();
  }

  #drawOutgoing() {
    const { outbox } = this.#context.room;
    const drawn = JSON.stringify(outbox.map(({ id, state, reason }) => [id, state, reason]));
    if (drawn === this.#outgoing.dataset.drawn) return;
    this.#outgoing.dataset.drawn = drawn;
    fill(this.#outgoing, ...outbox.map((message) => outgoingRow(message, this.#context)));
  }

  /**
   * Moves the window. The rows that stay in it are left as they are.
   * @type {(start: number, end: number) => void}
   */
  #show = (start, end) => {
    const rows = this.#rows;
    if (start >= this.#end || end <= this.#start) {
      fill(rows);
      this.#start = this.#end = start;
    }
    for (; this.#start < start; this.#start++) rows.firstElementChild?.remove();
    for (; this.#end > end; this.#end--) rows.lastElementChild?.remove();
    rows.prepend(...this.#build(start, this.#start));
    rows.append(...this.#build(this.#end, end));
    [this.#start, this.#end] = [start, end];

    const atBeginning = start === 0 && !this.#context.room.hasEarlier;
    this.#intro.hidden = !atBeginning;
    this.#earlier.hidden = atBeginning;
    this.#outgoing.hidden = this.#drafts.element.hidden = end < this.#events.length;
    this.#latest.hidden = this.#following;
  };

  /** @type {(start: number, end: number) => HTMLElement[]} */
  #build = (start, end) => {
    const events = this.#events;
    const row = (/** @type {RoomEvent} */ event, /** @type {number} */ index) =>
      eventRow(event, events[start + index - 1], this.#context, event.seq === this.#firstUnread);
    return events.slice(start, end).map(row);
  };

  #keepAtEnd() {
    if (!this.#following) return;
    this.#scroller.scrollTop = this.#scroller.scrollHeight;
    this.#scrolledTo = this.#scroller.scrollTop;
  }

  #scrolled() {
    const { scrollTop, scrollHeight, clientHeight } = this.#scroller;
    const below = scrollHeight - scrollTop - clientHeight;
    const count = this.#events.length;
    if (below < AT_END_PX && this.#end === count) this.#following = true;
    else if (below >= AT_END_PX && scrollTop < this.#scrolledTo) this.#following = false;
    this.#scrolledTo = scrollTop;
    this.#latest.hidden = this.#following;
    if (this.#following) return this.#markRead();
    if (scrollTop < NEAR_PX && !this.#earlier.hidden && !(this.#failed && this.#start === 0)) this.#showEarlier();
    else if (below < NEAR_PX && this.#end < count) {
      const end = Math.min(count, this.#end + STEP);
      this.#slide(Math.max(this.#start, end - MOST_ROWS), end, this.#rows.lastElementChild);
    }
  }

  /** @param {number} [towards] */
  async #loadEarlier(towards) {
    const { room, words } = this.#context;
    let shown;
    try {
      shown = (await room.loadEarlier(towards)).filter(isShown);
    } finally {
      this.#failed = !shown;
      this.#earlier.textContent = words.say(shown ? "earlier" : "earlierFailed");
    }
    this.#events.unshift(...shown);
    this.#start += shown.length;
    this.#end += shown.length;
  }

  async #showEarlier() {
    if (this.#loading) return;
    this.#following = false;
    if (this.#start === 0) {
      this.#loading = true;
      // After a failure the button is still there, to try again.
      await this.#loadEarlier().catch(() => {});
      this.#loading = false;
    }
    const start = Math.max(0, this.#start - STEP);
    if (!this.#following) this.#slide(start, Math.min(this.#end, start + MOST_ROWS), this.#rows.firstElementChild);
  }

  /**
   * Moves the window through history, which is not announced, while one row keeps its place on the screen.
   * @type {(start: number, end: number, anchor: Element | null) => void}
   */
  #slide = (start, end, anchor) => {
    const before = anchor?.getBoundingClientRect().top ?? 0;
    this.#rows.ariaLive = "off";
    this.#show(start, end);
    this.#scroller.scrollTop += (anchor?.getBoundingClientRect().top ?? 0) - before;
  };
}
