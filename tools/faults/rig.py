"""A whole system with two replicas of each service, whose processes and links can be reached one by one."""

from __future__ import annotations

import asyncio
import os
import secrets
import signal
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import psycopg

from sabia.apps import load_apps
from sabia.local.plan import plan_services
from sabia.local.ports import LOOPBACK, Ports
from sabia.local.prepare import prepare_services
from sabia.local.process import ProcessSpec
from sabia.local.supervisor import Supervisor
from sabia.store.database import migrate_database
from tools.compat.__main__ import source_folders
from tools.faults.postgres import Postgres
from tools.faults.proxy import Proxy
from tools.faults.servers import Servers

_PROGRAMS = ("SABIA_CACHE", "SABIA_NATS_SERVER", "SABIA_REDIS_SERVER")


class Rig:
    """A context manager. Each hub has its own port. With `links`, each first replica's traffic passes a `Proxy`."""

    def __init__(
        self,
        data: Path,
        topology: str = "single",
        *,
        links: bool = True,
        apps: Sequence[Path] = (),
        env: Mapping[str, str] | None = None,
        earlier: Path | None = None,
        database: bool = False,
    ) -> None:
        """`earlier` is a checkout of an earlier release, which each first replica then runs, as during an upgrade.

        With `database`, there are archivers and a PostgreSQL, and a room leaves Redis after a few idle seconds.
        """
        self._has_database = database
        self.postgres: Postgres | None = None
        self._earlier, self.has_earlier = earlier, earlier is not None
        self.data = data
        self.topology = topology
        self._proxied = links and topology == "single"
        self._apps = apps
        self._env = env or {}
        self.hubs: dict[str, int] = {}
        self.links: dict[str, Proxy] = {}
        """By name, such as `enforcer.1>redis`, or `>parser.1` for all calls to that replica."""
        self.services: list[ProcessSpec] = []

    def __enter__(self) -> Self:
        with ExitStack() as self._stack:
            self._start()
            self._running = self._stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        for link in self.links.values():
            link.restore()
        self._running.close()
        for link in self.links.values():
            link.close()

    def send(self, name: str, number: signal.Signals) -> None:
        pid = self.supervisor.process(name).pid
        assert pid, f"{name} is not running"
        os.kill(pid, number)

    async def kill(self, name: str, number: signal.Signals = signal.SIGKILL) -> None:
        """It stays down until `revive`."""
        process = self.supervisor.process(name)
        process.kept_down = True
        self.send(name, number)
        await wait_for(lambda: process.pid is None, f"{name} to end")

    async def revive(self, name: str) -> None:
        process = self.supervisor.process(name)
        process.kept_down = False
        await wait_for(lambda: process.pid and process.spec.ready(), f"{name} to be ready")

    async def whole(self) -> None:
        await wait_for(lambda: all(spec.ready() for spec in self.services) and self.servers.settled(), "every process")

    def crashes(self) -> list[str]:
        """Lines of the services' logs that tell of an exception which nothing expected."""
        logs = {spec.name: self.supervisor.process(spec.name).log.read_text(errors="replace") for spec in self.services}
        return [
            f"{name}: {line[:150]} … {line[-250:]}"
            for name, log in logs.items()
            for line in log.splitlines()
            if "Traceback" in line or "never retrieved" in line
        ]

    def _start(self) -> None:
        self.data.mkdir(parents=True, exist_ok=True)
        self.ports = self._stack.enter_context(Ports())
        self.supervisor = self._stack.enter_context(Supervisor(self.data))
        servers = self.servers = Servers(self.data, self.ports, self.supervisor)
        start_redis = {"redis-cluster": servers.start_cluster, "sentinel": servers.start_sentinel}
        start_redis["endpoint"] = self._start_behind_endpoint
        every_app = load_apps(self._apps)
        apps = {name: app for name, app in every_app.items() if name in ("cognia", *(app.name for app in self._apps))}
        env = {name: value for name, value in os.environ.items() if not name.startswith("SABIA_") or name in _PROGRAMS}
        env |= {
            "SABIA_NATS_URL": servers.start_nats(3 if self.topology == "nats-cluster" else 1),
            "SABIA_REDIS_URL": start_redis.get(self.topology, servers.start_redis)(),
            "SABIA_APPS": os.pathsep.join(map(str, self._apps)),
            "SABIA_SKIP_APPS": ",".join(every_app.keys() - apps.keys()),
            "SABIA_GRPC_TOKEN": secrets.token_hex(16),
            "SABIA_RATE_LIMIT": "off",
            **(self._start_database() if self._has_database else {}),
            **self._env,
        }
        hub_env = {"SABIA_JWT_SECRET": secrets.token_hex(32), "SABIA_GUESTS": "true"}
        prepare_services(apps)
        plan = plan_services(apps.values(), replicas=2, hub_port=0, env=env, hub_env=hub_env, pick_port=self.ports.pick)
        self.services = [replace(spec, env=self._wire(spec)) for spec in plan]
        self.supervisor.start(self.services, timeout=300)

    def _start_database(self) -> dict[str, str]:
        self.postgres = self._stack.enter_context(Postgres())
        migrate_database(url := self.postgres.url())
        return {"SABIA_DATABASE_URL": url, "SABIA_ARCHIVE_AFTER_SECONDS": "6", "SABIA_ARCHIVE_KEEP_EVENTS": "40"}

    def archived(self) -> tuple[int, int]:
        """How many rooms the database knows, and how many of them have left Redis at some time."""
        assert self.postgres
        with psycopg.connect(self.postgres.url()) as connection:
            return connection.execute("SELECT count(*), count(fields) FROM sabia_rooms").fetchone()

    def _start_behind_endpoint(self) -> str:
        self.servers.start_pair()
        return self.servers.redis_url(self._link("endpoint", self.servers.redis["redis.1"]))

    def _wire(self, spec: ProcessSpec) -> dict[str, str]:
        env = dict(spec.env or {})
        if spec.service == "hub":
            self.hubs[spec.name] = self.ports.pick()
            env["SABIA_PORT"] = str(self.hubs[spec.name])
        if self._earlier and spec.replica == 1 and spec.service != "archiver" and _has_bot(self._earlier, spec.bot):
            env["PYTHONPATH"] = os.pathsep.join(map(str, source_folders(self._earlier).values()))
        if not self._proxied:
            return env
        for service in ("parser", "intent"):
            variable = f"SABIA_{service.upper()}_ADDRESS"
            first, second = env[variable].split(",")
            env[variable] = f"ipv4:{LOOPBACK}:{self._link(f'>{service}.1', int(first.rpartition(':')[2]))},{second}"
        if spec.replica == 1 and spec.service not in ("parser", "intent", "archiver"):
            env["SABIA_NATS_URL"] = self.servers.nats_url(self._link(f"{spec.name}>nats", self.servers.nats["nats.1"]))
        if spec.replica == 1 and spec.service in ("hub", "enforcer", "archiver"):
            port = self._link(f"{spec.name}>redis", self.servers.redis["redis.1"])
            env["SABIA_REDIS_URL"] = self.servers.redis_url(port)
        return env

    def _link(self, name: str, port: int) -> int:
        if name not in self.links:
            self.links[name] = Proxy(port)
        return self.links[name].port


def _has_bot(checkout: Path, handle: str | None) -> bool:
    return handle is None or f"{handle}:" in (checkout / "apps/cognia/app.yaml").read_text()


async def wait_for(condition: Callable[[], Any], what: str, seconds: float = 90) -> None:
    """`condition` may block."""
    deadline = time.monotonic() + seconds
    while not await asyncio.to_thread(condition):
        if time.monotonic() > deadline:
            raise RuntimeError(f"Waited {seconds:g} s for {what}.")
        await asyncio.sleep(0.05)
