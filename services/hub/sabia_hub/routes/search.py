"""Search, within the caller's own rooms."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel

from sabia.common.clock import as_datetime
from sabia.model import Found
from sabia.room import powers
from sabia.store.search import search
from sabia.store.stems import searchable
from sabia.v1.room_pb2 import Room
from sabia_hub.routes.common import Person, TheHub

router = APIRouter(tags=["Messages"])

_END_OF_TIME = 2**62


class Results(BaseModel):
    results: list[Found]


@router.get("/v1/search")
async def search_messages(
    hub: TheHub,
    who: Person,
    q: Annotated[str, Query(max_length=200, description="Words, all of which a message must have in some form.")],
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
    before: Annotated[datetime | None, Query(description="The `at` of the last result, for the next page.")] = None,
    room: Annotated[str | None, Query(max_length=64, description="Only this room.")] = None,
) -> Results:
    """Find messages in the rooms that the caller is in, the latest first."""

    async def readable(id: str) -> tuple[Room, int] | None:
        state, roster = (await hub.rooms.load(id)).snapshot
        person, app = roster.person(who.id), hub.apps.get(state.app)
        is_theirs = state.organisation == who.actor.organisation and not who.actor.service
        return (state, powers.first_seq(app, person)) if person and app and is_theirs else None

    among = [each for each in await hub.rooms.of_person(who.id) if room in (None, each)]
    languages = {language for app in hub.apps.values() for language in app.languages}
    until = round(before.timestamp() * 1000) if before else _END_OF_TIME
    return Results(
        results=[
            Found(
                room=state.id,
                seq=event.seq,
                text=searchable(event),
                name=event.message.name or event.notice.name,
                at=as_datetime(event.at),
                app=state.app,
                title=state.title or None,
            )
            for state, event in await search(hub.redis, among, q, languages, readable, limit, until)
        ]
    )
