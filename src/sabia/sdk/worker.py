"""Serves one bot's grants: runs its handlers until the grant ends, keeps the lease, and proposes the reply."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections import OrderedDict
from typing import Protocol

from prometheus_client import Histogram

from sabia.apps import App
from sabia.bus.drafts import Drafts, Publish
from sabia.bus.holder import Holder, Name
from sabia.common.clock import now_ms
from sabia.errors import Unavailable
from sabia.room.speech import within_size
from sabia.runtime import tracing
from sabia.runtime.metrics import SECONDS
from sabia.sdk.backend import Backend
from sabia.sdk.bot import Bot
from sabia.sdk.turn import Turn
from sabia.v1.bus_pb2 import Ack, Actor, Delta, Grant, Proposal, Renew, Reply

_HANDLER_SECONDS = Histogram(
    "sabia_bot_seconds", "Time in a bot's handlers, per grant.", ["app", "bot"], buckets=SECONDS
)
_PROPOSE_SECONDS = 10
_REPLIES_KEPT = 256
# A bot that is usually slow claims its grants this soon, which leaves it most of the lease to do so on a busy machine.
_EARLY_SECONDS = 0.1


class Transport(Protocol):
    async def send(self, proposal: Proposal) -> None: ...

    async def propose(self, proposal: Proposal, seconds: float) -> Ack: ...


class Renewals:
    """Stands in for a `Holder` where there is no NATS. It renews again and again, and a hub does the holding."""

    def __init__(self, transport: Transport, actor: Actor, publish: Publish | None = None) -> None:
        self._transport = transport
        self._actor = actor
        self._publish = publish
        self._tasks: dict[Name, asyncio.Task[None]] = {}

    async def admit(self, grant: Grant) -> bool:
        return True

    def keep(self, grant: Grant, *, resent: bool = False) -> None:
        if Name.of(grant) not in self._tasks:
            self._tasks[Name.of(grant)] = asyncio.create_task(self._renew(grant))

    def drop(self, name: Name) -> None:
        if task := self._tasks.pop(name, None):
            task.cancel()

    async def publish(self, room: str, delta: Delta) -> None:
        if self._publish:
            await self._publish(room, delta)

    async def _renew(self, grant: Grant) -> None:
        while True:
            await self._transport.send(Proposal(room=grant.room, actor=self._actor, renew=Renew(grant=grant.id)))
            await asyncio.sleep(grant.lease_ms / 3000)


class Worker:
    def __init__(
        self,
        bot: Bot,
        app: App,
        handle: str,
        transport: Transport,
        backend: Backend,
        holder: Holder | Renewals | None = None,
    ) -> None:
        self._backend = backend
        self._bot = bot
        self._app = app
        self._actor = Actor(id=handle, bot=True, app=app.name)
        self._transport = transport
        self._holder = holder or Renewals(transport, self._actor)
        self.drafts = Drafts(self._holder.publish)
        self._seconds = _HANDLER_SECONDS.labels(app.name, handle)
        self._in_hand: dict[Name, asyncio.Timeout] = {}
        # None stands for a grant that has ended, of which a copy may still be on its way.
        self._done: OrderedDict[Name, Reply | None] = OrderedDict()
        self._is_slow = True

    def cancel(self, name: Name) -> None:
        """Cancels the handler of a grant that has ended. A hub names no `opened_at`, since it has checked that."""
        for each in [name] if name.opened_at else [each for each in self._in_hand if each[:2] == name[:2]]:
            self._remember(each, None)
            if (timeout := self._in_hand.get(each)) and not timeout.expired():
                timeout.reschedule(asyncio.get_running_loop().time())

    async def handle(self, payload: bytes) -> None:
        await self.take(Grant.FromString(payload))

    async def take(self, grant: Grant) -> None:
        name = Name.of(grant)
        left = (grant.deadline - now_ms()) / 1000
        if name in self._done and self._done[name] is None and (name in self._in_hand or not grant.attempt):
            return
        if timeout := self._in_hand.get(name):
            # A second copy may bring a deadline that an outage has moved.
            if not timeout.expired():
                timeout.reschedule(asyncio.get_running_loop().time() + max(left, 0))
                self._holder.keep(grant, resent=True)
                self.drafts.repeat(grant.room)
            return
        if left > 0:
            try:
                await self._answer(name, grant, left)
            finally:
                self._holder.drop(name)

    async def _answer(self, name: Name, grant: Grant, seconds: float) -> None:
        started = time.perf_counter()
        with tracing.span("grant", grant.traceparent, "consumer") as span:
            reply = self._done.get(name) or await self._work(name, grant, seconds)
            if span.recording:
                _describe(span, grant, reply)
            if reply is None:
                return
            proposal = Proposal(room=grant.room, actor=self._actor, traceparent=span.traceparent, reply=reply)
            # An earlier reply may have been lost with the room's enforcer, so this one goes to any.
            proposal.attempt = grant.attempt
        # Quick work is cheaper to redo, should the reply be lost, than to have acknowledged.
        if time.perf_counter() - started < grant.lease_ms / 4000:
            await self._transport.send(proposal)
        else:
            with contextlib.suppress(Unavailable):
                await self._transport.propose(proposal, _PROPOSE_SECONDS)

    async def _work(self, name: Name, grant: Grant, seconds: float) -> Reply | None:
        """None when the grant ended first, which the enforcer records, or when another replica holds it."""
        try:
            async with asyncio.timeout(seconds) as self._in_hand[name]:
                if not await self._holder.admit(grant):
                    return None
                reply = await self._run(grant)
        except TimeoutError:
            return None
        finally:
            del self._in_hand[name]
        self._remember(name, reply)
        return reply

    async def _run(self, grant: Grant) -> Reply:
        interval = grant.lease_ms / 3000
        wait = min(_EARLY_SECONDS, interval) if self._is_slow else interval
        timer = asyncio.get_running_loop().call_later(wait, self._holder.keep, grant)
        turn, draft = Turn(self._app, grant, self._backend), self.drafts.open(grant)
        turn.outlet = draft if grant.streams else None
        started = time.perf_counter()
        try:
            reply = within_size(await self._bot.respond(turn))
            await self.drafts.flush(draft)
            return reply
        finally:
            timer.cancel()
            self.drafts.close(draft)
            took = time.perf_counter() - started
            self._is_slow = took > interval
            self._seconds.observe(took)

    def _remember(self, name: Name, reply: Reply | None) -> None:
        self._done[name] = reply
        if len(self._done) > _REPLIES_KEPT:
            self._done.popitem(last=False)


def _describe(span: tracing.Span, grant: Grant, reply: Reply | None) -> None:
    span.set(app=grant.app, bot=grant.bot, turn=grant.turn, norm=grant.cause.norm, attempt=grant.attempt)
    if reply is None:
        span.fail("timeout")
    elif reply.pass_reason.startswith("error:"):
        span.fail("error")
