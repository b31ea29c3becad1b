"""Posts rooms' events to their apps' webhooks: in order for each room, and at least once.

Each webhook has its own backlog, connections and places, so a receiver that is down holds up no other. No commit waits
for any of this. `sabia.store.webhooks` keeps the progress, so any replica can carry on where another stopped.
"""

from __future__ import annotations

import asyncio
import contextlib
import os
import random
from collections.abc import Iterable
from typing import Any

import structlog
from prometheus_client import Counter, Gauge

from sabia.apps import App
from sabia.apps.webhooks import Webhook
from sabia.common.clock import now_ms
from sabia.errors import Unavailable
from sabia.room.events import event_json
from sabia.store import Redis, Rooms, keys
from sabia.store.webhooks import Backlog, Lease
from sabia.v1.room_pb2 import Event, Room
from sabia.webhooks import Sender

log = structlog.get_logger()

_LAG = Gauge("sabia_webhook_lag_seconds", "The age of a webhook's oldest undelivered event.", ["app", "hook"])
_ATTEMPTS = Counter("sabia_webhook_attempts", "Requests to a webhook, by outcome.", ["app", "hook", "outcome"])

_POLL_SECONDS = 0.25
_TIMEOUT_SECONDS = 10
# A lease outlasts a request, so that two replicas never post one room's events at the same time.
_LEASE_MS = 15_000
_ROOMS_AT_ONCE = 32
_PAGE = 16
# A busy room then goes to the back of the queue.
_STEPS_IN_A_LEASE = 50
_LONGEST_BACKOFF_SECONDS = 300
# A failure keeps its place for this long. However many rooms wait, a dead receiver then costs few attempts a second.
_REST_SECONDS = 1
_SCRAPE_SECONDS = 1


def backoff(failures: int) -> float:
    """Seconds until the next attempt. The jitter keeps rooms that failed together from coming back together."""
    return min(2.0 ** min(failures - 1, 20), _LONGEST_BACKOFF_SECONDS) * random.uniform(0.5, 1)


def is_sent(hook: Webhook, event: Event) -> bool:
    """Deleting a message empties its edits, which then tell of nothing."""
    return hook.wants(event) and (event.WhichOneof("kind") != "edited" or bool(event_json(event).get("text")))


def payload(room: Room, event: Event) -> dict[str, Any]:
    return event_json(event) | {
        "room": room.id,
        "app": room.app,
        "organisation": room.organisation or None,
        "external_id": room.external_id or None,
    }


def deliverers(redis: Redis, apps: Iterable[App]) -> list[Deliverer]:
    return [Deliverer(redis, app.name, hook) for app in apps for hook in app.manifest.webhooks]


async def measure_lags(webhooks: Iterable[Deliverer]) -> None:
    await asyncio.gather(*(each.measure_lag() for each in webhooks))


class Deliverer:
    """Serves one webhook."""

    def __init__(self, redis: Redis, app: str, hook: Webhook) -> None:
        self._app, self._hook = app, hook
        self._rooms, self._backlog = Rooms(redis), Backlog(redis, app, hook.id)
        self._log = log.bind(app=app, hook=hook.id)
        self._attempts = {
            True: _ATTEMPTS.labels(app, hook.id, "delivered"),
            False: _ATTEMPTS.labels(app, hook.id, "failed"),
        }
        self._places = asyncio.Semaphore(_ROOMS_AT_ONCE)
        self._serving: set[asyncio.Task[None]] = set()
        self._is_draining = False

    async def run(self) -> None:
        """Without a usable secret it sends nothing, and the events wait. The rooms must go on all the same."""
        try:
            sender = Sender(str(self._hook.url), self._hook.secret(os.environ), _TIMEOUT_SECONDS)
        except ValueError as error:
            self._log.error("webhook_unusable", cause=str(error))
            return
        self._log.info("webhook_started", secret_env=self._hook.secret_env)
        async with sender, asyncio.TaskGroup() as tasks:
            # Each partition is watched on its own, so that a silent shard holds up no other.
            for partition in range(keys.PARTITIONS):
                tasks.create_task(self._watch(partition, sender, tasks))

    async def drain(self, seconds: float) -> None:
        """Lets requests finish and gives their rooms back, so that the next replica need not wait out a lease."""
        self._is_draining = True
        if self._serving:
            await asyncio.wait(self._serving, timeout=seconds)

    async def measure_lag(self) -> None:
        """While Redis does not answer, the figure is left out."""
        try:
            oldest = await asyncio.wait_for(self._backlog.oldest(), _SCRAPE_SECONDS)
        except (Unavailable, TimeoutError):
            with contextlib.suppress(KeyError):
                _LAG.remove(self._app, self._hook.id)
        else:
            _LAG.labels(self._app, self._hook.id).set(0 if oldest is None else max(now_ms() - oldest, 0) / 1000)

    async def _watch(self, partition: int, sender: Sender, tasks: asyncio.TaskGroup) -> None:
        while True:
            await self._places.acquire()
            if lease := await self._claim(partition):
                task = tasks.create_task(self._serve(lease, sender))
                self._serving.add(task)
                task.add_done_callback(self._serving.discard)
            else:
                self._places.release()
                # All partitions wake at the same moment, so that their calls to Redis share a pipeline.
                await asyncio.sleep(_POLL_SECONDS - asyncio.get_running_loop().time() % _POLL_SECONDS)

    async def _claim(self, partition: int) -> Lease | None:
        now = now_ms()
        try:
            return None if self._is_draining else await self._backlog.claim(partition, now, now + _LEASE_MS)
        except Unavailable:
            return None

    async def _serve(self, lease: Lease, sender: Sender) -> None:
        """Whatever goes wrong, the room comes due again when its lease ends."""
        try:
            await self._send_backlog(lease, sender)
        except Unavailable:
            pass
        except Exception:
            self._log.exception("webhook_broke", room=lease.room)
        finally:
            self._places.release()

    async def _send_backlog(self, lease: Lease, sender: Sender) -> None:
        room = await self._rooms.state(lease.room)
        for _ in range(_STEPS_IN_A_LEASE):
            if self._is_draining:
                break
            # The log is read again for each request, since a text may have been deleted during the last one.
            page = await self._rooms.events(lease.room, lease.cursor, _PAGE)
            skipped = next((index for index, each in enumerate(page) if is_sent(self._hook, each)), len(page))
            event = page[skipped] if skipped < len(page) else None
            if skipped:
                lease = lease._replace(cursor=lease.cursor + skipped, failures=0)
            if not (held := await self._backlog.save(lease, now_ms() + _LEASE_MS, event.at if event else 0)):
                return
            lease = held
            if event is None:
                continue
            # The time tells apart two events of one `seq`, as after a restore from a backup.
            id_ = "msg_" + keys.digest(self._hook.id, lease.room, str(event.seq), str(event.at))
            attempt = await sender.send(id_, payload(room, event))
            self._attempts[attempt.delivered].inc()
            if not attempt.delivered:
                await self._postpone(lease._replace(failures=lease.failures + 1), attempt.cause, attempt.retry_after)
                return
            lease = lease._replace(cursor=lease.cursor + 1, failures=0)
        await self._backlog.save(lease, now_ms())

    async def _postpone(self, lease: Lease, cause: str, at_least: float) -> None:
        seconds = max(backoff(lease.failures), at_least)
        self._log.warning(
            "webhook_failed", room=lease.room, cause=cause, attempt=lease.failures, retry_in=round(seconds, 1)
        )
        await self._backlog.save(lease, now_ms() + round(seconds * 1000))
        await asyncio.sleep(_REST_SECONDS)
