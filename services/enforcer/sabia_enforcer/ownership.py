"""Offers this replica as an owner of rooms, and takes the proposals that are sent straight to it.

A replica that is crowded, stopping or short of a shard of Redis withdraws, and passes what still comes to the shared
queue. So work waits only there, where it is measured, and where any replica can take it.
"""

from __future__ import annotations

import asyncio
import secrets
from collections.abc import Callable

from nats.aio.msg import Msg

from sabia.bus import PROPOSALS, Bus, Puller
from sabia.bus.owners import ANNOUNCE_SECONDS, announce, own_subject
from sabia.store import Redis

# Long enough for every sender to hear of a withdrawal, and for what they had sent to arrive.
_HANDOVER_SECONDS = 0.2


class Ownership:
    def __init__(self, bus: Bus, redis: Redis, puller: Puller, able: Callable[[], bool]) -> None:
        self.id = secrets.token_hex(8)
        self._bus = bus
        self._redis = redis
        self._puller = puller
        self._able = able
        self._is_leaving = False
        self._is_offered = False

    async def offer_forever(self) -> None:
        await self._bus.client.subscribe(own_subject(self.id), cb=self._receive)
        while True:
            await self._announce()
            await asyncio.sleep(ANNOUNCE_SECONDS)

    async def leave(self) -> None:
        self._is_leaving = True
        await self._announce()
        await asyncio.sleep(_HANDOVER_SECONDS)

    @property
    def _is_available(self) -> bool:
        return not self._is_leaving and not self._puller.crowded and self._able()

    async def _announce(self) -> None:
        was_offered, self._is_offered = self._is_offered, self._is_available
        if was_offered or self._is_offered:
            await announce(self._bus, self.id, self._redis.store_id, available=self._is_offered)

    async def _receive(self, message: Msg) -> None:
        if self._is_available:
            self._puller.start(message.data)
        else:
            await self._announce()
            await self._bus.publish(PROPOSALS.subject, message.data)
