"""Counts what is committed, for the console. A message costs no call to Redis: the counts go there every few seconds.

A field is a kind and its names, with spaces between: `message understood`, `intent refund`, `norm answer`,
`bot helper replied`, `ms helper` and `tokens helper prompt`.
"""

from __future__ import annotations

import asyncio
import contextlib
from collections import Counter, defaultdict, deque
from collections.abc import Awaitable, Callable, Iterable
from functools import partial

from sabia.apps import App
from sabia.common.clock import now_ms
from sabia.errors import Unavailable
from sabia.norms.vocabulary import CHAIN_LIMIT
from sabia.room.change import Change
from sabia.room.review import THUMBS_DOWN, doubt_about, outcome_of
from sabia.store import Redis
from sabia.store.activity import HOUR, Batch, Flag, Flags
from sabia.v1.bus_pb2 import Refusal, Reply
from sabia.v1.room_pb2 import Room

_EVERY_SECONDS = 2
_LAST_WRITE_SECONDS = 1
_FAILURES = ("timeout", "error", "refused")


class Tally:
    def __init__(self) -> None:
        self._counts: dict[tuple[str, str, int], Counter[str]] = defaultdict(Counter)
        self._flags: dict[tuple[str, str], dict[Flag, int]] = defaultdict(dict)
        self._unwritten: deque[Callable[[Redis], Awaitable[None]]] = deque()

    def committed(self, before: Room, outcomes: Iterable[Change | Refusal]) -> None:
        for outcome in outcomes:
            if isinstance(outcome, Change):
                self._count(before, outcome)
                before = outcome.room
            elif outcome.norm:
                self._counts[before.app, before.organisation, now_ms() // HOUR][f"norm {outcome.norm}"] += 1

    def used(self, app: App, organisation: str, bot: str, reply: Reply) -> None:
        counts = self._counts[app.name, organisation, now_ms() // HOUR]
        counts[f"tokens {bot} prompt"] += reply.prompt_tokens
        counts[f"tokens {bot} completion"] += reply.completion_tokens

    async def write_forever(self, redis: Redis) -> None:
        while True:
            await asyncio.sleep(_EVERY_SECONDS)
            await self.write(redis)

    async def close(self, redis: Redis) -> None:
        """A Redis that is away must not hold up the process's end."""
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self.write(redis), _LAST_WRITE_SECONDS)

    async def write(self, redis: Redis) -> None:
        """While Redis is away, what could not be written waits, and the rest goes on being counted."""
        with contextlib.suppress(Unavailable):
            await self._finish(redis)
            by_app: dict[str, dict[tuple[str, int], Counter[str]]] = defaultdict(dict)
            for (app, organisation, hour), counts in self._counts.items():
                if counts:
                    by_app[app][organisation, hour] = counts
            self._unwritten += (Batch(app, counts).write for app, counts in by_app.items())
            self._unwritten += (partial(_flag, *whose, flags) for whose, flags in self._flags.items())
            self._counts.clear()
            self._flags.clear()
            await self._finish(redis)

    async def _finish(self, redis: Redis) -> None:
        while self._unwritten:
            await self._unwritten[0](redis)
            self._unwritten.popleft()

    def _count(self, before: Room, change: Change) -> None:
        app, room = change.rules.app, change.room
        counts = self._counts[app.name, room.organisation, change.now // HOUR]
        is_listed = app.manifest.list_not_understood
        reply = None
        for event in change.events:
            kind, flagged = event.WhichOneof("kind"), 0
            if kind == "message" and event.message.bot:
                reply = event
            elif kind == "message":
                outcome = outcome_of(event)
                # Where no intent is expected, a message without one is no failure.
                is_rated = outcome == "not_for_bots" or (is_listed and app.manifest.understanding)
                counts[f"message {outcome if is_rated else 'unrated'}"] += 1
                if outcome == "understood" and (intent := event.message.intent) and not event.message.press.seq:
                    counts[f"intent {intent}"] += 1
                flagged = event.seq if is_rated and doubt_about(event, outcome) else 0
            elif kind == "passed" and event.passed.member in app.bots and event.passed.reason != CHAIN_LIMIT:
                word = event.passed.reason.partition(":")[0]
                counts[f"bot {event.passed.member} {word if word in _FAILURES else 'passed'}"] += 1
            elif kind == "reacted" and event.reacted.text.startswith(THUMBS_DOWN) and not event.reacted.removed:
                flagged = event.reacted.target
            if flagged and is_listed:
                self._flags[app.name, room.organisation][Flag(room.id, flagged)] = change.now
            if event.HasField("why"):
                for norm in {decision.norm for decision in event.why.decisions} - {""}:
                    counts[f"norm {norm}"] += 1
        # A change spends at most one grant, however many messages it holds.
        if reply is not None:
            bot = reply.message.sender
            counts[f"bot {bot} replied"] += 1
            counts[f"ms {bot}"] += sum(change.now - turn.opened_at for turn in before.turns if turn.seq == reply.turn)
        # A follow-up is in no event's decisions, so its grants tell that it fired.
        for id in {grant.cause.norm for grant in change.grants if not grant.attempt}:
            if (follow_up := change.rules.norms.by_id.get(id)) and follow_up.after:
                counts[f"norm {id}"] += 1


async def _flag(app: str, organisation: str, flags: dict[Flag, int], redis: Redis) -> None:
    await Flags(redis, app).add(organisation, flags)


TALLY = Tally()
"""This process's, like its metrics."""
