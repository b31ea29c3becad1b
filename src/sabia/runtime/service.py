"""The life of one service process."""

from __future__ import annotations

import asyncio
import gc
import signal
from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, cast

import structlog
import uvloop

from sabia.apps import App, load_apps
from sabia.common.settings import Settings
from sabia.runtime import tracing
from sabia.runtime.apps import served_apps
from sabia.runtime.logs import configure_logs
from sabia.runtime.metrics import describe_process
from sabia.runtime.probes import serve_probes

log = structlog.get_logger()


@dataclass
class Service:
    """Handed to a service's `serve`, which starts its work, awaits `until_stopped`, and then drains."""

    name: str
    settings: Settings
    apps: Mapping[str, App]
    stopping: asyncio.Event = field(default_factory=asyncio.Event)
    _checks: dict[str, Callable[[], bool]] = field(default_factory=dict)
    _tasks: set[asyncio.Task[None]] = field(default_factory=set)
    _refreshers: list[Callable[[], Awaitable[None]]] = field(default_factory=list)
    _started: bool = False
    _failure: BaseException | None = None
    _reloaders: list[Callable[[Mapping[str, App]], Awaitable[None]]] = field(default_factory=list)

    def require(self, name: str, check: Callable[[], bool]) -> None:
        """Makes readiness depend on `check`, which must not block."""
        self._checks[name] = check

    def not_ready(self) -> list[str]:
        """Why this process should get no traffic; empty when it should."""
        if self.stopping.is_set():
            return ["stopping"]
        return [name for name, check in self._checks.items() if not check()] if self._started else ["starting"]

    def on_scrape(self, refresh: Callable[[], Awaitable[None]]) -> None:
        """Runs `refresh` before each answer to /metrics, for figures that have to be asked for."""
        self._refreshers.append(refresh)

    async def refresh_metrics(self) -> None:
        for refresh in self._refreshers:
            await refresh()

    def on_reload(self, adopt: Callable[[Mapping[str, App]], Awaitable[None]]) -> None:
        """Under `sabia up --reload`, gives `adopt` the apps whose files have changed, once `apps` has them."""
        self._reloaders.append(adopt)

    async def reload(self, names: Sequence[str]) -> None:
        fresh = await asyncio.to_thread(load_apps, self.settings.apps)
        changed = {name: fresh[name] for name in names if name in self.apps and name in fresh}
        # Many parts of a service hold this very mapping.
        cast("dict[str, App]", self.apps).update(changed)
        for adopt in self._reloaders:
            await adopt(changed)
        log.info("reloaded", apps=[*changed])

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Runs `work` in the background. If it raises, the process stops rather than limp on without it."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    async def until_stopped(self) -> None:
        """Declares start-up complete, and waits for SIGTERM or SIGINT."""
        # What is loaded by now lives for good: spare the collector from walking it again and again.
        gc.freeze()
        # Collect the young seldom, and the old soon enough that closed sockets do not pile up.
        gc.set_threshold(5000, 2, 2)
        self._started = True
        log.info("started")
        await self.stopping.wait()

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        if self._failure:
            raise self._failure

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            self._failure = task.exception()
            self.stopping.set()


def run(name: str, serve: Callable[[Service], Awaitable[None]]) -> None:
    """Runs one service until it is told to stop."""
    settings = Settings.read()
    configure_logs(name, settings.log_level)
    service = Service(name, settings, served_apps(settings))
    describe_process(name, lambda: not service.not_ready(), settings.bot or "")
    with tracing.exporting(name):
        uvloop.run(_main(service, serve))


async def _main(service: Service, serve: Callable[[Service], Awaitable[None]]) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        asyncio.get_running_loop().add_signal_handler(number, service.stopping.set)
    settings = service.settings
    reload = service.reload if settings.reload else None
    probes = await serve_probes(
        settings.host, settings.metrics_port, service.not_ready, service.refresh_metrics, reload
    )
    try:
        await serve(service)
    finally:
        probes.close()
        await service.close()
