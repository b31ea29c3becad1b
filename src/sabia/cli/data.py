"""`sabia export`, `sabia import` and `sabia erase`."""

from __future__ import annotations

import asyncio
import contextlib
import os
import shutil
import sys
import tempfile
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from typing import IO, Annotated, TypeVar
from urllib.parse import quote

import orjson
import typer

from sabia.cli.options import DEFAULT_URL, Url
from sabia.errors import SabiaError
from sabia.local.stored import database_of, redis_of
from sabia.store import Redis
from sabia.store.archive.export import export as export_lines
from sabia.store.archive.restore import restore
from sabia.store.examples import all_taught

Result = TypeVar("Result")
_STREAM = Path("-")
Data = Annotated[
    Path | None, typer.Option(help="The data folder of `sabia up`. By default, SABIA_REDIS_URL is used if set.")
]


def export(
    file: Annotated[Path | None, typer.Argument(help="Where to write; by default, or with -, standard output.")] = None,
    room: Annotated[list[str] | None, typer.Option(help="Only this room; may be repeated.")] = None,
    app: Annotated[
        list[Path] | None, typer.Option(help="Has no effect: every app's added examples are exported.")
    ] = None,
    data: Data = None,
) -> None:
    """Write every room, and the bots' data, as JSON Lines."""
    with redis_of(data, must_exist=True) as url:
        if file is None or file == _STREAM:
            return _with_redis(url, data, lambda redis: _write(redis, room or (), sys.stdout.buffer))
        # A failure must not destroy the export that was there before.
        draft = file.with_name(f".{file.name}.{os.getpid()}")
        try:
            with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as output:
                _with_redis(url, data, lambda redis: _write(redis, room or (), output))
            draft.replace(file)
        except OSError as error:
            raise SabiaError(f"Cannot write {file}: {error.strerror}") from None
        finally:
            with contextlib.suppress(OSError):
                draft.unlink()
    return None


def import_(
    file: Annotated[Path, typer.Argument(help="A file from `sabia export`, or - for standard input.")],
    data: Data = None,
) -> None:
    """Add an export's rooms and data. What is already there is kept."""
    if file == _STREAM:
        # The whole export is checked before anything is written, so it is read twice.
        with tempfile.NamedTemporaryFile(prefix="standard-input-") as copy:
            try:
                shutil.copyfileobj(sys.stdin.buffer, copy.file)
                copy.flush()
            except OSError as error:
                raise SabiaError(f"Cannot keep standard input in {copy.name}: {error.strerror}") from None
            return import_(Path(copy.name), data)
    with redis_of(data, must_exist=False) as url:
        counts = _with_redis(url, data, lambda redis: restore(redis, file))
    print("; ".join(f"{kind}: {count}" for kind, count in counts.items()) or "The export is empty.")
    return None


def erase(
    user: Annotated[str, typer.Argument(help="The person's user id.")],
    token: Annotated[str, typer.Option(envvar="SABIA_TOKEN", help="From `sabia token me --operator`.")],
    url: Url = DEFAULT_URL,
) -> None:
    """Erase one person's data, in every room and app. This cannot be undone."""
    from sabia.client import Client

    async def call() -> dict[str, int]:
        async with Client(url, token, patience=10) as client:
            return await client.call("DELETE", f"/v1/people/{quote(user, safe='')}")

    erased = asyncio.run(call())
    print("Erased {events} events in {rooms} rooms, {pictures} pictures and {records} records.".format(**erased))


def _with_redis(url: str, data: Path | None, work: Callable[[Redis], Awaitable[Result]]) -> Result:
    async def run() -> Result:
        redis = Redis(url, database_of(data))
        try:
            await redis.open()
            return await work(redis)
        finally:
            await redis.close()

    return asyncio.run(run())


async def _write(redis: Redis, rooms: Sequence[str], output: IO[bytes]) -> None:
    taught = [] if rooms else await all_taught(redis)
    async for line in export_lines(redis, rooms, taught):
        output.write(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE | orjson.OPT_SORT_KEYS))
