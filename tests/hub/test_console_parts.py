"""The counts behind the console, and its grouping of messages."""

import uuid
from types import SimpleNamespace

import pytest

from sabia.common.clock import now_ms
from sabia.errors import Unavailable
from sabia.store import Redis
from sabia.store.activity import DAY, read_counts
from sabia.v1.bus_pb2 import Reply
from sabia_enforcer.tally import Tally
from sabia_hub.console.grouping import alike


@pytest.fixture
async def store(redis_url):
    redis = Redis(redis_url)
    await redis.open()
    yield redis
    if made := await redis.call("KEYS", "sabia:{activity:*"):
        await redis.call("DEL", *made)
    await redis.close()


async def test_replicas_counts_add_up_and_a_lost_answer_doubles_nothing(store):
    app, first, second = SimpleNamespace(name=uuid.uuid4().hex), Tally(), Tally()

    async def run_and_lose_the_answer(*arguments):
        await store.run(*arguments)
        raise Unavailable("The link broke.")

    first.used(app, "acme", "coder", Reply(prompt_tokens=1))
    await first.write(SimpleNamespace(run=run_and_lose_the_answer))
    first.used(app, "acme", "coder", Reply(prompt_tokens=20))
    second.used(app, "acme", "coder", Reply(prompt_tokens=300))
    second.used(app, "norte", "coder", Reply(prompt_tokens=4000))
    for tally in (first, second, first):
        await tally.write(store)

    today = now_ms() // DAY * DAY
    for organisation, expected in (("acme", 321), ("norte", 4000), (None, 4321), ("other", 0)):
        days = await read_counts(store, app.name, organisation, DAY, [today - DAY, today])
        assert sum(day["tokens coder prompt"] for day in days) == expected


def test_like_messages_are_grouped_whatever_their_case_endings_and_numbers():
    texts = ["pay 20 bills", "what is cdb", "PAYING 1,500 bill!", "what is lci", "🙂", "🙃", "🙂"]
    assert alike(texts, "en") == [[0, 2], [1], [3], [4, 6], [5]]
