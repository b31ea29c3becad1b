"""`python -m tools.faults`: exits 1 if a promise is broken, or if a recovery takes too long."""

from __future__ import annotations

import sys
import tempfile
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer
import uvloop

from tools.faults.checker import Violation
from tools.faults.rig import Rig
from tools.faults.run import Plan, Recovery, Run
from tools.faults.servers import TOPOLOGIES


def main(
    topology: Annotated[str, typer.Option(help=", ".join(TOPOLOGIES))] = "single",
    seed: int = Plan.seed,
    rooms: int = Plan.rooms,
    messages: int = Plan.messages,
    faults: int = Plan.faults,
    rate: Annotated[float, typer.Option(help="People's messages a second.")] = Plan.rate,
    to_bots: Annotated[float, typer.Option(help="The share of them that bots answer.")] = Plan.to_bots,
    only: Annotated[list[str] | None, typer.Option(help="Part of a fault's name. Repeatable.")] = None,
    within: Annotated[float, typer.Option(help="Seconds that a recovery may take.")] = 5,
    keep: Annotated[Path | None, typer.Option(help="A new folder in which to keep the logs.")] = None,
    earlier: Annotated[Path | None, typer.Option(help="An earlier release's checkout, for half the replicas.")] = None,
    database: Annotated[bool, typer.Option(help="Archive to a PostgreSQL, and break those too.")] = True,
) -> None:
    """Break a system again and again while people talk in it, and check what they saw."""
    if topology not in TOPOLOGIES:
        raise typer.BadParameter(f"choose from {', '.join(TOPOLOGIES)}", param_hint="--topology")
    plan = Plan(seed, rooms, messages, faults, rate, to_bots, only=only or ())
    # The proxies are threads, and must not wait long for the clients' loop.
    sys.setswitchinterval(0.001)
    options = {"earlier": earlier, "database": database}
    with tempfile.TemporaryDirectory() as scratch, Rig(keep or Path(scratch), topology, **options) as rig:
        print(f"{'fault':38} {'lasted':>7} {'slowest':>8} {'load':>5} {'messages':>9}")
        report = uvloop.run(Run(rig, plan, _tell).play())
        if database:
            copied, left = rig.archived()
            print(
                f"The database has {copied} rooms, of which {left} left Redis. {report.rereads} histories were reread."
            )
            if bool(copied) == bool(earlier):
                wrong = "archived beside an earlier release" if earlier else "nothing was archived"
                report.violations.append(Violation("archive", wrong))
    slow = [each for each in report.recoveries if each.slowest > within]
    print(
        f"{topology}, seed {seed}: {report.messages:,} messages, {report.bot_turns:,} of them to bots, and "
        f"{report.replies:,} replies, in {rooms} rooms and {report.seconds:.0f} s; {report.reconnects:,} reconnects; "
        f"{len(report.recoveries)} faults, {len(slow)} with a turn over {within:g} s."
    )
    for violation in report.violations[:20]:
        print(*violation, sep=": ")
    print("Violations:", dict(Counter(violation.kind for violation in report.violations)) or "none")
    raise typer.Exit(bool(report.violations or slow))


def _tell(recovery: Recovery, messages: int) -> None:
    fault, seconds, slowest, load = recovery
    print(f"{fault:38} {seconds:6.1f}s {slowest:7.2f}s {load:5.1f} {messages:9,}", flush=True)


typer.run(main)
