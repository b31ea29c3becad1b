"""Claims what is due: rooms with a lease or deadline that ran out, and notices to deliver."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from sabia.errors import Unavailable
from sabia.store import keys
from sabia.store.connection import Redis, Script
from sabia.v1.bus_pb2 import Effect

CLAIM_MS = 1000
"""A claim only postpones its entry, so the work of a claimant that dies comes up again after this long."""

_CLAIM = Script("""
local claimed = {}
for index, key in ipairs(KEYS) do
  claimed[index] = redis.call('ZRANGEBYSCORE', key, '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
  for _, member in ipairs(claimed[index]) do
    redis.call('ZADD', key, ARGV[2], member)
  end
end
return claimed
""")
_PER_PARTITION = 32
_KINDS: tuple[Callable[[int], str], ...] = (keys.due, keys.effects)


async def claim_due(
    redis: Redis, now: int, partitions: Sequence[int] = range(keys.PARTITIONS)
) -> tuple[list[str], list[Effect], bool]:
    """The rooms, the notices, and whether all of those partitions answered."""
    arguments = (now, now + CLAIM_MS, _PER_PARTITION)
    claims = [await _claim(redis, number, arguments) for number in partitions]
    answered = [claim for claim in claims if claim is not None]
    rooms = [room.decode() for due, _ in answered for room in due]
    effects = [Effect.FromString(stored) for _, found in answered for stored in found if stored]
    return rooms, effects, len(answered) == len(claims)


async def _claim(redis: Redis, number: int, arguments: Sequence[int]) -> tuple[list[bytes], list[bytes]] | None:
    try:
        rooms, ids = await redis.run(_CLAIM, [kind(number) for kind in _KINDS], arguments)
        return rooms, await redis.call("HMGET", keys.outbox(number), *ids) if ids else []
    except Unavailable:
        return None


async def waiting_rooms(redis: Redis, partition: int) -> list[str]:
    """The rooms that have a lease or a deadline to come. It only reads."""
    return [room.decode() for room in await redis.call("ZRANGE", keys.due(partition), 0, -1)]


_FORGET = Script("redis.call('ZREM', KEYS[1], ARGV[1]) return redis.call('HDEL', KEYS[2], ARGV[1])")


async def forget_effect(redis: Redis, effect: Effect) -> None:
    """Call once the notice is committed in its room, or can never be."""
    source = keys.effect_partition(effect.id)
    await redis.run(_FORGET, (keys.effects(source), keys.outbox(source)), (effect.id,))
