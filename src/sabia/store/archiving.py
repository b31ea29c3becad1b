"""Moves rooms' history from Redis to the database, one pass at a time.

A pass reads what the database lacks, writes that in one transaction, and only then drops it from Redis. It may die at
any point, and several may overlap: each has a number, and both stores refuse a pass once a later one has begun.
Its scripts run in a full Redis too, since they are what makes room there.

A room's hash has these fields for it. `base` counts the events that have left the log, and `copied` those that the
database has. `pass` is the latest pass. `rewrites` and `touches` count the changes to stored events, and those made
outside a commit. `kept` is `rewrites` as of the database's snapshot, `used` is when the room came back, and `pictured`
says that the database may have pictures of it.
"""

from __future__ import annotations

import asyncio
import random
from collections.abc import Sequence
from pathlib import Path

from sabia.common.clock import now_ms
from sabia.store import keys
from sabia.store.commands import Commands
from sabia.store.connection import Argument, Redis, Script
from sabia.store.copies import BLOCK, Copy
from sabia.store.database import ArchiveSettings
from sabia.store.rooms import database_of
from sabia.store.takeover import require_own_database
from sabia.store.waking import touch
from sabia.v1.room_pb2 import Room

_READ = Script(Path(__file__).with_name("archive_read.lua").read_text())
_FINISH = Script(Path(__file__).with_name("archive_finish.lua").read_text())
_MOST_EVENTS, _MOST_PICTURES = 16 * BLOCK, 4
_FIRST_PAUSE, _LONGEST_PAUSE = 0.05, 2


async def archive(redis: Redis, rooms: Sequence[str], settings: ArchiveSettings) -> list[str]:
    """One pass over these rooms. Gives what came of each: left, copied, partly, overtaken or absent."""
    copies = await asyncio.gather(*(read_copy(redis, room, settings) for room in rooms))
    news = [copy for copy in copies if not copy.is_empty]
    written = await database_of(redis).write(lambda sql, link: sql.write(link, news)) if news else ()

    async def outcome(copy: Copy) -> str:
        return await finish(redis, copy, settings) if copy.is_empty or copy.room in written else "overtaken"

    return await asyncio.gather(*map(outcome, copies))


async def change_for_good(redis: Redis, room: str, commands: Commands) -> None:
    """Runs the last commands of an erasure, and returns once the database has all of the room's changes too."""
    commands.add("HINCRBY", keys.room(room), "rewrites", 1)
    if redis.database:
        commands.archive_at(room, now_ms())
    await touch(redis, room, commands)
    if redis.database and await require_own_database(redis):
        settings, pause = redis.database.settings, _FIRST_PAUSE
        while (outcome := (await archive(redis, [room], settings))[0]) in ("partly", "overtaken"):
            if outcome == "overtaken":
                # Two that each began again at once would overtake each other for ever.
                await asyncio.sleep(random.uniform(0, pause))
                pause = min(2 * pause, _LONGEST_PAUSE)


async def read_copy(redis: Redis, room: str, settings: ArchiveSettings) -> Copy:
    idle_before = now_ms() - round(settings.archive_after_seconds * 1000)
    place, number, *rest = await redis.run(_READ, _keys(room), (room, idle_before, BLOCK, _MOST_EVENTS, _MOST_PICTURES))
    if place != b"here":
        return Copy(room, number, is_gone=place == b"gone", version=place)
    version, touches, rewrites, copied, start, events, patches, pictures, picture_ids, snapshot, state = rest
    return Copy(
        room,
        number,
        is_first=copied < 0,
        language=Room.FromString(state).language,
        copied=max(copied, 0),
        start=start,
        events=events,
        patches={int(seq): event for seq, event in zip(patches[::2], patches[1::2], strict=True)},
        pictures={id.decode(): content for id, content in zip(pictures[::2], pictures[1::2], strict=True)},
        picture_ids=[id.decode() for id in picture_ids[0]] if picture_ids else None,
        snapshot=snapshot or None,
        version=version,
        touches=touches,
        rewrites=rewrites,
    )


async def finish(redis: Redis, copy: Copy, settings: ArchiveSettings) -> str:
    """Call this only once the database has committed the copy."""
    read = (copy.room, copy.number, copy.version, copy.touches, copy.rewrites)
    copied = copy.start + len(copy.events) if copy.events else copy.copied
    limits = (round(settings.archive_after_seconds * 1000), BLOCK, settings.archive_keep_events)
    arguments: Sequence[Argument] = (*read, copied, int(bool(copy.snapshot)), now_ms(), *limits, *copy.pictures)
    return str((await redis.run(_FINISH, _keys(copy.room), arguments)).decode())


def _keys(room: str) -> list[str]:
    own = (keys.room, keys.ids, keys.log, keys.patches, keys.attachments, keys.contents, keys.unsent, keys.marks)
    shared = (keys.away, keys.archive, keys.rooms, keys.due, keys.waiting)
    number = keys.partition(room)
    return [*(key(room) for key in (*own, keys.people, keys.webhook_cursors)), *(key(number) for key in shared)]
