"""What a handler can reach beyond its grant. A bot beside the services, a remote bot and a test each have their own."""

from __future__ import annotations

from typing import Protocol

from sabia.events import event_json
from sabia.model import Event, parse_event
from sabia.store import Redis, Rooms


class Backend(Protocol):
    async def events(self, room: str, after: int, limit: int) -> list[Event]: ...


class RedisBackend:
    def __init__(self, redis: Redis) -> None:
        self.redis = redis
        self._rooms = Rooms(redis)

    async def events(self, room: str, after: int, limit: int) -> list[Event]:
        return [parse_event(event_json(event)) for event in await self._rooms.events(room, after, limit)]
