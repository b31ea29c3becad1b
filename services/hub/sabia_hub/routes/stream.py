"""The WebSocket: a room's events out, and its member's messages in."""

from __future__ import annotations

import asyncio
import contextlib
import re
import time
from collections.abc import Coroutine
from typing import Any

from fastapi import FastAPI, WebSocket
from prometheus_client import Gauge
from pydantic import ValidationError
from starlette.types import Receive, Scope, Send

from sabia.errors import Unavailable
from sabia.room.events import timestamp
from sabia.room.refusals import Code, not_a_member
from sabia_hub.auth import Identity
from sabia_hub.drafts import Viewer
from sabia_hub.feeds import Feed, Reset
from sabia_hub.frames import CLOSE_BASE, GONE, authenticate, close_with, error_frame, receive, send
from sabia_hub.hub import Hub
from sabia_hub.problems import Problem, as_problem, describe
from sabia_hub.routes.messages import MAX_SEQ, NewMessage
from sabia_hub.socket_protocol import frame_writer
from sabia_hub.typists import Typists

SOCKETS = Gauge("sabia_sockets", "Open, authenticated WebSockets.")
_NO_SIGNALS = contextlib.nullcontext()
_WRITE_BYTES = 32_768
_PATH = re.compile(r"/v1/rooms/([^/]+)/stream")


class RoomStreams:
    """Serves this route ahead of FastAPI, whose layers would hold a quarter of each idle socket's memory."""

    def __init__(self, api: FastAPI) -> None:
        self._api = api

    async def __call__(self, scope: Scope, asgi_receive: Receive, asgi_send: Send) -> None:
        if scope["type"] == "websocket" and (found := _PATH.fullmatch(scope["path"])):
            scope["app"] = self._api
            await _stream(WebSocket(scope, asgi_receive, asgi_send), found[1])
        else:
            await self._api(scope, asgi_receive, asgi_send)


async def _stream(socket: WebSocket, room: str) -> None:
    hub: Hub = socket.app.state.hub
    await socket.accept()
    with contextlib.suppress(*GONE):
        try:
            await _serve(hub, socket, room)
        except Reset:
            await send(socket, {"type": "reset", "detail": "The log is not the one you read. Load the room again."})
            await socket.close(CLOSE_BASE + 409, "reset")
        except (Problem, Unavailable) as error:
            await close_with(socket, await as_problem(error).translated(socket))


async def _serve(hub: Hub, socket: WebSocket, room: str) -> None:
    who, hello = await authenticate(hub, socket)
    # Frames that are not events go only to a client that asks for them.
    signals = hello.get("signals") is True
    who.require_person()
    after = _position(socket)
    # Read before the membership check, so that any later removal is after `head`, and is seen as it happens.
    head = await hub.rooms.head(room)
    first = await hub.first_seq(who, room)
    await hub.audit.record(who, "stream", {"room": room}, 101, read=True)
    await _require_same_log(hub, room, after, head, socket.query_params.get("at"))
    with hub.sockets.hold(who.account), SOCKETS.track_inprogress():
        async with hub.feeds.follow(room) as feed, _typing(socket, who, room) if signals else _NO_SIGNALS:
            feed.advance(await hub.rooms.head(room))
            if signals:
                await send(socket, {"type": "ready", "head": feed.head})
            drafts = socket.app.state.drafts.watch(feed, after, frame_writer(socket)) if signals else _NO_SIGNALS
            async with drafts as viewer:
                sending = _send_events(socket, who, feed, after, head, first, viewer)
                await run_socket(who, _take_messages(hub, socket, who, room), sending)


def _typing(socket: WebSocket, who: Identity, room: str) -> contextlib.AbstractAsyncContextManager[None]:
    async def tell(typist: str) -> None:
        await send(socket, {"type": "typing", "member": typist})

    typists: Typists = socket.app.state.typists
    return typists.watch(who, room, tell)


async def run_socket(who: Identity, *halves: Coroutine[Any, Any, None]) -> None:
    """Runs a socket's reader and writer, until one ends or the token expires."""
    tasks = [asyncio.create_task(half) for half in halves]
    try:
        done, _ = await asyncio.wait(tasks, timeout=who.expires - time.time(), return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
    if not done:
        raise Problem(401, "unauthorized", "The token has expired. Connect again with a new one.")
    for outcome in [task.exception() for task in done]:
        if outcome:
            raise outcome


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


async def _send_events(
    socket: WebSocket, who: Identity, feed: Feed, position: int, admitted_at: int, first: int, viewer: Viewer | None
) -> None:
    resets = feed.resets
    write, user_id = frame_writer(socket), None if who.actor.service else who.id
    while resets == feed.resets:
        frames = b""
        for entry in await feed.after(position):
            if len(frames) > _WRITE_BYTES:
                await write(frames)
                frames = b""
            frames += entry.frame if first == 1 else entry.seen_from(first).frame
            position = entry.seq
            if entry.left == user_id and position > admitted_at:
                await write(frames)
                raise Problem.of(not_a_member())
        await write(frames)
        if viewer:
            viewer.reached(position)
    raise Reset


async def _take_messages(hub: Hub, socket: WebSocket, who: Identity, room: str) -> None:
    """A message is acknowledged by its own event, which carries its id. A refusal leaves the socket open."""
    while True:
        frame: dict[str, Any] = {}
        await hub.pace.wait(who.account)
        try:
            frame = await receive(socket)
            match frame.get("type"):
                case "say":
                    message = NewMessage.model_validate(frame)
                    await hub.say(who, room, message.said, message.attachments)
                case "typing":
                    await socket.app.state.typists.announce(who, room)
                case "ping":
                    await send(socket, {"type": "pong"})
                case _:
                    raise Problem(422, Code.INVALID, 'type: after "auth", a frame must be "say", "typing" or "ping".')
        except ValidationError as invalid:
            problem = Problem(422, Code.INVALID, describe(invalid.errors()))
            await send(socket, error_frame(await problem.translated(socket), frame))
        except (Problem, Unavailable) as error:
            await send(socket, error_frame(await as_problem(error).translated(socket), frame))
