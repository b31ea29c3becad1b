"""The audit log: who read or changed what. An entry has names of things, and none of people's text."""

from __future__ import annotations

import asyncio
from typing import Any

import orjson

from sabia.store import keys
from sabia.store.connection import Redis


async def append(redis: Redis, entry: dict[str, Any], organisation: str | None, kept: int) -> None:
    """It goes in the log of all organisations, and in that of the one that it concerns."""
    command = ("MAXLEN", "~", kept, "*", "entry", orjson.dumps(entry))
    await asyncio.gather(*(redis.call("XADD", _key(whose), *command) for whose in {None, organisation}))


async def latest(redis: Redis, organisation: str | None, limit: int, before: str | None) -> list[dict[str, Any]]:
    """The newest first. `before` is an entry's `id`."""
    found = await redis.call("XREVRANGE", _key(organisation), f"({before}" if before else "+", "-", "COUNT", limit)
    return [{"id": id.decode(), **orjson.loads(fields[1])} for id, fields in found]


def _key(organisation: str | None) -> str:
    return "sabia:audit" if organisation is None else f"sabia:audit:{keys.digest(organisation)}"
