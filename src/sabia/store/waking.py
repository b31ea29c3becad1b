"""Brings a room that has left Redis back from the database, and changes a room outside a commit."""

from __future__ import annotations

from collections.abc import Sequence

from sabia.common.clock import now_ms
from sabia.errors import HistoryUnavailable
from sabia.room.roster import Roster
from sabia.store import keys
from sabia.store.commands import Commands, room_commands, room_script
from sabia.store.connection import Argument, Redis
from sabia.store.copies import BLOCK
from sabia.store.rooms import LACKING, database_of
from sabia.v1.room_pb2 import Room

_FIELDS_AT_ONCE = 1000

# The last key is the partition's rooms that are away. ARGV: the room, its entry there as it was read, then commands.
_WAKE = room_script("""
if redis.call('HGET', KEYS[#KEYS], ARGV[1]) ~= ARGV[2] then return false end
run(3)
return redis.call('HDEL', KEYS[#KEYS], ARGV[1])
""")

# The same keys. ARGV: the room, its count of rewrites as it was read or '' for any, then commands.
_TOUCH = room_script("""
local room = redis.call('HMGET', KEYS[1], 'version', 'rewrites')
if not room[1] then return redis.call('HEXISTS', KEYS[#KEYS], ARGV[1]) == 1 and 'away' or 'gone' end
if ARGV[2] ~= '' and ARGV[2] ~= (room[2] or '0') then return 'rewritten' end
run(3)
redis.call('HINCRBY', KEYS[1], 'touches', 1)
return 'done'
""")


async def bring_back(redis: Redis, room: str) -> None:
    """Does nothing to a room that is not away. The room keeps its version, so that replicas' caches stay right."""
    away = keys.away(keys.partition(room))
    if (entry := await redis.call("HGET", away, room)) is None:
        return
    database = database_of(redis)
    parts = await database.read(lambda sql, link: sql.snapshot(link, room, ("fields", "marks", "attachments", "ids")))
    if parts is None:
        raise HistoryUnavailable(LACKING)
    stored, marks, attachments, ids = parts
    fields = dict(zip(stored[::2], stored[1::2], strict=True))
    state = Room.FromString(fields[b"state"])
    base = (state.seq - 1) // BLOCK * BLOCK
    events = await database.read(lambda sql, link: sql.events(link, room, base, state.seq))
    if len(events) != state.seq - base or state.seq < int(entry.split()[0]):
        raise HistoryUnavailable(LACKING)

    commands, now = room_commands(room), now_ms()
    own = (
        "base",
        base,
        "copied",
        state.seq,
        "rewrites",
        fields.get(b"rewrites", 0),
        "kept",
        fields.get(b"rewrites", 0),
    )
    commands.add("HSET", keys.room(room), *stored, *own, "used", now)
    commands.add("RPUSH", keys.log(room), *events)
    _in_pages(commands, "HSET", keys.ids(room), ids)
    _in_pages(commands, "HSET", keys.attachments(room), attachments)
    # Redis lists a sorted set as member and score, and takes it as score and member.
    _in_pages(commands, "ZADD", keys.marks(room), marks[::-1])
    people = [each.id for each in Roster.decode(fields[b"roster"] + fields.get(b"newcomers", b"")).people]
    _in_pages(commands, "SADD", keys.people(room), people)
    commands.archive_at(room, now)
    await redis.run(_WAKE, [*commands.keys, away], (room, entry, *commands.arguments))


async def touch(redis: Redis, room: str, commands: Commands, rewrites: bytes = b"") -> bool:
    """Runs commands on a room, which is brought back if need be. They are dropped if it has been deleted.

    With `rewrites`, it gives False and does nothing if an event has been rewritten since that count was read.
    """
    names = [*commands.keys, keys.away(keys.partition(room))]
    while (outcome := await redis.run(_TOUCH, names, (room, rewrites, *commands.arguments))) == b"away":
        await bring_back(redis, room)
    return bool(outcome != b"rewritten")


def _in_pages(commands: Commands, name: str, key: str, arguments: Sequence[Argument]) -> None:
    """Lua cannot pass more than a few thousand arguments at once."""
    for start in range(0, len(arguments), _FIELDS_AT_ONCE):
        commands.add(name, key, *arguments[start : start + _FIELDS_AT_ONCE])
