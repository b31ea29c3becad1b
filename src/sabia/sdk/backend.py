"""What a handler can reach beyond its grant. A bot beside the services, a remote bot and a test each have their own."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from typing import Protocol, TypeVar

from sabia.errors import Unavailable
from sabia.events import event_json
from sabia.model import Event, parse_event
from sabia.records import Commit, Page, Read, Scope
from sabia.store import Redis, Rooms
from sabia.store.records import Records
from sabia.v1.bus_pb2 import Grant

Result = TypeVar("Result")

_RETRY_SECONDS = 0.25


class Backend(Protocol):
    async def events(self, room: str, after: int, limit: int) -> list[Event]: ...

    async def read(self, grant: Grant, read: Read) -> Page: ...

    async def commit(self, grant: Grant, commit: Commit) -> str | None: ...


def scope_of(grant: Grant) -> Scope:
    return Scope(grant.app, grant.bot, grant.organisation)


class RedisBackend:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    async def events(self, room: str, after: int, limit: int) -> list[Event]:
        events = await _patiently(lambda: Rooms(self._redis).events(room, after, limit))
        return [parse_event(event_json(event)) for event in events]

    async def read(self, grant: Grant, read: Read) -> Page:
        return await _patiently(lambda: Records(self._redis, scope_of(grant)).read(read))

    async def commit(self, grant: Grant, commit: Commit) -> str | None:
        return await _patiently(lambda: Records(self._redis, scope_of(grant)).commit(commit))


async def _patiently(call: Callable[[], Awaitable[Result]]) -> Result:
    """Waits out an outage of Redis. The grant's deadline ends the wait."""
    while True:
        try:
            return await call()
        except Unavailable:
            await asyncio.sleep(_RETRY_SECONDS)
