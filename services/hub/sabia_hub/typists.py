"""Who is typing. It is passed between hubs and never stored, so a signal may be lost."""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable

import orjson
from nats.aio.msg import Msg

from sabia.bus.queues import PREFIX
from sabia_hub.auth import Identity
from sabia_hub.frames import GONE
from sabia_hub.hub import Hub
from sabia_hub.problems import Problem
from sabia_hub.rates import RateLimit

# One subject for all rooms, so that a watched room costs a hub no subscription.
_SUBJECT = f"{PREFIX}.typing"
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


class Typists:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._rate = RateLimit("typing signals", _PER_SECOND, _BURST, enabled=True)
        self._watchers: dict[str, list[_Watcher]] = {}
        self._subscribed = False

    async def announce(self, who: Identity, room: str) -> None:
        """A signal beyond the rate, or from someone who only reads the room, is dropped."""
        try:
            self._rate.spend(who.account)
        except Problem:
            return
        if not who.actor.service and await self._hub.rooms.has_person(room, who.id, who.actor.organisation):
            await self._hub.bus.publish(_SUBJECT, orjson.dumps([room, who.id]))

    @contextlib.asynccontextmanager
    async def watch(self, who: Identity, room: str, tell: Callable[[str], Awaitable[None]]) -> AsyncIterator[None]:
        """Calls `tell` with the user id of anyone else who types in the room."""
        await self._subscribe()
        watcher = _Watcher(who.id, tell)
        watchers = self._watchers.setdefault(room, [])
        watchers.append(watcher)
        try:
            yield
        finally:
            watcher.stop()
            watchers.remove(watcher)
            if not watchers:
                del self._watchers[room]

    async def _subscribe(self) -> None:
        if self._subscribed:
            return
        self._subscribed = True
        try:
            await self._hub.bus.client.subscribe(_SUBJECT, cb=self._receive)
        except BaseException:
            self._subscribed = False
            raise

    async def _receive(self, message: Msg) -> None:
        room, member, *_ = orjson.loads(message.data)
        for watcher in self._watchers.get(room, ()):
            if watcher.member != member:
                watcher.notify(member)
