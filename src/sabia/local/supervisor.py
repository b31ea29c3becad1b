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
from sabia.local.data import disk_is_full, full_disk_advice, write_private
from sabia.local.process import Process, ProcessSpec
from sabia.local.progress import Progress

PROCESSES_FILE = "processes.json"
_POLL_SECONDS = 0.05
_STOP_SECONDS = 8
_START_ATTEMPTS = 3
_NEWS_SECONDS = 15
# Answering a probe is work too, so a slow start is probed less often.
_SLOW_POLL_SECONDS = 0.5
# An endless loop looks like progress.
_LONGEST_START_SECONDS = 3600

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
        self._unpublished = self._disk_full = False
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
        try:
            self._publish()
        except OSError:
            (self._data / PROCESSES_FILE).unlink(missing_ok=True)

    def start(self, specs: Sequence[ProcessSpec], timeout: float) -> None:
        """Starts a tier of processes together, and waits until all are ready. The last tier is the first to stop.

        It gives up after `timeout` seconds in which none of them has made progress.
        """
        tier = [Process(spec, self._data / "logs", self._guard.pid) for spec in specs]
        with self._lock:
            self._tiers.append(tier)
        self._wait_for(tier, timeout)
        with self._lock:
            self._watched += tier
            self._publish()

    def replace(
        self, old: Sequence[ProcessSpec], new: Sequence[ProcessSpec], timeout: float, before_swap: Callable[[], object]
    ) -> None:
        """Starts `new` in the last tier, and once they are ready stops `old`. If anything fails, `old` go on."""
        fresh = [Process(spec, self._data / "logs", self._guard.pid) for spec in new]
        try:
            for process in fresh:
                process.start()
            give_up, waiting = time.monotonic() + timeout, fresh
            while waiting := [process for process in waiting if not process.spec.ready()]:
                if dead := [process for process in waiting if process.notice_death() or not process.pid]:
                    raise self._failure(dead, dead[0].last_exit)
                if time.monotonic() > give_up:
                    raise self._failure(waiting, f"did not get ready in {timeout:g} s")
                time.sleep(_POLL_SECONDS)
            before_swap()
        except BaseException:
            _stop(fresh)
            raise
        with self._lock:
            leaving = [process for process in self._tiers[-1] if process.spec in old]
            self._tiers[-1] = [process for process in self._tiers[-1] if process not in leaving] + fresh
            self._watched = [process for process in self._watched if process not in leaving] + fresh
            self._unpublished = True
        _stop(leaving)

    def specs(self) -> list[ProcessSpec]:
        return [process.spec for process in self._all()]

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

    def _wait_for(self, waiting: list[Process], timeout: float) -> None:
        started, progress = time.monotonic(), Progress(timeout)
        told = looked = 0.0
        while waiting := [process for process in waiting if not (process.pid and process.spec.ready())]:
            waited = time.monotonic() - started
            for process in waiting:
                if process.deaths >= _START_ATTEMPTS:
                    raise self._failure([process], process.last_exit)
            if waited - looked >= min(_SLOW_POLL_SECONDS, timeout / 4):
                looked = waited
                if progress.stalled(waiting):
                    raise self._failure(waiting, f"did not get ready, and made no progress for {timeout:g} s")
            if waited > max(timeout, _LONGEST_START_SECONDS):
                raise self._failure(waiting, f"did not get ready in {waited:.0f} s")
            if waited - told >= _NEWS_SECONDS:
                told = waited
                self._report(f"Waiting for {_names(waiting)} ({waited:.0f} s). Logs are in {self._data / 'logs'}")
            time.sleep(_SLOW_POLL_SECONDS if told else _POLL_SECONDS)

    def _failure(self, processes: Sequence[Process], what: str) -> SabiaError:
        one_of_each = {process.spec.service: process for process in processes}.values()
        tails = "".join(f"\nThe end of {process.log}:\n{process.tail()}" for process in one_of_each)
        disk = f" {full_disk_advice(self._data)}" if disk_is_full(self._data) else ""
        return SabiaError(f"{_names(processes)} {what}.{disk}{tails}")

    def _all(self) -> list[Process]:
        return [process for tier in self._tiers for process in tier]

    def _watch(self) -> None:
        while not self._stopping.wait(_POLL_SECONDS):
            # A full disk or a closed terminal must not end the restarts.
            with self._lock, suppress(OSError):
                self._revive()
            with suppress(OSError):
                self._notice_disk()

    def _notice_disk(self) -> None:
        if (full := disk_is_full(self._data)) != self._disk_full:
            self._disk_full = full
            self._report(full_disk_advice(self._data) if full else "The disk has space again.")

    def _revive(self) -> None:
        died = [process for process in self._all() if process.notice_death()]
        due = [process for process in self._all() if process.due]
        for process in due:
            process.start()
        self._unpublished |= bool(died or due)
        if self._unpublished:
            with suppress(OSError):
                self._publish()
                self._unpublished = False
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


def _names(processes: Sequence[Process]) -> str:
    return ", ".join(process.spec.name for process in processes)
