import asyncio
import contextlib
import subprocess

import pytest
import redis

from sabia.client import ApiError, Client
from sabia.sdk import Bot, Reply
from sabia.sdk.remote import RemoteBot
from tests.support.pictures import opened, picture
from tests.support.stack import SABIA


def token_for(served, handle, app="small"):
    return subprocess.check_output([*SABIA, "token", handle, "--bot-of", app, "--data", served.data], text=True).strip()


@contextlib.asynccontextmanager
async def running(bot, served, handle):
    remote = RemoteBot(bot, served.url, token_for(served, handle), {})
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
