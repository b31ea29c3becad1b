"""Who is typing. It is passed between hubs and never stored, so a signal may be lost."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable

import nats.errors
import orjson
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription

from sabia.bus.queues import PREFIX
from sabia_hub.auth import Identity
from sabia_hub.frames import GONE
from sabia_hub.hub import Hub
from sabia_hub.problems import Problem
from sabia_hub.rates import RateLimit

# The first release's hubs know only this subject. Of the later hubs, just one hears each signal on it.
_FOR_ALL_ROOMS = f"{PREFIX}.typing"
_PER_SECOND = 1
_BURST = 3


class _Watcher:
    """One socket. It has a task only while there is something to tell, so a slow reader delays nobody else."""

    __slots__ = ("_task", "_tell", "_untold", "member")

    def __init__(self, member: str, tell: Callable[[str], Awaitable[None]]) -> None:
        self.member = member
        self._tell = tell
        self._untold: set[str] = set()
        self._task: asyncio.Task[None] | None = None

    def notify(self, typist: str) -> None:
        self._untold.add(typist)
        self._task = self._task or asyncio.create_task(self._drain())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _drain(self) -> None:
        with contextlib.suppress(*GONE):
            while self._untold:
                await self._tell(self._untold.pop())
        self._task = None


class _Room:
    __slots__ = ("subscription", "watchers")

    def __init__(self) -> None:
        self.watchers: list[_Watcher] = []
        self.subscription: Subscription | None = None

    async def receive(self, message: Msg) -> None:
        member = message.data.decode()
        for watcher in self.watchers:
            if watcher.member != member:
                watcher.notify(member)


class Typists:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._rate = RateLimit("typing signals", _PER_SECOND, _BURST, enabled=True)
        self._rooms: dict[str, _Room] = {}
        self._is_relaying = False

    async def announce(self, who: Identity, room: str) -> None:
        """A signal beyond the rate, or from someone who only reads the room, is dropped."""
        try:
            self._rate.spend(who.account)
        except Problem:
            return
        if not who.actor.service and await self._hub.rooms.has_person(room, who.id, who.actor.organisation):
            await self._hub.bus.publish(_subject(room), who.id.encode())
            await self._hub.bus.publish(_FOR_ALL_ROOMS, orjson.dumps([room, who.id, "relayed"]))

    @contextlib.asynccontextmanager
    async def watch(self, who: Identity, room: str, tell: Callable[[str], Awaitable[None]]) -> AsyncIterator[None]:
        """Calls `tell` with the user id of anyone else who types in the room."""
        watcher = _Watcher(who.id, tell)
        is_new = room not in self._rooms
        watched = self._rooms.setdefault(room, _Room())
        watched.watchers.append(watcher)
        try:
            if is_new:
                watched.subscription = await self._hub.bus.client.subscribe(_subject(room), cb=watched.receive)
            await self._relay_for_earlier_hubs()
            yield
        finally:
            watcher.stop()
            watched.watchers.remove(watcher)
            if not watched.watchers:
                del self._rooms[room]
                with contextlib.suppress(nats.errors.Error):
                    if watched.subscription:
                        await watched.subscription.unsubscribe()

    async def _relay_for_earlier_hubs(self) -> None:
        if self._is_relaying:
            return
        self._is_relaying = True
        try:
            await self._hub.bus.client.subscribe(_FOR_ALL_ROOMS, "hubs", cb=self._relay)
        except BaseException:
            self._is_relaying = False
            raise

    async def _relay(self, message: Msg) -> None:
        room, member, *marks = orjson.loads(message.data)
        if not marks:
            await self._hub.bus.publish(_subject(room), member.encode())


def _subject(room: str) -> str:
    return f"{_FOR_ALL_ROOMS}.{room}"
