"""Sabiá against Rasa, and against an earlier release of itself. Each pair is measured in the same run."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
import time
import tomllib
from pathlib import Path

import httpx
import psutil

from bench.meter import bench_env, in_turns, locust, percentiles, processes_of
from sabia.local.ports import Ports

_SERVE_EARLIER = """
import json, pathlib, sys
from sabia.local.system import LocalSystem
with LocalSystem(data=pathlib.Path(sys.argv[1])) as system:
    print(json.dumps([system.url, system.processes()]), flush=True)
    sys.stdin.read()
"""


def cost(system, options):
    """CPU for each message of d1, with 64 users. With --rasa or --earlier, theirs too."""
    with contextlib.ExitStack() as stack:
        sides = {"sabia": ("test2.py", system.url, processes_of(system))}
        if options.earlier:
            sides["earlier"] = ("test2.py", *stack.enter_context(earlier_release(options.earlier)))
        if options.rasa:
            sides["rasa"] = ("rasa.py", *stack.enter_context(rasa(options.rasa)))
        figures = {name: run.summary() for name, run in in_turns(sides, 64, options.rounds).items()}
    for figure in figures.values():
        figure["cpu_ratio"] = round(figure["cpu_ms"] / figures["sabia"]["cpu_ms"], 2)
    return figures


def live_rooms(system, options):
    """The most rooms in which 99% of the turns are right within 1 s, found by halving the range of --rooms."""
    with contextlib.ExitStack() as stack:
        sides = {"sabia": (system.url, processes_of(system))}
        if options.earlier:
            sides["earlier"] = stack.enter_context(earlier_release(options.earlier))
        figures = {name: {"carried": 0, "too_many": None, "tries": []} for name in sides}
        for _ in range(options.halvings):
            for name, side in sides.items():
                figure = figures[name]
                count = ((figure["carried"] or min(options.rooms)) + (figure["too_many"] or max(options.rooms))) // 2
                figure["tries"].append(tried := _try_rooms(side, count))
                figure["carried" if tried["late_percent"] <= 1 else "too_many"] = count
                print(name, tried, flush=True)
    return figures


def _try_rooms(side, count):
    """A dialogue lasts up to 100 s, so the window is as long, to weigh every step alike."""
    run = locust("scale.py", *side, users=count, seconds=100, spawn_rate=100)
    turns = [sample for sample in run.samples if sample["name"] == "last reply" or sample["error"]]
    late = sum(bool(turn["error"]) or turn["seconds"] > 1 for turn in turns)
    return {
        "rooms": count,
        "late_percent": round(100 * late / len(turns), 2),
        "p99_ms": percentiles([turn["seconds"] for turn in run.named("last reply")]).get("p99"),
        "cpu_ms": run.summary()["cpu_ms"],
        "load_average": round(os.getloadavg()[0], 1),
    }


@contextlib.contextmanager
def earlier_release(checkout):
    """Runs it on this checkout's libraries."""
    project = tomllib.loads((checkout / "pyproject.toml").read_text())
    packages = project["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]
    with tempfile.TemporaryDirectory() as folder:
        _hide_entry_points(Path(folder), project["project"])
        sources = [folder, *{str((checkout.absolute() / package).parent) for package in packages}]
        env = os.environ | bench_env() | {"PYTHONPATH": os.pathsep.join(sources)}
        command = [sys.executable, "-P", "-c", _SERVE_EARLIER, Path(folder, "data")]
        with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
            url, entries = json.loads(server.stdout.readline() or sys.exit(f"{checkout} did not start."))
            yield url, [(entry.get("bot") or entry["service"], psutil.Process(entry["pid"])) for entry in entries]


def _hide_entry_points(folder, project):
    """Declares that project's in a folder which comes first on the path, so that this checkout's are not found."""
    (about := folder / f"{project['name'].replace('-', '_')}-0.dist-info").mkdir()
    (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {project['name']}\nVersion: 0\n")
    lines = []
    for group, points in project["entry-points"].items():
        lines += [f"[{group}]", *(f"{name} = {target}" for name, target in points.items())]
    (about / "entry_points.txt").write_text("\n".join(lines))


@contextlib.contextmanager
def rasa(script):
    with Ports() as ports:
        url = f"http://127.0.0.1:{(port := ports.pick())}"
        server = subprocess.Popen([script, str(port)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            while not _answers(url):
                if server.poll() is not None:
                    sys.exit(f"{script} ended with status {server.returncode}")
                time.sleep(1)
            yield url, [("rasa", psutil.Process(server.pid))]
        finally:
            server.kill()


def _answers(url):
    with contextlib.suppress(httpx.TransportError, ValueError):
        return bool(
            httpx.post(f"{url}/webhooks/rest/webhook", json={"sender": "a", "message": "hello"}, timeout=60).json()
        )
    return False
