"""Ties an addition to the message that it was taught from, so that it goes when the message or its writer does."""

from __future__ import annotations

from collections.abc import Sequence

import orjson

from sabia.store import keys
from sabia.store.connection import Redis
from sabia.store.examples import ExampleStore
from sabia.v1.room_pb2 import Event, Room


async def tie(redis: Redis, room: Room, source: Event, fields: Sequence[str]) -> None:
    """`fields` name additions in the room's app and language."""
    sets = [_of_message(room.id, source.seq), _of_person(source.message.sender)]
    knot = orjson.dumps([room.organisation, room.app, room.language, fields, sets])
    for key in sets:
        await redis.call("SADD", key, knot)


async def forget_message(redis: Redis, room: str, seq: int) -> None:
    await _forget(redis, _of_message(room, seq), None)


async def forget_person(redis: Redis, user_id: str, organisation: str | None) -> None:
    await _forget(redis, _of_person(user_id), organisation)


async def _forget(redis: Redis, key: str, only_in: str | None) -> None:
    for knot in await redis.call("SMEMBERS", key):
        organisation, app, language, fields, sets = orjson.loads(knot)
        if only_in in (None, organisation):
            await ExampleStore(redis, app, language).delete_fields(fields)
            for each in sets:
                await redis.call("SREM", each, knot)


def _of_message(room: str, seq: int) -> str:
    return f"sabia:taught:message:{room}:{seq}"


def _of_person(user_id: str) -> str:
    return f"sabia:taught:person:{keys.digest(user_id)}"
