"""What history costs: Redis once its rooms are idle, bytes in the database, and the time of an old page and a search.

Ten CognIA rooms of 100 messages are played with the real rules and bots, from the app's examples and dialogues. Copies
of them fill a Redis of this part's own, and the archiver's code empties it. Times are those of the store, without HTTP.
"""

import asyncio
import random
import tempfile
import time
import uuid
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path

import yaml
from sqlalchemy import text

from bench.meter import percentiles
from sabia.apps import load_apps
from sabia.language.examples import app_examples
from sabia.local.ports import Ports
from sabia.local.servers import local_redis
from sabia.local.supervisor import Supervisor
from sabia.sdk.testing import Chat
from sabia.store import Redis, Rooms, keys
from sabia.store.archive.lines import WholeRoom
from sabia.store.archive.restore import _room as write_room
from sabia.store.archiving import archive
from sabia.store.database import ArchiveSettings, migrate_database
from sabia.store.search import search
from sabia.store.takeover import take_over
from sabia.v1.room_pb2 import Room, Roster
from tools.faults.postgres import Postgres, programs

ROOMS, MESSAGES, EVENTS = 1000, 100, 1_000_000
_APART_MS = 60_000
_QUERIES = ("invest", "savings account", "taxes", "safe", "2 years", "inflation rate", "zebra")


def history(system, options):
    """It needs no running system. PostgreSQL is measured too, where it is installed."""
    models = asyncio.run(_play())
    figures = {}
    for kind in ("sqlite", "postgresql")[: 2 if programs() else 1]:
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            server = local_redis(folder, stack.enter_context(Ports()).pick())
            stack.enter_context(Supervisor(folder)).start([server.process], timeout=60)
            url = f"sqlite:///{folder}/history.db" if kind == "sqlite" else stack.enter_context(Postgres()).url()
            migrate_database(url)
            figures[kind] = asyncio.run(_measure(Redis(server.url, url), models))
    return figures


async def _play():
    app, chance, models = load_apps()["cognia"], random.Random(1), []
    d1 = [step["say"] for step in yaml.safe_load((app.folders[-1] / "dialogues/d1.yaml").read_text())["steps"]]
    others = [each.text for each in app_examples(app, "en")]
    for _ in range(10):
        chat = Chat(app, now=datetime.now(UTC) - timedelta(days=1))
        for said in [*d1, *chance.sample(others, MESSAGES - len(d1))]:
            chat.now += chance.randrange(5000, 15_000)
            await chat.say(said)
        models.append(chat)
    return models


async def _measure(redis, models):
    await redis.call("CONFIG", "SET", "appendonly", "no")
    await take_over(redis)
    empty, rooms = await _memory(redis), []
    await _fill(redis, models, rooms, ROOMS)
    full, started = await _memory(redis), time.process_time()
    await _drain(redis, rooms)
    count = ROOMS * MESSAGES
    figures = {
        "archiver_cpu_ms_per_message": round(1000 * (time.process_time() - started) / count, 2),
        "redis_bytes_per_message": round((full - empty) / count),
        "redis_empty_mb": round(empty / 1e6, 1),
        "redis_full_mb": round(full / 1e6, 1),
        "redis_idle_mb": round(await _memory(redis) / 1e6, 1),
        "database_bytes_per_message": round(await redis.database.read(_size) / count),
    }
    each = sum(len(chat.log) for chat in models) / len(models)
    await _fill(redis, models, rooms, int(EVENTS / each) + 1)
    await _drain(redis, rooms[ROOMS:])
    await redis.database.write(lambda _, link: link.execute(text("ANALYZE")), None)
    store, chance = Rooms(redis), random.Random(2)

    async def readable(room):
        return await store.state(room), 1

    def searching(among):
        return lambda n: search(redis, among(), _QUERIES[n % len(_QUERIES)], ["en", "pt"], readable, 20, 2**62)

    figures |= {
        "events": round(each * len(rooms)),
        "page_ms": await _timed(lambda _: store.events(chance.choice(rooms), chance.randrange(200), 100), 300),
        "search_50_rooms_ms": await _timed(searching(lambda: chance.sample(rooms, 50)), 105),
        "search_all_rooms_ms": await _timed(searching(lambda: rooms), 21),
    }
    await redis.close()
    return figures


async def _fill(redis, models, rooms, count):
    while len(rooms) < count:
        chat, state = models[len(rooms) % len(models)], Room()
        state.CopyFrom(chat.snapshot.room)
        state.id = uuid.uuid4().hex[:22]
        whole = WholeRoom(state, Roster.FromString(chat.snapshot.roster.encode()))
        for event in chat.log:
            event.at -= _APART_MS
        whole.events += chat.log
        whole.ids.update({keys.digest(state.id, str(event.seq)): event.seq for event in chat.log if event.message.id})
        await write_room(redis, whole)
        rooms.append(state.id)


async def _drain(redis, rooms):
    settings = ArchiveSettings(archive_after_seconds=0.001)
    for start in range(0, len(rooms), 16):
        batch = rooms[start : start + 16]
        while batch:
            outcomes = await archive(redis, batch, settings)
            batch = [room for room, outcome in zip(batch, outcomes, strict=True) if outcome != "left"]


async def _memory(redis):
    return int((await redis.call("INFO", "memory")).partition(b"used_memory:")[2].split()[0])


def _size(_, link):
    if link.dialect.name == "sqlite":
        return link.scalar(text("SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"))
    sizes = "SELECT sum(pg_total_relation_size(relid)) FROM pg_stat_user_tables"
    return int(link.scalar(text(sizes)))


async def _timed(call, times):
    seconds = []
    for number in range(times):
        started = time.perf_counter()
        await call(number)
        seconds.append(time.perf_counter() - started)
    return percentiles(seconds)
