"""Asking for a human, the queue of rooms that wait for one, claiming a room, and handing it back."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from sabia.model import RoomInfo
from sabia.room.handoff import is_queued
from sabia.room.limits import MAX_REASON
from sabia.room.refusals import Code, needs_service
from sabia.store.listing import waiting_rooms
from sabia.v1.bus_pb2 import Claim
from sabia.v1.room_pb2 import Handoff, Mark
from sabia_hub.problems import Problem
from sabia_hub.routes.common import Backend, Caller, Text, TheHub
from sabia_hub.routes.rooms import Position, Seat, UserId

router = APIRouter(tags=["Handoff"])


class Request(BaseModel):
    role: Text | None = Field(default=None, max_length=200, description="By default, the app's.", examples=[None])
    reason: Text | None = Field(default=None, max_length=MAX_REASON)


class Agent(BaseModel):
    member: UserId | None = Field(default=None, description="From a backend: who takes the room.")
    name: Text | None = Field(default=None, max_length=200)


class Queue(BaseModel):
    rooms: list[RoomInfo] = Field(description="The longest waiting first.")
    total: int


@router.get("/v1/handoffs")
async def list_handoffs(
    hub: TheHub,
    who: Backend,
    app: Text | None = None,
    role: Text | None = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
) -> Queue:
    """List the organisation's rooms that wait for a human, as a backend."""
    waiting = [
        room
        for room in await waiting_rooms(hub.rooms)
        if is_queued(room) and room.organisation == who.actor.organisation
        if app in (None, room.app) and role in (None, room.handoff.role)
    ]
    rooms = [await hub.summaries.of((await hub.rooms.load(room.id)).snapshot, who) for room in waiting[:limit]]
    return Queue(rooms=rooms, total=len(waiting))


@router.post("/v1/rooms/{id}/handoff")
async def ask_for_human(id: str, hub: TheHub, who: Caller, request: Request | None = None) -> Position:
    """Ask for a human. The room joins the queue, and its bots fall silent."""
    request = request or Request()
    asked = Handoff(role=request.role or "", reason=request.reason or "")
    return Position(seq=(await hub.propose(who, id, ask_human=asked)).seq)


@router.post("/v1/rooms/{id}/handoff/claim")
async def claim_room(id: str, hub: TheHub, who: Caller, agent: Agent | None = None) -> Position:
    """Take a waiting room, as a member in the role; or give it to an agent, as a backend. A second claim gets 409."""
    claim, agent = Claim(), agent or Agent()
    if who.actor.service:
        if not agent.member:
            raise Problem(422, Code.INVALID, "member: a backend must name the person who takes the room.")
        claim.agent.CopyFrom(Seat(name=agent.name).member(agent.member, hub))
    elif agent.member not in (None, who.id):
        raise Problem.of(needs_service())
    return Position(seq=(await hub.propose(who, id, claim=claim)).seq)


@router.delete("/v1/rooms/{id}/handoff")
async def hand_back(id: str, hub: TheHub, who: Caller) -> Position:
    """Give the room back to its bots. An agent whom the claim brought in leaves."""
    return Position(seq=(await hub.propose(who, id, hand_back=Mark())).seq)
