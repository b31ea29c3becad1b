"""Reads history."""

from __future__ import annotations

import heapq
from collections.abc import Mapping, Sequence

from sqlalchemy import ARRAY, ColumnElement, Connection, Text, and_, any_, bindparam, func, literal_column, or_, select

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
    is_postgres = connection.dialect.name == "postgresql"
    wanted = or_(*(_has_all(stems, is_postgres) for stems in {tuple(each) for each in queries.values()}))
    latest = select(words.c.at, words.c.room, words.c.seq).where(words.c.at < before, wanted)
    found: list[tuple[int, str, int]] = []
    for start in range(0, len(among), _ROOMS_AT_ONCE):
        some = list(among[start : start + _ROOMS_AT_ONCE])
        is_among = words.c.room == any_(bindparam(None, some, ARRAY(Text))) if is_postgres else words.c.room.in_(some)
        rows = connection.execute(latest.where(is_among).order_by(words.c.at.desc()).limit(limit))
        found += ((at, room, seq) for at, room, seq in rows)
    return heapq.nlargest(limit, found)


def _has_all(stems: Sequence[str], is_postgres: bool) -> ColumnElement[bool]:
    if is_postgres:
        indexed = func.string_to_array(words.c.stems, literal_column("' '"))
        return indexed.bool_op("@>")(bindparam(None, list(stems), ARRAY(Text)))
    # SQLite's full-text index would keep a deleted message's words, so it reads these rooms' rows.
    return and_(*(func.instr(words.c.stems, f" {stem} ") > 0 for stem in stems))
