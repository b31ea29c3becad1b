"""Remote bots: grants out and replies in, over a WebSocket, in the JSON form of `proto/sabia/v1/bus.proto`."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response, WebSocket
from pydantic import BaseModel, Field, ValidationError

from sabia.apps import App
from sabia.apps.manifest import MEASURES
from sabia.errors import Unavailable
from sabia.model import Attachment
from sabia.room.authority import lacks_authority
from sabia.room.events import event_json
from sabia.room.limits import MAX_BOT_FRAME
from sabia.room.records import Commit, Page, Read, Scope
from sabia.room.refusals import Code, not_a_member
from sabia.sdk.teaching import Declaration, teach, until_learnt
from sabia.store.erasure import erase_within
from sabia.store.examples import ExampleRefused
from sabia.store.records import Records
from sabia.v1.bus_pb2 import Refusal
from sabia.v1.room_pb2 import Room
from sabia_hub.auth import Identity
from sabia_hub.bot_relay import Relay
from sabia_hub.frames import GONE, authenticate, close_with, send
from sabia_hub.hub import Hub, require_room_id
from sabia_hub.problems import Problem, as_problem, describe
from sabia_hub.routes.attachments import DOWNLOAD, UPLOAD, give_picture, take_picture
from sabia_hub.routes.common import AnyCaller, TheHub, json_response
from sabia_hub.routes.messages import MAX_SEQ, EventPage
from sabia_hub.socket_protocol import allow_frames_of

router = APIRouter(prefix="/v1/bots", tags=["Remote bots"])

_FIRST_KEYS = "version name extends title languages roles private list_not_understood acts settings"
_FIRST_BOT_KEYS = "name role topics run service extra extra_time settings"


@router.get("/rooms/{id}/events", response_model=EventPage)
async def list_events_as_bot(
    id: str,
    hub: TheHub,
    who: AnyCaller,
    after: Annotated[int, Query(ge=0, le=MAX_SEQ)] = 0,
    limit: Annotated[int, Query(ge=1, le=1000)] = 500,
) -> Response:
    """Read the log of a room that the calling bot is in."""
    await _scope_in(hub, who, id)
    return json_response({"events": [event_json(event) for event in await hub.rooms.events(id, after, limit)]})


class Committed(BaseModel):
    result: str | None = Field(description="Null when something that was read has changed.")


@router.post("/rooms/{id}/data/read")
async def read_data(id: str, read: Read, hub: TheHub, who: AnyCaller) -> Page:
    """Read the calling bot's durable data, in the organisation of a room that it is in."""
    return await Records(hub.redis, await _scope_in(hub, who, id)).read(read)


@router.post("/rooms/{id}/data/commit")
async def commit_data(id: str, commit: Commit, hub: TheHub, who: AnyCaller) -> Committed:
    """Change that data, if what was read is unchanged. The bot must hold a grant in this room."""
    scope = await _scope_in(hub, who, id, partial(lacks_authority, notifies=bool(commit.notices)))
    return Committed(result=await Records(hub.redis, scope).commit(commit))


@router.delete("/rooms/{id}/data/people/{user_id:path}", status_code=204)
async def erase_as_bot(id: str, user_id: str, hub: TheHub, who: AnyCaller) -> None:
    """Delete the calling bot's records that list the speaker of its grant, and their pictures in the app's rooms."""
    await erase_within(hub.redis, await _scope_in(hub, who, id, partial(lacks_authority, erases=user_id)), user_id)


@router.post("/rooms/{id}/attachments", **UPLOAD)
async def upload_picture_as_bot(id: str, request: Request, hub: TheHub, who: AnyCaller, owner: str = "") -> Attachment:
    """Put a picture in a room in which the calling bot holds a grant. Erasing the person `owner` deletes it."""
    await _scope_in(hub, who, id, lacks_authority)
    return await take_picture(hub, request, who, id, owner)


@router.get("/rooms/{id}/attachments/{attachment}", **DOWNLOAD)
async def get_picture_as_bot(id: str, attachment: str, hub: TheHub, who: AnyCaller) -> Response:
    """Fetch a picture of a room that the calling bot is in."""
    await _scope_in(hub, who, id)
    return await give_picture(hub, id, attachment)


async def _scope_in(
    hub: Hub, who: Identity, room_id: str, objection: Callable[[Room, str], Refusal | None] | None = None
) -> Scope:
    app = _app_of(hub, who)
    require_room_id(room_id)
    room, roster = (await hub.rooms.load(room_id)).snapshot
    if room.app != app.name or who.id not in roster.bots or not who.reaches(room.organisation):
        raise Problem.of(not_a_member())
    if objection and (refusal := objection(room, who.id)):
        raise Problem.of(refusal)
    return Scope(app.name, who.id, room.organisation)


@router.websocket("/stream")
async def stream(socket: WebSocket) -> None:
    hub: Hub = socket.app.state.hub
    await socket.accept()
    with contextlib.suppress(*GONE):
        try:
            who, hello = await authenticate(hub, socket)
            app = _app_of(hub, who)
            with hub.sockets.hold(f"bot {app.name} {who.account}"):
                allow_frames_of(socket, MAX_BOT_FRAME)
                await _learn(hub, app, who.id, hello)
                await send(socket, {"type": "ready", "bot": who.id, "app": _public_manifest(app, who.id, hello)})
                async with asyncio.timeout(who.expires - time.time()):
                    await Relay(hub, socket, who, hello).run()
        except TimeoutError:
            await close_with(socket, Problem(401, "unauthorized", "The token has expired."))
        except (Problem, Unavailable) as error:
            await close_with(socket, as_problem(error))


def _app_of(hub: Hub, who: Identity) -> App:
    if not who.actor.bot:
        raise Problem(403, Code.FORBIDDEN, "This needs a bot's token: `sabia token HANDLE --bot-of APP`.")
    app = hub.app(who.actor.app)
    if who.id not in app.bots:
        raise Problem(403, Code.FORBIDDEN, f"The app.yaml of {app.name} has no bot with this token's handle.")
    return app


def _public_manifest(app: App, handle: str, hello: dict[str, Any]) -> dict[str, Any]:
    """Other bots' settings are not this bot's business."""
    hidden = {other: {"settings", "run"} for other in app.bots if other != handle}
    manifest = app.manifest.model_dump(mode="json", exclude={"bots": hidden})
    return manifest if hello.get("whole_manifest") else _as_first_released(manifest)


def _as_first_released(manifest: dict[str, Any]) -> dict[str, Any]:
    """The first release's SDK refuses a manifest with any key, or kind of slot, that it does not know."""

    def only(keys: str, part: dict[str, Any]) -> dict[str, Any]:
        return {key: part[key] for key in keys.split() if key in part}

    bots = {name: only(_FIRST_BOT_KEYS, bot) for name, bot in manifest["bots"].items()}
    slots = {name: only("entity currency min max", slot) for name, slot in manifest["slots"].items()}
    slots = {name: slot if slot["entity"] in MEASURES else {"entity": "text"} for name, slot in slots.items()}
    roles = only("people bots", manifest["roles"])
    return only(_FIRST_KEYS, manifest) | {"bots": bots, "slots": slots, "roles": roles}


async def _learn(hub: Hub, app: App, handle: str, hello: dict[str, Any]) -> None:
    try:
        declaration = Declaration.model_validate(hello)
        await teach(hub.redis, app, handle, declaration)
    except ValidationError as invalid:
        raise Problem(422, Code.INVALID, describe(invalid.errors())) from None
    except ExampleRefused as refusal:
        raise Problem(422, Code.INVALID, str(refusal)) from None
    await until_learnt(hub.understander, app, handle, declaration)
