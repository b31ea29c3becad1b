"""Reads Redis into lines. Each room is whole as of one commit, even while it is in use."""

from __future__ import annotations

import base64
from collections.abc import AsyncIterator, Iterable, Sequence
from typing import Any

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from sabia.errors import SabiaError
from sabia.room.records import Read
from sabia.store import Redis, Rooms, keys
from sabia.store.archive import VERSION
from sabia.store.attachments import Attachments
from sabia.store.examples import key_prefix
from sabia.store.marks import all_marks
from sabia.store.records import all_records
from sabia.store.repair import all_rooms
from sabia.store.unsent import is_hidden
from sabia.v1 import room_pb2
from sabia.v1.bus_pb2 import Effect

Line = dict[str, Any]
_PAGE = 500


async def export(redis: Redis, only: Sequence[str], taught: Iterable[tuple[str, str]]) -> AsyncIterator[Line]:
    """With `only`, those rooms and their notices alone. `taught` are the apps and languages that may have examples."""
    yield {"type": "header", "format": VERSION}
    count = 0
    async for line in _contents(redis, only, taught):
        count += 1
        yield line
    yield {"type": "end", "lines": count}


async def _contents(redis: Redis, only: Sequence[str], taught: Iterable[tuple[str, str]]) -> AsyncIterator[Line]:
    for room in only or await all_rooms(redis):
        async for line in _room(redis, room, required=bool(only)):
            yield line
    for number in range(keys.PARTITIONS):
        for effect in map(Effect.FromString, sorted(await redis.call("HVALS", keys.outbox(number)))):
            if not only or effect.room in only:
                yield {"type": "notice", "notice": _json(effect)}
    if only:
        return
    async for records in all_records(redis):
        for collection in await records.collections():
            page = await records.read(Read(collection=collection, keys=None))
            for key, record in sorted(page.records.items()):
                yield {
                    "type": "record",
                    "scope": list(records.scope),
                    "collection": collection,
                    "key": key,
                    "record": record,
                }
    for app, language in taught:
        stored = await redis.call("HGETALL", f"{key_prefix(app, language)}:added")
        fields = {field.decode(): value.decode() for field, value in zip(stored[::2], stored[1::2], strict=True)}
        if fields.pop("version", None) and fields:
            yield {"type": "examples", "app": app, "language": language, "fields": dict(sorted(fields.items()))}


async def _room(redis: Redis, room_id: str, *, required: bool) -> AsyncIterator[Line]:
    rooms = Rooms(redis)
    room, roster = (await rooms.load(room_id)).snapshot
    if not room.seq:
        if required:
            raise SabiaError(f"There is no room {room_id!r}.")
        return
    stored = await rooms.pairs(room_id, "ids")
    # A proposal that adds no event, such as a new invite, shares the `seq` of the event before it.
    ids: dict[int, list[str]] = {}
    for id_, seq in sorted(stored.items()):
        ids.setdefault(int(seq), []).append(id_.decode())
    line = {"type": "room", "room": _json(room), "roster": _json(room_pb2.Roster.FromString(roster.encode()))}
    yield line | ({"marks": marks} if (marks := await all_marks(redis, room_id)) else {})
    async for owner, (about, content) in Attachments(redis).of_room(room_id):
        if await is_hidden(redis, room_id, about.id, viewer=""):
            continue  # It was never sent, and an import would show it to the whole room.
        yield {"type": "picture", "about": _json(about), "owner": owner, "content": base64.b64encode(content).decode()}
    for after in range(0, room.seq, _PAGE):
        wanted = min(_PAGE, room.seq - after)
        page = await rooms.events(room_id, after, wanted)
        if len(page) < wanted:
            raise SabiaError(f"The room {room_id} was deleted during the export. Export again.")
        if [event.seq for event in page] != list(range(after + 1, after + wanted + 1)):
            raise SabiaError(f"The room {room_id} is damaged. Run `sabia doctor --repair`, and export again.")
        for event in page:
            yield {"type": "event", "event": _json(event)} | ({"once": ids[event.seq]} if event.seq in ids else {})


def _json(message: Message) -> dict[str, Any]:
    return MessageToDict(message, preserving_proto_field_name=True)
