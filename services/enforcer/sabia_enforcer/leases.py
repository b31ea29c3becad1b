"""Listens to the heartbeats of the replicas that hold grants, and has a silent one's grants sent again.

Every enforcer hears every heartbeat, and keeps what it hears in memory, so waiting for a slow bot writes nothing.

Silence is measured on a clock that moves only when this enforcer hears its own echo, which queues behind the
heartbeats. So an outage of NATS, or this process's own lack of CPU, is not blamed on a bot. A replica that has lost its
connection is given up after one lease. One that is connected may only be starved, and gets at least two.
"""

from __future__ import annotations

import asyncio
import contextlib
import secrets
import time
from dataclasses import dataclass

import nats.errors
from nats.aio.msg import Msg

from sabia.bus import Bus, Proposer
from sabia.bus.holder import Name
from sabia.bus.queues import HEARTBEATS, holder_subject
from sabia.common.clock import now_ms
from sabia.errors import Unavailable
from sabia.room.rounds import open_grants
from sabia.room.timers import holder_of, name_of
from sabia.store import Rooms, keys
from sabia.store.timers import CLAIM_MS, waiting_rooms
from sabia.v1.bus_pb2 import GrantName, Heartbeat, Proposal, Recall, Renew, Tick

_EVERY_SECONDS = 0.1
_LONGEST_STEP_SECONDS = 0.25
_RETRY_SECONDS = 0.5
_PROBE_SECONDS = 0.3
_MOST_LEASES = 8
# A recall can be lost, and the first release's enforcer sends none. So each grant in hand is looked up this often.
_RECHECK_SECONDS = 5


@dataclass
class _Watched:
    vouched_at: float
    checked_at: float


@dataclass
class _Replica:
    heard_at: float
    grants: dict[Name, _Watched]
    longest_gap: float = 0
    is_being_checked: bool = False


class Leases:
    def __init__(self, bus: Bus, rooms: Rooms, proposer: Proposer, lease_ms: int) -> None:
        self._bus = bus
        self._rooms = rooms
        self._proposer = proposer
        self._lease = lease_ms / 1000
        self._replicas: dict[str, _Replica] = {}
        self._echo = Heartbeat(holder=secrets.token_hex(8)).SerializeToString()
        self._clock = 0.0
        self._echoed_at = 0.0

    def watch(self, name: GrantName, holder: str) -> None:
        replica = self._replicas.setdefault(holder, _Replica(self._clock, {}))
        replica.grants.setdefault(Name.of(name), _Watched(0, self._clock)).vouched_at = self._clock

    async def listen_forever(self) -> None:
        await self._bus.client.subscribe(HEARTBEATS, cb=self._hear)
        async with asyncio.TaskGroup() as checks:
            while True:
                await asyncio.sleep(_EVERY_SECONDS)
                if self._replicas:
                    await self._bus.publish(HEARTBEATS, self._echo)
                for holder, replica in list(self._replicas.items()):
                    if not replica.grants:
                        del self._replicas[holder]
                    elif not replica.is_being_checked and (names := self._to_check(replica)):
                        replica.is_being_checked = True
                        checks.create_task(self._check(holder, replica, names))

    async def recover_forever(self) -> None:
        """Reads the holders from Redis at the start and after an outage, since one may have died unheard."""
        reconnects = -1
        unread: set[int] = set()
        while True:
            if reconnects != self._bus.client.stats["reconnects"] or not self._rooms.redis.healthy:
                reconnects, unread = self._bus.client.stats["reconnects"], set(range(keys.PARTITIONS))
            for partition in sorted(unread):
                with contextlib.suppress(Unavailable):
                    await self._recover(partition)
                    unread.remove(partition)
            await asyncio.sleep(_RETRY_SECONDS)

    async def _recover(self, partition: int) -> None:
        for room in await waiting_rooms(self._rooms.redis, partition):
            state = await self._rooms.state(room)
            for held in open_grants(state):
                holder, name = holder_of(held.grant), name_of(state, held)
                if holder and not (holder in self._replicas and Name.of(name) in self._replicas[holder].grants):
                    self.watch(name, holder)

    async def _hear(self, message: Msg) -> None:
        if message.data == self._echo:
            now = time.monotonic()
            self._clock += min(now - self._echoed_at, _LONGEST_STEP_SECONDS)
            self._echoed_at = now
            return
        beat = Heartbeat.FromString(message.data)
        if not await self._rooms.redis.is_same_store(beat.store):
            return
        for name in beat.grants:
            self.watch(name, beat.holder)
        if replica := self._replicas.get(beat.holder):
            replica.longest_gap = max(0.9 * replica.longest_gap, self._clock - replica.heard_at)
            replica.heard_at = self._clock

    def _to_check(self, replica: _Replica) -> list[Name]:
        now, stale = self._clock, self._clock - self._lease
        return [
            name
            for name, each in replica.grants.items()
            if now - each.checked_at > (_RETRY_SECONDS if each.vouched_at < stale else _RECHECK_SECONDS)
        ]

    async def _check(self, holder: str, replica: _Replica, names: list[Name]) -> None:
        try:
            silence = self._clock - replica.heard_at
            patience = min(max(2 * self._lease, 3 * replica.longest_gap), _MOST_LEASES * self._lease)
            is_lost = silence > patience or (silence > self._lease and await self._is_disconnected(holder))
            await asyncio.gather(*(self._check_grant(holder, replica, name, is_lost) for name in names))
        finally:
            replica.is_being_checked = False

    async def _check_grant(self, holder: str, replica: _Replica, name: Name, is_lost: bool) -> None:
        watched = replica.grants[name]
        is_stale = self._clock - watched.vouched_at > self._lease
        # A replica whose later heartbeats leave a grant out has given it up.
        has_lapsed = is_stale and (is_lost or replica.heard_at - watched.vouched_at > self._lease)
        if is_stale and not has_lapsed:
            return
        watched.checked_at = self._clock
        try:
            state = await self._rooms.state(name.room)
        except Unavailable:
            return
        grant = next((each.grant for each in open_grants(state) if Name.of(name_of(state, each)) == name), None)
        if grant and has_lapsed and holder_of(grant) == holder:
            tick = Tick(due_by=now_ms(), lapsed=Renew(grant=name.id, holder=holder))
            await self._proposer.send(Proposal(room=name.room, expires_at=now_ms() + 2 * CLAIM_MS, tick=tick))
        elif has_lapsed:
            del replica.grants[name]
        elif grant is None:
            recall = Recall(ended=[GrantName(**name._asdict())])
            await self._bus.publish(holder_subject(holder), recall.SerializeToString())

    async def _is_disconnected(self, holder: str) -> bool:
        """NATS says at once when a subject has no listener. A holder itself never answers."""
        try:
            await self._bus.client.request(holder_subject(holder), b"", _PROBE_SECONDS)
        except nats.errors.Error as error:
            return isinstance(error, nats.errors.NoRespondersError)
        return False
