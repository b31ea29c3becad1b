"""Reading rooms. Only `sabia.store.commit` writes them."""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from sabia.room.change import Snapshot
from sabia.room.roster import Roster
from sabia.store import keys
from sabia.store.connection import Redis, require_format
from sabia.v1.room_pb2 import Event, Room


class Stored(NamedTuple):
    snapshot: Snapshot
    version: str
    roster_version: str
    newcomers: bytes = b""
    """The members who joined since the whole roster was last written. They are in `snapshot` too."""


NO_ROOM = Stored(Snapshot(Room(), Roster()), "", "")


class Unclear(NamedTuple):
    room: str
    event: Event


def decode_room(fields: Sequence[bytes | None], held: Stored = NO_ROOM) -> Stored:
    """From format, version, state, roster version, roster and newcomers. With no roster, the `held` one is current."""
    format_, version, state, roster_version, roster, *rest = fields
    newcomers = (rest[0] if rest else None) or b""
    if version is None or state is None or roster_version is None:
        return NO_ROOM
    require_format(format_, keys.ROOM_FORMAT)
    # Encoded rosters that are joined read as one.
    members = held.snapshot.roster if roster is None else Roster.decode(roster + newcomers)
    return Stored(Snapshot(Room.FromString(state), members), version.decode(), roster_version.decode(), newcomers)


class Rooms:
    def __init__(self, redis: Redis) -> None:
        self.redis = redis

    async def load(self, room: str) -> Stored:
        fields = ("format", "version", "state", "roster_version", "roster", "newcomers")
        return decode_room(await self.redis.call("HMGET", keys.room(room), *fields))

    async def head(self, room: str) -> int:
        """The last event's `seq`; zero if there is no such room."""
        return int(await self.redis.call("LLEN", keys.log(room)))

    async def heads(self, rooms: Sequence[str]) -> list[int]:
        return list(await asyncio.gather(*(self.redis.call("LLEN", keys.log(room)) for room in rooms)))

    async def events(self, room: str, after: int, limit: int) -> list[Event]:
        stored = await self.redis.call("LRANGE", keys.log(room), after, after + limit - 1)
        return [Event.FromString(each) for each in stored]

    async def event(self, room: str, seq: int) -> Event | None:
        return next(iter(await self.events(room, seq - 1, 1)), None) if seq > 0 else None

    async def has_person(self, room: str, user_id: str, organisation: str) -> bool:
        is_member, state = await asyncio.gather(
            self.redis.call("SISMEMBER", keys.people(room), user_id), self.redis.call("HGET", keys.room(room), "state")
        )
        return bool(is_member and state) and Room.FromString(state).organisation == organisation

    async def state(self, room: str) -> Room:
        """The room without its roster."""
        return Room.FromString(await self.redis.call("HGET", keys.room(room), "state") or b"")

    async def seq_of(self, room: str, message_id: str) -> int | None:
        seq = await self.redis.call("HGET", keys.ids(room), message_id)
        return None if seq is None else int(seq)

    async def of_person(self, user_id: str, *, past_too: bool = False) -> list[str]:
        calls = (self.redis.call("HGETALL", keys.person(number, user_id)) for number in range(keys.PARTITIONS))
        return [
            room.decode()
            for pairs in await asyncio.gather(*calls)
            for room, is_member in zip(pairs[::2], pairs[1::2], strict=True)
            if past_too or is_member != b"0"
        ]

    async def count_open(self, user_id: str) -> int:
        """The rooms that a person is in, and that have not ended."""
        calls = (self.redis.call("HVALS", keys.person(number, user_id)) for number in range(keys.PARTITIONS))
        return sum(states.count(b"1") for states in await asyncio.gather(*calls))

    async def unclear(self, app: str, limit: int, organisation: str | None = None) -> list[Unclear]:
        """The latest messages to an app's bots that were not understood, newest first."""
        calls = (self.redis.call("LRANGE", keys.unclear(number, app), 0, -1) for number in range(keys.PARTITIONS))
        places = [entry.decode().split() for entries in await asyncio.gather(*calls) for entry in entries]
        if organisation is not None:
            states = await asyncio.gather(*(self.state(room) for room, _ in places))
            places = [place for place, state in zip(places, states, strict=True) if state.organisation == organisation]
        events = await asyncio.gather(*(self.event(room, int(seq)) for room, seq in places))
        found = [
            Unclear(room, event)
            for (room, _), event in zip(places, events, strict=True)
            if event and event.message.text
        ]
        return sorted(found, key=lambda each: -each.event.at)[:limit]
