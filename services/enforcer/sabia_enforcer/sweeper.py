"""Turns what is due in Redis into proposals: ticks for leases and deadlines, and notices."""

import asyncio
import time

from sabia.bus import Proposer, Puller
from sabia.clock import now_ms
from sabia.errors import Unavailable
from sabia.store import Redis
from sabia.store.timers import CLAIM_MS, claim_due
from sabia.v1.bus_pb2 import Proposal, Tick
from sabia_enforcer.outage import Outages

_EVERY_SECONDS = 0.2
# An idle queue is heard from once a second.
_QUIET_SECONDS = 1.2


async def sweep_forever(redis: Redis, proposer: Proposer, puller: Puller, outages: Outages) -> None:
    """A tick queues behind the replies already sent, so a backlog at the enforcers makes no bot late."""
    while True:
        await asyncio.sleep(_EVERY_SECONDS)
        now = now_ms()
        try:
            rooms, effects = await claim_due(redis, now)
        except Unavailable:
            continue
        if puller.ready and time.monotonic() - puller.heard_at < _QUIET_SECONDS:
            outages.well()
        expires_at = now + 2 * CLAIM_MS
        for room in rooms:
            await proposer.send(Proposal(room=room, expires_at=expires_at, tick=Tick()))
        for effect in effects:
            await proposer.send(Proposal(room=effect.room, expires_at=expires_at, effect=effect))
