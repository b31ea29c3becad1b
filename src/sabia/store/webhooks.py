"""How far each webhook has got in each room's log.

No event is copied, so a text that is deleted while a receiver is down is never sent. The commit that adds an event
gives the webhook a cursor in that room, unless it has one, and lists the room as due. A deliverer leases the room by
moving its due time ahead, and moves the cursor as it sends. The cursor is deleted when it reaches the end of the log.
"""

from __future__ import annotations

import asyncio
from collections.abc import Sequence
from typing import NamedTuple

from sabia.room.change import Change
from sabia.store import keys
from sabia.store.commands import Commands
from sabia.store.connection import Redis, Script

_CLAIM = Script("""
local room = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, 1)[1]
if room then redis.call('ZADD', KEYS[1], ARGV[2], room) end
return room
""")

# KEYS: the due rooms, the waiting rooms, the room's cursors, its log, and the room.
# ARGV: the room, the webhook, the lease's end, the next due time, the cursor, its failures, the next event's time or 0.
# A lease is known by its end: whoever takes the room over sets a later one.
_SAVE = Script("""
if tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1])) ~= tonumber(ARGV[3]) then return 0 end
local head = redis.call('LLEN', KEYS[4]) + tonumber(redis.call('HGET', KEYS[5], 'base') or 0)
if redis.call('HEXISTS', KEYS[3], ARGV[2]) == 0 or tonumber(ARGV[5]) >= head then
  redis.call('ZREM', KEYS[1], ARGV[1])
  redis.call('ZREM', KEYS[2], ARGV[1])
  redis.call('HDEL', KEYS[3], ARGV[2])
  return 0
end
redis.call('ZADD', KEYS[1], ARGV[4], ARGV[1])
if ARGV[7] ~= '0' then redis.call('ZADD', KEYS[2], ARGV[7], ARGV[1]) end
redis.call('HSET', KEYS[3], ARGV[2], ARGV[5] .. ' ' .. ARGV[6])
return 1
""")

# KEYS: as above. ARGV: the room, and the webhook. A room that was made again meanwhile has a cursor, and stays listed.
_UNLIST = Script("""
if redis.call('HEXISTS', KEYS[3], ARGV[2]) == 1 then return end
redis.call('ZREM', KEYS[1], ARGV[1])
redis.call('ZREM', KEYS[2], ARGV[1])
""")


class Lease(NamedTuple):
    room: str
    until: int
    cursor: int
    """The last `seq` that needs no more sending."""
    failures: int
    """Failed attempts at the event after the cursor."""


def mark_pending(commands: Commands, room: str, changes: Sequence[Change]) -> None:
    """Adds to a commit. A webhook starts at the first event that it wants, so a new one replays no history."""
    app = changes[-1].rules.app
    for hook in app.manifest.webhooks:
        if first := next((event for change in changes for event in change.events if hook.wants(event)), None):
            name = _name(app.name, hook.id)
            due, waiting, cursors, *_ = _keys(name, room)
            commands.add("HSETNX", cursors, name, f"{first.seq - 1} 0")
            commands.add("ZADD", due, "NX", first.at, room)
            commands.add("ZADD", waiting, "NX", first.at, room)


async def pending_in(redis: Redis, room: str) -> list[str]:
    """The webhooks that have a cursor in a room, including any that no app has now."""
    return [name.decode() for name in await redis.call("HKEYS", keys.webhook_cursors(room))]


async def unlist(redis: Redis, room: str, names: Sequence[str]) -> None:
    """Call after deleting a room, with what `pending_in` gave before."""
    for name in names:
        await redis.run(_UNLIST, _keys(name, room), (room, name))


class Backlog:
    """The rooms in which one webhook has events to send."""

    def __init__(self, redis: Redis, app: str, hook: str) -> None:
        self._redis = redis
        self._name = _name(app, hook)

    async def claim(self, partition: int, now: int, until: int) -> Lease | None:
        """The room that has been due longest. It comes due again at `until`, in case its claimant dies."""
        claimed = await self._redis.run(_CLAIM, [keys.webhook_due(partition, self._name)], (now, until))
        if claimed is None:
            return None
        room = claimed.decode()
        stored = await self._redis.call("HGET", keys.webhook_cursors(room), self._name)
        if stored is None:
            await unlist(self._redis, room, [self._name])
            return None
        return Lease(room, until, *map(int, stored.split()))

    async def save(self, lease: Lease, until: int, waiting_since: int = 0) -> Lease | None:
        """Stores the lease's progress, and makes its room due at `until`.

        Gives None if the room has no more events, or if another deliverer has taken it over.
        """
        arguments = (lease.room, self._name, lease.until, until, lease.cursor, lease.failures, waiting_since)
        is_held = await self._redis.run(_SAVE, _keys(self._name, lease.room), arguments)
        return lease._replace(until=until) if is_held else None

    async def oldest(self) -> int | None:
        """When the oldest event that is not yet delivered happened."""
        names = [keys.webhook_waiting(number, self._name) for number in range(keys.PARTITIONS)]
        firsts = await asyncio.gather(*(self._redis.call("ZRANGE", name, 0, 0, "WITHSCORES") for name in names))
        return min((int(float(first[1])) for first in firsts if first), default=None)


def _name(app: str, hook: str) -> str:
    return f"{app}:{hook}"


def _keys(name: str, room: str) -> tuple[str, ...]:
    number = keys.partition(room)
    return (
        keys.webhook_due(number, name),
        keys.webhook_waiting(number, name),
        keys.webhook_cursors(room),
        keys.log(room),
        keys.room(room),
    )
