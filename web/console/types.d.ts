// What the routes under /v1/operator answer. The hub's /docs describes each field.

import type { RoomEvent, RoomInfo, Why } from "../client/types.js";

export type Overseen = RoomInfo & {
  organisation: string;
  asked: string | null;
  match: string | null;
  match_seq: number | null;
};
export type Explained = RoomEvent & { why: Why; ms: number | null };
export type Counts = Record<string, number>;
export type Reason = "not_understood" | "unsure" | "nearly" | "thumbs_down";

export interface Item {
  reason: Reason;
  language: string;
  text: string;
  example: string;
  count: number;
  others: string[];
  at: string;
  intent: string | null;
  probability: number | null;
  reply: string | null;
  reply_format: string | null;
  choices: string[];
  messages: { room: string; seq: number }[];
}

export interface Teachable {
  languages: Record<string, { intents: string[]; slots: string[] }>;
  may_teach: boolean;
  additions: { id: string; language: string; text: string; intent: string | null; for_bots: boolean | null }[];
}

export interface Parsed {
  intent: string | null;
  choices: string[];
  unsure: boolean;
  slots: Record<string, string[]>;
  for_bots: number | null;
}

export interface Norm {
  id: string;
  verdict: "obliged" | "permitted" | "forbidden";
  who: string;
  moves: string[];
  event: string | null;
  after: Record<string, string[]>;
  when: Record<string, string[]>;
  overrides: string[];
  because: string;
  fired: number;
}

export interface Trial {
  faults: string[];
  rooms: number;
  events: number;
  changed: number;
  differences: { room: string; seq: number; event: string; member: string; was: string; now: string }[];
}

export interface Overview {
  periods: { start: string; messages: Counts; tokens: Counts }[];
  understood: number | null;
  intents: Counts;
  bots: { id: string; state: "idle" | "healthy" | "failing"; grants: Counts; mean_ms: number | null; tokens: Counts }[];
}

export interface AuditEntry {
  id: string;
  at: string;
  operator: string;
  name: string;
  organisation: string | null;
  action: string;
  read: boolean;
  target: Record<string, string>;
  status: number;
}
