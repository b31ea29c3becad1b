"""Sends proposals to the enforcers, and waits for the acknowledgement that follows the commit."""

from __future__ import annotations

import asyncio
import itertools
import random
from collections.abc import Callable

from nats.aio.msg import Msg

from sabia.bus.connection import Bus
from sabia.bus.owners import Owners, own_subject
from sabia.bus.queues import PROPOSALS
from sabia.common.clock import now_ms
from sabia.errors import Unavailable
from sabia.v1.bus_pb2 import Ack, Proposal

_FIRST_WAIT = 1.0
_LONGEST_WAIT = 2.0
_SMOOTHING = 0.05
_RECONNECT_POLL = 0.1


class Proposer:
    def __init__(self, bus: Bus, store: Callable[[], str] = lambda: "") -> None:
        """`store` gives the id of the sender's Redis."""
        self._bus = bus
        self._store = store
        self._inbox = bus.client.new_inbox()
        self._usual_seconds = 0.0
        self._numbers = itertools.count()
        self._waiting: dict[str, tuple[asyncio.Future[Ack | None], str | None]] = {}
        self.owners = Owners(store)

    @property
    def store(self) -> str:
        return self._store()

    async def open(self) -> None:
        await self._bus.client.subscribe(f"{self._inbox}.*", cb=self._acknowledged)
        await self._bus.client.subscribe(f"{self._inbox}.gone.*", cb=self._bounced)
        await self.owners.listen(self._bus)

    async def send(self, proposal: Proposal) -> None:
        """Sends one copy, and does not wait."""
        await self._send(proposal, self._owner(proposal))

    async def propose(self, proposal: Proposal, seconds: float) -> Ack:
        """Sends copies until one is acknowledged. On `Unavailable`, the proposal may or may not be committed."""
        loop = asyncio.get_running_loop()
        started = loop.time()
        give_up = started + seconds
        subject = proposal.reply_to = f"{self._inbox}.{next(self._numbers)}"
        # When every answer is slow, the enforcers are busy, and more copies would make them busier.
        wait = max(_FIRST_WAIT, 2 * self._usual_seconds)
        try:
            while (left := give_up - loop.time()) > 0:
                if not self._bus.connected:
                    await asyncio.sleep(_RECONNECT_POLL)
                    wait = _FIRST_WAIT
                    continue
                pause = min(left, wait * random.uniform(1, 1.25))
                # A copy outlives its wait a little, so that a queue which is merely slow still makes progress.
                proposal.expires_at = now_ms() + int(min(left, pause + _LONGEST_WAIT) * 1000)
                answer: asyncio.Future[Ack | None] = loop.create_future()
                owner = self._owner(proposal)
                self._waiting[subject] = answer, owner
                timer = loop.call_later(pause, _resolve, answer, None)
                await self._send(proposal, owner)
                ack = await answer
                timer.cancel()
                if ack is not None:
                    took = min(loop.time() - started, _LONGEST_WAIT)
                    self._usual_seconds += _SMOOTHING * (took - self._usual_seconds)
                    return ack
                proposal.attempt += 1
                wait = min(wait * 1.5, _LONGEST_WAIT)
        finally:
            self._waiting.pop(subject, None)
        raise Unavailable("No enforcer answered in time.")

    def _owner(self, proposal: Proposal) -> str | None:
        """A later copy goes to the queue, since the trouble may be with the owner, unless it could be lost there."""
        if proposal.attempt and not self.owners.is_queue_shared:
            return None
        return self.owners.of(proposal.room)

    async def _send(self, proposal: Proposal, owner: str | None) -> None:
        proposal.store = self._store()
        if owner:
            await self._bus.publish(own_subject(owner), proposal.SerializeToString(), f"{self._inbox}.gone.{owner}")
        else:
            await self._bus.publish(PROPOSALS.subject, proposal.SerializeToString())

    async def _acknowledged(self, message: Msg) -> None:
        if waiting := self._waiting.get(message.subject):
            _resolve(waiting[0], Ack.FromString(message.data))

    async def _bounced(self, message: Msg) -> None:
        """NATS says at once when a subject has no listener. All that waits for that enforcer is sent again."""
        gone = message.subject.rpartition(".")[2]
        self.owners.forget(gone)
        for answer, owner in self._waiting.values():
            if owner == gone:
                _resolve(answer, None)


def _resolve(answer: asyncio.Future[Ack | None], ack: Ack | None) -> None:
    if not answer.done():
        answer.set_result(ack)
