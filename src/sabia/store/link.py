"""One connection to one Redis server, on which the calls of each moment go as one pipeline."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable, Mapping
from typing import Any, cast

import hiredis
import redis.asyncio
import structlog
from redis import exceptions
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from sabia.errors import SabiaError, Unavailable

log = structlog.get_logger()

Argument = str | bytes | int
Command = tuple[Argument, ...]

# Its stub allows a command of one word only.
_pack = cast(Callable[[Command], bytes], hiredis.pack_command)

_TIMEOUT = 3.0
_WAIT_MS = 1000
_BATCH = 512
# Redis is there, but cannot serve now: it is full, loading, a replica, or unable to write its log.
_PASSING = ("OOM", "maxmemory", "LOADING", "READONLY", "read only", "MISCONF", "BUSY", "NOREPLICAS", "MASTERDOWN")
_MOVING = (exceptions.AskError, exceptions.TryAgainError, exceptions.ClusterDownError)
# WAIT covers only what this connection wrote. Writing once more makes it cover everything that was read, too: a
# duplicate's first `seq`, or an event for a client, must not come from a write that a failover would undo.
_FENCE = "#!lua flags=allow-oom\nredis.set_repl(redis.REPL_REPLICA) redis.call('SET', KEYS[1], '')"


class _NotMaster(Unavailable):
    """The server is a replica."""


class Link:
    """With `wait`, no reply is handed over before that many replicas hold all that it shows."""

    def __init__(self, options: Mapping[str, Any], wait: int = 0) -> None:
        fixed: dict[str, Any] = {"protocol": 2, "socket_connect_timeout": _TIMEOUT, "socket_timeout": None}
        self._name = options.get("client_name")
        fixed |= {"client_name": None, "redis_connect_func": self._connected}
        self._pool = redis.asyncio.ConnectionPool(**{**options, **fixed, "retry": Retry(NoBackoff(), 1)})
        try:
            self._pool.make_connection()  # type: ignore[no-untyped-call]
        except (TypeError, exceptions.RedisError) as error:
            raise SabiaError(f"SABIA_REDIS_URL has an option that cannot be used: {error}") from None
        self._wait = wait
        self._waiting: list[tuple[Command, bytes, asyncio.Future[Any]]] = []
        self._sender: asyncio.Task[None] | None = None
        self._sent_at: float | None = None
        self._last_fault = ""
        self.healthy = False
        """Whether the last pipeline got its answers."""

    async def _connected(self, connection: Any) -> None:
        """The library would fail to connect to a server that forbids naming a connection."""
        await connection.on_connect()
        if self._name:
            await connection.send_command("CLIENT", "SETNAME", self._name, check_health=False)
            await _read(connection)

    def answers_within(self, seconds: float) -> bool:
        return self.healthy and (self._sent_at is None or time.monotonic() - self._sent_at < seconds)

    def call(self, command: Command) -> asyncio.Future[Any]:
        # Packed here, so that an argument which cannot be sent fails its own call, and not the pipeline.
        packed = _pack(command)
        answer = asyncio.get_running_loop().create_future()
        self._waiting.append((command, packed, answer))
        if self._sender is None:
            self._sender = asyncio.create_task(self._send_all())
        return answer

    async def close(self) -> None:
        if self._sender:
            self._sender.cancel()
        self._fail_waiting("the connection was closed")
        await self._pool.disconnect()

    async def _send_all(self) -> None:
        try:
            while self._waiting:
                batch = self._waiting[:_BATCH]
                self._sent_at = time.monotonic()
                try:
                    replies = await self._exchange([each[0] for each in batch], [each[1] for each in batch])
                except (exceptions.RedisError, OSError) as error:
                    self._failed(str(error) or "it did not answer in time")
                    continue
                self.healthy, self._last_fault = True, ""
                del self._waiting[: len(batch)]
                for (_, _, answer), reply in zip(batch, replies, strict=True):
                    if answer.done():
                        continue
                    if isinstance(reply, Exception):
                        answer.set_exception(reply)
                    else:
                        answer.set_result(reply)
        finally:
            self._sender = self._sent_at = None

    async def _exchange(self, commands: list[Command], packed: list[bytes]) -> list[Any]:
        count = len(commands)
        if self._wait and (key := next(filter(None, map(first_key, commands)), None)):
            packed.append(_pack(("EVAL", _FENCE, 1, f"sabia:{{{hash_tag(key)}}}:fence")))
            packed.append(_pack(("WAIT", self._wait, _WAIT_MS)))
        connection = None
        try:
            async with asyncio.timeout(_TIMEOUT):
                connection = await self._pool.get_connection()  # type: ignore[no-untyped-call]
                await connection.send_packed_command(b"".join(packed), check_health=False)
                replies = [await _read(connection) for _ in packed]
                # After a failover behind one address, only a new connection reaches the new master.
                if any(isinstance(reply, _NotMaster) for reply in replies):
                    await connection.disconnect(nowait=True)
        except BaseException:
            if connection:
                await connection.disconnect(nowait=True)
            raise
        finally:
            if connection:
                await self._pool.release(connection)
        if len(replies) > count:
            self._require_replicated(*replies[count:])
        return replies[:count]

    def _require_replicated(self, *replies: Any) -> None:
        for reply in replies:
            if isinstance(reply, Exception):
                raise exceptions.RedisError(str(reply))
        if replies[-1] < self._wait:
            raise exceptions.RedisError(f"{replies[-1]} replicas answered, and SABIA_REDIS_URL has wait={self._wait}")

    def _failed(self, cause: str) -> None:
        if cause != self._last_fault:
            log.warning("redis_error", error=cause)
        self.healthy, self._last_fault = False, cause
        self._fail_waiting(cause)

    def _fail_waiting(self, cause: str) -> None:
        """Those not yet sent fail too, so that no backlog builds up behind a silent server."""
        waiting, self._waiting = self._waiting, []
        for _, _, answer in waiting:
            if not answer.done():
                answer.set_exception(Unavailable(f"Redis cannot be reached: {cause}"))


async def _read(connection: Any) -> Any:
    try:
        return await connection.read_response()
    except _MOVING as error:
        return Unavailable(f"Redis Cluster is moving this key, or SABIA_REDIS_URL lacks redis+cluster://: {error}")
    except exceptions.ReadOnlyError as error:
        return _NotMaster(f"Redis cannot write: {error}")
    except exceptions.ResponseError as error:
        return Unavailable(f"Redis cannot write: {error}") if any(word in str(error) for word in _PASSING) else error


def first_key(command: Command) -> str | None:
    """The key that says which server runs a command."""
    if command[0] in ("EVALSHA", "EVAL"):
        key = command[3] if command[2] else None
    else:
        key = command[1] if len(command) > 1 else None
    return key.decode() if isinstance(key, bytes) else key if isinstance(key, str) else None


def hash_tag(key: str) -> str:
    """The part of a key that Redis Cluster hashes."""
    tag, closed, _ = key.partition("{")[2].partition("}")
    return tag if tag and closed else key
