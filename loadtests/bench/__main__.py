"""Runs parts of the benchmark, each on a fresh system, and writes a report that keeps the other parts."""

import argparse
import json
import sys
import time
from pathlib import Path

from bench.meter import LOADTESTS, own_system
from bench.parts import PARTS
from bench.report import render


def main():
    parser = argparse.ArgumentParser(prog="make bench ARGS=...", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"By default, all: {', '.join(PARTS)}.")
    parser.add_argument("--rasa", help="A script that serves a Rasa bot on the port given as its argument.")
    parser.add_argument("--rooms", type=int, nargs="+", default=[500, 1500, 2000, 2500, 4000], help="Loads of rooms.")
    parser.add_argument("--halvings", type=int, default=5, help="How often live-rooms halves the range of --rooms.")
    parser.add_argument("--earlier", type=Path, help="A checkout of an earlier release, to compare with.")
    parser.add_argument("--rounds", type=int, default=4, help="Turns of 10 s for each side of a comparison.")
    parser.add_argument("--quota", type=float, default=0.08, help="The share of a core for each enforcer.")
    parser.add_argument("--soak-minutes", type=float, default=20)
    parser.add_argument("--out", type=Path, default=Path("reports"))
    options = parser.parse_args()
    if unknown := set(options.parts) - PARTS.keys():
        parser.error(f"there is no part {min(unknown)}")
    options.out.mkdir(parents=True, exist_ok=True)
    for name in options.parts or PARTS:
        print(f"{name}...", flush=True)
        env = {"SABIA_BOT_CAPACITY": "1"} if name == "scaling" else {}
        apps = [LOADTESTS / "slow-expert"] if name == "scaling" else []
        with own_system(env, apps=apps) as system:
            (options.out / f"{name}.json").write_text(json.dumps(PARTS[name](system, options), indent=1))
    stored = {name: options.out / f"{name}.json" for name in PARTS}
    figures = {name: json.loads(path.read_text()) for name, path in stored.items() if path.exists()}
    (options.out / "bench.html").write_text(render(figures, {name: _made(stored[name]) for name in figures}))
    print(f"The report is {options.out / 'bench.html'}")
    if failures := [line for name in options.parts or PARTS for line in _failures(name, figures[name])]:
        sys.exit("\n".join(failures))


def _made(path):
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))


def _failures(name, figures):
    """Timings leave out the turns that failed, so a run with any says so."""
    if isinstance(figures, dict):
        yield from (f"{name}: {cause} ({count})" for cause, count in figures.get("failures", {}).items())
        for key, inner in figures.items():
            if not key.startswith("rasa"):
                yield from _failures(f"{name} {key}", inner)


main()
