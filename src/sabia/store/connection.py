"""Redis as the services see it, whether it is one server, a master under Sentinel, or a cluster."""

from __future__ import annotations

import asyncio
import hashlib
from collections.abc import Sequence
from typing import Any

import redis.exceptions

from sabia.errors import SabiaError, Unavailable
from sabia.store import keys
from sabia.store.address import parse_address
from sabia.store.link import Argument, Link
from sabia.store.masters import Masters

__all__ = ["Argument", "Redis", "Script", "require_format"]


class Script:
    """Lua that Redis runs atomically. A reply can be lost after it ran, so running it twice must be harmless."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


class Redis:
    """Calls raise `Unavailable` when Redis cannot be reached or cannot write."""

    def __init__(self, url: str) -> None:
        address = parse_address(url)
        self._servers = Masters(address) if address.kind else Link(address.options, address.wait)

    @property
    def healthy(self) -> bool:
        """Whether the last pipeline got its answers."""
        return self._servers.healthy

    def answers_within(self, seconds: float) -> bool:
        """Healthy, and with no call out for longer. It tells of a silent link well before the timeout does."""
        return self._servers.answers_within(seconds)

    def call(self, *command: Argument) -> asyncio.Future[Any]:
        """Runs one command, and gives Redis's own reply, with strings as bytes. A cluster routes it by its key."""
        return self._servers.call(command)

    async def run(self, script: Script, names: Sequence[str], arguments: Sequence[Argument]) -> Any:
        try:
            return await self.call("EVALSHA", script.sha, len(names), *names, *arguments)
        except redis.exceptions.NoScriptError:
            return await self.call("EVAL", script.source, len(names), *names, *arguments)

    async def open(self, stopping: asyncio.Event | None = None) -> None:
        """Waits for Redis, marks it as ours, and refuses data that a newer release wrote."""
        while not (stopping and stopping.is_set()):
            try:
                stored = await self.call("GET", keys.FORMAT_KEY)
                if stored is None:
                    await self.call("SET", keys.FORMAT_KEY, keys.FORMAT, "NX")
                return require_format(stored)
            except Unavailable:
                if stopping is None:
                    raise
                await asyncio.sleep(0.2)
        return None

    async def close(self) -> None:
        await self._servers.close()


def require_format(stored: bytes | None) -> None:
    if stored is not None and int(stored) > keys.FORMAT:
        raise SabiaError(
            f"This data has format version {int(stored)}, and this release reads up to {keys.FORMAT}. Upgrade Sabiá."
        )
