"""Claims the rooms that are due, and archives them."""

from __future__ import annotations

import asyncio

import structlog
from prometheus_client import Counter, Gauge

from sabia.common.clock import now_ms
from sabia.errors import Unavailable
from sabia.store import Redis, keys
from sabia.store.archiving import archive
from sabia.store.connection import Script
from sabia.store.database import ArchiveSettings

log = structlog.get_logger()

_PASSES = Counter("sabia_archive_passes", "The archiver's passes over a room, by what came of each.", ["outcome"])
_LAG = Gauge("sabia_archive_lag_seconds", "How long the room that has waited longest for the archiver has waited.")
_AWAY = Gauge("sabia_archive_rooms_away", "Rooms that are only in the database.")

_PER_PARTITION = 4
_CLAIM_MS = 10_000
# A claim only postpones its rooms, so those of a replica that dies come up again.
_CLAIM = Script("""#!lua flags=allow-oom
local due = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'WITHSCORES', 'LIMIT', 0, ARGV[3])
for index = 1, #due, 2 do redis.call('ZADD', KEYS[1], ARGV[2], due[index]) end
return due
""")


async def archive_what_is_due(redis: Redis, settings: ArchiveSettings) -> bool:
    """Whether more is waiting. A shard of Redis that is down holds up only its own rooms."""
    now = now_ms()
    arguments = (now, now + _CLAIM_MS, _PER_PARTITION)
    calls = (redis.run(_CLAIM, [keys.archive(number)], arguments) for number in range(keys.PARTITIONS))
    claims = [each for each in await asyncio.gather(*calls, return_exceptions=True) if isinstance(each, list)]
    due = {room.decode(): since for pairs in claims for room, since in zip(pairs[::2], pairs[1::2], strict=True)}
    try:
        outcomes = await _archive(redis, list(due), settings) if due else []
    except Unavailable:
        # They keep their place, so that the lag goes on growing.
        await asyncio.gather(*(redis.call("ZADD", _list_of(room), "XX", "LT", at, room) for room, at in due.items()))
        raise
    for outcome in outcomes:
        _PASSES.labels(outcome).inc()
    return "partly" in outcomes or any(len(pairs) == 2 * _PER_PARTITION for pairs in claims)


async def measure(redis: Redis) -> None:
    numbers = range(keys.PARTITIONS)
    firsts = await asyncio.gather(*(redis.call("ZRANGE", keys.archive(n), 0, 0, "WITHSCORES") for n in numbers))
    _LAG.set(max([0, *((now_ms() - float(first[1])) / 1000 for first in firsts if first)]))
    _AWAY.set(sum(await asyncio.gather(*(redis.call("HLEN", keys.away(number)) for number in numbers))))


async def _archive(redis: Redis, rooms: list[str], settings: ArchiveSettings) -> list[str]:
    """One room that cannot be written must not keep the others out of the database."""
    try:
        return await archive(redis, rooms, settings)
    except Unavailable:
        raise
    except Exception:
        if len(rooms) == 1:
            log.exception("archive_failed", room=rooms[0])
            return ["failed"]
    return [outcome for room in rooms for outcome in await _archive(redis, [room], settings)]


def _list_of(room: str) -> str:
    return keys.archive(keys.partition(room))
