"""Erases one person's data, and deletes rooms that have been idle too long."""

from __future__ import annotations

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable
from copy import deepcopy
from typing import NamedTuple

from sabia.common.clock import now_ms
from sabia.errors import HistoryUnavailable
from sabia.room.erasure import Redactor, is_about
from sabia.room.records import Scope
from sabia.store import keys
from sabia.store.archiving import change_for_good
from sabia.store.attachments import Attachments
from sabia.store.commands import room_commands
from sabia.store.connection import Redis, Script
from sabia.store.marks import mark_names
from sabia.store.records import Records, all_records
from sabia.store.rooms import LACKING, Rooms
from sabia.store.timers import forget_effect
from sabia.store.waking import touch
from sabia.store.webhooks import pending_in, unlist
from sabia.v1.bus_pb2 import Effect

_PAGE = 500
_EXPIRED_AT_ONCE = 100
_ROOM_KEYS: tuple[Callable[[str], str], ...] = (
    keys.people,
    keys.room,
    keys.log,
    keys.ids,
    keys.attachments,
    keys.contents,
    keys.unsent,
    keys.marks,
)
_ROOM_KEYS += (keys.patches, keys.webhook_cursors)

# KEYS: the partition's rooms, timers, rooms that are away and archiver's list, then the room's own keys.
# ARGV: the room, the cut-off time, and with a database the time now, at which the archiver is to delete it there.
_EXPIRE = Script("""
local last = redis.call('ZSCORE', KEYS[1], ARGV[1])
if not last or tonumber(last) > tonumber(ARGV[2]) then return false end
local people = redis.call('SMEMBERS', KEYS[5])
redis.call('ZREM', KEYS[1], ARGV[1])
redis.call('ZREM', KEYS[2], ARGV[1])
redis.call('HDEL', KEYS[3], ARGV[1])
if ARGV[3] ~= '0' then redis.call('ZADD', KEYS[4], ARGV[3], ARGV[1]) end
redis.call('UNLINK', unpack(KEYS, 5))
return people
""")


class Erased(NamedTuple):
    rooms: int
    events: int
    records: int
    pictures: int


async def erase_person(
    redis: Redis, user_id: str, forget: Callable[[str], Awaitable[object]], organisation: str | None = None
) -> Erased:
    """`forget(room)` has an enforcer take them out of a room's state. An erasure that stops can be run again.

    With `organisation`, the same user id in any other is left alone.
    """
    rooms = await Rooms(redis).of_person(user_id, past_too=True)
    rooms = [room for room in rooms if organisation in (None, (await Rooms(redis).state(room)).organisation)]
    events = 0
    for room in rooms:
        await forget(room)
        events += await _redact_log(redis, room, user_id)
        commands = room_commands(room)
        commands.add("ZREM", keys.marks(room), *mark_names(user_id))
        await change_for_good(redis, room, commands)
    await _drop_notices(redis, set(rooms), user_id)
    for room in rooms:
        await redis.call("HDEL", keys.person(keys.partition(room), user_id), room)
    await redis.call("DEL", keys.tally(user_id))
    scopes = [each async for each in all_records(redis) if organisation in (None, each.scope.organisation)]
    records = sum([await scope.erase(user_id) for scope in scopes])
    return Erased(len(rooms), events, records, await Attachments(redis).erase(user_id, organisation=organisation))


async def erase_within(redis: Redis, scope: Scope, user_id: str) -> None:
    """What one bot may erase: its own records about a person, and their pictures in its app's rooms."""
    await Records(redis, scope).erase(user_id)
    await Attachments(redis).erase(user_id, (scope.app, scope.organisation))


async def _drop_notices(redis: Redis, rooms: set[str], user_id: str) -> None:
    """Of the notices that wait for the person's rooms: those about them, and those with nobody left to hear."""
    for number in range(keys.PARTITIONS):
        async for effect in _waiting(redis, number):
            if effect.room not in rooms:
                continue
            if is_about(effect.notice, user_id) or not (await Rooms(redis).load(effect.room)).snapshot.roster.people:
                await forget_effect(redis, effect)


async def _waiting(redis: Redis, number: int) -> AsyncIterator[Effect]:
    cursor = b"0"
    while True:
        cursor, pairs = await redis.call("HSCAN", keys.outbox(number), cursor, "COUNT", _PAGE)
        for stored in pairs[1::2]:
            yield Effect.FromString(stored)
        if cursor == b"0":
            return


async def _redact_log(redis: Redis, room: str, user_id: str) -> int:
    rooms, redactor = Rooms(redis), Redactor(user_id)
    changed = position = 0
    while True:
        rewrites = (await rooms.pairs(room, "fields", ["rewrites"])).get(b"rewrites", b"0")
        if not (page := await rooms.events(room, position, _PAGE)):
            return changed
        at_start = deepcopy(redactor)
        redacted, commands = [new for event in page if (new := redactor.redact(event)) is not None], room_commands(room)
        for event in redacted:
            commands.rewrite(room, event)
        # The new version makes a commit that has read one of the old events start again.
        commands.add("HSET", keys.room(room), "version", os.urandom(8).hex())
        # An edit or a deletion since the page was read must not be undone, so the page is then read again.
        if not redacted or await touch(redis, room, commands, rewrites):
            position, changed = position + len(page), changed + len(redacted)
        else:
            redactor = at_start


async def expire_rooms(redis: Redis, idle_since: int) -> int:
    """Deletes the rooms whose last event is no later than `idle_since`, and says how many."""
    expired = 0
    for number in range(keys.PARTITIONS):
        index = keys.rooms(number)
        while idle := await redis.call("ZRANGEBYSCORE", index, "-inf", idle_since, "LIMIT", 0, _EXPIRED_AT_ONCE):
            for room in (each.decode() for each in idle):
                shared = (index, keys.due(number), keys.away(number), keys.archive(number))
                names = (*shared, *(key(room) for key in _ROOM_KEYS))
                webhooks = await pending_in(redis, room)
                ever_here = await _ever_joined(redis, room)
                people = await redis.run(_EXPIRE, names, (room, idle_since, now_ms() if redis.database else 0))
                user_ids = () if people is None else {*ever_here, *(each.decode() for each in people)}
                await asyncio.gather(
                    *(redis.call("HDEL", keys.person(number, each), room) for each in user_ids),
                    *(redis.call("SREM", keys.attachments_of(number, each), room) for each in user_ids),
                )
                await unlist(redis, room, webhooks)
                if people is not None:
                    await redis.call("ZREM", keys.waiting(number), room)
                    expired += 1
    return expired


async def _ever_joined(redis: Redis, room: str) -> set[str]:
    """Only the log knows of the people who have left, though their own lists of rooms still name this one."""
    rooms, found = Rooms(redis), set[str]()
    for after in range(0, await rooms.head(room), _PAGE):
        try:
            found |= {event.joined.member.id for event in await rooms.events(room, after, _PAGE)}
        except HistoryUnavailable as error:
            # A restored database may lack a room that Redis still lists. That must not stop retention for good.
            if str(error) != LACKING:
                raise
    return found - {""}
