"""Reads history."""

from __future__ import annotations

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, select

from sabia.store.copies import BLOCK
from sabia.store.sql.tables import blocks, pictures, rooms, unpack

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
