"""Work queues on JetStream, which replicas pull from, so that a frozen replica stops being fed.

Nothing is acknowledged to NATS, and the streams live in memory: a second retry mechanism beside the leases in
Redis would add cost and no guarantee. Losing NATS's storage therefore loses nothing.

While JetStream does not answer, as after a restart or when a cluster loses the node that holds a queue, replicas
take the same subject from a plain queue group. Work goes on, and the streams need no replicas and no election.
"""

from __future__ import annotations

import asyncio
import contextlib
import itertools
import time
from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple

import nats.errors
import structlog
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription
from nats.js import api
from nats.js.errors import NotFoundError
from pydantic import Field

from sabia.bus.connection import Bus
from sabia.common.settings import EnvSettings

log = structlog.get_logger()

CONSUMER = "workers"
# A replica that freezes swallows what it asked for during at most this long.
_PULL_SECONDS = 0.5
_ANSWER_SECONDS = 0.4
_PAUSE_SECONDS = 0.1
_CROWDED_SHARE = 0.75
_CROWDED_SECONDS = 1
_KEPT_SECONDS = 10
_KEPT_BYTES = 32 * 1024 * 1024


class Queue(NamedTuple):
    subject: str

    @property
    def stream(self) -> str:
        return self.subject.replace(".", "~")


class BusSettings(EnvSettings):
    nats_prefix: str = Field(default="sabia", pattern=r"^[A-Za-z0-9_-]{1,64}$")
    """The first word of every subject. Installations that share an account of NATS each need their own."""


PREFIX = BusSettings.read().nats_prefix
PROPOSALS = Queue(f"{PREFIX}.proposals")


def grants_queue(app: str, bot: str) -> Queue:
    return Queue(f"{PREFIX}.grants.{app}.{bot}")


def events_subject(room: str) -> str:
    return f"{PREFIX}.events.{room}"


HEARTBEATS = f"{PREFIX}.heartbeats"


def drafts_subject(room: str) -> str:
    return f"{PREFIX}.drafts.{room}"


def recalls_subject(app: str, bot: str) -> str:
    """Every replica of the bot listens here."""
    return f"{PREFIX}.recalls.{app}.{bot}"


def holder_subject(holder: str) -> str:
    """One replica listens here, for as long as it is connected."""
    return f"{PREFIX}.holders.{holder}"


class Puller:
    """Runs `handle` on a queue's messages, at most `capacity` at a time. Unless `able`, it leaves them to others."""

    def __init__(
        self,
        bus: Bus,
        queue: Queue,
        handle: Callable[[bytes], Coroutine[Any, Any, None]],
        capacity: int,
        able: Callable[[], bool] = lambda: True,
    ) -> None:
        self._able = able
        self._fallback: Subscription | None = None
        self._bus = bus
        self._queue = queue
        self._handle = handle
        self._capacity = capacity
        self._working: set[asyncio.Task[None]] = set()
        self._has_room = asyncio.Event()
        self._pull_over = asyncio.Event()
        self._expected = 0
        self._pulls = itertools.count()
        self._reply = ""
        self._declared = False
        self._draining = False
        self._crowded_until = 0.0
        self.heard_at = 0.0
        """When NATS last gave a sign of life, by `time.monotonic`. An idle queue gives two a second."""

    @property
    def ready(self) -> bool:
        return (self._declared or self._fallback is not None) and self._bus.connected

    @property
    def crowded(self) -> bool:
        """Whether it was nearly full a moment ago, as it is for as long as its queue has a backlog."""
        return time.monotonic() < self._crowded_until or len(self._working) >= self._capacity

    async def run(self) -> None:
        inbox = self._bus.client.new_inbox()
        subscription = await self._bus.client.subscribe(f"{inbox}.*", cb=self._receive)
        try:
            while not self._draining:
                if not self._able():
                    await self._end_fallback()
                    await asyncio.sleep(_PAUSE_SECONDS)
                elif not self._declared:
                    await self._recover(inbox)
                elif len(self._working) >= self._capacity:
                    self._has_room.clear()
                    await self._has_room.wait()
                else:
                    await self._pull(inbox)
        finally:
            await self._end_fallback()
            with contextlib.suppress(nats.errors.Error):
                await subscription.unsubscribe()

    async def drain(self, seconds: float) -> None:
        """Takes no new work, and waits for the work in hand."""
        self._draining = True
        self._has_room.set()
        await self._end_fallback()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                if self._expected > 0:
                    await self._pull_over.wait()
                while self._working:
                    await asyncio.wait(self._working)
        for task in self._working:
            task.cancel()

    async def _pull(self, inbox: str) -> None:
        """Messages stream in as they arrive, until the batch is full or the pull expires."""
        asked = self._expected = self._capacity - len(self._working)
        self._pull_over.clear()
        self._reply = f"{inbox}.{next(self._pulls)}"
        request = b'{"batch":%d,"expires":%d}' % (asked, _PULL_SECONDS * 1e9)
        await self._bus.publish(f"$JS.API.CONSUMER.MSG.NEXT.{self._queue.stream}.{CONSUMER}", request, self._reply)
        # NATS may drop a partly filled pull without a word, so only one that got nothing is owed an answer.
        if not await self._pull_ends(_PULL_SECONDS) and self._expected == asked:
            is_answered = await self._pull_ends(_ANSWER_SECONDS) or self._expected < asked
            self._declared = self._declared and is_answered
        self._expected = 0
        self._pull_over.set()

    async def _pull_ends(self, seconds: float) -> bool:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                return await self._pull_over.wait()
        return False

    async def _receive(self, message: Msg) -> None:
        self.heard_at = time.monotonic()
        if message.data:
            self.start(message.data)
            self._expected -= 1
        elif message.headers and message.subject == self._reply:
            # 408 is an expired pull. Any other status means that the queue is gone or has moved.
            self._declared = message.headers.get("Status") == "408"
            self._expected = 0
        if self._expected <= 0:
            self._pull_over.set()

    async def _receive_unasked(self, message: Msg) -> None:
        if len(self._working) < self._capacity:
            self.start(message.data)

    def start(self, payload: bytes) -> None:
        """Works on a message, which counts against the capacity wherever it came from."""
        task = asyncio.create_task(self._handle(payload))
        self._working.add(task)
        task.add_done_callback(self._finished)
        if len(self._working) >= _CROWDED_SHARE * self._capacity:
            self._crowded_until = time.monotonic() + _CROWDED_SECONDS

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._working.discard(task)
        self._has_room.set()
        if not task.cancelled() and (error := task.exception()):
            log.error("work_failed", queue=self._queue.subject, exc_info=error)

    async def _recover(self, inbox: str) -> None:
        try:
            await self._declare()
        except (nats.errors.Error, TimeoutError) as error:
            if self._fallback is None and not self._draining and not self._bus.client.is_closed:
                log.warning("queue_fallback", queue=self._queue.subject, error=str(error))
                subject = self._queue.subject
                self._fallback = await self._bus.client.subscribe(subject, CONSUMER, cb=self._receive_unasked)
            # Its echo is the sign of life.
            await self._bus.publish(f"{inbox}.echo", b"")
            await asyncio.sleep(_PAUSE_SECONDS)
        else:
            self._declared = True
            self.heard_at = time.monotonic()
            await self._end_fallback()

    async def _end_fallback(self) -> None:
        fallback, self._fallback = self._fallback, None
        if fallback:
            with contextlib.suppress(nats.errors.Error):
                await fallback.unsubscribe()

    async def _declare(self) -> None:
        if not self._bus.connected:
            raise nats.errors.ConnectionReconnectingError
        stream = self._queue.stream
        manager = self._bus.client.jsm(timeout=_ANSWER_SECONDS)
        try:
            await manager.consumer_info(stream, CONSUMER)
        except NotFoundError:
            await manager.add_stream(
                name=stream,
                subjects=[self._queue.subject],
                storage=api.StorageType.MEMORY,
                max_age=_KEPT_SECONDS,
                max_bytes=_KEPT_BYTES,
            )
            await manager.add_consumer(stream, durable_name=CONSUMER, ack_policy=api.AckPolicy.NONE, max_waiting=4096)
