"""How far each person has read in a room, and whether they have put it away. Only they write these."""

from __future__ import annotations

from typing import NamedTuple

from sabia.store import keys
from sabia.store.commands import room_commands
from sabia.store.connection import Redis
from sabia.store.rooms import Rooms
from sabia.store.waking import touch


class Marks(NamedTuple):
    read: int
    archived: int
    """The room's last `seq` when it was put away; zero if it is not."""


def mark_names(user_id: str) -> list[str]:
    return [f"{kind} {user_id}" for kind in Marks._fields]


async def marks_of(redis: Redis, room: str, user_id: str) -> Marks:
    found = await Rooms(redis).pairs(room, "marks", names := mark_names(user_id))
    return Marks(*(int(float(found.get(name.encode(), 0))) for name in names))


async def mark_read(redis: Redis, room: str, user_id: str, seq: int) -> None:
    """The mark only moves forward, so that a device which is behind undoes nothing."""
    if seq > (await marks_of(redis, room, user_id)).read:
        await _mark(redis, room, "GT", seq, f"read {user_id}")


async def mark_archived(redis: Redis, room: str, user_id: str, seq: int) -> None:
    await _mark(redis, room, seq, f"archived {user_id}")


async def all_marks(redis: Redis, room: str) -> dict[str, int]:
    return {name.decode(): int(float(seq)) for name, seq in (await Rooms(redis).pairs(room, "marks")).items()}


async def _mark(redis: Redis, room: str, *arguments: str | int) -> None:
    commands = room_commands(room)
    commands.add("ZADD", keys.marks(room), *arguments)
    await touch(redis, room, commands)
