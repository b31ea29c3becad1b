// The JavaScript client, for pages that draw their own chat.

export { SabiaClient } from "./client/api.js";
export { Problem } from "./client/problem.js";
export { RoomList } from "./client/room-list.js";
export { Room } from "./client/room.js";

/** @typedef {import("./client/types.js").Found} Found */
/** @typedef {import("./client/types.js").RoomEvent} RoomEvent */
/** @typedef {import("./client/types.js").Message} Message */
/** @typedef {import("./client/types.js").Attachment} Attachment */
/** @typedef {import("./client/types.js").Draft} Draft */
/** @typedef {import("./client/types.js").Member} Member */
/** @typedef {import("./client/types.js").Outgoing} Outgoing */
/** @typedef {import("./client/types.js").RoomInfo} RoomInfo */
/** @typedef {import("./client/types.js").Action} Action */
/** @typedef {import("./client/types.js").Handoff} Handoff */
