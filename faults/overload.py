"""`python -m faults.overload`: finds the peak, offers three times as much, floods one room, and reports each phase."""

from __future__ import annotations

import asyncio
import itertools
import os
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import typer
import uvloop

from faults.balancer import Balancer
from faults.checker import Seen, check_replies
from faults.clients import Person, open_room, simulation
from faults.rig import Rig

_IDS = itertools.count()
_TICK_SECONDS = 0.01


@dataclass
class Tally:
    outcomes: Counter[str] = field(default_factory=Counter)
    answered: list[float] = field(default_factory=list)
    refused: list[float] = field(default_factory=list)
    started: float = field(default_factory=time.monotonic)
    seconds: float = 0

    @property
    def rate(self) -> float:
        return self.outcomes["right"] / self.seconds

    def end(self) -> Tally:
        self.seconds = time.monotonic() - self.started
        return self


async def ask(balancer: Balancer, person: Person, tally: Tally, hub: str = "") -> float:
    """One simulation, which takes four grants. Gives the pause that the hub asked for."""
    sent, started = simulation(f"m{next(_IDS)}", 1000), time.monotonic()
    path = f"/v1/rooms/{person.room}/messages?wait=true"
    answer = await balancer.call("POST", path, person.token, {"id": sent.id, "text": sent.text}, hub)
    if answer.status == 200:
        wrong = any(check_replies(sent, [Seen.of(reply) for reply in answer.body["replies"]]))
        tally.outcomes["wrong" if wrong else "right"] += 1
        tally.answered.append(time.monotonic() - started)
    elif answer.status in (429, 503) and answer.retry_after:
        tally.outcomes["refused"] += 1
        tally.refused.append(time.monotonic() - started)
    else:
        tally.outcomes["failed"] += 1
    return answer.retry_after or 0


async def closed_loop(balancer: Balancer, people: Sequence[Person], seconds: float) -> Tally:
    """Each asks again as soon as they are answered, or as `Retry-After` allows."""
    tally = Tally()

    async def keep_asking(person: Person) -> None:
        while time.monotonic() - tally.started < seconds:
            pause = await ask(balancer, person, tally)
            await asyncio.sleep(pause)

    await asyncio.gather(*map(keep_asking, people))
    return tally.end()


async def open_loop(balancer: Balancer, people: Sequence[Person], seconds: float, rate: float) -> Tally:
    """Questions arrive at `rate`, whatever becomes of them."""
    tally = Tally()
    async with asyncio.TaskGroup() as group:
        for number, person in enumerate(itertools.islice(itertools.cycle(people), round(rate * seconds))):
            if (early := tally.started + number / rate - time.monotonic()) > _TICK_SECONDS:
                await asyncio.sleep(early)
            group.create_task(ask(balancer, person, tally))
    return tally.end()


async def _measure(rig: Rig, rooms: int, seconds: float) -> bool:
    balancer = Balancer(rig)
    people = [(await open_room(balancer, ("Ana",))).people[0] for _ in range(rooms)]
    await closed_loop(balancer, people[:20], 3)
    peaks = [_show(f"{n} at once", await closed_loop(balancer, people[:n], seconds / 2)) for n in (64, 200)]
    peak = max(tally.rate for tally in peaks)
    over = _show(f"offered {3 * peak:.0f}/s", await open_loop(balancer, people, seconds, 3 * peak))
    after = _show("200 at once, after", await closed_loop(balancer, people[:200], seconds / 2))
    crowd = (await open_room(balancer, tuple(f"Person {number}" for number in range(50)))).people
    _show("10/s, alone", await open_loop(balancer, people, seconds / 2, 10))
    for name, flooders in (("one person", crowd[:1] * 600), ("one room", crowd * 12)):
        flood = closed_loop(balancer, flooders, seconds / 2)
        others, flooded = await asyncio.gather(open_loop(balancer, people, seconds / 2, 10), flood)
        _show(f"10/s, beside {name}", others)
        _show(f"  {name}, 600 at once", flooded)
    balancer.close()
    print(f"At three times the peak, throughput is {over.rate / peak:.0%} of it; afterwards, {after.rate / peak:.0%}.")
    return over.rate >= 0.7 * peak and not (over.outcomes["wrong"] or over.outcomes["failed"])


def _show(phase: str, tally: Tally) -> Tally:
    answered, refused = (1000 * statistics.median(times or [0]) for times in (tally.answered, tally.refused))
    print(
        f"{phase:26} {tally.rate:6.1f} turns/s, median {answered:5.0f} ms; refusals {refused:4.0f} ms; "
        f"load {os.getloadavg()[0]:.1f}; {dict(tally.outcomes)}",
        flush=True,
    )
    return tally


def main(rooms: int = 1000, seconds: float = 20) -> None:
    """Exits 1 if, at three times the peak, throughput is under 70% of it, or a reply is wrong."""
    with tempfile.TemporaryDirectory() as scratch, Rig(Path(scratch), links=False) as rig:
        raise typer.Exit(not uvloop.run(_measure(rig, rooms, seconds)))


if __name__ == "__main__":
    typer.run(main)
