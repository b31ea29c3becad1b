"""Turns what is due in Redis into proposals: ticks for leases and deadlines, and notices."""

import asyncio
import contextlib
import itertools
import time

from sabia.bus import Proposer, Puller
from sabia.common.clock import now_ms
from sabia.errors import Unavailable
from sabia.store import Redis, keys
from sabia.store.timers import CLAIM_MS, claim_due
from sabia.v1.bus_pb2 import Proposal, Tick
from sabia_enforcer.outage import Outages

_EVERY_SECONDS = 0.2
# An idle queue is heard from twice a second.
_QUIET_SECONDS = 0.8
# Other replicas' partitions are swept in one round of so many. In a cluster, that is also how a shard's outage shows.
_OTHERS_EVERY, _OTHERS_EVERY_IN_A_CLUSTER = 16, 4


async def sweep_forever(redis: Redis, proposer: Proposer, puller: Puller, outages: Outages, own_id: str = "") -> None:
    """A tick queues behind the replies already sent, so a backlog at the enforcers makes no bot late.

    A replica sweeps mostly the partitions that `own_id` owns, and those with no owner.
    """
    # Each partition is swept on its own, so that a silent shard holds up no other.
    sweeps: dict[int, asyncio.Task[None]] = {}
    others_every = _OTHERS_EVERY_IN_A_CLUSTER if redis.is_cluster else _OTHERS_EVERY
    for round_ in itertools.count():
        await asyncio.sleep(_EVERY_SECONDS)
        if not puller.ready or time.monotonic() - puller.heard_at > _QUIET_SECONDS:
            # A claim that cannot be sent on would keep the work from a replica that can.
            with contextlib.suppress(Unavailable):
                await redis.call("GET", keys.FORMAT_KEY)
            continue
        for partition in range(keys.PARTITIONS):
            if partition in sweeps and sweeps[partition].done():
                sweeps.pop(partition).result()
            is_mine = proposer.owners.of(f"partition {partition}") in (own_id, None)
            if partition not in sweeps and (is_mine or (round_ + partition) % others_every == 0):
                sweeps[partition] = asyncio.create_task(_sweep(redis, proposer, outages, partition))


async def _sweep(redis: Redis, proposer: Proposer, outages: Outages, partition: int) -> None:
    now = now_ms()
    rooms, effects, has_answered = await claim_due(redis, now, [partition])
    if has_answered:
        outages.well(partition)
    expires_at = now + 2 * CLAIM_MS
    for room in rooms:
        tick = Tick(grace_until=outages.grace_until(partition), due_by=now)
        await proposer.send(Proposal(room=room, expires_at=expires_at, tick=tick))
    for effect in effects:
        await proposer.send(Proposal(room=effect.room, expires_at=expires_at, effect=effect))
