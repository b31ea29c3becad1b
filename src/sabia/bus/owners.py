"""Which enforcer a room prefers.

Each enforcer that can take work says so four times a second. Whoever has heard the same enforcers picks the same one
for a room, so that one's cache is right and its commits do not conflict. Nothing depends on their agreeing: a commit
checks the room's version, and whatever has no owner, or is sent again, goes to the queue that all enforcers share.
Only while another installation takes from that queue too does a later copy go to the owner again.
"""

from __future__ import annotations

import hashlib
import time
import zlib
from collections.abc import Callable

import orjson
import structlog
from nats.aio.msg import Msg

from sabia.bus.connection import Bus
from sabia.bus.queues import PREFIX, PROPOSALS

log = structlog.get_logger()

ANNOUNCE_SECONDS = 0.25
_SILENT_SECONDS = 3 * ANNOUNCE_SECONDS
# Long, since an enforcer that is busy takes from the queue without saying that it is there.
_FOREIGN_SECONDS = 60
_SUBJECT = f"{PREFIX}.enforcers"
# Far more than there are enforcers, so that their shares are even.
_SHARES = 16384


def own_subject(enforcer: str) -> str:
    return f"{PROPOSALS.subject}.{enforcer}"


async def announce(bus: Bus, enforcer: str, store: str, *, available: bool) -> None:
    await bus.publish(_SUBJECT, orjson.dumps([enforcer, store, available]))


class Owners:
    def __init__(self, store: Callable[[], str]) -> None:
        """`store` gives the id of this process's Redis. Another installation's enforcers own nothing here."""
        self._store = store
        self._heard_at: dict[str, float] = {}
        self._chosen: dict[int, str] = {}
        self._foreign_heard_at: dict[str, float] = {}

    async def listen(self, bus: Bus) -> None:
        await bus.client.subscribe(_SUBJECT, cb=self._hear)

    @property
    def is_queue_shared(self) -> bool:
        """Whether another installation's enforcers use this one's prefix. They drop what they take from the queue."""
        return any(time.monotonic() - at < _FOREIGN_SECONDS for at in self._foreign_heard_at.values())

    def of(self, name: str) -> str | None:
        """By rendezvous hashing, under which an enforcer that comes or goes moves only its own share."""
        share = zlib.crc32(name.encode()) % _SHARES
        while self._heard_at:
            if (owner := self._chosen.get(share)) is None:
                owner = self._chosen[share] = max(self._heard_at, key=lambda each: _weight(each, share))
            if time.monotonic() - self._heard_at[owner] < _SILENT_SECONDS:
                return owner
            self.forget(owner)
        return None

    def forget(self, enforcer: str) -> None:
        if self._heard_at.pop(enforcer, None) is not None:
            self._chosen.clear()

    async def _hear(self, message: Msg) -> None:
        enforcer, store, available, *_ = orjson.loads(message.data)
        is_foreign = store and self._store() not in ("", store)
        if is_foreign:
            if store not in self._foreign_heard_at:
                log.error("work_of_another_store", advice="Give each installation its own SABIA_NATS_PREFIX.")
            self._foreign_heard_at[store] = time.monotonic()
        if is_foreign or not available:
            self.forget(enforcer)
            return
        if enforcer not in self._heard_at:
            self._chosen.clear()
        self._heard_at[enforcer] = time.monotonic()


def _weight(enforcer: str, share: int) -> bytes:
    return hashlib.blake2b(f"{enforcer} {share}".encode(), digest_size=8).digest()
