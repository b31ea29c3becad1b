"""Work queues on JetStream, which replicas pull from, so that a frozen replica stops being fed.

Nothing is acknowledged to NATS, and the streams live in memory: a second retry mechanism beside the leases in
Redis would add cost and no guarantee. Losing NATS's storage therefore loses nothing.
"""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import Callable, Coroutine
from typing import Any, NamedTuple

import nats.errors
import structlog
from nats.aio.msg import Msg
from nats.js import api
from nats.js.errors import NotFoundError

from sabia.bus.connection import Bus

log = structlog.get_logger()

_CONSUMER = "workers"
# A replica that freezes swallows what it asked for during at most this long.
_PULL_SECONDS = 1.0
_KEPT_SECONDS = 10
_KEPT_BYTES = 32 * 1024 * 1024


class Queue(NamedTuple):
    subject: str

    @property
    def stream(self) -> str:
        return self.subject.replace(".", "~")


PROPOSALS = Queue("sabia.proposals")


def grants_queue(app: str, bot: str) -> Queue:
    return Queue(f"sabia.grants.{app}.{bot}")


def events_subject(room: str) -> str:
    return f"sabia.events.{room}"


class Puller:
    """Runs `handle` on a queue's messages, at most `capacity` at a time."""

    def __init__(
        self, bus: Bus, queue: Queue, handle: Callable[[bytes], Coroutine[Any, Any, None]], capacity: int
    ) -> None:
        self._bus = bus
        self._queue = queue
        self._handle = handle
        self._capacity = capacity
        self._working: set[asyncio.Task[None]] = set()
        self._has_room = asyncio.Event()
        self._pull_over = asyncio.Event()
        self._expected = 0
        self._declared = False
        self._draining = False
        self.heard_at = 0.0
        """When NATS last gave a sign of life, by `time.monotonic`. An idle queue gives one each second."""

    @property
    def ready(self) -> bool:
        return self._declared and self._bus.connected

    async def run(self) -> None:
        inbox = self._bus.client.new_inbox()
        subscription = await self._bus.client.subscribe(inbox, cb=self._receive)
        try:
            while not self._draining:
                if not self._declared:
                    await self._declare()
                elif len(self._working) >= self._capacity:
                    self._has_room.clear()
                    await self._has_room.wait()
                else:
                    await self._pull(inbox)
        finally:
            with contextlib.suppress(nats.errors.Error):
                await subscription.unsubscribe()

    async def drain(self, seconds: float) -> None:
        """Takes no new work, and waits for the work in hand."""
        self._draining = True
        self._has_room.set()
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
        self._expected = self._capacity - len(self._working)
        self._pull_over.clear()
        request = b'{"batch":%d,"expires":%d}' % (self._expected, _PULL_SECONDS * 1e9)
        await self._bus.publish(f"$JS.API.CONSUMER.MSG.NEXT.{self._queue.stream}.{_CONSUMER}", request, inbox)
        try:
            async with asyncio.timeout(_PULL_SECONDS + 0.3):
                await self._pull_over.wait()
        except TimeoutError:
            self._declared = False
            self._expected = 0

    async def _receive(self, message: Msg) -> None:
        if message.data:
            task = asyncio.create_task(self._handle(message.data))
            self._working.add(task)
            task.add_done_callback(self._finished)
            self._expected -= 1
        else:
            # 408 is an expired pull. Any other status means that the queue is gone or has moved.
            self._declared = (message.headers or {}).get("Status") == "408"
            self._expected = 0
        if self._declared:
            self.heard_at = time.monotonic()
        if self._expected <= 0:
            self._pull_over.set()

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._working.discard(task)
        self._has_room.set()
        if not task.cancelled() and (error := task.exception()):
            log.error("work_failed", queue=self._queue.subject, exc_info=error)

    async def _declare(self) -> None:
        stream = self._queue.stream
        manager = self._bus.client.jsm(timeout=1)
        try:
            if not self._bus.connected:
                raise nats.errors.ConnectionReconnectingError
            try:
                await manager.consumer_info(stream, _CONSUMER)
            except NotFoundError:
                await manager.add_stream(
                    name=stream,
                    subjects=[self._queue.subject],
                    storage=api.StorageType.MEMORY,
                    max_age=_KEPT_SECONDS,
                    max_bytes=_KEPT_BYTES,
                )
                await manager.add_consumer(
                    stream, durable_name=_CONSUMER, ack_policy=api.AckPolicy.NONE, max_waiting=4096
                )
        except (nats.errors.Error, TimeoutError) as error:
            log.debug("queue_not_ready", queue=self._queue.subject, error=str(error))
            await asyncio.sleep(0.1)
        else:
            self._declared = True
            self.heard_at = time.monotonic()
