"""Redis as the services see it, whether it is one server, a master under Sentinel, or a cluster."""

from __future__ import annotations

import asyncio
import contextlib
import hashlib
import secrets
from collections.abc import Sequence
from typing import Any

import redis.exceptions

from sabia.common.settings import NO_DATABASE, Settings
from sabia.errors import SabiaError, Unavailable
from sabia.store import keys
from sabia.store.address import parse_address
from sabia.store.database import Database
from sabia.store.link import Argument, Link
from sabia.store.masters import Masters

__all__ = ["Argument", "Redis", "Script", "require_format"]

# The names of connections, by which the archiver sees whether every replica can read the database.
NAME, NAME_WITH_DATABASE = "sabia", "sabia-with-database"


class Script:
    """Lua that Redis runs atomically. A reply can be lost after it ran, so running it twice must be harmless."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


class Redis:
    """Calls raise `Unavailable` when Redis cannot be reached or cannot write."""

    def __init__(self, url: str, database_url: str | None = None) -> None:
        """`database_url` names the database that holds the older history. By default, SABIA_DATABASE_URL does."""
        database_url = Settings.read().database_url if database_url is None else database_url
        self.database = Database(database_url) if database_url not in ("", NO_DATABASE) else None
        address = parse_address(url)
        address.options["client_name"] = NAME_WITH_DATABASE if self.database else NAME
        self._servers = Masters(address) if address.kind else Link(address.options, address.wait)
        self.is_cluster = address.kind == "cluster"
        self.store_id = ""
        """Tells this Redis from another installation's. It is empty until `open` or `identify` has read it."""

    @property
    def healthy(self) -> bool:
        """Whether the last pipeline got its answers."""
        return self._servers.healthy

    def answers_within(self, seconds: float) -> bool:
        """Healthy, and with no call out for longer. It tells of a silent link well before the timeout does."""
        return self._servers.answers_within(seconds)

    def all_answer_within(self, seconds: float) -> bool:
        """The same of every master of a cluster, where `answers_within` is content with one."""
        servers = self._servers
        return servers.all_answer_within(seconds) if isinstance(servers, Masters) else servers.answers_within(seconds)

    def call(self, *command: Argument) -> asyncio.Future[Any]:
        """Runs one command, and gives Redis's own reply, with strings as bytes. A cluster routes it by its key."""
        return self._servers.call(command)

    async def run(self, script: Script, names: Sequence[str], arguments: Sequence[Argument]) -> Any:
        try:
            return await self.call("EVALSHA", script.sha, len(names), *names, *arguments)
        except redis.exceptions.NoScriptError:
            return await self.call("EVAL", script.source, len(names), *names, *arguments)

    async def keys_like(self, pattern: str) -> list[str]:
        """It reads every key of every master, so it is for commands and not for services."""
        found: set[bytes] = set()
        for link in await self._servers.links() if isinstance(self._servers, Masters) else [self._servers]:
            cursor = None
            while cursor != b"0":
                cursor, page = await link.call(("SCAN", cursor or 0, "MATCH", pattern, "COUNT", 1000))
                found.update(page)
        return sorted(key.decode() for key in found)

    async def open(self, stopping: asyncio.Event | None = None) -> None:
        """Waits for Redis, marks it as ours, and refuses data that a newer release wrote."""
        while not (stopping and stopping.is_set()):
            try:
                stored = await self.call("GET", keys.FORMAT_KEY)
                if stored is None:
                    await self.call("SET", keys.FORMAT_KEY, keys.FORMAT, "NX")
                if stored != b"%d" % keys.ARCHIVED_FORMAT:
                    require_format(stored)
                elif self.database is None:
                    raise SabiaError("This Redis keeps its older history in a database. Set SABIA_DATABASE_URL to it.")
                # A full Redis cannot be given an id, and must still open.
                with contextlib.suppress(Unavailable):
                    await self.identify()
                return
            except Unavailable:
                if stopping is None:
                    raise
                await asyncio.sleep(0.2)
        return

    async def identify(self) -> None:
        """Reads `store_id`. If Redis has lost its data, it gets back the id that its services already know."""
        if (stored := await self.call("GET", keys.STORE_KEY)) is None:
            await self.call("SET", keys.STORE_KEY, self.store_id or secrets.token_hex(8), "NX")
            stored = await self.call("GET", keys.STORE_KEY)
        self.store_id = (stored or b"").decode()

    async def is_same_store(self, store_id: str) -> bool:
        """Whether work that names that store is for this one. Work that names none is for any."""
        if store_id not in ("", self.store_id):
            with contextlib.suppress(Unavailable):
                await self.identify()
        return not (store_id and self.store_id) or store_id == self.store_id

    async def close(self) -> None:
        await self._servers.close()
        if self.database:
            self.database.close()


def require_format(stored: bytes | None, newest: int = keys.FORMAT) -> None:
    if stored is not None and int(stored) > newest:
        raise SabiaError(
            f"This data has format version {int(stored)}, and this release reads up to {newest}. Upgrade Sabiá."
        )
