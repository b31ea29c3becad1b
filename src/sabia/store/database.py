"""The SQL database, as a service sees it. It is opened on first use, and its calls run in threads of their own."""

from __future__ import annotations

import asyncio
import importlib
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING, Any, TypeVar

import structlog
from pydantic import PositiveFloat, PositiveInt

from sabia.common.settings import EnvSettings
from sabia.errors import HistoryUnavailable, SabiaError

if TYPE_CHECKING:
    from sqlalchemy import Connection, Engine

log = structlog.get_logger()

Result = TypeVar("Result")
Work = Callable[[Any, "Connection"], Result]
"""It gets the package `sabia.store.sql`, and a connection with a transaction open."""

_CONNECTIONS = 4
_READ_SECONDS, _WRITE_SECONDS = 4, 20
UNAVAILABLE = "Older history cannot be reached now. Try again in a moment."


class ArchiveSettings(EnvSettings):
    archive_after_seconds: PositiveFloat = 900
    """A room that has been idle for this long leaves Redis."""
    archive_keep_events: PositiveInt = 200
    """The latest events of a room in use, which Redis keeps too."""


class Database:
    def __init__(self, url: str) -> None:
        scheme, separator, rest = url.partition("://")
        kind = {"postgres": "postgresql"}.get(scheme, scheme.partition("+")[0])
        if not separator or kind not in ("postgresql", "sqlite") or not rest.strip("/"):
            raise SabiaError("SABIA_DATABASE_URL: give postgresql://USER:PASSWORD@HOST/NAME, or sqlite:///PATH.")
        self._url = f"{'postgresql+psycopg' if kind == 'postgresql' else kind}://{rest}"
        self._threads = ThreadPoolExecutor(_CONNECTIONS, "database")
        self._opening = threading.Lock()
        self._engine: Engine | None = None
        self.settings = ArchiveSettings.read()
        self.fault = ""
        """Why the last call failed; empty if it did not."""

    async def read(self, work: Work[Result]) -> Result:
        return await self._run(work, _READ_SECONDS, writes=False)

    async def write(self, work: Work[Result], seconds: float | None = _WRITE_SECONDS) -> Result:
        """On `HistoryUnavailable`, the transaction may or may not be committed."""
        return await self._run(work, seconds, writes=True)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        if self._engine:
            self._engine.dispose()

    async def _run(self, work: Work[Result], seconds: float | None, writes: bool) -> Result:
        loop = asyncio.get_running_loop()
        if self._engine is None:
            await loop.run_in_executor(self._threads, self._open)
        try:
            async with asyncio.timeout(seconds):
                result = await loop.run_in_executor(self._threads, self._transact, work, writes)
        except (TimeoutError, ConnectionError) as error:
            if (fault := str(error) or "it did not answer in time") != self.fault:
                log.warning("database_error", error=fault)
            self.fault = fault
            raise HistoryUnavailable(UNAVAILABLE) from None
        self.fault = ""
        return result

    def _open(self) -> None:
        # SQLAlchemy costs 25 MB, which a bot that never reads old history should not pay.
        with self._opening:
            self._engine = self._engine or _sql().open_engine(self._url, _CONNECTIONS)

    def _transact(self, work: Work[Result], writes: bool) -> Result:
        with _sql().transaction(self._engine, writes) as connection:
            return work(_sql(), connection)


def migrate_database(url: str) -> tuple[str | None, str | None]:
    """Gives the tables' versions before and after. Raises `ConnectionError` if the database cannot be used."""
    database = Database(url)
    try:
        database._open()
        versions: tuple[str | None, str | None] = database._transact(lambda sql, link: sql.migrate(link), writes=True)
        return versions
    finally:
        database.close()


def _sql() -> Any:
    return importlib.import_module("sabia.store.sql")
