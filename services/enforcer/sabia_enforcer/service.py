"""Wires the enforcer together."""

import asyncio
from functools import partial

from pydantic import PositiveFloat, PositiveInt

from sabia.bus import PROPOSALS, Bus, Proposer, Puller
from sabia.common.settings import EnvSettings
from sabia.language.understanding import Understander
from sabia.room.limits import Limits
from sabia.runtime import Service
from sabia.store import Redis, Rooms
from sabia.store.durability import warn_if_unsafe
from sabia_enforcer import metrics
from sabia_enforcer.committer import Committer
from sabia_enforcer.intake import Intake
from sabia_enforcer.leases import Leases
from sabia_enforcer.outage import Outages
from sabia_enforcer.ownership import Ownership
from sabia_enforcer.retention import expire_forever, expire_pictures_forever
from sabia_enforcer.rulebook import Rulebook
from sabia_enforcer.sweeper import sweep_forever
from sabia_enforcer.tally import TALLY
from sabia_enforcer.webhooks import deliverers, measure_lags

_DRAIN_SECONDS = 5
# A replica that has waited this long for Redis leaves the queue to the others.
_STALLED_SECONDS = 0.5


class EnforcerSettings(EnvSettings):
    enforcer_capacity: PositiveInt = 512
    """Proposals that one replica works on at a time."""
    cached_rooms: PositiveInt = 5000
    """Rooms whose state one replica keeps in memory, to save a read."""
    retention_days: PositiveFloat | None = None
    """A room with no event for this long is deleted. By default, everything is kept."""


async def serve(service: Service) -> None:
    settings = EnforcerSettings.read()
    limits = Limits.read()
    rulebook = Rulebook(service.apps, limits)
    metrics.start_at_zero(service.apps.values())
    redis, bus = Redis(service.settings.redis_url), Bus(service.settings.nats_url)
    await redis.open(service.stopping)
    await warn_if_unsafe(redis)
    await bus.open(service.stopping)
    understander = Understander(service.settings)
    understander.connect()

    rooms, outages = Rooms(redis), Outages(sharded=redis.is_cluster)
    proposer = Proposer(bus, lambda: redis.store_id)
    await proposer.open()
    leases = Leases(bus, rooms, proposer, limits.lease_ms)
    committer = Committer(rooms, bus, rulebook, settings.cached_rooms, leases.watch)
    intake = Intake(bus, rooms, rulebook, committer, understander, outages)
    puller = Puller(
        bus, PROPOSALS, intake.handle, settings.enforcer_capacity, able=partial(redis.answers_within, _STALLED_SECONDS)
    )
    service.spawn(puller.run())
    ownership = Ownership(bus, redis, puller, able=partial(redis.all_answer_within, _STALLED_SECONDS))
    service.spawn(ownership.offer_forever())
    service.spawn(sweep_forever(redis, proposer, puller, outages, ownership.id))
    service.spawn(leases.listen_forever())
    service.spawn(leases.recover_forever())
    service.spawn(expire_pictures_forever(redis))
    if settings.retention_days:
        service.spawn(expire_forever(redis, settings.retention_days))
    service.spawn(rulebook.watch_forever())
    service.on_reload(rulebook.adopt)
    service.spawn(TALLY.write_forever(redis))
    webhooks = deliverers(redis, service.apps.values())
    for deliverer in webhooks:
        service.spawn(deliverer.run())
    service.on_scrape(partial(measure_lags, webhooks))
    service.require("nats", lambda: puller.ready)
    service.require("redis", lambda: redis.healthy)

    await service.until_stopped()
    draining = (each.drain(_DRAIN_SECONDS) for each in webhooks)
    await asyncio.gather(ownership.leave(), puller.drain(_DRAIN_SECONDS), *draining)
    await service.close()
    await TALLY.close(redis)
    await understander.close()
    await bus.close()
    await redis.close()
