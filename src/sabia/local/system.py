"""Runs NATS, Redis and every service, each as its own process.

with LocalSystem(data=Path("/tmp/rooms"), replicas=2) as system:
    httpx.post(f"{system.url}/v1/guests", json={"name": "Ana"})
"""

from __future__ import annotations

import errno
import hashlib
import os
import platform
import resource
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from sabia.assets import cache_dir
from sabia.common import tokens
from sabia.errors import SabiaError
from sabia.local.data import claim_data_dir, default_data_dir, disk_is_full, full_disk_advice
from sabia.local.plan import plan_services
from sabia.local.ports import LOOPBACK, Ports
from sabia.local.prepare import prepare_services, report_unusable_webhooks, select_apps
from sabia.local.reloading import Reloader
from sabia.local.secrets import ensure_secrets
from sabia.local.servers import local_nats, local_redis
from sabia.local.stored import database_of
from sabia.local.supervisor import PROCESSES_FILE, ProcessEntry, Supervisor
from sabia.store.database import migrate_database

_OPEN_FILES = (1_048_576, 65_536, 10_240)
_CONSOLE_SECONDS = 7 * 86_400


@dataclass(kw_only=True)
class LocalSystem:
    """A context manager: on entry a message would be answered, and on exit no process is left."""

    data: Path = field(default_factory=default_data_dir)
    port: int = 0
    """The hubs' port. Zero picks a free one."""
    replicas: int = 1
    apps: Sequence[Path] = ()
    """Folders of apps beside the built-in ones and those in SABIA_APPS."""
    env: Mapping[str, str] = field(default_factory=dict)
    """Variables for the services, over those of this process."""
    start_timeout: float = 120
    """Seconds without progress, after which the start fails."""
    report: Callable[[str], None] = lambda _: None
    """Receives hints, and news of a slow start, of restarts and of a full disk."""

    reload: bool = False
    """Whether `reload_changes` watches the apps' folders."""

    url: str = field(init=False, default="")
    console_url: str = field(init=False, default="", repr=False)
    """It signs its visitor in as an operator, for a week."""
    nats_url: str = field(init=False, default="", repr=False)
    redis_url: str = field(init=False, default="", repr=False)

    def __enter__(self) -> Self:
        with ExitStack() as stack:
            try:
                self._start(stack)
            except OSError as error:
                if error.errno not in (errno.ENOSPC, errno.EDQUOT):
                    raise
                where = Path(error.filename) if error.filename else f"{self.data} or {cache_dir()}"
                raise SabiaError(full_disk_advice(where)) from None
            self._running = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()

    def processes(self) -> list[ProcessEntry]:
        """The running processes, as in `processes.json`."""
        return self._supervisor.processes()

    def reload_changes(self) -> None:
        """With `reload`, applies what has changed in the apps' folders. Call it a few times a second."""
        if self._reloader:
            self._reloader.poll()

    def _start(self, stack: ExitStack) -> None:
        data = self.data.expanduser().absolute()
        env = {**os.environ, **self.env}
        ports = stack.enter_context(Ports())
        port = ports.claim(self.port) if self.port else ports.pick()
        folders = app_folders(env, self.apps)
        selection = select_apps(folders, skipped_apps(env), self.report, bool(env.get("SABIA_LLM_URL")))
        report_unusable_webhooks(selection.apps.values(), env, self.report)
        stack.enter_context(claim_data_dir(data))
        if disk_is_full(data):
            raise SabiaError(full_disk_advice(data))

        if env.get("SABIA_NATS_URL") and not (env.get("SABIA_REDIS_URL") or env.get("SABIA_NATS_PREFIX")):
            # Its rooms are its own, and others may be using that NATS.
            env["SABIA_NATS_PREFIX"] = f"sabia-{hashlib.sha256(f'{platform.node()} {data}'.encode()).hexdigest()[:12]}"
        env |= _prepare_database(env, data)
        servers = []
        for variable, local_server in (("SABIA_NATS_URL", local_nats), ("SABIA_REDIS_URL", local_redis)):
            if not env.get(variable):
                server = local_server(data, ports.pick())
                env[variable] = server.url
                servers.append(server.process)
        env["SABIA_GRPC_TOKEN"] = env.get("SABIA_GRPC_TOKEN") or secrets.token_hex(24)
        env["SABIA_RELOAD"] = str(self.reload)
        env["SABIA_APPS"] = os.pathsep.join(map(str, folders))
        env["SABIA_SKIP_APPS"] = ",".join(selection.skipped)
        hub_env = _hub_env(env, data)
        services = plan_services(
            selection.apps.values(),
            replicas=self.replicas,
            hub_port=port,
            env=env,
            hub_env=hub_env,
            pick_port=ports.pick,
        )
        prepare_services(selection.apps)

        _raise_open_files_limit()
        self._supervisor = stack.enter_context(Supervisor(data, self.report))
        self._reloader = None
        if self.reload:
            self._reloader = Reloader(self._supervisor, selection.apps, folders, data, ports.pick, self.report)
        self._supervisor.start(servers, self.start_timeout)
        self._supervisor.start(services, self.start_timeout)
        self.url = f"http://{LOOPBACK}:{port}"
        token = tokens.sign(hub_env["SABIA_JWT_SECRET"], "operator", "Operator", _CONSOLE_SECONDS, scope="operator")
        self.console_url = f"{self.url}/console#token={token}"
        self.nats_url, self.redis_url = env["SABIA_NATS_URL"], env["SABIA_REDIS_URL"]


def app_folders(env: Mapping[str, str], more: Sequence[Path]) -> list[Path]:
    listed = [Path(part) for part in env.get("SABIA_APPS", "").split(os.pathsep) if part]
    return list(dict.fromkeys(folder.absolute() for folder in (*listed, *more)))


def skipped_apps(env: Mapping[str, str]) -> list[str]:
    return [name.strip() for name in env.get("SABIA_SKIP_APPS", "").split(",")]


def _prepare_database(env: Mapping[str, str], data: Path) -> dict[str, str]:
    """Someone else's Redis may serve others too, so its history moves only to a database that is named."""
    has_own_redis = not env.get("SABIA_REDIS_URL")
    url = database_of(data if has_own_redis else None, env)
    try:
        if url:
            migrate_database(url)
    except ConnectionError as error:
        raise SabiaError(f"The database cannot be used: {error}") from None
    return {"SABIA_DATABASE_URL": url} | ({"SABIA_ARCHIVE_ASSUME_UPGRADED": "true"} if has_own_redis else {})


def _hub_env(env: Mapping[str, str], data: Path) -> dict[str, str]:
    generated = ensure_secrets(data)["jwt_secret"]
    return {
        "SABIA_JWT_SECRET": env.get("SABIA_JWT_SECRET") or generated,
        "SABIA_GUESTS": env.get("SABIA_GUESTS") or "true",
        "SABIA_PROCESSES_FILE": str(data / PROCESSES_FILE),
    }


def _raise_open_files_limit() -> None:
    """Each WebSocket is an open file, and the usual limit is 1,024. Children inherit the new one."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _OPEN_FILES:
        # macOS refuses some limits that are below its hard one.
        with suppress(ValueError, OSError):
            limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
            if soft != resource.RLIM_INFINITY and limit > soft:
                resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
            return
