"""Drafts, stopping and leases, on two replicas of everything. The test dictates each piece that a bot yields."""

import asyncio
import contextlib
import os
import pty
import select
import signal
import subprocess

import orjson
import psutil
import pytest
from websockets.asyncio.client import connect

from sabia.client import Client
from sabia.model import DraftSignal
from sabia.sdk.remote import RemoteBot
from tests.faults.test_replicas import metric, next_frame
from tests.support import eventually, until
from tests.support.dictation import Dictation
from tests.support.scribe.bot import bot
from tests.support.stack import SABIA

REPLICAS = ("scribe.scribe.1", "scribe.scribe.2")


class Screen:
    """What one person sees of a room, through one hub."""

    def __init__(self, room):
        self.text = self.activity = ""
        self.signals, self.events = [], []
        self.task = asyncio.create_task(self._follow(room))

    async def shows(self, text):
        await eventually(lambda: self.text == text, 20)

    async def closed(self):
        await eventually(lambda: any(event.type == "turn_closed" for event in self.events), 20)
        return [event.text for event in self.events if event.type == "message" and event.bot]

    async def _follow(self, room):
        async for news in room.watch():
            (self.signals if isinstance(news, DraftSignal) else self.events).append(news)
            if news.type == "delta":
                self.text += news.text
            elif news.type == "activity":
                self.activity = news.text
            elif news.type == "withdrawn" or (news.type == "message" and news.bot):
                self.text = ""


def url(rig, hub="hub.1"):
    return f"http://127.0.0.1:{rig.hubs[hub]}"


def bot_token(rig, handle="far", **claims):
    secret = rig.supervisor.process("hub.1").spec.env["SABIA_JWT_SECRET"]
    options = [part for name, value in claims.items() for part in (f"--{name}", value)]
    command = [*SABIA, "token", handle, "--bot-of", "scribe", *options]
    return subprocess.check_output(command, text=True, env=os.environ | {"SABIA_JWT_SECRET": secret}).strip()


@pytest.fixture(scope="module")
def far_token(rig):
    return bot_token(rig)


@pytest.fixture
def dictation():
    with contextlib.closing(Dictation()) as serving:
        yield serving


@pytest.fixture
async def room(rig):
    await rig.whole()
    async with await Client.guest(url(rig), "Ana") as ana:
        yield await ana.create_room("scribe")


@pytest.fixture
async def screen(rig, room):
    async with contextlib.AsyncExitStack() as stack:

        async def opened(hub="hub.1"):
            client = await stack.enter_async_context(Client(url(rig, hub), room.client.token))
            made = Screen(client.room(room.id))
            stack.callback(made.task.cancel)
            await eventually(lambda: made.events)
            return made

        yield opened


@pytest.fixture(params=["scribe", "far"])
async def writer(request, rig, far_token):
    """The same bot beside the services, and as a remote one."""
    task = None
    if request.param == "far":
        remote = RemoteBot(bot, url(rig, "hub.2"), far_token, {})
        task = asyncio.create_task(remote.run())
        await remote.connected.wait()
    yield request.param
    if task:
        task.cancel()
        await asyncio.wait([task])


async def begin(room, dictation, seen, writer="scribe"):
    turn = await room.say(f"@{writer} {dictation}")
    await eventually(lambda: dictation.requests, 20)
    dictation.write("Once")
    await seen.shows("Once")
    return turn


async def commits(rig):
    return sum(
        [await metric(rig, name, "sabia_commits_total", outcome="committed") for name in ("enforcer.1", "enforcer.2")]
    )


def replica_at_work(rig, dictation):
    address = dictation.requests[-1].getpeername()
    for name in REPLICAS:
        if any(each.laddr == address for each in psutil.Process(rig.supervisor.process(name).pid).net_connections()):
            return name
    raise AssertionError("no replica has the request")


async def test_a_draft_grows_on_every_hub_also_for_latecomers_and_only_its_message_is_stored(
    room, screen, dictation, writer
):
    first = await screen()
    turn = await begin(room, dictation, first, writer)
    dictation.write(" upon", "!Thinking")
    await eventually(lambda: first.activity == "Thinking", 20)
    everyone = [first, await screen(), await screen("hub.2")]
    for seen in everyone:
        await seen.shows("Once upon")
        await eventually(lambda seen=seen: seen.activity == "Thinking", 20)
    dictation.write("restart", "Twice", *["."] * 500)
    for seen in everyone:
        await seen.shows("Twice" + "." * 500)
    dictation.finish()
    for seen in everyone:
        assert await seen.closed() == ["Twice" + "." * 500]
        assert (seen.text, {(each.turn, each.member) for each in seen.signals}) == ("", {(turn, writer)})
    assert len(first.signals) < 50
    assert [event.type for event in await room.history(turn)] == ["message", "turn_closed"]


@pytest.mark.parametrize("how", ["button", "word", "removal", "deletion", "end"])
async def test_a_grant_that_ends_early_loses_its_draft_and_its_request(room, screen, dictation, writer, how):
    seen = await screen("hub.2")
    turn = await begin(room, dictation, seen, writer)
    endings = {"button": lambda: room.stop(turn), "word": lambda: room.say("stop"), "end": room.end}
    await (endings | {"removal": lambda: room.remove(writer), "deletion": lambda: room.delete(turn)})[how]()
    await eventually(dictation.is_hung_up, 20)
    assert await seen.closed() == []
    # The stream of a room that has ended may close first.
    await eventually(lambda: not seen.text or seen.task.done(), 20)


async def test_waiting_writes_nothing_and_runs_no_handler_twice(rig, room, screen, dictation, writer):
    seen = await screen()
    before = await commits(rig)
    await begin(room, dictation, seen, writer)
    # This is several leases, and longer than the patience for a silent replica.
    await asyncio.sleep(3.5)
    dictation.finish()
    assert await seen.closed() == ["Once"]
    assert (await commits(rig) - before, len(dictation.requests)) == (3, 1)


@pytest.mark.parametrize("fault", ["killed", "frozen", "killed with the enforcers"])
async def test_a_lost_replicas_draft_is_withdrawn_and_another_starts_again(rig, room, screen, dictation, fault):
    seen = await screen()
    before = await commits(rig)
    await begin(room, dictation, seen)

    async def is_held():
        return await commits(rig) >= before + 2

    await eventually(is_held, 20)
    name = replica_at_work(rig, dictation)
    lost = [name, "enforcer.1", "enforcer.2"] if fault.endswith("enforcers") else [name]
    if fault == "frozen":
        rig.send(name, signal.SIGSTOP)
    else:
        await asyncio.gather(*map(rig.kill, lost))
        await asyncio.gather(*map(rig.revive, lost))
    try:
        await eventually(lambda: len(dictation.requests) == 2, 30)
        await seen.shows("")
    finally:
        rig.send(name, signal.SIGCONT)
    dictation.write("Again")
    await seen.shows("Again")
    dictation.finish()
    assert await seen.closed() == ["Again"]


async def test_a_remote_bot_streams_in_json_only_against_a_grant_of_its_own(rig, room, screen, dictation, far_token):
    async def send(socket, kind, **body):
        await socket.send(orjson.dumps({"type": kind, "room": room.id, kind: body}).decode())

    @contextlib.asynccontextmanager
    async def signed_in(token, hub="hub.1"):
        async with connect(f"ws{url(rig, hub)[4:]}/v1/bots/stream", proxy=None) as socket:
            await socket.send(orjson.dumps({"type": "auth", "token": token, "signals": True, "replica": "r"}).decode())
            await next_frame(socket, type="ready")
            yield socket

    seen = await screen()
    confined = bot_token(rig, org="elsewhere")
    await room.stop(await begin(room, dictation, seen))
    await seen.shows("")
    await room.say(f"@scribe {dictation}")
    async with asyncio.timeout(30):
        async with signed_in(far_token) as far:
            for not_its_own in (1, 2, 99):
                await send(far, "delta", grant=not_its_own, text="Forged")
                assert (await next_frame(far, type="error"))["code"] == "spent"
            turn = await room.say("@far hello")
            grant = (await next_frame(far, type="grant"))["grant"]["id"]
            await send(far, "delta", grant=grant, text="x", format="html")
            assert (await next_frame(far, type="error"))["status"] == 422
        async with signed_in(confined) as outsider:
            await send(outsider, "delta", grant=grant, text="Forged")
            assert (await next_frame(outsider, type="error"))["code"] == "spent"
        async with signed_in(far_token, "hub.2") as far:
            await send(far, "renew", grant=grant)
            await send(far, "delta", grant=grant, text="y" * 40_000)
            await eventually(lambda: any(each.text == "y" * 32_000 for each in seen.signals))
            await room.stop(turn)
            assert (await next_frame(far, type="cancel"))["grant"] == int(grant)
    await room.say("stop")
    assert not any("Forged" in each.text for each in seen.signals)


def test_the_terminal_draws_a_draft_and_stops_it(rig, dictation):
    ours, theirs = pty.openpty()
    command = [*SABIA, "chat", "--url", url(rig), "--app", "scribe", "--name", "Ana"]
    env = os.environ | {"TERM": "xterm"}
    output = bytearray()

    def has_shown(text):
        while select.select([ours], [], [], 0)[0]:
            output.extend(os.read(ours, 65536))
        return text in output

    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=env) as terminal:
        try:
            os.write(ours, f"@scribe {dictation}\n".encode())
            until(lambda: dictation.requests)
            dictation.write("Once\x1b]0;title", "!Searching")
            until(lambda: has_shown(b"Once]0;title") and has_shown(b"Searching"))
            os.write(ours, b"stop\n")
            until(lambda: has_shown(b"Scribe was stopped.") and dictation.is_hung_up())
        finally:
            terminal.kill()
            os.close(ours)
            os.close(theirs)
