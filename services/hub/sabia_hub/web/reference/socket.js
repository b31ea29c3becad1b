// The WebSocket protocol, which OpenAPI cannot describe.

import { html } from "../chat/dom.js";
import { prose } from "./schema.js";

const SENT = [
  ['{"type": "auth", "token": "…"}', 'First, within 10 seconds. Add `"signals": true` to get `ready` and `typing`.'],
  ['{"type": "say", "id": "…", "text": "…"}', "Its event, with the same `id`, acknowledges it. Resending is safe."],
  ['{"type": "typing"}', "Repeat it every few seconds while the person types."],
  ['{"type": "ping"}', "Is answered with `pong`."],
];
const RECEIVED = [
  ['{"seq": 1, "type": "…", "at": "…"}', "An event. No other frame has a `seq`."],
  ['{"type": "error", "id": "…", "status": 403}', "A problem document. A refused `say` leaves the socket open."],
  ['{"type": "reset"}', "The log is not the one that you read. Load the room again."],
  ['{"type": "ready", "head": 17}', "With `signals`: you are in, and the log ends at `head`."],
  ['{"type": "typing", "member": "…"}', "With `signals`: show it for 5 seconds, or until their message."],
];

export function socketProtocol() {
  const table = (/** @type {string[][]} */ frames) => {
    const rows = frames.map(([frame, meaning]) =>
      html("tr", {}, html("th", { scope: "row" }, html("code", {}, frame)), html("td", {}, ...prose(meaning))),
    );
    return html("table", { class: "frames" }, html("tbody", {}, ...rows));
  };
  const opening =
    "`/v1/rooms/{id}/stream?after=SEQ&at=TIME` sends every event after `after`, in order and with no gap. " +
    "To resume, give the `seq` and `at` of the last event that you have.";
  const closing =
    "The close code is 4000 plus an HTTP status: 4401 needs a new token, 4403 and 4404 are final, and 4409 follows " +
    "a reset. After any other, wait and connect again.";
  return [
    html("p", {}, ...prose(opening)),
    html("h3", {}, "You send"),
    table(SENT),
    html("h3", {}, "You receive"),
    table(RECEIVED),
    html("p", {}, closing),
  ];
}
