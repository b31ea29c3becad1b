"""A backend's API and a whole chat, through `examples/support` on a real system."""

import asyncio
import contextlib
import json
import os
import shutil
import subprocess
import sys
import uuid
from pathlib import Path

import httpx
import pytest
from websockets.asyncio.client import connect

from sabia.client import ApiError, Client
from sabia.common import tokens
from sabia.local.ports import Ports
from tests.support import Stack, eventually
from tests.support.apps import write_app
from tests.support.pictures import picture
from tests.support.stack import SABIA

EXAMPLE = Path(__file__).parents[2] / "examples/support"
SECRET = {"SUPPORT_WEBHOOK_SECRET": "a secret that the shop and the platform share"}


@pytest.fixture(scope="module")
def port():
    with Ports() as ports:
        yield ports.pick()


@pytest.fixture(scope="module")
def system(tmp_path_factory, port):
    apps = tmp_path_factory.mktemp("apps")
    manifest = shutil.copytree(EXAMPLE, apps / "support") / "app.yaml"
    manifest.write_text(manifest.read_text().replace(":8090", f":{port}"))
    write_app(
        apps / "club", ["mute"], "norms: []", name="club", extends="base", history="since_joining", understanding=False
    )
    env = {"SABIA_RATE_LIMIT": "off", **SECRET}
    with Stack(tmp_path_factory.mktemp("data"), apps=list(apps.iterdir()), built_in=["cognia"], env=env) as running:
        yield running


@pytest.fixture
async def sign_in(system):
    own = uuid.uuid4().hex
    async with contextlib.AsyncExitStack() as stack:

        def client(user, org=own, **claims):
            token = tokens.sign(system.setting("SABIA_JWT_SECRET"), user, user.title(), 600, org=org, **claims)
            stack.push_async_callback((made := Client(system.url, token)).close)
            return made

        yield client


@pytest.fixture
def shop(sign_in):
    return sign_in("shop", scope="service")


async def room_with(shop, sign_in, **roles):
    members = [{"id": user, "name": user.title(), "role": role} for user, role in roles.items()]
    room = await shop.create_room("support", members=members)
    return room, *(sign_in(user).room(room.id) for user in roles)


async def refusal(call):
    with pytest.raises(ApiError) as refused:
        await call
    return refused.value.status


def test_the_examples_dialogues_pass_and_it_is_short(system):
    files = map(str, EXAMPLE.glob("dialogues/*.yaml"))
    command = [*SABIA, "test", *files, "--url", system.url, "--data", str(system.data)]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.stdout.count("PASS") == 2, result.stdout + result.stderr
    assert sum(len(file.read_text().splitlines()) for file in EXAMPLE.glob("*.py")) < 150


async def test_the_shop_hears_of_a_handoff_gives_it_to_an_agent_and_refunds_on_his_press(system, port, shop, sign_in):
    env = os.environ | SECRET | {"SABIA_URL": system.url, "SABIA_TOKEN": shop.token}
    arguments = ("-m", "uvicorn", "backend:api", "--app-dir", str(EXAMPLE), "--port", str(port))
    backend = await asyncio.create_subprocess_exec(sys.executable, *arguments, env=env)
    try:
        transport = httpx.AsyncHTTPTransport(retries=8)
        async with httpx.AsyncClient(base_url=f"http://127.0.0.1:{port}", transport=transport) as site:
            id = (await site.post("/customers/ana/chat")).json().partition("#room=")[2]
            ana, sam = sign_in("ana").room(id), sign_in("sam").room(id)
            (offer,) = await ana.ask("please give me my money back for A-10293")
            async for event in ana.stream():
                if event.type == "handoff" and event.state == "claimed":
                    break
            assert await sam.ask("Helper, I do not approve the refund") == []
            assert await refusal(ana.press(offer.seq, "approve")) == 403
            assert "Sam approved" in (await sam.press(offer.seq, "approve"))[0].text

            async def refunded():
                return (await site.get("/refunds")).json() == ["A-10293"]

            await eventually(refunded)
            await sam.hand_back()
            assert await refusal(sam.info()) == 403
            assert (await ana.ask("where is order A-10294?"))[0].format == "markdown"
    finally:
        backend.terminate()
        await backend.wait()


async def test_a_backend_makes_one_room_for_an_external_id_and_is_never_in_it(shop, sign_in):
    asked = {"title": "Order 7", "metadata": {"tier": "gold"}, "external_id": "t/7", "members": [{"id": "ana"}]}
    first, second = await asyncio.gather(shop.create_room("support", **asked), shop.create_room("support", **asked))
    assert first == second
    info = await first.info()
    assert (info.title, info.metadata, info.external_id, info.owner) == ("Order 7", {"tier": "gold"}, "t/7", "")
    assert {member.id: member.role for member in info.members} == {"ana": "customer", "helper": "assistant"}
    assert await refusal(shop.create_room("cognia", external_id="t/7")) == 409
    assert await refusal(first.say("hello")) == await refusal(shop.join(first.id, first.invite)) == 403
    assert await refusal(sign_in("ana").create_room("support", members=[{"id": "eve"}])) == 403

    rival = sign_in("shop", org="rival", scope="service")
    assert (await rival.create_room("support", external_id="t/7")).id != first.id
    theirs = rival.room(first.id)
    calls = (theirs.info(), theirs.history(), theirs.notice("hi"), theirs.put_member("eve"), theirs.end())
    assert {await refusal(call) for call in calls} == {403}


async def test_a_backend_lists_its_rooms_in_pages(shop):
    made = [(await shop.create_room("support", external_id=str(number))).id for number in range(5)]
    seen, cursor = [], ""
    while cursor is not None:
        page = await shop.call("GET", f"/v1/rooms?limit=2{cursor and '&cursor=' + cursor}")
        seen, cursor = seen + [room["id"] for room in page["rooms"]], page["next"]
    assert sorted(seen) == sorted(made)
    assert [room.id for room in await shop.rooms(external_id="3")] == [made[3]]
    assert await shop.rooms(app="cognia") == []


async def test_a_customer_cannot_become_an_agent(shop, sign_in):
    _, ana = await room_with(shop, sign_in, ana="customer")
    own = await sign_in("ana").create_room("support")
    for room in (ana, own):
        calls = (room.set_role("ana", "agent"), room.put_member("ana", role="agent"), room.replace_invite())
        assert {await refusal(call) for call in calls} == {403}
        assert not (await room.info()).invite
    assert await refusal(ana.update(metadata={"tier": "gold"})) == 403


async def test_a_notice_is_posted_once_and_counts_as_unread(shop, sign_in):
    room, ana = await room_with(shop, sign_in, ana="customer")
    seqs = {await room.notice("It has shipped.", id="n1", data={"secret": 1}) for _ in range(2)}
    (notice,) = [event for event in await ana.history() if event.type == "notice"]
    assert ({notice.seq}, notice.text, "data" in notice.model_extra) == (seqs, "It has shipped.", False)
    info = await ana.info()
    assert (info.unread, info.last_message.text) == (1, "It has shipped.")


async def test_of_two_presses_or_two_claims_one_counts(shop, sign_in):
    room, ana, sam, kim = await room_with(shop, sign_in, ana="customer", sam="agent", kim="agent")
    (offer,) = await ana.ask("Helper, refund A-10294 please")
    presses = (sam.press(offer.seq, "approve"), kim.press(offer.seq, "decline", {"reason": "No."}))
    outcomes = await asyncio.gather(*presses, return_exceptions=True)
    assert sorted(getattr(each, "code", "won") for each in outcomes) == ["spent", "won"]

    await ana.ask_for_human(reason="Help")
    assert [(each.id, each.handoff.reason) for each in await shop.handoffs(role="agent")] == [(room.id, "Help")]
    outcomes = await asyncio.gather(sam.claim(), kim.claim(), return_exceptions=True)
    assert sorted(getattr(each, "code", "won") for each in outcomes) == ["conflict", "won"]
    assert await shop.handoffs() == []


async def test_a_deleted_message_is_in_no_log_and_no_export(system, shop, sign_in, tmp_path):
    _, ana, sam = await room_with(shop, sign_in, ana="customer", sam="agent")
    twice = picture((40, 30))
    kept = await ana.say("Sam, look", pictures=[twice])
    seq = await ana.say("Sam, my card is qzx4111", pictures=[twice, picture((20, 50))])
    shared, alone = (await ana.history(seq - 1))[0].attachments
    await ana.edit(seq, "Sam, my card is qzx4222")
    await asyncio.gather(sam.react(seq, "👀"), ana.react(seq, "👀"), ana.edit(seq, "Sam, my card is qzx4333"))
    edited = (await sam.history(seq - 1))[0]
    assert (edited.text[-4:], sorted(edited.reactions[0].members)) == ("4333", ["ana", "sam"])
    await ana.delete(seq)
    await sam.mark_read(kept)

    export = tmp_path / "export.jsonl"
    command = [*SABIA, "export", str(export), "--data", str(system.data), "--room", ana.id]
    assert await (await asyncio.create_subprocess_exec(*command)).wait() == 0
    assert f'"read sam":{kept}' in export.read_text()
    assert "qzx" not in export.read_text() + repr(await sam.history()) + repr(await sam.info())
    assert await sam.download(shared)
    assert await refusal(sam.download(alone)) == 404


async def test_deleting_a_form_takes_its_words_out_of_the_bots_reply(shop, sign_in):
    _, ana, sam = await room_with(shop, sign_in, ana="customer", sam="agent")
    (offer,) = await ana.ask("Helper, refund A-10294 please")
    (reply,) = await sam.press(offer.seq, "decline", {"reason": "the card qzx4111 was stolen"})
    await sam.delete(reply.turn)
    assert (await ana.info()).last_message.text == "Sam declined the refund for A-10294: …"
    assert "qzx" not in repr(await ana.history())
    assert await refusal(sam.press(offer.seq, "approve")) == 409


async def test_the_list_of_rooms_is_live(system, shop, sign_in):
    async with connect(f"ws{system.url.removeprefix('http')}/v1/rooms/stream", proxy=None) as socket:

        async def until(**wanted):
            async for text in socket:
                frame = json.loads(text)
                if any(wanted.items() <= room.items() for room in frame.get("rooms", [frame.get("room")])):
                    return

        await socket.send(json.dumps({"type": "auth", "token": sign_in("sam").token}))
        assert json.loads(await socket.recv()) == {"type": "rooms", "rooms": []}
        room, ana, sam = await room_with(shop, sign_in, ana="customer", sam="agent")
        await until(id=room.id, unread=0)
        first, second = await ana.say("Sam, one"), await ana.say("Sam, two")
        await until(unread=2)
        await ana.delete(second)
        await until(unread=1)
        await sam.mark_read(first)
        await sam.archive()
        await until(unread=0, archived=True)
        await ana.say("Sam, three")
        await sam.update(title="Ana's  case")
        await until(unread=1, archived=False, title="Ana's case")
        assert (await ana.info()).unread == 0


async def test_a_newcomer_sees_nothing_of_what_an_app_hides(sign_in):
    ana = await sign_in("ana").create_room("club")
    await ana.client.call("DELETE", f"{ana.path}/members/mute")
    await sign_in("cy").join(ana.id, ana.invite)
    seq = await ana.say("Cy, qzx")
    bo = await sign_in("bo").join(ana.id, ana.invite)
    assert (await bo.info()).last_message is None
    await ana.edit(seq, "Cy, qzx again")
    await ana.say("Bo, welcome")
    await ana.end()
    read, streamed = await bo.history(), [event async for event in bo.stream()]
    assert read == streamed
    assert [event.seq for event in read] == list(range(1, len(read) + 1))
    assert ("qzx" in repr(read), "welcome" in repr(read)) == (False, True)
    assert await refusal(bo.why(seq)) == 404
