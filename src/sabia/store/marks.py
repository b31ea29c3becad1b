"""How far each person has read in a room, and whether they have put it away. Only they write these."""

from __future__ import annotations

from typing import NamedTuple

from sabia.store import keys
from sabia.store.connection import Redis


class Marks(NamedTuple):
    read: int
    archived: int
    """The room's last `seq` when it was put away; zero if it is not."""


def mark_names(user_id: str) -> list[str]:
    return [f"{kind} {user_id}" for kind in Marks._fields]


async def marks_of(redis: Redis, room: str, user_id: str) -> Marks:
    return Marks(*(int(float(seq or 0)) for seq in await redis.call("ZMSCORE", keys.marks(room), *mark_names(user_id))))


async def mark_read(redis: Redis, room: str, user_id: str, seq: int) -> None:
    """The mark only moves forward, so that a device which is behind undoes nothing."""
    await redis.call("ZADD", keys.marks(room), "GT", seq, f"read {user_id}")


async def mark_archived(redis: Redis, room: str, user_id: str, seq: int) -> None:
    await redis.call("ZADD", keys.marks(room), seq, f"archived {user_id}")


async def all_marks(redis: Redis, room: str) -> dict[str, int]:
    pairs = await redis.call("ZRANGE", keys.marks(room), 0, -1, "WITHSCORES")
    return {name.decode(): int(float(seq)) for name, seq in zip(pairs[::2], pairs[1::2], strict=True)}
