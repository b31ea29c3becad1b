"""The tables as they are now. A change to them needs a migration in `migrations/versions`."""

from __future__ import annotations

import zlib
from collections.abc import Iterable

from sqlalchemy import BigInteger, Column, Integer, LargeBinary, MetaData, Table, Text

from sabia.v1.room_pb2 import Blobs

metadata = MetaData()

store = Table("sabia_store", metadata, Column("id", Text, primary_key=True))

rooms = Table(
    "sabia_rooms",
    metadata,
    Column("id", Text, primary_key=True),
    # The last pass that wrote this room. An earlier one, which stalled, writes nothing.
    Column("last_pass", BigInteger, nullable=False),
    # What Redis held when the room last left it, as the fields of each key.
    Column("fields", LargeBinary),
    Column("marks", LargeBinary),
    Column("attachments", LargeBinary),
    Column("ids", LargeBinary),
)

blocks = Table(
    "sabia_blocks",
    metadata,
    Column("room", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("events", LargeBinary, nullable=False),
)

words = Table(
    "sabia_words",
    metadata,
    Column("room", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    # The times of that block's first and last words.
    Column("earliest", BigInteger, nullable=False),
    Column("latest", BigInteger, nullable=False),
    # Each stem in the block, with a space before and after it.
    Column("stems", Text, nullable=False),
    # For each message, packed: its time, `seq` and stems.
    Column("lines", LargeBinary, nullable=False),
)

pictures = Table(
    "sabia_pictures",
    metadata,
    Column("room", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    Column("content", LargeBinary, nullable=False),
)


def pack(items: Iterable[bytes]) -> bytes:
    return zlib.compress(Blobs(items=items).SerializeToString())


def unpack(packed: bytes) -> list[bytes]:
    return Blobs.FromString(zlib.decompress(packed)).items[:]
