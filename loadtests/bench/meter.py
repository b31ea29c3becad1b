"""Runs a Locust scenario while sampling every process's CPU and memory."""

import bisect
import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, fields
from pathlib import Path

import numpy
import psutil

from sabia.apps import load_apps
from sabia.local.system import LocalSystem

LOADTESTS = Path(__file__).parents[1]
GENERATOR = "load generator"
_SAMPLE_SECONDS = 0.5


def bench_env():
    """CognIA alone, and servers of its own whatever is exported: their CPU counts, and the rooms are not to be kept."""
    env = {"SABIA_RATE_LIMIT": "off", "SABIA_SKIP_APPS": ",".join(load_apps().keys() - {"cognia"})}
    return env | {"SABIA_REDIS_URL": "", "SABIA_NATS_URL": "", "SABIA_DATABASE_URL": ""}


@contextlib.contextmanager
def own_system(env=None, **options):
    env = bench_env() | (env or {})
    with tempfile.TemporaryDirectory() as data, LocalSystem(data=Path(data), env=env, **options) as system:
        yield system


def processes_of(system):
    return [(entry.get("bot") or entry["service"], psutil.Process(entry["pid"])) for entry in system.processes()]


def cpu_seconds(processes):
    totals = Counter()
    for name, process in processes:
        with contextlib.suppress(psutil.Error):
            totals[name] += sum(process.cpu_times()[:2])
    return totals


def memory_mb(processes, kind="rss"):
    totals = Counter()
    for name, process in processes:
        with contextlib.suppress(psutil.Error):
            totals[name] += getattr(process.memory_info() if kind == "rss" else process.memory_full_info(), kind) / 1e6
    return totals


def percentiles(seconds):
    names, points = ("min", "p50", "p95", "p99", "max"), (0, 50, 95, 99, 100)
    return (
        dict(zip(names, (1000 * numpy.percentile(seconds, points)).round(1).tolist(), strict=True)) if seconds else {}
    )


@dataclass
class Run:
    """The samples that were due after the warm-up, and what the processes used meanwhile."""

    samples: list
    seconds: float
    cpu: Counter
    memory: list
    """(seconds from the start, MB by process), over the whole run."""
    failures: Counter
    """Over the whole run, the warm-up too."""

    def __add__(self, later):
        return Run(*(getattr(self, each.name) + getattr(later, each.name) for each in fields(self)))

    def named(self, name):
        return [sample for sample in self.samples if sample["name"] == name and not sample["error"]]

    def summary(self):
        if not (turns := len(self.named("last reply"))):
            sys.exit(f"No turn was answered. The failures: {dict(self.failures)}")
        services = {name: round(1000 * used / turns, 3) for name, used in self.cpu.items() if name != GENERATOR}
        names = {sample["name"] for sample in self.samples}
        return {
            "turns": turns,
            "turns_per_second": round(turns / self.seconds, 1),
            "failures": dict(self.failures),
            "ms": {name: percentiles([each["seconds"] for each in self.named(name)]) for name in sorted(names)},
            "cpu_ms": round(sum(services.values()), 2),
            "cpu_ms_by_service": services,
            "generator_cpu_ms": round(1000 * self.cpu[GENERATOR] / turns, 2),
            "memory_mb": {name: round(mb) for name, mb in self.memory[-1][1].items()},
            "load_average": round(os.getloadavg()[0], 1),
        }


def locust(scenario, host, processes, *, users, seconds, warm_up=3.0, spawn_rate=50, options=()):
    """`warm_up` is counted from when the last user has started."""
    skipped = users / spawn_rate + warm_up
    with tempfile.TemporaryDirectory() as folder:
        path, log = Path(folder, "samples.jsonl"), Path(folder, "log")
        command = [sys.executable, "-m", "locust", "-f", LOADTESTS / scenario, "--headless", "--only-summary"]
        command += ["--host", host, "--users", users, "--spawn-rate", spawn_rate, "--samples", path, *options]
        command += ["--run-time", f"{round(skipped + seconds + 5)}s"]
        with log.open("wb") as output:
            generator = subprocess.Popen(list(map(str, command)), stdout=output, stderr=output)
        watched = [*processes, (GENERATOR, psutil.Process(generator.pid))]
        readings = []
        try:
            while generator.poll() is None:
                readings.append((time.time(), cpu_seconds(watched), memory_mb(processes)))
                time.sleep(_SAMPLE_SECONDS)
        finally:
            generator.kill()
        samples = [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []
        if not samples:
            sys.exit(f"{scenario} gave no samples:\n{log.read_text()}")

    times = [reading[0] for reading in readings]
    last_due = min(sample["due"] for sample in samples if sample["name"] == "end")
    samples = [sample for sample in samples if sample["name"] != "end"]
    first, last = (
        readings[min(bisect.bisect(times, moment), len(times) - 1)] for moment in (last_due - seconds, last_due)
    )
    return Run(
        samples=[sample for sample in samples if first[0] <= sample["due"] < last[0]],
        seconds=last[0] - first[0],
        cpu=last[1] - first[1],
        memory=[(moment - times[0], memory) for moment, _, memory in readings],
        failures=Counter(sample["error"] for sample in samples if sample["error"]),
    )


def in_turns(sides, users, rounds):
    """A shared machine's speed drifts by the minute, so the sides take turns of 10 s. Each gets its runs' sum."""
    runs = {}
    for name, side in list(sides.items()) * rounds:
        run = locust(*side, users=users, seconds=10, spawn_rate=200)
        runs[name] = runs[name] + run if name in runs else run
    return runs
