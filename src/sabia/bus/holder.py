"""One replica of a bot, as the enforcers and the hubs know it. A hub is the holder for each remote bot's socket.

A grant that takes a while is claimed with one renewal, which is committed. After that, heartbeats alone keep it.
"""

from __future__ import annotations

import asyncio
import contextlib
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import nats.errors
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription

from sabia.bus.connection import Bus
from sabia.bus.proposer import Proposer
from sabia.bus.queues import HEARTBEATS, drafts_subject, holder_subject, recalls_subject
from sabia.common.clock import now_ms
from sabia.errors import Unavailable
from sabia.room.refusals import Code
from sabia.v1.bus_pb2 import Ack, Actor, Delta, Grant, GrantName, Heartbeat, Proposal, Recall, Renew

_PROPOSE_SECONDS = 10
# Heartbeats go on a little after the last grant, so that the enforcers can tell finished work from a frozen replica.
_EMPTY_BEATS = 5


class Name(NamedTuple):
    room: str
    id: int
    opened_at: int

    @classmethod
    def of(cls, grant: Grant | GrantName) -> Name:
        return cls(grant.room, grant.id, grant.opened_at)


@dataclass
class _Kept:
    until: float
    """When the heartbeats stop naming it, by `time.monotonic`."""
    is_held: bool = False
    claiming: asyncio.Task[None] | None = None


class Holder:
    def __init__(self, bus: Bus, proposer: Proposer, actor: Actor, id: str) -> None:
        self._bus = bus
        self._proposer = proposer
        self._actor = actor
        self._id = id
        self._kept: dict[Name, _Kept] = {}
        self._has_work = asyncio.Event()
        self._interval = 0.5
        self._subscriptions: list[Subscription] = []

    async def open(self, cancel: Callable[[Name], None], repeat: Callable[[str], None]) -> None:
        """`cancel` is called with a grant that has ended, and `repeat` with a room whose drafts are wanted whole."""
        self._cancel = cancel

        async def recalled(message: Msg) -> None:
            recall = Recall.FromString(message.data)
            for name in recall.ended:
                cancel(Name.of(name))
            if recall.repeat:
                repeat(recall.repeat)

        for subject in (recalls_subject(self._actor.app, self._actor.id), holder_subject(self._id)):
            self._subscriptions.append(await self._bus.client.subscribe(subject, cb=recalled))

    async def close(self) -> None:
        for name in list(self._kept):
            self.drop(name)
        for subscription in self._subscriptions:
            with contextlib.suppress(nats.errors.Error):
                await subscription.unsubscribe()

    async def beat_forever(self) -> None:
        empty = 0
        while await self._has_work.wait():
            now, beat = time.monotonic(), Heartbeat(holder=self._id, store=self._proposer.store)
            for name, kept in self._kept.items():
                if kept.until > now:
                    beat.grants.add(room=name.room, id=name.id, opened_at=name.opened_at)
            await self._bus.publish(HEARTBEATS, beat.SerializeToString())
            empty = 0 if self._kept else empty + 1
            if empty >= _EMPTY_BEATS:
                self._has_work.clear()
            await asyncio.sleep(self._interval)

    async def admit(self, grant: Grant, seconds: float = math.inf) -> bool:
        """Whether to start work. A copy that may have a twin at another replica must win the claim first."""
        is_late = grant.sent_at and now_ms() - grant.sent_at > grant.lease_ms / 2
        if not (grant.attempt or is_late):
            return True
        kept = self._vouch(grant, seconds)
        ack = await self._renew(Name.of(grant))
        if ack is None or ack.HasField("refusal"):
            self.drop(Name.of(grant))
            return False
        kept.is_held = ack.held
        return True

    def keep(self, grant: Grant, seconds: float = math.inf, *, resent: bool = False) -> None:
        """Answers for the grant for that long. One that was `resent` has lost its holder, and is claimed again."""
        kept = self._vouch(grant, seconds)
        kept.is_held &= not resent
        if not kept.is_held and (kept.claiming is None or kept.claiming.done()):
            kept.claiming = asyncio.create_task(self._claim(Name.of(grant), kept))

    def drop(self, name: Name) -> None:
        if (kept := self._kept.pop(name, None)) and kept.claiming:
            kept.claiming.cancel()

    async def publish(self, room: str, delta: Delta) -> None:
        delta.holder = self._id
        await self._bus.publish(drafts_subject(room), delta.SerializeToString())

    def _vouch(self, grant: Grant, seconds: float) -> _Kept:
        kept = self._kept.setdefault(Name.of(grant), _Kept(0))
        kept.until = time.monotonic() + seconds
        self._interval = grant.lease_ms / 3000
        self._has_work.set()
        return kept

    async def _claim(self, name: Name, kept: _Kept) -> None:
        """It goes on renewing while only the first release's enforcers answer, or while another replica holds it."""
        while kept.until > time.monotonic():
            ack = await self._renew(name)
            if ack and ack.held:
                kept.is_held = True
                return
            if ack and ack.refusal.code in (Code.SPENT, Code.ENDED, Code.NOT_FOUND):
                self._cancel(name)
                return
            await asyncio.sleep(self._interval)

    async def _renew(self, name: Name) -> Ack | None:
        proposal = Proposal(room=name.room, actor=self._actor, renew=Renew(grant=name.id, holder=self._id))
        try:
            return await self._proposer.propose(proposal, _PROPOSE_SECONDS)
        except Unavailable:
            return None
