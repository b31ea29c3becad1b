"""Reading rooms, from Redis and from the database as one. Reading never brings a room back into Redis."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from sabia.errors import HistoryUnavailable
from sabia.room.change import Snapshot
from sabia.room.roster import Roster
from sabia.store import keys
from sabia.store.connection import Redis, Script, require_format
from sabia.store.database import Database
from sabia.v1.room_pb2 import Event, Room

LACKING = "The database lacks this history. An operator should check that SABIA_DATABASE_URL names the right one."
_KEYS: Mapping[str, Callable[[str], str]] = {
    "fields": keys.room,
    "marks": keys.marks,
    "attachments": keys.attachments,
    "ids": keys.ids,
}
_FIELDS = ("format", "version", "state", "roster_version", "roster", "newcomers")

# KEYS: the room, its log, its patches, and the partition's rooms that are away. ARGV: the room, and a range of `seq`.
# Gives the last `seq`, the last that is only in the database, the events that Redis has, and any patches.
_READ = Script("""
local base, length = tonumber(redis.call('HGET', KEYS[1], 'base') or 0), redis.call('LLEN', KEYS[2])
if length == 0 then
  base = tonumber(string.match(redis.call('HGET', KEYS[4], ARGV[1]) or base, '%d+'))
end
local after, upto = tonumber(ARGV[2]), math.min(tonumber(ARGV[3]), base + length)
local here = upto > math.max(after, base) and redis.call('LRANGE', KEYS[2], math.max(after - base, 0), upto - base - 1)
return {base + length, base, here or {}, after < math.min(base, upto) and redis.call('HGETALL', KEYS[3]) or {}}
""")

# KEYS: the partition's rooms that are away, some of its rooms, and their logs. ARGV: those rooms.
_HEADS = Script("""
local heads = {}
for index, room in ipairs(ARGV) do
  local base, length = redis.call('HGET', KEYS[1 + index], 'base') or 0, redis.call('LLEN', KEYS[1 + #ARGV + index])
  heads[index] = length + (length == 0 and string.match(redis.call('HGET', KEYS[1], room) or base, '%d+') or base)
end
return heads
""")

# KEYS: the room, one of its keys, and the partition's rooms that are away. ARGV: the room, and a command for that key.
_ASK = Script("""
if redis.call('EXISTS', KEYS[1]) == 0 and redis.call('HEXISTS', KEYS[3], ARGV[1]) == 1 then return {} end
return {redis.call(ARGV[2], KEYS[2], unpack(ARGV, 3))}
""")

# KEYS: the room's people, and the room. As two commands, the room could leave or come back between them.
_HAS_PERSON = Script("return {redis.call('SISMEMBER', KEYS[1], ARGV[1]), redis.call('HGET', KEYS[2], 'state')}")


def database_of(redis: Redis) -> Database:
    if redis.database is None:
        raise HistoryUnavailable("This history is in a database, and SABIA_DATABASE_URL is not set.")
    return redis.database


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
        return decode_room(await self._fields(room, _FIELDS))

    async def head(self, room: str) -> int:
        """The last event's `seq`; zero if there is no such room."""
        return int((await self._read(room, 0, 0))[0])

    async def heads(self, rooms: Sequence[str]) -> list[int]:
        """With one call for each partition, since a hub asks this of all its quiet rooms every second."""
        groups: dict[int, list[str]] = {}
        for room in rooms:
            groups.setdefault(keys.partition(room), []).append(room)
        found = await asyncio.gather(*(self._heads_in(*group) for group in groups.items()))
        head_of = dict(zip(chain(*groups.values()), chain(*found), strict=True))
        return [head_of[room] for room in rooms]

    async def _heads_in(self, partition: int, rooms: Sequence[str]) -> Any:
        names = [keys.away(partition), *map(keys.room, rooms), *map(keys.log, rooms)]
        return await self.redis.run(_HEADS, names, rooms)

    async def events(self, room: str, after: int, limit: int) -> list[Event]:
        _, base, stored, patches = await self._read(room, after, after + limit)
        if after < (upto := min(base, after + limit)):
            # The patches were read first, and one is dropped only after the database has it.
            old = await database_of(self.redis).read(lambda sql, link: sql.events(link, room, after, upto))
            if len(old) != upto - after:
                raise HistoryUnavailable(LACKING)
            patched = {int(seq): event for seq, event in zip(patches[::2], patches[1::2], strict=True)}
            stored = [*(patched.get(seq, event) for seq, event in enumerate(old, after + 1)), *stored]
        return [Event.FromString(each) for each in stored]

    async def _read(self, room: str, after: int, upto: int) -> Any:
        names = (keys.room(room), keys.log(room), keys.patches(room), keys.away(keys.partition(room)))
        return await self.redis.run(_READ, names, (room, after, upto))

    async def pairs(self, room: str, part: str, names: Sequence[str] | None = None) -> dict[bytes, bytes]:
        """The room's `fields`, `marks`, `attachments` or `ids`: all of them, or those of `names` that exist."""
        key = _KEYS[part](room)
        whole = ("ZRANGE", 0, -1, "WITHSCORES") if part == "marks" else ("HGETALL",)
        command = whole if names is None else ("ZMSCORE" if part == "marks" else "HMGET", *names)
        here = await self.redis.run(_ASK, (keys.room(room), key, keys.away(keys.partition(room))), (room, *command))
        if here and names is not None:
            return {name.encode(): value for name, value in zip(names, here[0], strict=True) if value is not None}
        stored = here or await database_of(self.redis).read(lambda sql, link: sql.snapshot(link, room, [part]))
        if stored is None:
            raise HistoryUnavailable(LACKING)
        found = dict(zip(stored[0][::2], stored[0][1::2], strict=True))
        return found if names is None else {name: found[name] for name in map(str.encode, names) if name in found}

    async def _fields(self, room: str, names: Sequence[str]) -> list[bytes | None]:
        """A room that is in use costs one plain command."""
        here: list[bytes | None] = await self.redis.call("HMGET", keys.room(room), *names)
        if any(here):
            return here
        found = await self.pairs(room, "fields", names)
        return [found.get(name.encode()) for name in names]

    async def event(self, room: str, seq: int) -> Event | None:
        return next(iter(await self.events(room, seq - 1, 1)), None) if seq > 0 else None

    async def has_person(self, room: str, user_id: str, organisation: str) -> bool:
        is_member, state = await self.redis.run(_HAS_PERSON, (keys.people(room), keys.room(room)), (user_id,))
        if state is None:
            away, roster = (await self.load(room)).snapshot
            return roster.person(user_id) is not None and away.organisation == organisation
        return bool(is_member) and Room.FromString(state).organisation == organisation

    async def state(self, room: str) -> Room:
        """The room without its roster."""
        return Room.FromString((await self._fields(room, ["state"]))[0] or b"")

    async def seq_of(self, room: str, message_id: str) -> int | None:
        seq = (await self.pairs(room, "ids", [message_id])).get(message_id.encode())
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
