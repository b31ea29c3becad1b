"""Writes what the archiver read from Redis. Writing the same copy twice does no harm."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import Connection, Table, bindparam, delete, select, update
from sqlalchemy.dialects import postgresql, sqlite

from sabia.store.copies import BLOCK, Copy
from sabia.store.sql.index import entry
from sabia.store.sql.tables import blocks, pack, pictures, rooms, unpack, words

_PARTS = ("fields", "marks", "attachments", "ids")
# All the later ones, since a database that was restored from a backup may be ahead of Redis.
_LATER_WORDS = delete(words).where(words.c.room == bindparam("name"), words.c.number >= bindparam("first"))


class _Block(NamedTuple):
    copy: Copy
    number: int
    events: Sequence[bytes]


def write(connection: Connection, copies: Sequence[Copy]) -> set[str]:
    """Gives the rooms that were written. One that a later pass has written already is left alone."""
    passes = [{"id": copy.room, "last_pass": copy.number} for copy in sorted(copies, key=lambda copy: copy.room)]
    held = set(connection.scalars(_fence(connection.dialect.name), passes))
    copies = [copy for copy in copies if copy.room in held]
    _clear(connection, [copy.room for copy in copies if copy.is_gone or copy.is_first])
    if gone := [copy.room for copy in copies if copy.is_gone]:
        connection.execute(delete(rooms).where(rooms.c.id.in_(gone)))
    if growing := [copy for copy in copies if copy.events]:
        connection.execute(_LATER_WORDS, [{"name": copy.room, "first": copy.start // BLOCK} for copy in growing])
        _put_blocks(connection, (block for copy in growing for block in _new_blocks(copy)))
    for copy in copies:
        if patched := list(_patched_blocks(connection, copy)):
            numbers = [block.number for block in patched]
            connection.execute(delete(words).where(words.c.room == copy.room, words.c.number.in_(numbers)))
            _put_blocks(connection, patched)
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


def _new_blocks(copy: Copy) -> Iterator[_Block]:
    for at in range(0, len(copy.events), BLOCK):
        yield _Block(copy, (copy.start + at) // BLOCK, copy.events[at : at + BLOCK])


def _patched_blocks(connection: Connection, copy: Copy) -> Iterator[_Block]:
    for number in {(seq - 1) // BLOCK for seq in copy.patches}:
        stored = connection.execute(select(blocks.c.events).filter_by(room=copy.room, number=number)).scalar_one()
        numbered = enumerate(unpack(stored), number * BLOCK + 1)
        yield _Block(copy, number, [copy.patches.get(seq, event) for seq, event in numbered])


def _put_blocks(connection: Connection, changed: Iterable[_Block]) -> None:
    """With their words. The caller has deleted the words that they had."""
    packed, indexed = [], []
    for copy, number, events in changed:
        key = {"room": copy.room, "number": number}
        packed.append(key | {"events": pack(events)})
        if found := entry(events, copy.language):
            indexed.append(key | found)
    _put(connection, blocks, packed)
    _put(connection, words, indexed)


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
