"""Counts of what each app did, by the hour and by the day, and the places of messages that await review.

Every enforcer adds its own counts, so the sums hold for any number of replicas. No text and no user id is kept here.
Each figure is kept for its organisation, and once more for all of them together.
"""

from __future__ import annotations

import asyncio
import secrets
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from sabia.store import keys
from sabia.store.connection import Argument, Redis, Script

HOUR, DAY = 3_600_000, 86_400_000
MOST_DAYS = 30
MOST_FLAGGED = 1000
_KEPT_MS = {HOUR: DAY + 2 * HOUR, DAY: (MOST_DAYS + 1) * DAY}
_MOST_RESOLVED = 20_000

# KEYS: a receipt, then hashes. ARGV: for each hash its expiry, a count, and that many fields with their amounts.
_ADD = Script("""
if not redis.call('SET', KEYS[1], 1, 'NX', 'EX', 600) then return 0 end
local at = 1
for index = 2, #KEYS do
  local expiry, count = ARGV[at], tonumber(ARGV[at + 1])
  for field = at + 2, at + 2 * count, 2 do redis.call('HINCRBY', KEYS[index], ARGV[field], ARGV[field + 1]) end
  redis.call('PEXPIREAT', KEYS[index], expiry)
  at = at + 2 + 2 * count
end
return 1
""")


class Flag(NamedTuple):
    """Only a message's place is stored, so deleting or erasing the message leaves nothing of it in the queue."""

    room: str
    seq: int

    @property
    def name(self) -> str:
        return f"{self.room} {self.seq}"


class Batch:
    """One app's counts, by organisation and hour. However often it is written, it is added once."""

    def __init__(self, app: str, counts: Mapping[tuple[str, int], Mapping[str, int]]) -> None:
        sums: dict[tuple[str, int], Counter[str]] = {}
        for (organisation, hour), fields in counts.items():
            for step, kept in _KEPT_MS.items():
                start = hour * HOUR // step * step
                for whose in (organisation, None):
                    sums.setdefault((_counts_key(app, whose, step, start), start + kept), Counter()).update(fields)
        self._names = [f"{_prefix(app)}:receipt:{secrets.token_hex(8)}", *(key for key, _ in sums)]
        self._arguments: list[Argument] = []
        for (_, expiry), total in sums.items():
            self._arguments += (expiry, len(total), *(part for pair in total.items() for part in pair))

    async def write(self, redis: Redis) -> None:
        await redis.run(_ADD, self._names, self._arguments)


async def read_counts(
    redis: Redis, app: str, organisation: str | None, step: int, starts: Iterable[int]
) -> list[Counter[str]]:
    """For each hour or day that begins at one of `starts`."""
    calls = (redis.call("HGETALL", _counts_key(app, organisation, step, start)) for start in starts)
    return [
        Counter({field.decode(): int(count) for field, count in zip(pairs[::2], pairs[1::2], strict=True)})
        for pairs in await asyncio.gather(*calls)
    ]


class Flags:
    """An app's latest messages that await review, and those that an operator has dealt with."""

    def __init__(self, redis: Redis, app: str) -> None:
        self._redis = redis
        self._prefix = _prefix(app)
        self._resolved = f"{self._prefix}:resolved"

    async def add(self, organisation: str, flags: Mapping[Flag, int]) -> None:
        """Each comes with its time."""
        await asyncio.gather(*(self._keep(self._key(whose), flags, MOST_FLAGGED) for whose in (organisation, None)))

    async def latest(self, organisation: str | None) -> list[Flag]:
        names = await self._redis.call("ZREVRANGE", self._key(organisation), 0, -1)
        return [Flag(room, int(seq)) for room, seq in (name.decode().split() for name in names)]

    async def resolve(self, flags: Sequence[Flag], now: int) -> None:
        if flags:
            await self._keep(self._resolved, dict.fromkeys(flags, now), _MOST_RESOLVED)

    async def unresolved(self, flags: Sequence[Flag]) -> list[Flag]:
        times = await self._redis.call("ZMSCORE", self._resolved, *(flag.name for flag in flags)) if flags else []
        return [flag for flag, at in zip(flags, times, strict=True) if at is None]

    def _key(self, organisation: str | None) -> str:
        return f"{self._prefix}:{_whose(organisation)}:flags"

    async def _keep(self, key: str, flags: Mapping[Flag, int], most: int) -> None:
        scored: list[Argument] = [part for flag, at in flags.items() for part in (at, flag.name)]
        await asyncio.gather(
            self._redis.call("ZADD", key, *scored), self._redis.call("ZREMRANGEBYRANK", key, 0, -most - 1)
        )


def _prefix(app: str) -> str:
    return f"sabia:{{activity:{app}}}"


def _whose(organisation: str | None) -> str:
    return "all" if organisation is None else keys.digest(organisation)


def _counts_key(app: str, organisation: str | None, step: int, start: int) -> str:
    return f"{_prefix(app)}:{_whose(organisation)}:{step // HOUR}h:{start // step}"
