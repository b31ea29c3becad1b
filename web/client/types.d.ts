/** A token, or a function that fetches one. The function is called again when the hub refuses its last token. */
export type TokenSource = string | (() => string | Promise<string>);

export interface Member {
  id: string;
  name: string;
  role: string;
  bot: boolean;
}

interface Logged {
  seq: number;
  at: string;
  turn?: number;
  /** The bots that hold a grant in this turn, after this event. */
  floor?: string[];
}

/** A picture in a room. `client.download` gives its content. */
export interface Attachment {
  id: string;
  type: string;
  width: number;
  height: number;
}

/** What the page perceives. The bots of one turn get it, and it is never stored. At most 4 kB as JSON. */
export type Senses = Record<string, unknown>;

/** What a message may carry besides its text. */
export interface Extras {
  /** At most four, from `client.attach`. With them the text may be empty. */
  attachments?: Attachment[];
  senses?: Senses;
  /** The position of the message that this one answers. */
  reply_to?: number;
}

export interface Field {
  id: string;
  label: string;
  type: "text" | "number" | "date" | "choice";
  required: boolean;
  options: string[];
}

/** A button on a bot's message. With fields it is a form, and its label is that of the submit button. */
export interface Action {
  id: string;
  label: string;
  /** Who may press it. Each list that is not empty must include the person. */
  roles: string[];
  members: string[];
  fields: Field[];
}

export interface Press {
  /** The position of the message that has the action. */
  seq: number;
  id: string;
  /** By field. Each has at most 1,000 characters. */
  values: Record<string, string>;
}

export interface Reaction {
  emoji: string;
  members: string[];
}

export interface Message extends Logged {
  type: "message";
  id: string | null;
  sender: string;
  name: string;
  role: string;
  bot: boolean;
  text: string;
  intent: string | null;
  speech_act: string;
  mentions: string[];
  data: Record<string, any>;
  attachments?: Attachment[];
  reply_to?: number;
  /** Only a bot's message has it. */
  format?: "markdown";
  edited_at?: string;
  reactions?: Reaction[];
  actions?: Action[];
  /** The press that answered this message. All of its actions are then spent. */
  answered?: { seq: number; id: string; member: string };
  /** This message is a press, and its text is the button's label. */
  action?: Press;
}

export interface Membership extends Logged {
  type: "joined" | "left" | "role_changed";
  member: string;
  name: string;
  role: string;
  bot: boolean;
  by: string | null;
}

export interface Edited extends Logged {
  type: "edited";
  target: number;
  /** It is empty once the message has been deleted. */
  text: string;
  member: string;
  mentions?: string[];
}

export interface Deleted extends Logged {
  type: "deleted";
  target: number;
  by: string;
}

export interface Reacted extends Logged {
  type: "reacted";
  target: number;
  emoji: string;
  member: string;
  added: boolean;
}

export interface Renamed extends Logged {
  type: "renamed";
  title: string | null;
  by: string | null;
}

/** With a text, it is a backend's notice for people. Without, it is a system event for a bot. */
export interface Notice extends Logged {
  type: "notice";
  member: string;
  text?: string;
  intent?: string;
  name?: string;
}

/** A norm obliges these people to speak. */
export interface Called extends Logged {
  type: "called";
  members: string[];
  deadline: string;
  norm: string;
  reason: string;
}

/** A request for a human. Bots are silent while it lasts. */
export interface Handoff {
  state: "waiting" | "overdue" | "claimed";
  role: string;
  reason: string | null;
  by: string | null;
  agent: string | null;
  since: string;
  deadline: string | null;
}

export interface HandoffEvent extends Logged, Omit<Handoff, "state" | "since"> {
  type: "handoff";
  state: Handoff["state"] | "returned";
  /** The agent's. */
  name: string | null;
}

/** What is left of an event whose content was removed. A deleted message keeps its sender. */
export interface Erased extends Logged {
  type: "erased";
  deleted?: boolean;
  sender?: string;
  name?: string;
  bot?: boolean;
}

/** A member had the floor and said nothing. */
export interface Passed extends Logged {
  type: "passed";
  member: string;
  /** Such as "passed", "timeout" or "stopped". */
  reason: string;
}

export interface OtherEvent extends Logged {
  type: "turn_closed" | "ended" | "hidden";
}

export type RoomEvent =
  | Message
  | Membership
  | Edited
  | Deleted
  | Reacted
  | Renamed
  | Notice
  | Called
  | HandoffEvent
  | Erased
  | Passed
  | OtherEvent;

export interface RoomInfo {
  id: string;
  app: string;
  language: string;
  owner: string;
  invite: string | null;
  seq: number;
  created_at: string;
  ended_at: string | null;
  members: Member[];
  title: string | null;
  metadata: Record<string, unknown>;
  external_id: string | null;
  unread: number;
  /** The position up to which we have read. */
  read: number;
  last_message: Message | Notice | null;
  /** Whether we have put the room away. A newer message brings it back. */
  archived: boolean;
  /** Whether we may remove members, change roles, bring in bots and replace the invite. */
  manages: boolean;
  /** Whether we may rename and end the room. */
  controls: boolean;
  /** The position of the first event that we may see. */
  first_seq: number;
  handoff: Handoff | null;
}

export interface RoomDetails {
  /** At most 200 characters. */
  title?: string;
  metadata?: Record<string, unknown>;
}

export interface Wording {
  description: string;
  notice: string;
  suggestions: string[];
  /** By handle, what to call each bot on screen. Mentions keep the bot's own name. */
  labels?: Record<string, string>;
}

export interface AppInfo {
  name: string;
  title: string;
  /** Whether a room is for its creator alone. */
  private: boolean;
  /** Whether a new room is of this app when none is named. */
  default: boolean;
  /** The module of the app's own view, as a path below /web/. */
  view: string | null;
  bots: Member[];
  /** The roles that people can have. */
  roles: string[];
  /** The role of the humans who can take over, if the app has handoff. */
  handoff: string | null;
  languages: Record<string, Wording>;
}

export interface Decision {
  member: string;
  verdict: "obliged" | "permitted" | "forbidden" | "silent";
  norm: string | null;
  reason: string;
}

export interface Why {
  facts: Record<string, string | boolean>;
  decisions: Decision[];
  cause: { seq: number; norm: string; verdict: string; reason: string; explanation: object | null } | null;
  /** For a person's message among several people: the chance that it is for the bots, and the main signs. */
  /** The bots among which one was chosen, that one first. */
  ranking?: { member: string; fit: number; norm: string | null }[];
  addressing?: { probability: number; signs: { name: string; for_bots: boolean; text: string }[] } | null;
}

/** A message of ours that the log does not show yet. */
export interface Outgoing extends Extras {
  id: string;
  text: string;
  written: number;
  state: "sending" | "sent" | "failed";
  /** Once it is sent. */
  seq?: number;
  /** Why it failed, or why it is still waiting. */
  reason?: string;
  /** The `code` of the last `Problem`. */
  code?: string;
}

/** What a bot is writing. It is never stored, and the bot's message takes its place. */
export interface Draft {
  turn: number;
  member: string;
  text: string;
  format: "markdown" | null;
  /** What the bot is doing, such as "Searching the web"; or empty. */
  activity: string;
}

export type Status = "connecting" | "live" | "reconnecting" | "closed";

export interface RoomSignals {
  /** The next event of the log. */
  event: RoomEvent;
  /** An earlier message was edited, deleted, reacted to or answered. It has been changed in place. */
  changed: RoomEvent;
  /** The room's title, its handoff or our rights changed. */
  info: RoomInfo;
  /** The room was loaded again, and `events` replaced: draw it anew. */
  reset: undefined;
  status: Status;
  outbox: undefined;
  typing: undefined;
  drafts: undefined;
}

/** A message that a search found. */
export interface Found {
  room: string;
  seq: number;
  text: string;
  /** The sender's. */
  name: string;
  at: string;
  app: string;
  /** The room's. */
  title: string | null;
}
