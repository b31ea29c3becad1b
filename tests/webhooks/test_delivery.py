"""Deliverers on a real Redis, with commits made by the test."""

import asyncio
import uuid

import pytest
from prometheus_client import REGISTRY
from structlog.testing import capture_logs

from sabia.apps import load_app
from sabia.common.clock import now_ms
from sabia.norms.load import load_norms
from sabia.room.change import Rules
from sabia.room.limits import Limits
from sabia.room.step import step
from sabia.store import Redis, keys
from sabia.store.commit import commit
from sabia.store.erasure import erase_person, expire_rooms
from sabia.store.rooms import NO_ROOM
from sabia.store.webhooks import Backlog
from sabia.v1 import bus_pb2 as pb
from sabia_enforcer.webhooks import backoff, deliverers
from tests.support.apps import write_app
from tests.support.receiver import SECRET
from tests.support.waiting import eventually


class System:
    def __init__(self, redis, folder):
        self.redis, self.folder, self.stored, self.tasks = redis, folder, {}, []

    def configure(self, *hooks):
        hooks = [{"secret_env": "SHOP_SECRET", "name": f"h{index}"} | hook for index, hook in enumerate(hooks)]
        self.app = load_app(write_app(self.folder, understanding=False, webhooks=hooks), {})
        self.rules = Rules(self.app, load_norms(self.app), Limits())

    def start(self):
        started = deliverers(self.redis, [self.app])
        self.tasks += [asyncio.create_task(each.run()) for each in started]
        return started

    async def do(self, room, by, **kind):
        before = self.stored.get(room, NO_ROOM)
        proposal = pb.Proposal(room=room, actor=pb.Actor(id=by, name=by), **kind)
        change = step(self.rules, before.snapshot, proposal, now_ms())
        self.stored[room] = (await commit(self.redis, room, before, [change], {})).stored

    async def room(self, *texts, by="ana"):
        room = uuid.uuid4().hex
        await self.do(room, by, create=pb.Create(app="small", language="en", invite="i"))
        await self.say(room, *texts, by=by)
        return room

    async def say(self, room, *texts, by="ana"):
        for text in texts:
            await self.do(room, by, say=pb.Say(id=text, text=text))

    async def webhook_keys(self):
        return await self.redis.call("KEYS", "*webhook*")

    async def is_done(self):
        return not await self.webhook_keys()


@pytest.fixture
async def system(redis_url, tmp_path, monkeypatch):
    monkeypatch.setenv("SHOP_SECRET", SECRET)
    system = System(Redis(redis_url), tmp_path)
    yield system
    for task in system.tasks:
        task.cancel()
    await asyncio.gather(*system.tasks, return_exceptions=True)
    await expire_rooms(system.redis, now_ms())
    await system.redis.close()


async def lag(deliverer, hook="h0"):
    await deliverer.measure_lag()
    return REGISTRY.get_sample_value("sabia_webhook_lag_seconds", {"app": "small", "hook": hook})


async def test_two_replicas_send_each_rooms_events_once_and_in_order(system, receiver):
    system.configure({"url": receiver.url})
    texts = [f"text {number}" for number in range(60)]
    waiting = await system.room(*texts)
    system.start()
    system.start()
    rooms = [waiting, *await asyncio.gather(*(system.room(*texts) for _ in range(3)))]
    await eventually(system.is_done)
    assert [receiver.texts(room) for room in rooms] == [texts] * 4
    assert len({each.headers["webhook-id"] for each in receiver.requests}) == len(receiver.requests)
    assert {each.event["type"] for each in receiver.requests} == {"joined", "message"}


async def test_a_failure_is_retried_with_its_id_and_holds_up_only_its_room(system, receiver):
    system.configure({"url": receiver.url, "events": ["message"]})
    answers = [500, (503, {"retry-after": "3"})]
    receiver.answer = lambda event: answers.pop(0) if event["text"] == "one" and answers else 200
    room = await system.room("one", "two")
    with capture_logs() as logs:
        system.start()
        await eventually(lambda: receiver.requests)
        await system.room("elsewhere")
        await eventually(system.is_done)
    assert receiver.texts(room) == ["one", "one", "one", "two"]
    assert receiver.texts()[-2:] == ["one", "two"]
    assert len({each.headers["webhook-id"] for each in receiver.requests if each.event["text"] == "one"}) == 1
    failures = [entry for entry in logs if entry["event"] == "webhook_failed"]
    assert [(each["cause"], each["attempt"]) for each in failures] == [("500", 1), ("503", 2)]
    assert failures[1]["retry_in"] == 3
    assert "private-path" not in str(logs)


def test_the_backoff_doubles_up_to_five_minutes():
    for failures, longest in ((1, 1), (2, 2), (5, 16), (10, 300), (10**6, 300)):
        waits = {backoff(failures) for _ in range(20)}
        assert longest / 2 <= min(waits) < max(waits) <= longest


async def test_a_hung_receiver_holds_up_no_other_and_shows_as_lag(system, receiver, other):
    system.configure({"url": other.url, "events": ["message"]}, {"url": receiver.url, "events": ["message"]})
    other.answer = other.hang
    hung, live = system.start()
    await asyncio.gather(*(system.room("one", "two") for _ in range(40)))
    await eventually(lambda: len(receiver.requests) == 80 and len(other.requests) >= 32)
    assert set(other.texts()) == {"one"}

    async def caught_up():
        return await lag(live, "h1") == 0

    await eventually(caught_up)
    assert await lag(hung) > 0
    other.resume.set()
    await eventually(system.is_done)
    assert (other.texts().count("two"), await lag(hung)) == (40, 0)


async def test_a_text_that_is_erased_while_it_waits_is_never_sent(system, receiver):
    system.configure({"url": receiver.url, "events": ["message"]})
    receiver.answer = receiver.hang
    room = await system.room("first")
    await system.do(room, "bruno", join=pb.Join(invite="i"))
    await system.say(room, "my address", by="bruno")
    await system.say(room, "last")
    system.start()
    await eventually(lambda: receiver.requests)
    await erase_person(system.redis, "bruno", lambda _: asyncio.sleep(0))
    receiver.resume.set()
    await eventually(system.is_done)
    assert receiver.texts() == ["first", "last"]


async def test_an_app_without_webhooks_stores_nothing_and_a_new_one_replays_nothing(system, receiver):
    system.configure()
    room = await system.room("old")
    assert (system.start(), await system.webhook_keys()) == ([], [])
    system.configure({"url": receiver.url})
    system.start()
    await system.say(room, "new")
    await eventually(system.is_done)
    assert [each.event["text"] for each in receiver.requests] == ["new"]


async def test_events_wait_for_a_missing_secret_and_follow_a_named_webhook_to_its_new_url(system, receiver, other):
    system.configure({"url": other.url, "secret_env": "NO_SUCH_SECRET"})
    await system.room("kept")
    with capture_logs() as logs:
        [deliverer] = system.start()
        await asyncio.gather(*system.tasks)
    assert [entry["cause"] for entry in logs] == ["the variable NO_SUCH_SECRET is not set"]
    await eventually(lambda: lag(deliverer))
    system.configure({"url": receiver.url})
    system.start()
    await eventually(system.is_done)
    assert (receiver.texts(), other.requests) == (["kept"], [])


async def test_a_replica_that_stops_gives_its_room_back(system, receiver):
    system.configure({"url": receiver.url, "events": ["message"]})
    receiver.answer = receiver.hang
    room = await system.room("one", "two")
    [deliverer] = system.start()
    await eventually(lambda: receiver.requests)
    asyncio.get_running_loop().call_soon(receiver.resume.set)
    await deliverer.drain(60)
    lease = await Backlog(system.redis, "small", "h0").claim(keys.partition(room), now_ms(), now_ms() + 1)
    assert (receiver.texts(), lease.cursor) == (["one"], receiver.requests[0].event["seq"])


async def test_a_lease_that_was_taken_over_moves_no_cursor(system, receiver):
    system.configure({"url": receiver.url})
    room, now = await system.room("one"), now_ms()
    backlog, partition = Backlog(system.redis, "small", "h0"), keys.partition(room)
    first = await backlog.claim(partition, now, now + 10)
    assert await backlog.claim(partition, now + 9, now + 19) is None
    second = await backlog.claim(partition, now + 10, now + 20)
    assert await backlog.save(first._replace(cursor=1000), now + 30) is None
    assert await backlog.save(second, now + 30) == (room, now + 30, 0, 0)


async def test_retention_removes_all_that_waits_in_a_room(system, receiver):
    system.configure({"url": receiver.url})
    await system.room("one")
    assert len(await system.webhook_keys()) == 3
    await expire_rooms(system.redis, now_ms())
    assert await system.webhook_keys() == []
