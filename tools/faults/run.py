"""One run: steady talk in many rooms, one fault after another, and then the check."""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import os
import random
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from tools.faults.balancer import Balancer
from tools.faults.checker import Sent, Violation, check
from tools.faults.clients import Person, Room, open_room, question, simulation, small_talk
from tools.faults.injuries import Fault, catalogue
from tools.faults.rig import Rig

_SETTLE_SECONDS = 60
_DROP_CHANCE = 0.02
# With a database, a tenth as many rooms again fall silent for long enough to leave Redis, and then return.
_AWAY_SECONDS = (8, 14)


@dataclass(frozen=True)
class Plan:
    seed: int = 1
    rooms: int = 200
    messages: int = 100_000
    """People's messages; bots' replies come on top. The run ends when both this and `faults` are reached."""
    faults: int = 50
    rate: float = 250
    """People's messages a second, in all."""
    to_bots: float = 0.05
    seconds: tuple[float, float] = (2, 7)
    """How long a fault lasts, at least and at most."""
    only: Sequence[str] = ()
    """Parts of the names of the faults to use."""


class Recovery(NamedTuple):
    fault: str
    seconds: float
    slowest: float
    """From a message to its turn's close; or from the end of an outage, for a message sent before that."""
    load: float


@dataclass
class Report:
    recoveries: list[Recovery] = field(default_factory=list)
    violations: list[Violation] = field(default_factory=list)
    messages: int = 0
    bot_turns: int = 0
    replies: int = 0
    reconnects: int = 0
    rereads: int = 0
    seconds: float = 0


class Run:
    def __init__(self, rig: Rig, plan: Plan, tell: Callable[[Recovery, int], None] = lambda *_: None) -> None:
        self._rig = rig
        self._plan = plan
        self._tell = tell
        self._balancer = Balancer(rig)
        self._people: list[Person] = []
        self._finished: list[Sent] = []
        self._talking = True
        self._report = Report()

    async def play(self) -> Report:
        plan, started = self._plan, time.monotonic()
        rooms = [await open_room(self._balancer) for _ in range(plan.rooms)]
        self._people = [person for room in rooms for person in room.people]
        wanderers = [await open_room(self._balancer) for _ in range(plan.rooms // 10 + 1 if self._rig.postgres else 0)]
        async with asyncio.TaskGroup() as group:
            wandering = [group.create_task(self._wander(room)) for room in wanderers]
            tasks = [group.create_task(self._balancer.watch())]
            for number, person in enumerate(self._people):
                tasks += (group.create_task(person.listen()), group.create_task(self._talk(person, number)))
            tasks += (group.create_task(person.listen()) for room in wanderers for person in room.people)
            await _until(lambda: len(self._finished) >= len(self._people))
            await self._inflict_all()
            self._talking = False
            await _until(lambda: not any(person.pending for person in self._people))
            if wandering:
                await asyncio.wait(wandering, timeout=_SETTLE_SECONDS)
            await self._check([*rooms, *wanderers])
            for task in (*tasks, *wandering):
                task.cancel()
        self._balancer.close()
        self._report.seconds = time.monotonic() - started
        return self._report

    async def _talk(self, person: Person, number: int) -> None:
        plan = self._plan
        chance = random.Random(f"{plan.seed} {number}")
        period = len(self._people) / plan.rate
        due = time.monotonic() + chance.uniform(0, period)
        for count in itertools.count(1):
            await asyncio.sleep(max(0, due - time.monotonic()))
            if not self._talking:
                return
            due = time.monotonic() + chance.uniform(0.5, 1.5) * period
            sent = small_talk(f"m{count}", "Ana" if number % 2 else "Bruno")
            if chance.random() < plan.to_bots:
                sent = chance.choice([question(sent.id), simulation(sent.id, chance.randrange(100, 100_000))])
            if chance.random() < _DROP_CHANCE:
                asyncio.get_running_loop().call_later(chance.uniform(0, 0.03), person.drop_socket)
            await person.say(sent, by_socket=chance.random() < 0.8)
            self._finished.append(sent)

    async def _wander(self, room: Room) -> None:
        """Talks in bursts, and reads the room's whole history at some moment of each silence."""
        chance, person, ids = random.Random(f"{self._plan.seed} {room.id}"), room.people[0], itertools.count(1)
        while self._talking:
            for _ in range(chance.randrange(1, 12)):
                await person.say(small_talk(f"m{next(ids)}", "Bruno"), by_socket=chance.random() < 0.5)
            await asyncio.sleep((silence := chance.uniform(*_AWAY_SECONDS)) * (share := chance.random()))
            seen = person.history.seen[:]
            if (await room.log(self._balancer))[: len(seen)] != seen:
                self._report.violations.append(Violation("diverged", f"{room.id}: its history has changed"))
            self._report.rereads += 1
            await asyncio.sleep(silence * (1 - share))

    async def _inflict_all(self) -> None:
        plan, chance = self._plan, random.Random(self._plan.seed)
        faults = [fault for fault in catalogue(self._rig) if any(part in fault.name for part in plan.only or [""])]
        if not faults:
            raise SystemExit(f"No fault matches. There are: {', '.join(each.name for each in catalogue(self._rig))}.")
        while True:
            for fault in chance.sample(faults, len(faults)):
                if len(self._report.recoveries) >= plan.faults and len(self._finished) >= plan.messages:
                    return
                if not await self._inflict(fault, chance.uniform(*plan.seconds)):
                    self._report.violations.append(Violation("stuck", f"no recovery from: {fault.name}"))
                    return

    async def _inflict(self, fault: Fault, seconds: float) -> bool:
        first = len(self._finished)
        due_from = await fault.inflict(self._rig, seconds) or 0
        await self._rig.whole()
        # What is sent just after the mending may still meet its effects.
        mended = time.monotonic() + 0.5
        await asyncio.sleep(0.5)
        recovered = await _until(lambda: all(not p.pending or p.pending.sent_at > mended for p in self._people))
        waits = (sent.closed_at - max(sent.sent_at, due_from) for sent in self._finished[first:])
        self._report.recoveries.append(Recovery(fault.name, seconds, max(waits, default=0), os.getloadavg()[0]))
        self._tell(self._report.recoveries[-1], len(self._finished))
        return recovered

    async def _check(self, rooms: Sequence[Room]) -> None:
        report = self._report
        logs = [await room.log(self._balancer) for room in rooms]
        views = [(person.history.seen, log) for room, log in zip(rooms, logs, strict=True) for person in room.people]
        await _until(lambda: all(len(seen) >= len(log) for seen, log in views))
        for room, log in zip(rooms, logs, strict=True):
            found = check(log, [person.history for person in room.people])
            report.violations += (Violation(kind, f"{room.id}: {detail}") for kind, detail in found)
            report.replies += sum(event.bot for event in log if event.type == "message")
        report.violations += (Violation("crash", line) for line in self._rig.crashes())
        report.messages = len(self._finished)
        report.bot_turns = sum(bool(sent.replies) for sent in self._finished)
        report.reconnects = sum(person.reconnects for person in self._people)


async def _until(condition: Callable[[], bool]) -> bool:
    """False if it never came true; the checker then says what is missing."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(_SETTLE_SECONDS):
            while not condition():  # noqa: ASYNC110
                await asyncio.sleep(0.05)
    return condition()
