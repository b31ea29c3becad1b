"""Reaches the Redis of a data folder, whether or not `sabia up` is running on it."""

from __future__ import annotations

import os
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import quote

from sabia.common.settings import NO_DATABASE
from sabia.errors import SabiaError
from sabia.local.data import claim_data_dir, default_data_dir
from sabia.local.ports import Ports
from sabia.local.servers import local_redis
from sabia.local.supervisor import Supervisor


@contextmanager
def redis_of(data: Path | None, *, must_exist: bool) -> Iterator[str]:
    """Its URL. With no folder given, SABIA_REDIS_URL comes before the default folder."""
    if data is None and (url := os.environ.get("SABIA_REDIS_URL")):
        yield url
        return
    folder = (data or default_data_dir()).absolute()
    config = folder / "redis" / "server.conf"
    if must_exist and not config.is_file():
        raise SabiaError(f"{folder} holds no rooms. Give the data folder with --data, or set SABIA_REDIS_URL.")
    with ExitStack() as stack:
        try:
            stack.enter_context(claim_data_dir(folder))
        except SabiaError:
            if not config.is_file():
                raise
            running = dict(line.split(" ", 1) for line in config.read_text().splitlines())
            url = f"redis://:{running['requirepass']}@{running['bind']}:{running['port']}"
        else:
            server = local_redis(folder, stack.enter_context(Ports()).pick())
            stack.enter_context(Supervisor(folder)).start([server.process], timeout=600)
            url = server.url
        yield url


def database_of(data: Path | None, env: Mapping[str, str] = os.environ) -> str:
    """The URL of the database that goes with `redis_of`, or an empty one. A folder's own Redis has one beside it."""
    if given := env.get("SABIA_DATABASE_URL"):
        return "" if given == NO_DATABASE else given
    if data is None and env.get("SABIA_REDIS_URL"):
        return ""
    return f"sqlite:///{quote(str((data or default_data_dir()).absolute() / 'history.db'))}"
