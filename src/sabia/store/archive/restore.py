"""Writes an export into Redis. What is already there is never overwritten."""

from __future__ import annotations

import os
from collections import Counter
from pathlib import Path

from sabia.common.clock import now_ms
from sabia.room.handoff import is_queued
from sabia.room.records import Check, Commit
from sabia.room.timers import next_due
from sabia.store import Redis, keys
from sabia.store.archive.lines import Examples, Record, WholeRoom, read_export
from sabia.store.attachments import write_picture
from sabia.store.commands import Commands
from sabia.store.commit import create_with
from sabia.store.examples import key_prefix
from sabia.store.records import Records
from sabia.v1.bus_pb2 import Effect

_PAGE = 500


async def restore(redis: Redis, path: Path) -> Counter[str]:
    """Checks the whole file before it writes anything. Gives counts of what it wrote, and of what it kept."""
    for _ in read_export(path):
        pass
    counts: Counter[str] = Counter()
    for item in read_export(path):
        match item:
            case WholeRoom():
                counts["rooms" if await _room(redis, item) else "rooms already there"] += 1
            case Effect():
                await _notice(redis, item)
                counts["notices"] += 1
            case Record():
                counts["records" if await _record(redis, item) else "records already there"] += 1
            case Examples():
                await _examples(redis, item)
                counts["sets of examples"] += 1
    return counts


async def _room(redis: Redis, whole: WholeRoom) -> bool:
    room, partition = whole.room, keys.partition(whole.room.id)
    commands = Commands(keys.room(room.id), keys.ids(room.id), keys.log(room.id))
    version = os.urandom(8).hex()
    stored = ("state", room.SerializeToString(), "roster", whole.roster.SerializeToString())
    commands.add(
        "HSET", keys.room(room.id), "format", keys.FORMAT, "version", version, "roster_version", version, *stored
    )
    for start in range(0, len(whole.events), _PAGE):
        commands.add("RPUSH", keys.log(room.id), *(e.SerializeToString() for e in whole.events[start : start + _PAGE]))
    for id_, seq in whole.ids.items():
        commands.add("HSET", keys.ids(room.id), id_, seq)
    for owner, picture in whole.pictures:
        write_picture(commands, room.id, owner, picture)
    for name, seq in whole.marks.items():
        commands.add("ZADD", keys.marks(room.id), seq, name)
    if is_queued(room):
        commands.add("ZADD", keys.waiting(partition), room.handoff.since, room.id)
    here = {member.id for member in whole.roster.members if not member.bot}
    ever = {
        event.joined.member.id for event in whole.events if event.HasField("joined") and not event.joined.member.bot
    }
    for user_id in here | ever:
        commands.add("HSET", keys.person(partition, user_id), room.id, (2 if room.ended_at else 1) * (user_id in here))
    for user_id in here:
        commands.add("SADD", keys.people(room.id), user_id)
    commands.add("ZADD", keys.rooms(partition), whole.events[-1].at, room.id)
    if (due := next_due(room)) is not None:
        commands.add("ZADD", keys.due(partition), due, room.id)
    if redis.database:
        commands.archive_at(room.id, now_ms())
    return await create_with(redis, version, commands)


async def _notice(redis: Redis, effect: Effect) -> None:
    """One that was already delivered is a duplicate in its room, and is dropped there."""
    partition = keys.effect_partition(effect.id)
    await redis.call("HSETNX", keys.outbox(partition), effect.id, effect.SerializeToString())
    await redis.call("ZADD", keys.effects(partition), "NX", effect.due, effect.id)


async def _record(redis: Redis, record: Record) -> bool:
    absent = Check(collection=record.collection, key=record.key, seen="")
    commit = Commit(once=os.urandom(16).hex(), checks=[absent], writes=[record])
    return await Records(redis, record.scope).commit(commit) is not None


async def _examples(redis: Redis, examples: Examples) -> None:
    key = f"{key_prefix(examples.app, examples.language)}:added"
    for field, value in examples.fields.items():
        await redis.call("HSETNX", key, field, value)
    await redis.call("HSET", key, "version", os.urandom(8).hex())
