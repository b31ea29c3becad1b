"""Real servers, a real system and a real browser, each started at most once."""

import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest
from xdist.scheduler import LoadFileScheduling

from sabia.local.ports import Ports
from sabia.local.servers import Server, local_nats, local_redis
from sabia.local.supervisor import Supervisor
from tests.support import Stack
from tools.faults.postgres import Postgres, programs


class _BySystem(LoadFileScheduling):
    """A folder whose files share a system of their own goes to one worker, so that the system starts once."""

    FOLDERS = ("tests/observability/", "tests/sdk/", "tests/web/console/")

    def _split_scope(self, nodeid):
        return next((folder for folder in self.FOLDERS if nodeid.startswith(folder)), super()._split_scope(nodeid))


def pytest_xdist_make_scheduler(config, log):
    return _BySystem(config, log) if config.getoption("dist") == "loadfile" else None


def _serve(make: Callable[[Path, int], Server], data: Path) -> Iterator[str]:
    with Ports() as ports, Supervisor(data) as supervisor:
        server = make(data, ports.pick())
        supervisor.start([server.process], timeout=60)
        yield server.url


@pytest.fixture(scope="session")
def nats_url(tmp_path_factory: pytest.TempPathFactory) -> Iterator[str]:
    """A NATS server with JetStream, that no service uses."""
    yield from _serve(local_nats, tmp_path_factory.mktemp("nats"))


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory: pytest.TempPathFactory) -> Iterator[str]:
    """A Redis server that no service uses."""
    yield from _serve(local_redis, tmp_path_factory.mktemp("redis"))


@pytest.fixture(scope="session")
def stack(tmp_path_factory: pytest.TempPathFactory) -> Iterator[Stack]:
    """The whole system, with no rate limits. A test that kills processes starts a `Stack` of its own."""
    with Stack(tmp_path_factory.mktemp("stack"), env={"SABIA_RATE_LIMIT": "off"}) as running:
        yield running


@pytest.fixture(scope="session")
def chromium() -> str:
    """The path of Chromium, for Playwright's `executable_path`. Without it a test is skipped, except in CI."""
    for name in (os.environ.get("CHROMIUM"), "chromium", "chromium-browser", "google-chrome"):
        if name and (path := shutil.which(name)):
            return path
    reason = "Chromium is not installed. Install it (sudo apt-get install chromium), or set CHROMIUM to its path."
    if os.environ.get("CI"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def postgres() -> Iterator[Postgres]:
    """A PostgreSQL server. Without one a test is skipped, except in CI."""
    if programs() is None and not os.environ.get("CI"):
        pytest.skip("PostgreSQL is not installed. Install it with: sudo apt-get install postgresql")
    with Postgres() as server:
        yield server
