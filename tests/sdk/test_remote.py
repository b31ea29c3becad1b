import asyncio
import contextlib
import os
import subprocess
from functools import partial

import pytest
import redis

from sabia.client import ApiError, Client
from sabia.common import tokens
from sabia.sdk import Bot, Reply
from sabia.sdk.remote import RemoteBot
from tests.sdk.conftest import ROOT
from tests.support.pictures import opened, picture
from tests.support.stack import SABIA


def token_for(served, handle, app="small", *options):
    command = [*SABIA, "token", handle, "--bot-of", app, "--data", served.data, *options]
    return subprocess.check_output(command, text=True).strip()


@contextlib.asynccontextmanager
async def running(bot, served, handle, *options):
    remote = RemoteBot(bot, served.url, token_for(served, handle, "small", *options), {})
    task = asyncio.create_task(remote.run())
    connected = asyncio.create_task(remote.connected.wait())
    await asyncio.wait((task, connected), return_when=asyncio.FIRST_COMPLETED)
    assert not task.done(), task.exception()
    yield remote
    task.cancel()
    await asyncio.wait([task])


@pytest.fixture
async def room(served):
    async with await Client.guest(served.url, "Ana") as ana:
        yield await ana.create_room("small")


async def test_a_remote_bot_is_taught_asks_replies_and_pages_back(served, room):
    bot = Bot()

    @bot.on(
        "order", needs=["topping"], examples=["I would like to order a pizza", "get me a pizza", "one pizza please"]
    )
    async def order(turn):
        earlier = await turn.history(before=turn.message.seq)
        return [f"One {turn.slots['topping']} pizza.", f"You began with: {earlier[0].text}"]

    async with running(bot, served, "far"):
        assert [(each.sender, each.text) for each in await room.ask("get me a pizza")] == [
            ("far", "What is the topping?")
        ]
        replies = await room.ask("mushroom")
    assert [each.text for each in replies] == ["One mushroom pizza.", "You began with: get me a pizza"]


async def test_a_handler_that_hangs_or_raises_costs_only_its_own_grant(served, room):
    bot = Bot()
    release = asyncio.Event()

    @bot.otherwise
    async def respond(turn):
        if turn.text == "zzz hang":
            await release.wait()
        return "fine" if turn.text != "zzz raise" else 1 / 0

    async with running(bot, served, "near"):
        hanging = asyncio.create_task(room.ask("zzz hang"))
        assert await room.ask("zzz raise") == []
        assert [each.text for each in await room.ask("zzz work")] == ["fine"]
        assert not hanging.done()
        release.set()
        assert len(await hanging) == 1
    assert [event.reason for event in await room.history() if event.type == "passed"] == ["error: ZeroDivisionError"]


async def test_a_bots_token_is_for_its_handle_alone(served, room):
    async with Client(served.url, token_for(served, "near")) as as_person:
        for call in (
            as_person.create_room("small"),
            as_person.room(room.id).say("hi"),
            anext(as_person.room(room.id).stream()),
        ):
            with pytest.raises(ApiError, match="only under /v1/bots"):
                await call
        other_app = await room.client.create_room("cognia")
        with pytest.raises(ApiError, match="not a member"):
            await as_person.call("GET", f"/v1/bots/rooms/{other_app.id}/events")
    for token, problem in ((room.client.token, "needs a bot's token"), (token_for(served, "cognia"), "no bot with")):
        with pytest.raises(ApiError, match=problem):
            await RemoteBot(Bot(), served.url, token, {}).run()


async def test_a_bot_sees_pictures_and_senses_shows_a_panel_and_erases_its_speaker(served, room):
    bot = Bot()

    @bot.otherwise
    async def mirror(turn):
        if not turn.attachments:
            await turn.erase_speaker()
            return "Gone."

        async def keep(data):
            data.put("panels", turn.speaker.id, dict(turn.senses), people=[turn.speaker.id])
            return turn.senses["mood"]

        await turn.transact(keep)
        width, height = opened(await turn.download(turn.attachments[0])).size
        return Reply("", attachments=[await turn.attach(picture((height, width)))])

    def stored():
        with redis.Redis.from_url(served.setting("SABIA_REDIS_URL")) as server:
            server.config_set("rdbcompression", "no")
            return b"".join(server.dump(key) or b"" for key in server.scan_iter())

    async with running(bot, served, "near"), await Client.guest(served.url, "Bruno") as bruno:
        (reply,) = await room.ask("", pictures=[picture()], senses={"mood": "quizzical"})
        assert opened(await room.download(reply.attachments[0])).size == (20, 40)
        assert await room.panel("near") == {"mood": "quizzical"}
        assert b"quizzical" in stored()
        his = await bruno.join(room.id, room.invite)
        assert await his.panel("near") == {}
        await his.leave()

        assert [each.text for each in await room.ask("zzz forget")] == ["Gone."]
    assert await room.panel("near") == {}
    assert b"quizzical" not in stored()
    pictures = [each for event in await room.history() for each in getattr(event, "attachments", ())]
    assert len(pictures) == 2
    for attachment in pictures:
        with pytest.raises(ApiError, match="no such picture"):
            await room.download(attachment)


@contextlib.asynccontextmanager
async def client_for(served, user, **claims):
    async with Client(served.url, tokens.sign(served.setting("SABIA_JWT_SECRET"), user, user, 600, **claims)) as client:
        yield client


async def refusal_of(call):
    with pytest.raises(ApiError) as refused:
        await call
    return refused.value.status, str(refused.value)


async def test_a_bot_writes_notifies_and_erases_only_against_a_grant(served):
    write = {"collection": "panels", "key": "ana", "record": '{"value": {"said": "hi"}, "people": []}'}
    async with client_for(served, "ana") as ana, client_for(served, "far", bot_of="small") as far:
        room = await ana.create_room("small")
        path = f"/v1/bots/rooms/{room.id}"
        notice = {"room": room.id, "due": 0, "intent": "wake", "data": {}}
        for method, route, body in (
            ("POST", "data/commit", {"once": "1", "writes": [write]}),
            ("POST", "data/commit", {"once": "2", "notices": [notice]}),
            ("POST", "attachments", picture()),
            ("DELETE", "data/people/ana", None),
        ):
            status, detail = await refusal_of(far.call(method, f"{path}/{route}", body))
            assert (status, "holds none" in detail) == (403, True)
        assert await room.panel("far") == {}

        bot = Bot()

        @bot.otherwise
        async def act(turn):
            await far.call("POST", f"{path}/data/commit", {"once": "3", "writes": [write]})
            return (await refusal_of(far.call("DELETE", f"{path}/data/people/bruno")))[1]

        async with running(bot, served, "far"):
            (reply,) = await room.ask("@far zzz qqq")
        assert "erases only the person whose turn" in reply.text
        assert await room.panel("far") == {"said": "hi"}


async def test_bots_of_two_organisations_each_serve_their_own(served):
    async with contextlib.AsyncExitStack() as stack:
        rooms = {}
        for org in ("north", "south"):
            rooms[org] = await (await stack.enter_async_context(client_for(served, "ana", org=org))).create_room(
                "small"
            )
            bot = Bot()
            bot.otherwise(partial(say_who, org))
            await stack.enter_async_context(running(bot, served, "far", "--org", org))
        for org, room in [*rooms.items()] * 4:
            assert [each.text for each in await room.ask("@far zzz qqq")] == [f"{org} serves {org}"]
        north = await stack.enter_async_context(client_for(served, "far", bot_of="small", org="north"))
        assert await north.call("GET", f"/v1/bots/rooms/{rooms['north'].id}/events")
        assert (await refusal_of(north.call("GET", f"/v1/bots/rooms/{rooms['south'].id}/events")))[0] == 403


async def say_who(org, turn):
    return f"{org} serves {turn.organisation}"


async def test_a_large_reply_arrives_and_one_past_the_limit_is_a_pass(served, room):
    bot = Bot()

    @bot.otherwise
    async def respond(turn):
        return [Reply("é" * 4000, {"filler": "x" * 32_000})] * (30 if "most" in turn.text else 20)

    async with running(bot, served, "far"):
        assert len(await room.ask("@far zzz qqq")) == 20
        assert await room.ask("@far zzz qqq most") == []
    assert "at most 1,000,000 bytes" in (await room.history())[-3].reason


@pytest.fixture
def released_bot(served, tmp_path):
    archive = subprocess.run(["git", "archive", "489bb50", "src", "apps"], cwd=ROOT, capture_output=True)
    if archive.returncode:
        pytest.skip("This checkout lacks the released commit.")
    subprocess.run(["tar", "-x"], input=archive.stdout, cwd=tmp_path, check=True)
    (tmp_path / "old.py").write_text(OLD_BOT)
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "src"), "SABIA_TOKEN": token_for(served, "far")}
    command = [*SABIA, "bot", "old.py", "--url", served.url]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=tmp_path, env=environment, **pipes) as process:
        try:
            assert any("connected" in line for line in process.stdout)
            yield
        finally:
            process.terminate()


async def test_a_bot_on_the_released_sdk_still_works(released_bot, room, tmp_path):
    (reply,) = await room.ask("@far zzz qqq")
    assert reply.text == f"stored by {tmp_path}/src/sabia/__init__.py"


OLD_BOT = """
import sabia
from sabia.sdk import Bot

bot = Bot()

@bot.otherwise
async def store(turn):
    async def work(data):
        data.put("things", "one", 1)
        return "stored"
    return f"{await turn.transact(work)} by {sabia.__file__}"
"""
