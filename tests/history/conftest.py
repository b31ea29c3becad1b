"""A Redis of its own with each kind of database, and rooms that are driven without any service."""

import uuid

import pytest

from sabia.apps import load_app
from sabia.common.clock import now_ms
from sabia.local.ports import Ports
from sabia.local.servers import local_redis
from sabia.local.supervisor import Supervisor
from sabia.norms.load import load_norms
from sabia.room.change import Change, Rules
from sabia.room.limits import Limits
from sabia.room.step import step
from sabia.store import Redis, Rooms, keys
from sabia.store.archiving import archive
from sabia.store.commit import Conflict, commit
from sabia.store.database import ArchiveSettings, migrate_database
from sabia.store.takeover import take_over
from sabia.v1 import bus_pb2 as pb
from sabia_enforcer.earlier import read_earlier
from tests.support.apps import write_app

TRIM = ArchiveSettings(archive_keep_events=10)
LEAVE = ArchiveSettings(archive_after_seconds=0.0001)


class Room:
    """Ana's and Bruno's, in an app with no bots."""

    def __init__(self, redis, rules, id=None):
        self.redis, self.rules, self.id = redis, rules, id or uuid.uuid4().hex
        self.rooms = Rooms(redis)

    async def do(self, by, service=False, **kind):
        proposal = pb.Proposal(room=self.id, actor=pb.Actor(id=by, name=by, service=service), **kind)
        while True:
            stored = await self.rooms.load(self.id)
            await read_earlier(self.rooms, proposal)
            change = step(self.rules, stored.snapshot, proposal, now_ms() - 1000)
            assert isinstance(change, Change), change
            ids = {keys.digest(by, kind["say"].id): change.seq} if "say" in kind else {}
            if not isinstance(outcome := await commit(self.redis, self.id, stored, [change], ids), Conflict):
                self.seq = change.seq
                return outcome

    async def say(self, text, by="ana", **more):
        await self.do(by, say=pb.Say(id=keys.digest(text), text=text, **more))
        return self.seq

    async def talk(self, count):
        for _ in range(count):
            await self.say(f"filler {uuid.uuid4().hex}")

    async def log(self):
        return await self.rooms.events(self.id, 0, 10_000)

    async def archive(self, settings=TRIM):
        while (outcome := (await archive(self.redis, [self.id], settings))[0]) == "partly":
            pass
        return outcome

    async def keys_in_redis(self):
        return await self.redis.call("KEYS", f"{keys.room(self.id)}*")


@pytest.fixture(scope="package")
def own_redis_url(tmp_path_factory):
    folder = tmp_path_factory.mktemp("redis")
    with Ports() as ports, Supervisor(folder) as supervisor:
        server = local_redis(folder, ports.pick())
        supervisor.start([server.process], timeout=60)
        yield server.url


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    is_sqlite = request.param == "sqlite"
    url = f"sqlite:///{tmp_path}/history.db" if is_sqlite else request.getfixturevalue("postgres").new_database()
    migrate_database(url)
    return url


@pytest.fixture
async def redis(own_redis_url, database_url):
    redis = Redis(own_redis_url, database_url)
    await redis.call("FLUSHALL")
    await redis.call("CONFIG", "SET", "appendfsync", "no")
    await take_over(redis)
    yield redis
    await redis.close()


@pytest.fixture
def new_room(redis, tmp_path):
    app = load_app(write_app(tmp_path / "app", [], understanding=False, languages=["en", "pt"]), {})
    rules = Rules(app, load_norms(app), Limits())

    async def make(id=None, language="en"):
        room = Room(redis, rules, id)
        await room.do("ana", create=pb.Create(app=app.name, language=language, invite="i"))
        await room.do("bruno", join=pb.Join(invite="i"))
        return room

    return make


@pytest.fixture
async def room(new_room):
    return await new_room()
