"""Keeps processes running, and stops them in order."""

from __future__ import annotations

import json
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NotRequired, Self, TypedDict

from sabia.errors import SabiaError
from sabia.local.data import write_private
from sabia.local.process import Process, ProcessSpec

PROCESSES_FILE = "processes.json"
_POLL_SECONDS = 0.05
_STOP_SECONDS = 8
_START_ATTEMPTS = 3

# Every child joins this shell's process group, out of reach of the terminal's Ctrl-C. The shell's input closes when
# the supervisor ends, even by SIGKILL, and it then kills the group.
_GUARD = ["/bin/sh", "-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"]


class ProcessEntry(TypedDict):
    service: str
    pid: int
    metrics: str | None
    bot: NotRequired[str]


class Supervisor:
    """A context manager. It logs to `data/logs/`, and keeps `data/processes.json` current."""

    def __init__(self, data: Path, report: Callable[[str], None] = lambda _: None) -> None:
        self._data = data
        self._report = report
        self._tiers: list[list[Process]] = []
        self._watched: list[Process] = []
        self._lock = threading.Lock()
        self._stopping = threading.Event()
        self._watcher = threading.Thread(target=self._watch, name="supervisor", daemon=True)

    def __enter__(self) -> Self:
        (self._data / "logs").mkdir(exist_ok=True)
        self._publish()
        self._guard = subprocess.Popen(
            _GUARD, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, process_group=0
        )
        self._watcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping.set()
        try:
            self._watcher.join()
            for tier in reversed(self._tiers):
                _stop(tier)
        finally:
            self._guard.communicate()
        self._publish()

    def start(self, specs: Sequence[ProcessSpec], timeout: float) -> None:
        """Starts a tier of processes together, and waits until all are ready. The last tier is the first to stop."""
        tier = [Process(spec, self._data / "logs", self._guard.pid) for spec in specs]
        with self._lock:
            self._tiers.append(tier)
        deadline = time.monotonic() + timeout
        waiting = tier
        while waiting := [process for process in waiting if not (process.pid and process.spec.ready())]:
            for process in waiting:
                if process.quick_deaths >= _START_ATTEMPTS:
                    raise _failure([process], process.last_exit)
            if time.monotonic() > deadline:
                raise _failure(waiting, f"did not get ready in {timeout:g} s")
            time.sleep(_POLL_SECONDS)
        with self._lock:
            self._watched += tier
            self._publish()

    def processes(self) -> list[ProcessEntry]:
        entries = []
        for process in self._all():
            if pid := process.pid:
                entry = ProcessEntry(service=process.spec.service, pid=pid, metrics=process.spec.metrics)
                if process.spec.bot:
                    entry["bot"] = process.spec.bot
                entries.append(entry)
        return entries

    def process(self, name: str) -> Process:
        """By its spec's name, such as `hub.1`."""
        return {process.spec.name: process for process in self._all()}[name]

    def _all(self) -> list[Process]:
        return [process for tier in self._tiers for process in tier]

    def _watch(self) -> None:
        while not self._stopping.wait(_POLL_SECONDS):
            # A full disk or a closed terminal must not end the restarts.
            with self._lock, suppress(OSError):
                self._revive()

    def _revive(self) -> None:
        died = [process for process in self._all() if process.notice_death()]
        due = [process for process in self._all() if process.due]
        for process in due:
            process.start()
        if died or due:
            self._publish()
        for process in died:
            if process in self._watched:
                self._report(f"{process.spec.name} {process.last_exit}; restarting it. Its log is {process.log}")

    def _publish(self) -> None:
        write_private(self._data / PROCESSES_FILE, json.dumps(self.processes(), indent=2) + "\n")


def _stop(tier: Sequence[Process]) -> None:
    for process in tier:
        process.ask_to_stop()
    deadline = time.monotonic() + _STOP_SECONDS
    for process in tier:
        process.stop_by(deadline)


def _failure(processes: Sequence[Process], what: str) -> SabiaError:
    names = ", ".join(process.spec.name for process in processes)
    one_of_each = {process.spec.service: process for process in processes}.values()
    tails = "".join(f"\nThe end of {process.log}:\n{process.tail()}" for process in one_of_each)
    return SabiaError(f"{names} {what}.{tails}")
