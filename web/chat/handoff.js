import { html, icon, refill } from "./dom.js";

/** @import { Handoff } from "../client/types.js" */
/** @import { Context } from "./context.js" */

/** The button that asks for a human, and the banner that shows the request until it is handed back. */
export class HandoffControls {
  #context;
  #summary = html("div", { role: "status" });
  #buttons = html("div", { class: "buttons" });
  banner = html("div", { class: "handoff", tabindex: -1 }, icon("headset"), this.#summary, this.#buttons);

  /** @param {Context} context */
  constructor(context) {
    const { room, words } = context;
    this.#context = context;
    const onclick = () => context.commands?.attempt(() => room.client.requestHandoff(room.id));
    const label = words.say("askHuman");
    const ask = { class: "plain labelled", title: label, onclick };
    this.ask = html("button", ask, icon("headset"), html("span", {}, label));
  }

  update() {
    const { room, app, isOpen } = this.#context;
    const handoff = isOpen ? room.info.handoff : null;
    const { role } = this.#context.member(room.me);
    const hadFocus = this.ask.matches(":focus") || this.#buttons.matches(":focus-within");
    this.ask.hidden = !isOpen || !app?.handoff || Boolean(handoff) || role === app.handoff;
    this.banner.hidden = !handoff;
    this.banner.dataset.state = handoff?.state;
    const shown = [handoff, role, room.info.manages];
    refill(this.#summary, shown, () => (handoff ? this.#describe(handoff, role) : []));
    refill(this.#buttons, shown, () => (handoff ? this.#choices(handoff, role) : []));
    if (hadFocus && handoff && !this.#buttons.matches(":focus-within")) this.banner.focus();
  }

  /** @type {(handoff: Handoff, myRole: string) => HTMLElement[]} The reason is for those who could take over. */
  #describe = ({ state, agent, reason, role }, myRole) => {
    const { room, words } = this.#context;
    const phrase = state === "claimed" && agent === room.me ? "now.yours" : /** @type {const} */ (`now.${state}`);
    const title = words.say(phrase, { name: this.#context.label(agent ?? "") });
    return [html("b", {}, title), html("small", {}, (myRole === role && reason) || words.say("botsSilent"))];
  };

  /** @type {(handoff: Handoff, myRole: string) => (HTMLElement | false)[]} */
  #choices = ({ state, agent, role }, myRole) => {
    const { room, words, commands } = this.#context;
    /** @type {(kind: string, label: string, act: (room: string) => Promise<unknown>) => HTMLElement} */
    const button = (kind, label, act) => {
      // The second click of a double click would land on the button that undoes the first.
      const onclick = (/** @type {MouseEvent} */ click) => click.detail < 2 && commands?.attempt(() => act(room.id));
      return html("button", { class: kind, onclick }, label);
    };
    const { handBack, claimHandoff } = room.client;
    if (state === "claimed") {
      return [(agent === room.me || room.info.manages) && button("plain", words.say("handBack"), handBack)];
    }
    const claim = myRole === role && button("primary", words.say("claim"), claimHandoff);
    return [button("plain", words.say("withdraw"), handBack), claim];
  };
}
