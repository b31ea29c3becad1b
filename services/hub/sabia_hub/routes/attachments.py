"""Pictures: uploading one to a room, and fetching it as a member."""

from __future__ import annotations

import asyncio
from typing import Any

from fastapi import APIRouter, Request, Response

from sabia.model import Attachment
from sabia.room.events import attachment_json
from sabia.room.refusals import Code, has_ended, no_such_room, not_a_member
from sabia.store.pictures import ACCEPTED, STORED_TYPE, require_size
from sabia.store.unsent import is_hidden
from sabia_hub.auth import Identity
from sabia_hub.hub import Hub, require_room_id
from sabia_hub.problems import Problem
from sabia_hub.routes.common import Caller, Person, TheHub

router = APIRouter(prefix="/v1/rooms/{id}/attachments", tags=["Pictures"])

_BINARY = {"schema": {"type": "string", "format": "binary"}}
UPLOAD: dict[str, Any] = {
    "status_code": 201,
    "openapi_extra": {"requestBody": {"required": True, "content": dict.fromkeys(ACCEPTED, _BINARY)}},
}
DOWNLOAD: dict[str, Any] = {"response_class": Response, "responses": {200: {"content": {STORED_TYPE: _BINARY}}}}
_HEADERS = {
    # A copy in a cache would outlive an erasure, or the reader's membership.
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Content-Security-Policy": "default-src 'none'; sandbox",
}
_UPLOAD_SECONDS = 120


@router.post("", **UPLOAD)
async def upload_picture(id: str, request: Request, hub: TheHub, who: Person) -> Attachment:
    """Upload a picture, to send in a message's `attachments`. It is scaled down and encoded afresh."""
    require_room_id(id)
    room, roster = (await hub.rooms.load(id)).snapshot
    if not room.seq:
        raise Problem.of(no_such_room())
    if roster.person(who.id) is None or room.organisation != who.actor.organisation:
        raise Problem.of(not_a_member())
    if room.ended_at:
        raise Problem.of(has_ended())
    return await take_picture(hub, request, who, id, who.id)


@router.get("/{attachment}", **DOWNLOAD)
async def get_picture(id: str, attachment: str, hub: TheHub, who: Caller) -> Response:
    """Fetch a picture, as a member of its room."""
    await hub.require_member(who, id)
    return await give_picture(hub, id, attachment, who.id)


async def take_picture(hub: Hub, request: Request, who: Identity, room: str, owner: str) -> Attachment:
    """The caller is known to be a member before any of the body is read."""
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() not in ACCEPTED:
        raise Problem(415, Code.INVALID, f"Content-Type must be one of {', '.join(ACCEPTED)}.")
    # One bot serves many people, so it has each one's allowance.
    client = f"{who.account} {owner}"
    hub.picture_rate.spend(client)
    with hub.uploads.hold(client):
        upload = bytearray()
        try:
            async with asyncio.timeout(_UPLOAD_SECONDS):
                async for chunk in request.stream():
                    upload += chunk
                    require_size(len(upload), hub.picture_limits)
        except TimeoutError:
            raise Problem(408, "timeout", f"The picture took over {_UPLOAD_SECONDS} s to arrive.") from None
        async with hub.decoding:
            about = await hub.attachments.add(
                room, bytes(upload), owner, hub.picture_limits, by_owner=not who.actor.bot
            )
    return Attachment(**attachment_json(about))


async def give_picture(hub: Hub, room: str, attachment: str, viewer: str = "") -> Response:
    content = await hub.attachments.content(room, attachment)
    if content is None or await is_hidden(hub.redis, room, attachment, viewer):
        raise Problem(404, Code.NOT_FOUND, "This room has no such picture. It may have been erased.")
    return Response(content, headers=_HEADERS, media_type=STORED_TYPE)
