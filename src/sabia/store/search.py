"""Finds messages by their words, in the database's index and among the events that it has yet to get."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import NamedTuple

from sabia.store import keys
from sabia.store.connection import Redis, Script
from sabia.store.rooms import Rooms
from sabia.store.stems import searchable, stems_of
from sabia.v1.room_pb2 import Event, Room

UNINDEXED_EVENTS = 10_000
"""The most events that one search reads from Redis. With no database, it finds nothing older."""
_PAGE = 250
_MOST_ROUNDS = 5

# KEYS: the room and its log. Gives the last `seq` that the index has, and the last of all.
_BEHIND = Script("""
local room = redis.call('HMGET', KEYS[1], 'copied', 'base')
return {tonumber(room[1] or 0), redis.call('LLEN', KEYS[2]) + tonumber(room[2] or 0)}
""")


Place = tuple[int, str, int]
"""A message's time, room and `seq`."""


class Hit(NamedTuple):
    room: Room
    event: Event


async def search(
    redis: Redis,
    among: Sequence[str],
    text: str,
    languages: Collection[str],
    readable: Callable[[str], Awaitable[tuple[Room, int] | None]],
    limit: int,
    before: int,
) -> list[Hit]:
    """The latest messages from before that time that have all the words of `text`.

    The next page starts before the last one's time, so those of that same millisecond come too, even past `limit`.
    `readable` gives a room's state and the first `seq` that the caller may read, or None if they may read none.
    """
    queries = {language: stems for language in languages if (stems := stems_of(text, language))}
    if not (queries and among):
        return []
    rooms, access = Rooms(redis), dict[str, asyncio.Future[tuple[Room, int] | None]]()

    async def checked(room: str, seq: int) -> Hit | None:
        """The index may be a moment behind a deletion, so the event itself decides."""
        if room not in access:
            access[room] = asyncio.ensure_future(readable(room))
        if (allowed := await access[room]) and seq >= allowed[1] and (event := await rooms.event(room, seq)):
            language = allowed[0].language
            if set(stems_of(text, language)) <= set(stems_of(searchable(event), language)):
                return Hit(allowed[0], event)
        return None

    hits: list[Hit] = []
    unindexed, wanted = await _unindexed(rooms, among, queries, before), 2 * limit
    seen: set[Place] = set()
    for _ in range(_MOST_ROUNDS):
        places = sorted({*unindexed, *await _indexed(redis, among, queries, before, wanted)}, reverse=True)[:wanted]
        while more := _still_wanted([place for place in places if place not in seen], hits, limit):
            seen.update(more)
            hits += filter(None, await asyncio.gather(*(checked(room, seq) for _, room, seq in more)))
        if len(places) < wanted or (len(hits) >= limit and places[-1][0] < hits[-1].event.at):
            break
        wanted *= 2
    return sorted(hits, key=lambda hit: (hit.event.at, hit.event.seq), reverse=True)


def _still_wanted(places: Sequence[Place], hits: Sequence[Hit], limit: int) -> Sequence[Place]:
    """Checking a place is most of a search's cost, so only those that the page has room for are checked."""
    if len(hits) < limit:
        return places[: limit - len(hits)]
    return [place for place in places if place[0] >= hits[limit - 1].event.at]


async def _indexed(
    redis: Redis, among: Sequence[str], queries: dict[str, list[str]], before: int, limit: int
) -> list[Place]:
    if redis.database is None or not await redis.call("EXISTS", keys.DATABASE_KEY):
        return []
    return list(await redis.database.read(lambda sql, link: sql.search(link, among, queries, before, limit)))


async def _unindexed(rooms: Rooms, among: Sequence[str], queries: dict[str, list[str]], before: int) -> list[Place]:
    redis = rooms.redis
    spans = await asyncio.gather(*(redis.run(_BEHIND, (keys.room(room), keys.log(room)), ()) for room in among))
    behind = {
        room: range(head, copied, -_PAGE) for room, (copied, head) in zip(among, spans, strict=True) if head > copied
    }
    # Every room's last page comes before any room's second last.
    pages = sorted(
        (depth, room) for room, ends in behind.items() for depth in range(min(len(ends), UNINDEXED_EVENTS // _PAGE))
    )
    found, budget = [], UNINDEXED_EVENTS
    for depth, room in pages:
        end = behind[room][depth]
        after = max(end - _PAGE, behind[room].stop)
        for event in await rooms.events(room, after, end - after):
            said = searchable(event) if event.at < before else ""
            if said and any(set(stems) <= set(stems_of(said, language)) for language, stems in queries.items()):
                found.append((event.at, room, event.seq))
        if (budget := budget - (end - after)) <= 0:
            break
    return found
