"""Durable data, on a real Redis."""

import asyncio
import uuid

import pytest

from sabia.apps import load_apps
from sabia.errors import SabiaError
from sabia.sdk import Turn
from sabia.sdk.backend import RedisBackend, scope_of
from sabia.sdk.memory import Memory
from sabia.store import Redis
from sabia.store.records import Records
from sabia.store.timers import claim_due, forget_effect
from sabia.v1.bus_pb2 import Grant

APP = load_apps()["cognia"]


@pytest.fixture
async def redis(redis_url):
    connection = Redis(redis_url)
    yield connection
    await connection.close()


@pytest.fixture(params=["redis", "memory"])
def backend(request, redis):
    return RedisBackend(redis) if request.param == "redis" else Memory(0)


@pytest.fixture
def grant():
    organisation = uuid.uuid4().hex
    return lambda id, **fields: Grant(
        **{"room": "r", "bot": "b", "organisation": organisation, **fields}, id=id, app="a"
    )


async def test_of_many_racing_for_one_slot_one_gets_it(backend, grant):
    async def take(data):
        is_free = await data.get("slots", "noon") is None
        await asyncio.sleep(0)
        if is_free:
            data.put("slots", "noon", True)
        return is_free

    results = await asyncio.gather(*(Turn(APP, grant(number), backend).transact(take) for number in range(20)))
    assert results.count(True) == 1


async def test_reading_a_whole_collection_guards_against_new_records(backend, grant):
    async def append(data):
        count = len(await data.all("list"))
        await asyncio.sleep(0)
        data.put("list", uuid.uuid4().hex, count)
        return sorted((await data.all("list")).values())

    results = await asyncio.gather(*(Turn(APP, grant(number), backend).transact(append) for number in range(8)))
    assert max(results) == list(range(8))


@pytest.mark.parametrize("attempt", [0, 1])
async def test_a_retried_grant_repeats_nothing(backend, grant, attempt):
    async def count(data):
        data.put("counts", "n", await data.get("counts", "n", 0) + 1)
        return await data.get("counts", "n")

    grants = [grant(1), grant(1, attempt=attempt), grant(2)]
    assert [await Turn(APP, each, backend).transact(count) for each in grants] == [1, 1, 2]


async def test_notices_commit_with_the_data_once_and_only_under_the_move(redis, grant):
    async def remind(data):
        data.notify("remind", {"what": "tea"}, room="elsewhere")

    with pytest.raises(SabiaError, match="does not give the move `notify`"):
        await Turn(APP, grant(1), RedisBackend(redis)).transact(remind)
    for _ in range(2):
        await Turn(APP, grant(1, moves=["notify"]), RedisBackend(redis)).transact(remind)
    (effect,) = (await claim_due(redis, 1))[1]
    assert (effect.room, effect.notice.bot, effect.notice.data) == ("elsewhere", "b", '{"what":"tea"}')
    await forget_effect(redis, effect)
    assert (await claim_due(redis, 10_000))[1] == []


async def test_data_is_private_to_its_bot_and_organisation_and_is_erased_by_person(redis, grant):
    async def write(data):
        data.put("inbox:ana", "1", "secret", people=["ana"])
        data.put("shared", "both", 1, people=["ana", "bruno"])
        data.put("shared", "his", 2, people=["bruno"])

    def read(of):
        return Turn(APP, of, RedisBackend(redis)).transact(lambda data: data.all("shared"))

    await Turn(APP, grant(1), RedisBackend(redis)).transact(write)
    assert await read(grant(2, bot="other")) == await read(grant(2, organisation="other")) == {}
    records = Records(redis, scope_of(grant(1)))
    assert await records.erase("ana") == 2
    assert (await read(grant(3)), await records.collections()) == ({"his": 2}, ["shared"])
