"""Whether replicas add capacity: what they cost, how often their commits conflict, and what more of them carry."""

import contextlib
import signal
import subprocess
import threading
import time
from collections import Counter

import httpx
import psutil
from prometheus_client.parser import text_string_to_metric_families

from bench.meter import in_turns, locust, own_system, processes_of
from sabia.local.ports import Ports

_USERS = 64
_USERS_AN_ENFORCER = 8
_QUOTA_STEP_SECONDS = 0.01
# As in Linux's own quotas, what is unused in one period is not saved for later ones.
_QUOTA_PERIOD_SECONDS = 0.1


def replicas(system, options):
    """d1 with one replica of everything, with three enforcers, and with three of everything."""
    with own_system() as second, _more_enforcers(second, 2) as added, own_system(replicas=3) as third:
        layouts = {"one": (system, []), "three_enforcers": (second, added), "three_of_each": (third, [])}
        sides = {
            name: ("test2.py", each.url, processes_of(each) + [("enforcer", process) for process, _ in more])
            for name, (each, more) in layouts.items()
        }
        figures = {name: run.summary() for name, run in in_turns(sides, _USERS, options.rounds).items()}
        for name, (each, more) in layouts.items():
            figures[name]["conflict_percent"] = _conflict_percent(_enforcers(each) + more)
            figures[name]["cpu_ratio"] = round(figures[name]["cpu_ms"] / figures["one"]["cpu_ms"], 2)
    return figures


def quota(system, options):
    """Each enforcer may use only a small share of a core, so that they, and not the machine, are the limit."""
    figures = {}
    for count in (1, 2, 4):
        with _more_enforcers(system, count - 1) as added:
            enforcers = _enforcers(system) + added
            with _held_to(options.quota, [process for process, _ in enforcers]):
                watched = processes_of(system) + [("enforcer", process) for process, _ in added]
                users, seconds = count * _USERS_AN_ENFORCER, 10 * options.rounds
                run = locust("test2.py", system.url, watched, users=users, seconds=seconds, spawn_rate=4)
            figures[str(count)] = figure = run.summary() | {"conflict_percent": _conflict_percent(enforcers)}
        figure["cores_each"] = round(run.cpu["enforcer"] / run.seconds / count, 3)
        figure["speed_up"] = round(figure["turns_per_second"] / figures["1"]["turns_per_second"], 2)
    return figures


def _enforcers(system):
    """Each one's process, and the address of its metrics."""
    return [(psutil.Process(it["pid"]), it["metrics"]) for it in system.processes() if it["service"] == "enforcer"]


@contextlib.contextmanager
def _more_enforcers(system, count):
    first, _ = _enforcers(system)[0]
    added = []
    with Ports() as ports, contextlib.ExitStack() as stack:
        for _ in range(count):
            env = first.environ() | {"SABIA_METRICS_PORT": str(port := ports.pick())}
            replica = stack.enter_context(subprocess.Popen(first.cmdline(), env=env, stderr=subprocess.PIPE))
            stack.callback(replica.terminate)
            next(line for line in replica.stderr if b'"started"' in line)
            added.append((psutil.Process(replica.pid), f"http://127.0.0.1:{port}/metrics"))
        yield added


def _conflict_percent(enforcers):
    """Of all their attempts to commit since they started."""
    attempts = Counter()
    for _, address in enforcers:
        for family in text_string_to_metric_families(httpx.get(address, timeout=30).text):
            for sample in family.samples:
                if sample.name == "sabia_commits_total":
                    attempts[sample.labels["outcome"]] += sample.value
    return round(100 * attempts["conflict"] / attempts.total(), 2)


@contextlib.contextmanager
def _held_to(cores, processes):
    """Stops a process whenever it has used its share. Unlike a cgroup's quota, this needs no privilege."""
    is_over = threading.Event()

    def hold():
        allowed = {process: _used(process) for process in processes}
        stopped, before = set(), time.monotonic()
        while not is_over.wait(_QUOTA_STEP_SECONDS):
            elapsed, before = time.monotonic() - before, time.monotonic()
            for process in processes:
                used = _used(process)
                allowed[process] = min(allowed[process] + cores * elapsed, used + cores * _QUOTA_PERIOD_SECONDS)
                if (used > allowed[process]) != (process in stopped):
                    stopped ^= {process}
                    process.send_signal(signal.SIGSTOP if process in stopped else signal.SIGCONT)

    holder = threading.Thread(target=hold)
    holder.start()
    try:
        yield
    finally:
        is_over.set()
        holder.join()
        for process in processes:
            process.send_signal(signal.SIGCONT)


def _used(process):
    """Seconds, from the process's own CPU clock. The figures in /proc move in steps too coarse for a small quota."""
    return time.clock_gettime((~process.pid << 3) | 2)
