"""The inbox. An operator claims a waiting room as a backend would, and then sits in it as its agent."""

from __future__ import annotations

import asyncio
import contextlib
import time
from dataclasses import replace

from pydantic import BaseModel, Field

from sabia.common import tokens
from sabia.errors import HistoryUnavailable
from sabia.room.handoff import CLAIMED, is_queued
from sabia.room.refusals import Code
from sabia.store import keys
from sabia.store.listing import waiting_rooms
from sabia.v1.bus_pb2 import Actor, Claim
from sabia.v1.room_pb2 import Member, Room
from sabia_hub.audit import AGENT_SCOPE
from sabia_hub.auth import Identity, user_id_fault
from sabia_hub.console.common import Overseen, TheRoom, operator_router, overseen
from sabia_hub.problems import Problem
from sabia_hub.routes.common import Operator, TheHub

router = operator_router()

_SHOWN = 100
_SEAT_SECONDS = 600


class Inbox(BaseModel):
    waiting: list[Overseen] = Field(description=f"The {_SHOWN} that have waited longest.")
    total: int = Field(description="Of all that wait.")
    mine: list[Overseen] = Field(description="Those that the caller has claimed.")
    organisation: str | None = Field(description="The one that the caller is confined to.")


class Seat(BaseModel):
    member: str
    token: str = Field(description="The agent's, for the usual routes of a member. It lasts 10 minutes at most.")


@router.get("/inbox")
async def list_inbox(hub: TheHub, operator: Operator) -> Inbox:
    """List the rooms that wait for a human, and those that the operator has claimed."""
    queue = [room for room in await waiting_rooms(hub.rooms) if is_queued(room) and operator.reaches(room.organisation)]
    waiting = await asyncio.gather(*(hub.rooms.load(room.id) for room in queue[:_SHOWN]))
    mine = []
    for room in await hub.rooms.of_person(_agent(operator)):
        with contextlib.suppress(HistoryUnavailable):
            snapshot = (await hub.rooms.load(room)).snapshot
            mine += [await overseen(hub, snapshot, operator)] if _holds(operator, snapshot.room) else []
    shown = [await overseen(hub, each.snapshot, operator) for each in waiting]
    return Inbox(waiting=shown, total=len(queue), mine=mine, organisation=operator.only_in)


@router.post("/rooms/{id}/claim", status_code=204)
async def claim_as_operator(snapshot: TheRoom, hub: TheHub, operator: Operator) -> None:
    """Take a waiting room. If another agent was first, the status is 409."""
    room = snapshot.room
    backend = replace(operator, actor=Actor(id=_agent(operator), organisation=room.organisation, service=True))
    agent = Member(id=_agent(operator), name=operator.actor.name, time_zone=operator.actor.time_zone)
    await hub.propose(backend, room.id, claim=Claim(agent=agent))


@router.post("/rooms/{id}/seat")
async def get_seat(snapshot: TheRoom, hub: TheHub, operator: Operator) -> Seat:
    """Get a token with which to answer a claimed room, and to hand it back. Its calls are audited too."""
    if not _holds(operator, snapshot.room):
        raise Problem(409, Code.CONFLICT, "You have not claimed this room, or have handed it back.")
    seconds, agent = min(_SEAT_SECONDS, operator.expires - time.time()), _agent(operator)
    claims = {"org": snapshot.room.organisation, "scope": AGENT_SCOPE}
    issued = {"iss": hub.settings.jwt_issuer, "aud": hub.settings.jwt_audience}
    token = tokens.sign(hub.auth.secrets[0], agent, operator.actor.name, seconds, **claims, **issued)
    return Seat(member=agent, token=token)


def _agent(operator: Identity) -> str:
    """The operator's own id may be someone else's in the room's organisation."""
    id = f"operator:{operator.id}"
    return f"operator:{keys.digest(operator.id)}" if user_id_fault(id) else id


def _holds(operator: Identity, room: Room) -> bool:
    is_theirs = (room.handoff.state, room.handoff.agent) == (CLAIMED, _agent(operator))
    return is_theirs and operator.reaches(room.organisation)
