"""Finds the rooms whose log disagrees with their state, and repairs them. Both are safe while the system runs."""

from __future__ import annotations

import asyncio
import os
from typing import NamedTuple

from sabia.common.clock import now_ms
from sabia.room.mending import Mended, erase_again, mend, people_in
from sabia.store import keys
from sabia.store.commands import Commands
from sabia.store.commit import rewrite
from sabia.store.connection import Redis
from sabia.store.rooms import Rooms
from sabia.store.waking import bring_back
from sabia.v1.room_pb2 import Event, Room

_PAGE = 500


class Damage(NamedTuple):
    room: str
    version: str
    state: Room
    events: list[Event]
    ids: dict[str, int]
    mended: Mended


async def all_rooms(redis: Redis) -> list[str]:
    found = [await redis.call("ZRANGE", keys.rooms(number), 0, -1) for number in range(keys.PARTITIONS)]
    return sorted(room.decode() for rooms in found for room in rooms)


async def find_damage(redis: Redis, room: str) -> Damage | None:
    rooms = Rooms(redis)
    while True:
        stored, length = await asyncio.gather(rooms.load(room), rooms.head(room))
        state = stored.snapshot.room
        events = [each for after in range(0, length, _PAGE) for each in await rooms.events(room, after, _PAGE)]
        if not stored.version or [event.seq for event in events[:length]] == list(range(1, state.seq + 1)):
            return None
        pairs = await rooms.pairs(room, "ids")
        # A commit between the reads looks like damage, and is told from it by the version.
        if (await rooms.load(room)).version == stored.version:
            break
    ids = {id_.decode(): int(seq) for id_, seq in pairs.items()}
    mended = mend(events, state.seq, lambda event: _id_of(event) in ids)
    if any(event.HasField("erased") for event in events):
        for person in people_in(events):
            # Leaving a room keeps this entry. Only an erasure deletes it.
            if not await redis.call("HEXISTS", keys.person(keys.partition(room), person), room):
                mended = erase_again(mended, person)
    return Damage(room, stored.version, state, events, ids, mended)


async def repair(redis: Redis, damage: Damage) -> bool:
    """False if the room has changed since it was examined."""
    room, log = damage.room, damage.mended.log
    await bring_back(redis, room)
    commands = Commands(keys.room(room), keys.ids(room), keys.log(room))
    commands.add("DEL", keys.log(room))
    if redis.database:
        # The whole log comes back to Redis, and the archiver copies it afresh.
        commands.add("DEL", keys.patches(room))
        commands.add("HSET", keys.room(room), "base", 0, "copied", 0)
        commands.add("HINCRBY", keys.room(room), "rewrites", 1)
        commands.archive_at(room, now_ms())
    for start in range(0, len(log), _PAGE):
        commands.add("RPUSH", keys.log(room), *map(Event.SerializeToString, log[start : start + _PAGE]))
    for event in log:
        if event.message.id and damage.ids.get(_id_of(event)) != event.seq:
            commands.add("HSET", keys.ids(room), _id_of(event), event.seq)
    state, version = Room(), os.urandom(8).hex()
    state.CopyFrom(damage.state)
    state.seq = len(log)
    commands.add("HSET", keys.room(room), "version", version, "state", state.SerializeToString())
    return await rewrite(redis, damage.version, version, len(damage.events), commands)


def _id_of(event: Event) -> str:
    return keys.digest(event.message.sender, event.message.id)
