"""The WebSocket that keeps a person's list of rooms current, with each room's last message and unread count."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import Sequence

import nats.errors
from fastapi import APIRouter, WebSocket
from nats.aio.msg import Msg

from sabia.errors import Unavailable
from sabia.model import RoomInfo
from sabia.room.refusals import service_is_no_member
from sabia_hub.auth import Identity
from sabia_hub.feeds import Reset
from sabia_hub.frames import GONE, authenticate, close_with, receive, send
from sabia_hub.hub import Hub, list_subject
from sabia_hub.problems import Problem, as_problem
from sabia_hub.routes.rooms import room_of, rooms_of
from sabia_hub.routes.stream import SOCKETS, run_socket

router = APIRouter()

_MEMBERS = 12
_FOLLOWED = 50
"""The rooms, of those in which something was last said, whose events are followed. The others are read again."""
_REREAD_SECONDS = 30
_GATHER_SECONDS = 0.25


@router.websocket("/v1/rooms/stream")
async def stream_rooms(socket: WebSocket) -> None:
    hub: Hub = socket.app.state.hub
    await socket.accept()
    with contextlib.suppress(*GONE):
        try:
            who, _ = await authenticate(hub, socket)
            who.require_person()
            if who.actor.service:
                raise Problem.of(service_is_no_member())
            with hub.sockets.hold(who.account), SOCKETS.track_inprogress():
                await run_socket(who, _answer_pings(hub, socket, who), _RoomList(hub, socket, who).keep_current())
        except (Problem, Unavailable) as error:
            await close_with(socket, await as_problem(error).translated(socket))


async def _answer_pings(hub: Hub, socket: WebSocket, who: Identity) -> None:
    while True:
        await hub.pace.wait(who.account)
        if (await receive(socket)).get("type") == "ping":
            await send(socket, {"type": "pong"})


class _RoomList:
    def __init__(self, hub: Hub, socket: WebSocket, who: Identity) -> None:
        self._hub, self._socket, self._who = hub, socket, who
        self._shown: dict[str, RoomInfo] | None = None
        self._changed: set[str] = set()
        self._has_changed = asyncio.Event()

    async def keep_current(self) -> None:
        subject = list_subject(self._who.actor.organisation, self._who.id)
        subscription = await self._hub.bus.client.subscribe(subject, cb=self._told)
        try:
            while True:
                rooms = await rooms_of(self._hub, self._who, _MEMBERS)
                if self._shown != (listed := {room.id: room for room in rooms}):
                    await send(self._socket, {"type": "rooms", "rooms": [r.model_dump(mode="json") for r in rooms]})
                self._shown = listed
                following = [asyncio.create_task(self._follow(room)) for room in _liveliest(rooms)]
                try:
                    await self._send_changes(listed)
                finally:
                    for task in following:
                        task.cancel()
        finally:
            with contextlib.suppress(nats.errors.Error):
                await subscription.unsubscribe()

    async def _send_changes(self, shown: dict[str, RoomInfo]) -> None:
        """Returns when the whole list is to be read again."""
        until = asyncio.get_running_loop().time() + _REREAD_SECONDS
        while True:
            try:
                async with asyncio.timeout_at(until):
                    await self._has_changed.wait()
            except TimeoutError:
                return
            self._has_changed.clear()
            changed, self._changed = self._changed, set()
            for room_id in changed:
                room = await room_of(self._hub, self._who, room_id, _MEMBERS)
                if room is None or room_id not in shown:
                    return
                if room != shown[room_id]:
                    shown[room_id] = room
                    await send(self._socket, {"type": "room", "room": room.model_dump(mode="json")})
            await asyncio.sleep(_GATHER_SECONDS)

    async def _follow(self, room: RoomInfo) -> None:
        position = room.seq
        with contextlib.suppress(Reset, Unavailable):
            async with self._hub.feeds.follow(room.id) as feed:
                feed.advance(await self._hub.rooms.head(room.id))
                while True:
                    position = (await feed.after(position))[-1].seq
                    self._note(room.id)

    async def _told(self, message: Msg) -> None:
        self._note(message.data.decode())

    def _note(self, room: str) -> None:
        self._changed.add(room)
        self._has_changed.set()


def _liveliest(rooms: Sequence[RoomInfo]) -> list[RoomInfo]:
    live = [room for room in rooms if not room.ended_at]
    return sorted(live, key=lambda room: room.last_message.at if room.last_message else room.created_at)[-_FOLLOWED:]
