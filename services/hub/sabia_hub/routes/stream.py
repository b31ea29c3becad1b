"""The WebSocket: a room's events out, and its member's messages in."""

from __future__ import annotations

import asyncio
import contextlib
import time
from typing import Any

import orjson
from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from prometheus_client import Gauge
from pydantic import ValidationError

from sabia.errors import Unavailable
from sabia.events import timestamp
from sabia.room.refusals import Code, not_a_member
from sabia_hub.auth import Identity
from sabia_hub.feeds import Feed, Reset
from sabia_hub.hub import Hub
from sabia_hub.problems import Problem, describe
from sabia_hub.routes.messages import MAX_SEQ, NewMessage

router = APIRouter()

_SOCKETS = Gauge("sabia_sockets", "Open, authenticated WebSockets.")
_AUTH_SECONDS = 10
# A close code is this plus the HTTP status of the problem that ended the socket.
_CLOSE_BASE = 4000
_GONE = (WebSocketDisconnect, RuntimeError, OSError)


@router.websocket("/v1/rooms/{room}/stream")
async def stream(socket: WebSocket, room: str) -> None:
    hub: Hub = socket.app.state.hub
    await socket.accept()
    with contextlib.suppress(*_GONE):
        try:
            await _serve(hub, socket, room)
        except Reset:
            await _send(socket, {"type": "reset", "detail": "The log is not the one you read. Load the room again."})
            await socket.close(_CLOSE_BASE + 409, "reset")
        except (Problem, Unavailable) as error:
            problem = error if isinstance(error, Problem) else Problem.unavailable()
            await _send(socket, _error(problem))
            await socket.close(_CLOSE_BASE + problem.status, problem.code)


async def _serve(hub: Hub, socket: WebSocket, room: str) -> None:
    who = await _authenticate(hub, socket)
    after = _position(socket)
    # Read before the membership check, so that any later removal is after `head`, and is seen as it happens.
    head = await hub.rooms.head(room)
    await hub.require_member(who, room)
    await _require_same_log(hub, room, after, head, socket.query_params.get("at"))
    with _SOCKETS.track_inprogress():
        async with hub.feeds.follow(room) as feed:
            feed.advance(await hub.rooms.head(room))
            reader = asyncio.create_task(_take_messages(hub, socket, who, room))
            writer = asyncio.create_task(_send_events(socket, who, feed, after, head))
            try:
                done, _ = await asyncio.wait(
                    (reader, writer), timeout=who.expires - time.time(), return_when=asyncio.FIRST_COMPLETED
                )
            finally:
                reader.cancel()
                writer.cancel()
    if not done:
        raise Problem(401, "unauthorized", "The token has expired. Connect again with a new one.")
    for outcome in [task.exception() for task in done]:
        if outcome:
            raise outcome


async def _authenticate(hub: Hub, socket: WebSocket) -> Identity:
    expected = Problem(401, "unauthorized", 'The first frame must be {"type": "auth", "token": "..."}.')
    try:
        async with asyncio.timeout(_AUTH_SECONDS):
            frame = await _receive(socket)
    except (TimeoutError, Problem):
        raise expected from None
    if frame.get("type") != "auth" or not isinstance(frame.get("token"), str):
        raise expected
    who = await hub.auth.verify(frame["token"])
    hub.request_rate.spend(who.id)
    return who


def _position(socket: WebSocket) -> int:
    after = socket.query_params.get("after") or "0"
    if not (after.isascii() and after.isdigit() and len(after) < 17 and int(after) <= MAX_SEQ):
        raise Problem(422, Code.INVALID, "after: it must be an event's seq, or 0.")
    return int(after)


async def _require_same_log(hub: Hub, room: str, after: int, head: int, at: str | None) -> None:
    """`at` is the time of the client's last event. It tells a restored log that has grown as long again."""
    if after > head:
        raise Reset
    if at and (last := await hub.rooms.event(room, after)) and timestamp(last.at) != at:
        raise Reset


async def _send_events(socket: WebSocket, who: Identity, feed: Feed, position: int, admitted_at: int) -> None:
    resets = feed.resets
    while resets == feed.resets:
        for entry in await feed.after(position):
            await socket.send_text(entry.json)
            position = entry.seq
            if entry.left == who.id and position > admitted_at:
                raise Problem.of(not_a_member())
    raise Reset


async def _take_messages(hub: Hub, socket: WebSocket, who: Identity, room: str) -> None:
    """A message is acknowledged by its own event, which carries its id. A refusal leaves the socket open."""
    while True:
        frame: dict[str, Any] = {}
        try:
            frame = await _receive(socket)
            if frame.get("type") != "say":
                raise Problem(422, Code.INVALID, 'type: after "auth", a frame must be "say".')
            message = NewMessage.model_validate(frame)
            await hub.say(who, room, message.id, message.text)
        except ValidationError as invalid:
            await _send(socket, _error(Problem(422, Code.INVALID, describe(invalid.errors())), frame))
        except Problem as problem:
            await _send(socket, _error(problem, frame))
        except Unavailable:
            await _send(socket, _error(Problem.unavailable(), frame))


async def _receive(socket: WebSocket) -> dict[str, Any]:
    received = await socket.receive()
    if received["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    try:
        frame = orjson.loads(received.get("text") or received.get("bytes") or "")
    except orjson.JSONDecodeError as error:
        raise Problem(400, Code.INVALID, f"The frame is not valid JSON: {error.msg}.") from None
    if not isinstance(frame, dict):
        raise Problem(422, Code.INVALID, "A frame must be a JSON object.")
    return frame


def _error(problem: Problem, frame: dict[str, Any] | None = None) -> dict[str, Any]:
    message_id = frame.get("id") if frame else None
    return problem.document() | {"type": "error", "id": message_id if isinstance(message_id, str) else None}


async def _send(socket: WebSocket, frame: dict[str, Any]) -> None:
    await socket.send_text(orjson.dumps(frame).decode())
