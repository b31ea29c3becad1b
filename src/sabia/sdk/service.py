"""Runs the bots of one service, for every app that has them."""

from __future__ import annotations

import asyncio
import secrets
from functools import partial

from pydantic import PositiveInt

from sabia.apps import App
from sabia.bus import Bus, Proposer, Puller, grants_queue
from sabia.bus.holder import Holder
from sabia.common.settings import EnvSettings
from sabia.errors import SabiaError
from sabia.runtime import Service
from sabia.runtime.apps import prepare_each
from sabia.sdk.backend import RedisBackend
from sabia.sdk.bot import Bot
from sabia.sdk.loading import load_bot
from sabia.sdk.teaching import Declaration, teach, until_learnt
from sabia.sdk.worker import Worker
from sabia.store import Redis
from sabia.v1.bus_pb2 import Actor, Grant

_DRAIN_SECONDS = 20


class BotSettings(EnvSettings):
    bot_capacity: PositiveInt = 1024
    """Grants that one replica of a bot works on at a time."""


async def serve_bots(service: Service) -> None:
    capacity = BotSettings.read().bot_capacity
    bots = _load(_served(service))
    bus = Bus(service.settings.nats_url)
    await bus.open(service.stopping)
    redis = Redis(service.settings.redis_url)
    proposer = Proposer(bus, lambda: redis.store_id)
    await proposer.open()
    await redis.open(service.stopping)
    pullers = []
    for app, handle, bot in bots:
        for task in bot.tasks:
            service.spawn(task(app))
        # Read now, so that a fault stops start-up and the first reply is not slow.
        _ = app.flow, app.phrases, app.words
        await _teach(service, redis, app, handle, bot.declaration())
        holder = Holder(bus, proposer, Actor(id=handle, bot=True, app=app.name), secrets.token_hex(8))
        worker = Worker(bot, app, handle, proposer, RedisBackend(redis), holder)
        await holder.open(worker.cancel, worker.drafts.repeat)
        service.spawn(holder.beat_forever())
        pullers.append(Puller(bus, grants_queue(app.name, handle), partial(_take, redis, worker), capacity))
        service.spawn(pullers[-1].run())
    service.require("nats", lambda: all(puller.ready for puller in pullers))

    await service.until_stopped()
    await asyncio.gather(*(puller.drain(_DRAIN_SECONDS) for puller in pullers))
    await service.close()
    await bus.close()
    await redis.close()


def _load(served: list[tuple[App, str]]) -> list[tuple[App, str, Bot]]:
    """Where apps share this process, one whose bot cannot be loaded is left out. With no other, the fault stops it."""

    def load(app: App) -> list[tuple[App, str, Bot]]:
        return [(app, handle, load_bot(app, handle)) for each, handle in served if each is app]

    apps = list(dict.fromkeys(app for app, _ in served))
    loaded = prepare_each(apps, load).values() if len(apps) > 1 else [load(apps[0])]
    if not loaded:
        raise SabiaError("No bot of this service can be loaded. The lines with app_faulty say why.")
    return [each for bots in loaded for each in bots]


async def _take(redis: Redis, worker: Worker, payload: bytes) -> None:
    """Another installation's grant would have its handler write to the wrong Redis. Its lease sends it again."""
    grant = Grant.FromString(payload)
    if await redis.is_same_store(grant.store):
        await worker.take(grant)


async def _teach(service: Service, redis: Redis, app: App, handle: str, declaration: Declaration) -> None:
    await teach(redis, app, handle, declaration)
    if declaration.examples:
        # Only a bot with examples pays for gRPC's memory.
        from sabia.language.understanding import Understander

        understander = Understander(service.settings)
        await until_learnt(understander, app, handle, declaration)
        await understander.close()


def _served(service: Service) -> list[tuple[App, str]]:
    runnable = [(app, handle, bot) for app in service.apps.values() for handle, bot in app.bots.items() if bot.run]
    served = [(app, handle) for app, handle, bot in runnable if (bot.service or handle) == service.name]
    if not served:
        names = dict.fromkeys(
            ("hub", "enforcer", "archiver", "parser", "intent", *(b.service or h for _, h, b in runnable))
        )
        raise SabiaError(f"There is no service {service.name!r}. There are: {', '.join(names)}.")
    chosen = [(app, handle) for app, handle in served if service.settings.bot in (None, handle)]
    if not chosen:
        handles = dict.fromkeys(handle for _, handle in served)
        raise SabiaError(f"SABIA_BOT: the service {service.name} runs {', '.join(handles)}.")
    return chosen
