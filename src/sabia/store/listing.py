"""Lists rooms across people: those of an organisation, and those that wait for a human."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from sabia.errors import HistoryUnavailable
from sabia.store import keys
from sabia.store.rooms import Rooms
from sabia.v1.room_pb2 import Room

_EXAMINED = 5000
_BATCH = 250


class Place(NamedTuple):
    """Where a room stands in a list by last event. The list goes from the greatest to the least."""

    at: int
    room: str


async def latest_rooms(
    rooms: Rooms,
    wanted: Callable[[Room], bool],
    limit: int,
    before: Place | None = None,
    left_out: list[str] | None = None,
) -> tuple[list[str], Place | None]:
    """A page of rooms, and where the next one starts. One call examines a bounded number, so a page may be short.

    With `left_out`, the rooms that need a database which is down are put there, and raise no error.
    """

    async def state_of(room: str) -> Room:
        try:
            return await rooms.state(room)
        except HistoryUnavailable:
            if left_out is None:
                raise
            left_out.append(room)
            return Room()

    found: list[str] = []
    for _ in range(_EXAMINED // _BATCH):
        places = await _places(rooms, before)
        for before, state in zip(places, await asyncio.gather(*(state_of(each.room) for each in places)), strict=True):
            found += [state.id] if state.seq and wanted(state) else []
            if len(found) == limit:
                return found, before
        if not places or (left_out and len(places) < _BATCH):
            return found, None
        if left_out:
            break
    return found, before


async def _places(rooms: Rooms, before: Place | None) -> list[Place]:
    newest = before.at if before else "+inf"
    query = (newest, "-inf", "WITHSCORES", "LIMIT", 0, 2 * _BATCH)
    calls = (rooms.redis.call("ZREVRANGEBYSCORE", keys.rooms(number), *query) for number in range(keys.PARTITIONS))
    places = [
        Place(int(float(at)), room.decode())
        for pairs in await asyncio.gather(*calls)
        for room, at in zip(pairs[::2], pairs[1::2], strict=True)
    ]
    return sorted((each for each in places if before is None or each < before), reverse=True)[:_BATCH]


async def waiting_rooms(rooms: Rooms) -> list[Room]:
    """The longest waiting first."""
    calls = (rooms.redis.call("ZRANGE", keys.waiting(number), 0, -1) for number in range(keys.PARTITIONS))
    ids = [room.decode() for some in await asyncio.gather(*calls) for room in some]
    return sorted(await asyncio.gather(*map(rooms.state, ids)), key=lambda state: state.handoff.since)
