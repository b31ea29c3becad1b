import json

import pytest
from websockets import ConnectionClosed
from websockets.asyncio.client import connect

from sabia.client import ApiError


async def opened(room, query="", token=None):
    socket = await connect(f"ws{room.client.url.removeprefix('http')}{room.path}/stream{query}")
    await socket.send(json.dumps({"type": "auth", "token": token or room.client.token}))
    return socket


async def until_type(socket, kind):
    frames = [json.loads(await socket.recv())]
    while frames[-1]["type"] != kind:
        frames.append(json.loads(await socket.recv()))
    return frames


async def test_a_socket_gets_what_it_missed_and_then_what_is_said(room):
    await room.ask("hello")
    async with await opened(room, "?after=2") as socket:
        missed = await until_type(socket, "turn_closed")
        await socket.send(json.dumps({"type": "say", "id": "x", "text": "simulate 900 for 2 years"}))
        live = await until_type(socket, "turn_closed")
    assert [frame["seq"] for frame in missed + live] == list(range(3, live[-1]["seq"] + 1))
    assert (live[0]["id"], live[0]["floor"]) == ("x", ["cognia"])
    assert sum(frame["type"] == "message" for frame in live) == 6


async def test_one_senders_messages_keep_their_order(room):
    async with await opened(room) as socket:
        for number in range(30):
            await socket.send(json.dumps({"type": "say", "id": str(number), "text": "hi" if number % 2 else "zork"}))
        ids = []
        while len(ids) < 30:
            ids += filter(None, [json.loads(await socket.recv()).get("id")])
    assert ids == [str(number) for number in range(30)]


@pytest.mark.parametrize(
    ("frame", "detail"),
    [
        ("{", "not valid JSON"),
        ("[]", "JSON object"),
        ('{"type": "x"}', "type: "),
        ('{"type": "say", "id": "1"}', "text: "),
    ],
)
async def test_a_bad_frame_gets_an_error_and_the_socket_goes_on(room, frame, detail):
    async with await opened(room, "?after=2") as socket:
        await socket.send(frame)
        assert detail in json.loads(await socket.recv())["detail"]
        await socket.send(json.dumps({"type": "say", "id": "2", "text": "hello"}))
        assert json.loads(await socket.recv())["text"] == "hello"


@pytest.mark.parametrize(
    ("query", "token", "kind", "code"),
    [
        ("", "nonsense", "error", 4401),
        ("?after=-1", None, "error", 4422),
        ("?after=99", None, "reset", 4409),
        ("?after=1&at=2020-01-01T00:00:00.000Z", None, "reset", 4409),
    ],
)
async def test_a_socket_that_cannot_be_served_is_told_why(room, query, token, kind, code):
    async with await opened(room, query, token) as socket:
        assert json.loads(await socket.recv())["type"] == kind
        with pytest.raises(ConnectionClosed) as closed:
            await socket.recv()
    assert closed.value.rcvd.code == code


async def test_a_removed_members_stream_ends_with_their_removal(room, bruno):
    events = (await bruno.join(room.id, room.invite)).stream(after=2)
    joined = await anext(events)
    await room.remove(joined.member)
    await room.say("he is gone")
    assert (await anext(events)).type == "left"
    with pytest.raises(ApiError, match="not a member"):
        await anext(events)
