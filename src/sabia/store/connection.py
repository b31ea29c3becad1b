"""One connection to Redis, on which the calls of each moment travel as one pipeline."""

from __future__ import annotations

import asyncio
import hashlib
from collections.abc import Sequence
from typing import Any

import redis.asyncio
import redis.exceptions
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from sabia.errors import SabiaError, Unavailable
from sabia.store import keys

Argument = str | bytes | int

_TIMEOUT = 3.0
_BATCH = 512
# Redis is there, but cannot serve now: it is full, loading, a replica, or unable to write its log.
_PASSING = ("OOM", "maxmemory", "LOADING", "READONLY", "read only", "MISCONF", "BUSY", "NOREPLICAS", "MASTERDOWN")


class Script:
    """Lua that Redis runs atomically. A reply can be lost after it ran, so running it twice must be harmless."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.sha = hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()


class Redis:
    """Calls raise `Unavailable` when Redis cannot be reached or cannot write."""

    def __init__(self, url: str) -> None:
        try:
            self._client = redis.asyncio.Redis.from_url(
                url, protocol=2, socket_connect_timeout=_TIMEOUT, socket_timeout=None, retry=Retry(NoBackoff(), 1)
            )
        except ValueError as error:
            raise SabiaError(f"SABIA_REDIS_URL: {error}") from None
        self._waiting: list[tuple[Sequence[Argument], asyncio.Future[Any]]] = []
        self._sender: asyncio.Task[None] | None = None
        self.healthy = False
        """Whether the last pipeline got its answers."""

    def call(self, *command: Argument) -> asyncio.Future[Any]:
        """Runs one command, and gives Redis's own reply, with strings as bytes."""
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((command, answer))
        if self._sender is None:
            self._sender = asyncio.create_task(self._send_all())
        return answer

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
        if self._sender:
            self._sender.cancel()
        await self._client.aclose()

    async def _send_all(self) -> None:
        try:
            while self._waiting:
                batch = [each for each in self._waiting[:_BATCH] if not each[1].cancelled()]
                del self._waiting[:_BATCH]
                replies = await self._exchange([command for command, _ in batch]) if batch else []
                for (_, answer), reply in zip(batch, replies, strict=True):
                    if answer.cancelled():
                        continue
                    if isinstance(reply, Exception):
                        answer.set_exception(reply)
                    else:
                        answer.set_result(reply)
        finally:
            self._sender = None

    async def _exchange(self, commands: Sequence[Sequence[Argument]]) -> list[Any]:
        pool = self._client.connection_pool
        connection = None
        try:
            async with asyncio.timeout(_TIMEOUT):
                connection = await pool.get_connection()  # type: ignore[no-untyped-call]
                await connection.send_packed_command(connection.pack_commands(commands), check_health=False)
                replies = [await _read(connection) for _ in commands]
        except (redis.exceptions.RedisError, OSError) as error:
            self.healthy = False
            if connection:
                await connection.disconnect(nowait=True)
            return [Unavailable(f"Redis cannot be reached: {error or 'it did not answer in time'}") for _ in commands]
        finally:
            if connection:
                await pool.release(connection)
        self.healthy = True
        return replies


async def _read(connection: Any) -> Any:
    try:
        return await connection.read_response()
    except redis.exceptions.ResponseError as error:
        return Unavailable(f"Redis cannot write: {error}") if any(word in str(error) for word in _PASSING) else error


def require_format(stored: bytes | None) -> None:
    if stored is not None and int(stored) > keys.FORMAT:
        raise SabiaError(
            f"This data has format version {int(stored)}, and this release reads up to {keys.FORMAT}. Upgrade Sabiá."
        )
