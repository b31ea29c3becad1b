"""The index of words: one row for each block of events, since a row for each message would outweigh the message.

The database finds the blocks that hold all of a query's stems somewhere. A block's lines then say which messages do.
"""

from __future__ import annotations

import heapq
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from sqlalchemy import (
    ARRAY,
    ColumnElement,
    Connection,
    Text,
    and_,
    any_,
    bindparam,
    func,
    literal_column,
    or_,
    select,
    tuple_,
)

from sabia.store.sql.tables import pack, unpack, words
from sabia.store.stems import searchable, stems_of
from sabia.v1.room_pb2 import Event

_ROOMS_AT_ONCE = 5000
_MOST_BLOCKS_AT_ONCE = 4096
_ORDER = (words.c.latest, words.c.room, words.c.number)
_LATEST_FIRST = select(*_ORDER, words.c.lines).order_by(*(column.desc() for column in _ORDER))


def entry(events: Iterable[bytes], language: str) -> dict[str, Any] | None:
    """A block's row, less its key; None if nothing in it has a word."""
    stemmed = ((event, stems_of(searchable(event), language)) for event in map(Event.FromString, events))
    if not (said := [(event, stems) for event, stems in stemmed if stems]):
        return None
    return {
        "earliest": min(event.at for event, _ in said),
        "latest": max(event.at for event, _ in said),
        "stems": _spaced(dict.fromkeys(stem for _, stems in said for stem in stems)),
        "lines": pack(f"{event.at}:{event.seq}:{_spaced(stems)}".encode() for event, stems in said),
    }


def search(
    connection: Connection, among: Sequence[str], queries: Mapping[str, Sequence[str]], before: int, limit: int
) -> list[tuple[int, str, int]]:
    """The time, room and `seq` of the latest messages that have every stem of one of the queries."""
    distinct = {tuple(each) for each in queries.values()}
    spaced = [[_spaced([stem]).encode() for stem in stems] for stems in distinct]
    found: list[tuple[int, str, int]] = []
    for start in range(0, len(among), _ROOMS_AT_ONCE):
        for latest, room, lines in _blocks(connection, among[start : start + _ROOMS_AT_ONCE], distinct, before, limit):
            if len(found) == limit and latest < found[-1][0]:
                break
            places = ((at, room, seq) for at, seq in _matches(lines, spaced) if at < before)
            found = heapq.nlargest(limit, [*found, *places])
    return found


def _blocks(
    connection: Connection, among: Sequence[str], queries: Collection[Sequence[str]], before: int, expected: int
) -> Iterator[tuple[int, str, bytes]]:
    """Those that may hold a match, latest first. They are fetched in ever larger pages, as far as they are read."""
    is_postgres = connection.dialect.name == "postgresql"
    if is_postgres:
        # Its planner thinks that splitting every row's stems is cheap. The index of them is five times quicker.
        connection.exec_driver_sql("SET LOCAL enable_seqscan = off")
    is_among = words.c.room == any_(bindparam(None, among, ARRAY(Text))) if is_postgres else words.c.room.in_(among)
    has_words = or_(*(_has_all(stems, is_postgres) for stems in queries))
    every = _LATEST_FIRST.where(is_among, words.c.earliest < before, has_words)
    rest, count = every, 4 * expected
    while True:
        rows = connection.execute(rest.limit(count)).all()
        yield from ((latest, room, lines) for latest, room, _, lines in rows)
        if len(rows) < count:
            return
        rest, count = every.where(tuple_(*_ORDER) < rows[-1][:3]), min(4 * count, _MOST_BLOCKS_AT_ONCE)


def _has_all(stems: Sequence[str], is_postgres: bool) -> ColumnElement[bool]:
    if is_postgres:
        indexed = func.string_to_array(words.c.stems, literal_column("' '"))
        return indexed.bool_op("@>")(bindparam(None, list(stems), ARRAY(Text)))
    # SQLite's full-text index would keep a deleted message's words, so it reads these rooms' rows.
    return and_(*(func.instr(words.c.stems, _spaced([stem])) > 0 for stem in stems))


def _matches(lines: bytes, queries: Sequence[Sequence[bytes]]) -> Iterator[tuple[int, int]]:
    for line in unpack(lines):
        if any(all(stem in line for stem in stems) for stems in queries):
            at, seq, _ = line.split(b":", 2)
            yield int(at), int(seq)


def _spaced(stems: Iterable[str]) -> str:
    return f" {' '.join(stems)} "
