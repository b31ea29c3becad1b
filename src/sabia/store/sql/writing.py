"""Writes what the archiver read from Redis. Writing the same copy twice does no harm."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, Table, bindparam, delete, select, update
from sqlalchemy.dialects import postgresql, sqlite

from sabia.store.copies import BLOCK, Copy
from sabia.store.sql.tables import blocks, pack, pictures, rooms, unpack, words
from sabia.store.stems import searchable, stems_of
from sabia.v1.room_pb2 import Event

_PARTS = ("fields", "marks", "attachments", "ids")
_LATER_WORDS = delete(words).where(words.c.room == bindparam("name"), words.c.seq > bindparam("after"))


def write(connection: Connection, copies: Sequence[Copy]) -> set[str]:
    """Gives the rooms that were written. One that a later pass has written already is left alone."""
    passes = [{"id": copy.room, "last_pass": copy.number} for copy in sorted(copies, key=lambda copy: copy.room)]
    held = set(connection.scalars(_fence(connection.dialect.name), passes))
    copies = [copy for copy in copies if copy.room in held]
    _clear(connection, [copy.room for copy in copies if copy.is_gone or copy.is_first])
    if gone := [copy.room for copy in copies if copy.is_gone]:
        connection.execute(delete(rooms).where(rooms.c.id.in_(gone)))
    if growing := [copy for copy in copies if copy.events]:
        connection.execute(_LATER_WORDS, [{"name": copy.room, "after": copy.copied} for copy in growing])
        _put(connection, blocks, [row for copy in growing for row in _blocks(copy)])
        _put(connection, words, [row for c in growing for row in _words(c, c.events[c.copied - c.start :])])
    for copy in copies:
        _patch(connection, copy)
        if copy.picture_ids is not None:
            connection.execute(
                delete(pictures).where(pictures.c.room == copy.room, pictures.c.id.not_in(copy.picture_ids))
            )
        _put(connection, pictures, [{"room": copy.room, "id": id, "content": it} for id, it in copy.pictures.items()])
        if copy.snapshot:
            packed = dict(zip(_PARTS, map(pack, copy.snapshot), strict=True))
            connection.execute(update(rooms).where(rooms.c.id == copy.room).values(packed))
    return held


def _clear(connection: Connection, names: Sequence[str]) -> None:
    """A deleted room's id may be used again."""
    if names:
        for table in (blocks, words, pictures):
            connection.execute(delete(table).where(table.c.room.in_(names)))
        connection.execute(update(rooms).where(rooms.c.id.in_(names)).values(dict.fromkeys(_PARTS)))


def _blocks(copy: Copy) -> list[dict[str, Any]]:
    return [
        {"room": copy.room, "number": (copy.start + at) // BLOCK, "events": pack(copy.events[at : at + BLOCK])}
        for at in range(0, len(copy.events), BLOCK)
    ]


def _words(copy: Copy, events: Iterable[bytes]) -> list[dict[str, Any]]:
    said = ((event, stems_of(searchable(event), copy.language)) for event in map(Event.FromString, events))
    return [
        {"room": copy.room, "seq": event.seq, "at": event.at, "stems": f" {' '.join(stems)} "}
        for event, stems in said
        if stems
    ]


def _patch(connection: Connection, copy: Copy) -> None:
    for number in {(seq - 1) // BLOCK for seq in copy.patches}:
        place = (blocks.c.room == copy.room, blocks.c.number == number)
        stored = unpack(connection.execute(select(blocks.c.events).where(*place)).scalar_one())
        patched = [copy.patches.get(seq, event) for seq, event in enumerate(stored, number * BLOCK + 1)]
        connection.execute(update(blocks).where(*place).values(events=pack(patched)))
    if copy.patches:
        connection.execute(delete(words).where(words.c.room == copy.room, words.c.seq.in_(copy.patches)))
        _put(connection, words, _words(copy, copy.patches.values()))


def _put(connection: Connection, table: Table, rows: Sequence[dict[str, Any]]) -> None:
    if rows:
        connection.execute(_upsert(connection.dialect.name, table), rows)


@cache
def _upsert(dialect: str, table: Table) -> Any:
    insert = _insert(dialect, table)
    values = {column.name: insert.excluded[column.name] for column in table.columns if not column.primary_key}
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=values)


@cache
def _fence(dialect: str) -> Any:
    """It also locks each room's row, so that two archivers write a room one after the other."""
    insert = _insert(dialect, rooms)
    is_later = rooms.c.last_pass < insert.excluded.last_pass
    changed = {"last_pass": insert.excluded.last_pass}
    return insert.on_conflict_do_update(index_elements=["id"], set_=changed, where=is_later).returning(rooms.c.id)


def _insert(dialect: str, table: Table) -> Any:
    return postgresql.insert(table) if dialect == "postgresql" else sqlite.insert(table)
