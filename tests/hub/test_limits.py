"""Each limit is a setting, and its refusal names it."""

import asyncio
import contextlib
import json
import uuid

import httpx
import psutil
import pytest
from websockets.asyncio.client import connect

from sabia.client import ApiError, Client
from sabia.common import tokens
from tests.support import Stack, eventually

LIMITS = {
    "SABIA_MAX_TEXT": "500",
    "SABIA_MAX_MEMBERS": "3",
    "SABIA_MAX_ROOMS": "2",
    "SABIA_MAX_SOCKETS": "2",
    "SABIA_MESSAGES_PER_SECOND": "0.01",
    "SABIA_MESSAGES_BURST": "3",
    "SABIA_ROOM_MESSAGES_PER_SECOND": "0.01",
    "SABIA_ROOM_MESSAGES_BURST": "3",
    "SABIA_GUESTS": "false",
    "SABIA_RETENTION_DAYS": "0.0003",
    "SABIA_LOG_LEVEL": "debug",
}


@pytest.fixture(scope="module")
def strict(tmp_path_factory):
    with Stack(tmp_path_factory.mktemp("strict"), built_in=["cognia"], env=LIMITS) as running:
        yield running


@pytest.fixture
async def person(strict, request):
    clients = []

    def sign_in(name, seconds=600, **claims):
        user_id = claims.pop("id", f"{request.node.name}/{name}")
        token = tokens.sign(strict.setting("SABIA_JWT_SECRET"), user_id, name, seconds, **claims)
        clients.append(Client(strict.url, token, patience=0))
        return clients[-1]

    yield sign_in
    for client in clients:
        await client.close()


async def test_guests_can_be_off(strict):
    with pytest.raises(ApiError, match="Guest access is off"):
        await Client.guest(strict.url, "Ana")


async def test_text_and_rate(person):
    room = await person("Ana").create_room()
    with pytest.raises(ApiError, match="the limit is 500"):
        await room.say("x" * 501)
    for _ in range(3):
        await room.say("x" * 500)
    async with httpx.AsyncClient(headers={"Authorization": f"Bearer {room.client.token}"}) as http:
        refusal = await http.post(f"{room.client.url}{room.path}/messages", json={"id": "4", "text": "hi"})
    assert (refusal.status_code, int(refusal.headers["retry-after"]) > 0) == (429, True)
    assert "bursts of 3" in refusal.json()["detail"]
    assert await (await person("Bruno").join(room.id, room.invite)).say("I am not held back")


async def test_a_rooms_rate_is_spent_by_its_talkative_members_alone(person):
    room = await person("Ana").create_room()
    outsiders = [person(f"Outsider {number}").room(room.id) for number in range(3)]
    his = await person("Bruno").join(room.id, room.invite)

    async def refusals(*rooms):
        sending = (each.say("hi") for each in rooms for _ in range(3))
        return [
            str(each) for each in await asyncio.gather(*sending, return_exceptions=True) if isinstance(each, ApiError)
        ]

    assert ["not a member" in each for each in await refusals(*outsiders)] == [True] * 9
    (refusal,) = await refusals(room, his)
    assert "messages in this room: the limit is 0.01 a second, in bursts of 3" in refusal
    await his.leave()
    assert await (await person("Carla").join(room.id, room.invite)).say("I have said nothing yet")


async def test_members_and_rooms(person):
    ana = person("Ana")
    first, second = await ana.create_room(), await ana.create_room()
    await person("Bruno").join(first.id, first.invite)
    with pytest.raises(ApiError, match="3 members, which is the limit"):
        await person("Carla").join(first.id, first.invite)
    with pytest.raises(ApiError, match="2 rooms, which is the limit"):
        await ana.create_room()
    await second.end()
    assert await ana.create_room()


async def test_sockets(person):
    room = await person("Ana").create_room()
    streams = [room.stream() for _ in range(3)]
    for stream in streams[:2]:
        await anext(stream)
    with pytest.raises(ApiError, match="2 sockets open"):
        await anext(streams[2])
    for stream in streams:
        await stream.aclose()


async def test_a_remote_bots_sockets(strict, person):
    hello = json.dumps({"type": "auth", "token": person("Guru", id="cdbguru", bot_of="cognia").token})
    answers = []
    async with contextlib.AsyncExitStack() as held:
        for _ in range(3):
            socket = await held.enter_async_context(connect(f"ws{strict.url.removeprefix('http')}/v1/bots/stream"))
            await socket.send(hello)
            answers.append(json.loads(await socket.recv()))
    assert [answer["type"] for answer in answers] == ["ready", "ready", "error"]
    assert "2 sockets open" in answers[2]["detail"]


async def test_a_socket_ends_when_its_token_expires(person):
    room = await person("Ana").create_room()
    with pytest.raises(ApiError, match="expired"):
        _ = [event async for event in person("Ana", seconds=3).room(room.id).stream()]


async def test_an_invite_admits_no_other_organisation_no_bots_handle_and_nobody_once_revoked(person):
    room = await person("Ana", org="acme").create_room()
    for client, problem in (
        (person("Bruno"), "another organisation"),
        (person("X", org="acme", id="cognia"), "handle"),
    ):
        with pytest.raises(ApiError, match=problem):
            await client.join(room.id, room.invite)
    await room.client.call("POST", f"{room.path}/invite")
    with pytest.raises(ApiError, match="not valid"):
        await person("Carla", org="acme").join(room.id, room.invite)


async def test_operator_routes_need_the_scope(person):
    for method, path in (("DELETE", "/v1/people/ana"), ("GET", "/v1/apps/cognia/not-understood")):
        with pytest.raises(ApiError, match="scope `operator`"):
            await person("Ana").call(method, path)


async def test_tokens_and_text_stay_out_of_logs_and_metrics(strict, person):
    room = await person("Ana").create_room()
    await room.ask("invest 7654321 for 2 years, xylophone")
    async with httpx.AsyncClient() as http:
        scrapes = await asyncio.gather(*(http.get(each["metrics"]) for each in strict.processes() if each["metrics"]))
    everything = strict.logs() + "".join(scrape.text for scrape in scrapes)
    assert "sabia_commits_total" in everything
    assert not [secret for secret in (room.client.token, room.invite, "xylophone", "7654321 ") if secret in everything]


async def test_an_idle_room_is_deleted_once_its_retention_has_passed(person):
    ana = person("Ana")
    room = await ana.create_room()
    assert await ana.rooms()

    async def gone():
        return not await ana.rooms()

    await eventually(gone)
    with pytest.raises(ApiError, match="no such room"):
        await room.say("hello?")


@pytest.mark.parametrize("service", ["parser", "intent"])
async def test_without_understanding_people_still_talk_and_one_who_asks_a_bot_is_told(strict, person, service):
    room = await person("Ana").create_room()
    his = await person("Bruno").join(room.id, room.invite)
    frozen = psutil.Process(strict.processes(service)[0]["pid"])
    frozen.suspend()
    try:
        assert await his.ask("Ana, are you there?") == []
        assert [reply.intent for reply in await room.ask("@cdbguru what is a cdb?")] == ["unavailable"]
    finally:
        frozen.resume()

    async def recovered():
        async with person(uuid.uuid4().hex) as someone:
            return (await (await someone.create_room()).ask("hello"))[0].intent == "greet"

    await eventually(recovered)


async def test_the_same_user_id_in_another_organisation_is_a_stranger(person):
    room = await person("Ana", org="acme").create_room()
    twin = person("Ana", org="globex")
    theirs = twin.room(room.id)
    calls = (theirs.history(), theirs.say("hi"), theirs.end(), twin.join(room.id, room.invite), anext(theirs.stream()))
    assert [refusal.status for refusal in await asyncio.gather(*calls, return_exceptions=True)] == [403] * 5
    assert await twin.rooms() == []
