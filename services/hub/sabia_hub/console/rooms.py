"""Conversations: list and search the rooms, read one with its decisions, and save it as a dialogue test."""

from __future__ import annotations

import asyncio
from typing import Annotated, Any, Literal

from fastapi import Query, Response
from pydantic import BaseModel, Field

from sabia.common.text import fold
from sabia.errors import HistoryUnavailable
from sabia.room.change import Snapshot
from sabia.room.events import event_json, why_json
from sabia.room.handoff import is_queued
from sabia.room.refusals import Code
from sabia.store import keys
from sabia.store.listing import Place, latest_rooms
from sabia.store.search import search
from sabia.store.stems import searchable
from sabia.v1.room_pb2 import Event, Room
from sabia_hub.console.common import Overseen, TheRoom, download, first_events, operator_router, overseen
from sabia_hub.console.dialogue import dialogue_of
from sabia_hub.console.files import as_yaml
from sabia_hub.hub import Hub
from sabia_hub.problems import Problem
from sabia_hub.routes.common import Operator, Text, TheHub, json_response
from sabia_hub.routes.messages import MAX_SEQ

router = operator_router()

SEARCHED_ROOMS = 500
DIALOGUE_EVENTS = 5000
_HITS = 100
_SEARCH_ROUNDS = 10
_Name = Annotated[Text | None, Query(max_length=256)]


class OverseenRooms(BaseModel):
    rooms: list[Overseen]
    next: str | None = Field(description="The `cursor` of the next page. A page may be short, or empty, and have one.")
    complete: bool = Field(description="False while rooms are left out because the database is down.")


class Explained(BaseModel):
    room: Overseen
    events: list[dict[str, Any]] = Field(description="Each with its `why`, and in a turn the `ms` since that opened.")


@router.get("/rooms")
async def list_all_rooms(
    hub: TheHub,
    operator: Operator,
    app: _Name = None,
    language: _Name = None,
    organisation: _Name = None,
    state: Literal["open", "waiting", "claimed", "ended"] | None = None,
    q: Annotated[Text, Query(max_length=200, description="Words of a message; or a title, a name or an id.")] = "",
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
    cursor: Annotated[str | None, Query(pattern=r"^[0-9]{1,15}\.[A-Za-z0-9_-]{1,64}$")] = None,
) -> OverseenRooms:
    """List the rooms that the operator's token reaches, by their last event."""

    def wanted(room: Room) -> bool:
        states = {"open": not room.ended_at, "ended": bool(room.ended_at), "waiting": is_queued(room)}
        states["claimed"] = room.handoff.state == "claimed"
        given = ((app, room.app), (language, room.language), (organisation, room.organisation))
        is_as_asked = all(not asked or asked == its for asked, its in given) and (state is None or states[state])
        return is_as_asked and operator.reaches(room.organisation)

    at, _, after = (cursor or "").partition(".")
    q, start = q.strip(), Place(int(at), after) if cursor else None
    left_out: list[str] = []
    # A search needs the database in any case.
    ids, further = await latest_rooms(hub.rooms, wanted, SEARCHED_ROOMS if q else limit, start, None if q else left_out)
    found = [each.snapshot for each in await asyncio.gather(*map(hub.rooms.load, ids))]
    found = [each for each in found if each.room.seq and wanted(each.room)]
    hits = await _latest_hits(hub, found, q) if q else {}
    found = [each for each in found if not q or each.room.id in hits or _is_named(each, q)]
    if len(found) > limit:
        last = found[limit - 1].room.id
        further = Place(int(float(await hub.redis.call("ZSCORE", keys.rooms(keys.partition(last)), last) or 0)), last)
    rooms = []
    for snapshot in found[:limit]:
        hit = hits.get(snapshot.room.id)
        match = {"match": searchable(hit), "match_seq": hit.seq} if hit else {}
        rooms.append((await overseen(hub, snapshot, operator)).model_copy(update=match))
    return OverseenRooms(rooms=rooms, next=further and f"{further.at}.{further.room}", complete=not left_out)


def _is_named(snapshot: Snapshot, words: str) -> bool:
    room, roster = snapshot
    ids = {room.id, room.external_id, *(person.id for person in roster.people)}
    names = (room.title, *(person.name for person in roster.people))
    return words in ids or any(fold(words) in fold(name) for name in names)


async def _latest_hits(hub: Hub, snapshots: list[Snapshot], words: str) -> dict[str, Event]:
    """One room can fill a page of results, so the search goes on among the rooms that have none yet."""
    states = {each.room.id: each.room for each in snapshots}
    languages = {room.language for room in states.values()}

    async def readable(room: str) -> tuple[Room, int]:
        return states[room], 1

    latest: dict[str, Event] = {}
    for _ in range(_SEARCH_ROUNDS):
        among = [room for room in states if room not in latest]
        hits = await search(hub.redis, among, words, languages, readable, _HITS, MAX_SEQ)
        latest |= {hit.room.id: hit.event for hit in reversed(hits)}
        if len(hits) < _HITS:
            break
    return latest


@router.get("/rooms/{id}", response_model=Explained)
async def read_room(
    snapshot: TheRoom,
    hub: TheHub,
    operator: Operator,
    after: Annotated[int | None, Query(ge=0, le=MAX_SEQ, description="By default, the last page is given.")] = None,
    limit: Annotated[int, Query(ge=1, le=1000)] = 200,
) -> Response:
    """Read a page of a room's log, with the facts, norms and timing of each event."""
    room = snapshot.room
    events = await hub.rooms.events(room.id, max(room.seq - limit, 0) if after is None else after, limit)
    opened = {event.seq: event.at for event in events}
    for turn in {event.turn for event in events} - opened.keys() - {0}:
        try:
            opened[turn] = (await hub.rooms.events(room.id, turn - 1, 1))[0].at
        except HistoryUnavailable:
            continue
    wording = await hub.languages.of_room(room.id)
    explained = [
        event_json(event)
        | {"why": why_json(event, *wording), "ms": event.at - opened[event.turn] if event.turn in opened else None}
        for event in events
    ]
    info = await overseen(hub, snapshot, operator, whole=True)
    return json_response({"room": info.model_dump(mode="json"), "events": explained})


@router.get("/rooms/{id}/dialogue", response_class=Response)
async def save_dialogue(snapshot: TheRoom, hub: TheHub) -> Response:
    """Download a room as a dialogue file, which `sabia test` plays."""
    room = snapshot.room
    events = await first_events(hub, room.id, DIALOGUE_EVENTS)
    if (dialogue := await asyncio.to_thread(dialogue_of, hub.app(room.app), room, events)) is None:
        raise Problem(422, Code.INVALID, "Nobody has said anything in this room, so it makes no dialogue.")
    text = await asyncio.to_thread(as_yaml, dialogue)
    return download(text.encode(), f"{room.app}-{room.id}.yaml", "application/yaml")
