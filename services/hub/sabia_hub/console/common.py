"""What the console's routes share."""

from __future__ import annotations

from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from pydantic import Field

from sabia.apps import App
from sabia.model import RoomInfo
from sabia.room.change import Snapshot
from sabia.room.refusals import no_such_room
from sabia.v1.room_pb2 import Event
from sabia_hub.audit import ABOUT
from sabia_hub.auth import Identity
from sabia_hub.hub import Hub, require_room_id
from sabia_hub.problems import Problem
from sabia_hub.routes.common import Operator, Text, TheHub

_MEMBERS = 12
_PAGE = 1000


class Overseen(RoomInfo):
    organisation: str
    asked: str | None = Field(description="The latest that a person said, if that was recent.")
    match: str | None = Field(default=None, description="In a search: the latest message that has the words.")
    match_seq: int | None = None


def operator_router() -> APIRouter:
    return APIRouter(prefix="/v1/operator", tags=["Console"])


async def _app(app: Text, request: Request, hub: TheHub, _: Operator) -> App:
    request.scope[ABOUT] = {"app": app}
    return hub.app(app)


async def _room(id: str, hub: TheHub, operator: Operator) -> Snapshot:
    """To a confined operator, another organisation's room does not exist."""
    require_room_id(id)
    snapshot = (await hub.rooms.load(id)).snapshot
    if not snapshot.room.seq or not operator.reaches(snapshot.room.organisation):
        raise Problem.of(no_such_room())
    return snapshot


TheApp = Annotated[App, Depends(_app)]
TheRoom = Annotated[Snapshot, Depends(_room)]


async def overseen(hub: Hub, snapshot: Snapshot, operator: Identity, *, whole: bool = False) -> Overseen:
    info = await hub.summaries.of(snapshot, operator, None if whole else _MEMBERS)
    said = (event.message.text for event in reversed(snapshot.room.recent) if not event.message.bot)
    asked = next(filter(None, said), None)
    return Overseen(**dict(info) | {"first_seq": 1}, organisation=snapshot.room.organisation, asked=asked)


async def first_events(hub: Hub, room: str, most: int) -> list[Event]:
    events: list[Event] = []
    while len(events) < most and (page := await hub.rooms.events(room, len(events), min(_PAGE, most - len(events)))):
        events += page
    return events


def download(content: bytes, name: str, media_type: str) -> Response:
    """`name` is made of ids, and never of people's text."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"', "X-Content-Type-Options": "nosniff"}
    return Response(content, headers=headers | {"Cache-Control": "no-store"}, media_type=media_type)
