"""Reads history."""

from __future__ import annotations

import heapq
from collections.abc import Mapping, Sequence

from sqlalchemy import ARRAY, Connection, Text, any_, bindparam, func, literal_column, select

from sabia.store.copies import BLOCK
from sabia.store.sql.tables import blocks, pictures, rooms, unpack, words

_ROOMS_AT_ONCE = 5000
_BLOCKS = (
    select(blocks.c.events)
    .where(blocks.c.room == bindparam("room"), blocks.c.number.between(bindparam("first"), bindparam("last")))
    .order_by(blocks.c.number)
)


def events(connection: Connection, room: str, after: int, upto: int) -> list[bytes]:
    """Fewer than were asked for, if the database lacks some."""
    first, last = after // BLOCK, (upto - 1) // BLOCK
    found = [unpack(each) for each in connection.scalars(_BLOCKS, {"room": room, "first": first, "last": last})]
    if len(found) != last - first + 1:
        return []
    return [event for block in found for event in block][after - first * BLOCK : upto - first * BLOCK]


def snapshot(connection: Connection, room: str, parts: Sequence[str]) -> list[list[bytes]] | None:
    """Those of `fields`, `marks`, `attachments` and `ids`."""
    row = connection.execute(select(*(rooms.c[part] for part in parts)).where(rooms.c.id == room)).first()
    return [unpack(each) for each in row] if row and row[0] is not None else None


def picture(connection: Connection, room: str, id: str) -> bytes | None:
    content: bytes | None = connection.scalar(select(pictures.c.content).filter_by(room=room, id=id))
    return content


def search(
    connection: Connection, among: Sequence[str], queries: Mapping[str, Sequence[str]], before: int, limit: int
) -> list[tuple[int, str, int]]:
    """The time, room and `seq` of the latest messages that have every stem of one of the queries."""
    found: set[tuple[int, str, int]] = set()
    for stems in {tuple(each) for each in queries.values()}:
        latest = select(words.c.at, words.c.room, words.c.seq).where(words.c.at < before)
        latest = latest.order_by(words.c.at.desc()).limit(limit)
        for start in range(0, len(among), _ROOMS_AT_ONCE):
            some = among[start : start + _ROOMS_AT_ONCE]
            if connection.dialect.name == "postgresql":
                indexed = func.string_to_array(words.c.stems, literal_column("' '"))
                wanted = [indexed.op("@>")(bindparam(None, list(stems), ARRAY(Text)))]
                query = latest.where(words.c.room == any_(bindparam(None, list(some), ARRAY(Text))), *wanted)
            else:
                # A full-text index would keep a deleted message's words, so SQLite reads these rooms' rows.
                query = latest.where(words.c.room.in_(some), *(func.instr(words.c.stems, f" {s} ") > 0 for s in stems))
            found.update((at, room, seq) for at, room, seq in connection.execute(query))
    return heapq.nlargest(limit, found)
