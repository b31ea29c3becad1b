"""The running system on PostgreSQL."""

import httpx
import pytest

from sabia.client import ApiError, Client
from sabia.common import tokens
from sabia.store import Redis, keys
from tests.support import Stack, eventually
from tests.support.apps import write_app
from tools.faults.postgres import Postgres


@pytest.fixture(scope="module")
def system(tmp_path_factory, postgres):
    folder = tmp_path_factory.mktemp("history")
    with Postgres() as server:
        env = {"SABIA_DATABASE_URL": server.url(), "SABIA_ARCHIVE_AFTER_SECONDS": "3", "SABIA_RATE_LIMIT": "off"}
        env |= {"SABIA_ARCHIVE_KEEP_EVENTS": "8"}
        with Stack(folder, apps=[write_app(folder / "app", [], understanding=False)], built_in=[], env=env) as stack:
            yield stack, server


async def test_with_the_database_down_live_rooms_go_on_and_the_rest_get_503_until_it_is_back(system):
    stack, server = system
    redis = Redis(stack.setting("SABIA_REDIS_URL"), "")
    async with await Client.guest(stack.url, "Ana") as ana, await Client.guest(stack.url, "Eve") as eve:
        ana.patience = 0
        idle, live = await ana.create_room("small"), await ana.create_room("small")
        await idle.say("the otters were swimming")
        for number in range(30):
            await live.say(f"message {number}")

        async def has_left_beside_a_trimmed_room():
            await live.say("still here")
            return not await redis.call("EXISTS", keys.room(idle.id)) and await redis.call(
                "HGET", keys.room(live.id), "base"
            )

        await eventually(has_left_beside_a_trimmed_room)
        results = (await ana.call("GET", "/v1/search?q=otter+swims"))["results"]
        assert [(each["room"], each["text"]) for each in results] == [(idle.id, "the otters were swimming")]
        assert await eve.search("otter") == []
        first = await ana.search("otter swims", limit=1)
        assert [(each.room, each.seq) for each in first] == [(results[0]["room"], results[0]["seq"])]
        assert first[0] not in await ana.search("otter swims", before=first[0].at)

        # The searches may have taken long enough for it to leave.
        await live.say("still here")
        server.kill()
        await live.say("the database is down")
        assert [each["id"] for each in (await ana.call("GET", "/v1/rooms"))["rooms"]] == [live.id]
        token = tokens.sign(stack.setting("SABIA_JWT_SECRET"), "olga", "Olga", 60, scope="operator")
        async with Client(stack.url, token, patience=0) as operator:
            listed = await operator.call("GET", "/v1/operator/rooms")
        assert ([each["id"] for each in listed["rooms"]], listed["complete"]) == ([live.id], False)
        for attempt in (live.history(), idle.history(), idle.say("anyone?")):
            with pytest.raises(ApiError) as refused:
                await attempt
            assert refused.value.status == 503

        def lag():
            metrics = httpx.get(stack.processes("archiver")[0]["metrics"], trust_env=False).text
            return float(metrics.partition("\nsabia_archive_lag_seconds ")[2].split()[0])

        await eventually(lambda: lag() > 1)
        stack.kill("archiver")
        server.start()
        await eventually(lambda: _is_gone(redis, live.id))
        await idle.say("back again")
        said = [event.text for room in (idle, live) for event in await room.history() if event.type == "message"]
        assert said[:3] == ["the otters were swimming", "back again", "message 0"]
        assert said[-1] == "the database is down"
    await redis.close()


async def _is_gone(redis, room):
    return not await redis.call("EXISTS", keys.room(room))
