// The types of "sabia-chat/element": the module's own, and what the tag means to the DOM and to JSX.

// @ts-ignore A project without React has no such types, and does not need them.
import type { DetailedHTMLProps, HTMLAttributes } from "react";
import type { Problem, Room } from "./client.js";
import type { RoomEvent, TokenSource } from "./client/types.js";
import type { SabiaChat } from "./sabia-chat.js";

export * from "./sabia-chat.js";

export interface SabiaChatEvents {
  "sabia-open": CustomEvent<Room>;
  "sabia-event": CustomEvent<RoomEvent>;
  "sabia-error": CustomEvent<Problem>;
}

export interface SabiaChatAttributes {
  hub?: string;
  /** React 18 passes only strings. There, set a function through a ref. */
  token?: TokenSource;
  app?: string;
  room?: string;
  invite?: string;
  theme?: "light" | "dark";
  "invite-page"?: string;
  /** React 18 does not turn `className` into this on a custom element. */
  class?: string;
}

/** React 19 listens for these. With React 18, call `addEventListener` through a ref. */
type Listeners = { [Name in keyof SabiaChatEvents as `on${Name}`]?: (event: SabiaChatEvents[Name]) => void };

declare global {
  interface HTMLElementTagNameMap {
    "sabia-chat": SabiaChat;
  }
  // The events bubble, so any element, the document or the window may listen.
  interface GlobalEventHandlersEventMap extends SabiaChatEvents {}
}

// @ts-ignore As above.
declare module "react" {
  namespace JSX {
    interface IntrinsicElements {
      "sabia-chat": DetailedHTMLProps<HTMLAttributes<SabiaChat>, SabiaChat> & SabiaChatAttributes & Listeners;
    }
  }
}
