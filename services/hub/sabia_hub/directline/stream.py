"""Direct Line's WebSocket, which only sends."""

from __future__ import annotations

import contextlib

import orjson
from fastapi import APIRouter, WebSocket

from sabia.errors import Unavailable
from sabia.room.refusals import not_a_member
from sabia_hub.auth import Identity
from sabia_hub.directline import passes
from sabia_hub.directline.activities import read_activities, read_watermark, typing_activity
from sabia_hub.feeds import Feed, Reset
from sabia_hub.frames import CLOSE_BASE, GONE, send
from sabia_hub.hub import Hub
from sabia_hub.problems import Problem, as_problem
from sabia_hub.routes.stream import SOCKETS, run_socket
from sabia_hub.typists import Typists

router = APIRouter(prefix="/v3/directline")


@router.websocket("/conversations/{room}/stream")
async def stream_activities(socket: WebSocket, room: str) -> None:
    """A problem is told by the close code alone, since clients read every frame as a set of activities."""
    await socket.accept()
    with contextlib.suppress(*GONE):
        try:
            await _serve(socket.app.state.hub, socket, room)
        except Reset:
            await socket.close(CLOSE_BASE + 409, "reset")
        except (Problem, Unavailable) as error:
            problem = as_problem(error)
            await socket.close(CLOSE_BASE + problem.status, problem.code)


async def _serve(hub: Hub, socket: WebSocket, room: str) -> None:
    granted = passes.verify(hub.auth, socket.query_params.get("t", ""), "stream")
    if granted is None or granted.room != room:
        raise Problem(401, "unauthorized", "Use the streamUrl as it was given.")
    who, after = granted.who, read_watermark(socket.query_params.get("watermark"))
    await hub.count_request(who.account)
    head = await hub.rooms.head(room)
    first = await hub.first_seq(who, room)
    if after > head:
        raise Reset

    async def tell_typing(typist: str) -> None:
        """The name is the room's, since the one in a token may pass for another member's."""
        with contextlib.suppress(Unavailable):
            if member := (await hub.rooms.load(room)).snapshot.roster.person(typist):
                await send(socket, {"activities": [typing_activity(room, member.id, member.name)]})

    typists: Typists = socket.app.state.typists
    with hub.sockets.hold(who.account), SOCKETS.track_inprogress():
        async with hub.feeds.follow(room) as feed, typists.watch(who, room, tell_typing):
            feed.advance(await hub.rooms.head(room))
            await run_socket(who, _ignore_frames(socket, who), _send_activities(socket, who, feed, after, head, first))


async def _ignore_frames(socket: WebSocket, who: Identity) -> None:
    """Clients send empty frames to keep the connection open."""
    while (await socket.receive())["type"] != "websocket.disconnect":
        await socket.app.state.hub.pace.wait(who.account)


async def _send_activities(
    socket: WebSocket, who: Identity, feed: Feed, position: int, admitted_at: int, first: int
) -> None:
    resets = feed.resets
    while resets == feed.resets:
        entries = await feed.after(position)
        left_at = next((each.seq for each in entries if each.left == who.id and each.seq > admitted_at), None)
        position = left_at or entries[-1].seq
        events = (orjson.loads(entry.seen_from(first).json) for entry in entries if entry.seq <= position)
        if found := await read_activities(socket.app.state.hub, events, feed.room, who.id):
            await send(socket, {"activities": found, "watermark": str(position)})
        if left_at:
            raise Problem.of(not_a_member())
    raise Reset
