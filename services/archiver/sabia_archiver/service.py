"""Wires the archiver together."""

from __future__ import annotations

import asyncio
import contextlib
import time

import structlog
from prometheus_client import Gauge
from redis.exceptions import ResponseError

from sabia.errors import SabiaError, Unavailable
from sabia.runtime import Service
from sabia.store import Redis
from sabia.store.database import ArchiveSettings
from sabia.store.takeover import require_own_database, take_over, unready_replicas
from sabia_archiver.work import archive_what_is_due, measure

log = structlog.get_logger()

_WAITING = Gauge(
    "sabia_archive_waiting", "1 while the archiver waits for every replica to be able to read the database."
)
_EVERY_SECONDS = 0.5
# An old replica that is restarting has no connection for a moment.
_QUIET_SECONDS = 10
_VERIFY_SECONDS = 5


class ArchiverSettings(ArchiveSettings):
    archive_assume_upgraded: bool = False
    """Start at once, without looking at Redis's clients for replicas that cannot read the database."""


async def serve(service: Service) -> None:
    settings, redis = ArchiverSettings.read(), Redis(service.settings.redis_url)
    if redis.database is None:
        raise SabiaError("The archiver needs SABIA_DATABASE_URL.")
    await redis.open(service.stopping)

    async def refresh() -> None:
        with contextlib.suppress(Unavailable):
            await measure(redis)

    service.spawn(_run(redis, settings))
    service.on_scrape(refresh)
    service.require("redis", lambda: redis.healthy)
    await service.until_stopped()
    await service.close()
    await redis.close()


async def _run(redis: Redis, settings: ArchiverSettings) -> None:
    verified_at = None
    while True:
        has_more = False
        try:
            # Either store may have been restored or emptied meanwhile.
            if verified_at is None or time.monotonic() - verified_at > _VERIFY_SECONDS:
                if not (await require_own_database(redis) or settings.archive_assume_upgraded):
                    await _until_all_are_ready(redis)
                await take_over(redis)
                verified_at = time.monotonic()
            has_more = await archive_what_is_due(redis, settings)
        except Unavailable:
            verified_at = None
        if not has_more:
            await asyncio.sleep(_EVERY_SECONDS)


async def _until_all_are_ready(redis: Redis) -> None:
    _WAITING.set(1)
    quiet_since, told = time.monotonic(), None
    while time.monotonic() - quiet_since < _QUIET_SECONDS:
        try:
            unready = await unready_replicas(redis)
        except ResponseError:
            unready = ["unknown, since Redis does not list its clients"]
        if unready:
            quiet_since = time.monotonic()
        if unready and unready != told:
            advice = "If none of these is a Sabiá service, set SABIA_ARCHIVE_ASSUME_UPGRADED=true."
            log.warning("archive_waits_for_replicas", clients=unready[:10], advice=advice)
        told = unready
        await asyncio.sleep(_EVERY_SECONDS)
    _WAITING.set(0)
