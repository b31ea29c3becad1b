"""Rooms and their members."""

from __future__ import annotations

import asyncio
import secrets
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from fastapi import APIRouter, Query
from pydantic import AfterValidator, BaseModel, Field

from sabia.common.defaults import DEFAULT_APP
from sabia.errors import HistoryUnavailable
from sabia.model import RoomInfo
from sabia.room.limits import MAX_METADATA, MAX_TITLE
from sabia.room.refusals import needs_service
from sabia.store import keys
from sabia.store.listing import Place, latest_rooms
from sabia.v1 import bus_pb2 as pb
from sabia.v1.room_pb2 import Mark, Member, Room
from sabia_hub.auth import Identity, user_id_fault
from sabia_hub.hub import Hub
from sabia_hub.problems import Problem
from sabia_hub.routes.common import Backend, Caller, Text, TheHub, encoded, json_object

router = APIRouter(prefix="/v1/rooms", tags=["Rooms"])


Title = Annotated[Text, Field(max_length=MAX_TITLE), AfterValidator(lambda title: " ".join(title.split()))]
Metadata = Annotated[dict[str, Any] | None, json_object(MAX_METADATA)]
_LISTED_AT_ONCE = 20


def _user_id(text: str) -> str:
    if fault := user_id_fault(text):
        raise ValueError(f"it {fault}")
    return text


UserId = Annotated[Text, AfterValidator(_user_id)]


class Seat(BaseModel):
    name: Text | None = Field(default=None, max_length=200, description="By default, the one they have, or their id.")
    role: Text | None = Field(default=None, max_length=200, description="By default, theirs, or an invited person's.")
    time_zone: ZoneInfo | None = Field(default=None, examples=["America/Sao_Paulo"])
    history: bool = Field(default=False, description="They see earlier messages, even where the app hides those.")

    def member(self, user_id: str, hub: Hub) -> Member:
        zone = (self.time_zone or hub.settings.time_zone).key
        return Member(id=user_id, name=self.name or "", role=self.role or "", time_zone=zone, sees_history=self.history)


class NewMember(Seat):
    id: UserId


class Description(BaseModel):
    title: Title | None = None
    metadata: Metadata = Field(default=None, description="Members and bots can read it. A new one replaces it whole.")


class NewRoom(BaseModel):
    app: Text = DEFAULT_APP
    language: Text | None = Field(default=None, description="By default, the app's first.", examples=["en"])
    title: Title | None = Field(default=None, examples=[None])
    metadata: Metadata = Field(default=None, description="Members and bots can read it.", examples=[None])
    members: list[NewMember] = Field(default=[], max_length=200, description="From a backend.", examples=[[]])
    external_id: Text | None = Field(
        default=None, max_length=256, description="From a backend. The same one gives the same room.", examples=[None]
    )


class Invite(BaseModel):
    invite: Text = Field(max_length=200)


class CreatedRoom(BaseModel):
    id: str
    invite: str


class RoomList(BaseModel):
    rooms: list[RoomInfo]
    next: str | None = Field(default=None, description="For a backend: the `cursor` of the next page.")


class Position(BaseModel):
    seq: int = Field(description="The log has the change from this event on.")


class NewBot(BaseModel):
    handle: Text = Field(max_length=200)


class Role(BaseModel):
    role: Text = Field(max_length=200)


@router.post("")
async def create_room(room: NewRoom, hub: TheHub, who: Caller) -> CreatedRoom:
    """Create a room. A person owns theirs; a backend is not in the room that it makes."""
    app = hub.app(room.app, room.language)
    room_id = _id_for(who, room.external_id) if room.external_id else secrets.token_hex(10)
    create = pb.Create(app=app.name, language=room.language or app.languages[0], invite=_new_invite())
    create.title, create.metadata = room.title or "", encoded(room.metadata, MAX_METADATA)
    if who.actor.service:
        create.external_id = room.external_id or ""
        create.members.extend(each.member(each.id, hub) for each in room.members)
        await hub.propose(who, room_id, open=create)
        return CreatedRoom(id=room_id, invite=(await hub.rooms.state(room_id)).invite)
    if room.members or room.external_id:
        raise Problem.of(needs_service())
    roles = app.manifest.roles
    if roles.managers is not None and roles.people[0] not in roles.managers:
        create.invite = ""
    await hub.propose(who, room_id, create=create)
    return CreatedRoom(id=room_id, invite=create.invite)


@router.get("")
async def list_rooms(
    hub: TheHub,
    who: Caller,
    app: Annotated[Text | None, Query(description="For a backend, as are the rest.")] = None,
    external_id: Annotated[Text | None, Query(max_length=256)] = None,
    limit: Annotated[int, Query(ge=1, le=200)] = 50,
    cursor: Annotated[str | None, Query(pattern=r"^[0-9]{1,15}\.[A-Za-z0-9_-]{1,64}$")] = None,
) -> RoomList:
    """List a person's rooms, newest first; or a page of a backend's organisation's, by their last event."""
    if not who.actor.service:
        return RoomList(rooms=await rooms_of(hub, who))

    def wanted(room: Room) -> bool:
        return room.organisation == who.actor.organisation and app in (None, room.app)

    if external_id:
        ids, further = [_id_for(who, external_id)], None
    else:
        at, _, after = (cursor or "").partition(".")
        ids, further = await latest_rooms(hub.rooms, wanted, limit, Place(int(at), after) if cursor else None)
    found = [each.snapshot for each in await asyncio.gather(*map(hub.rooms.load, ids))]
    rooms = [await hub.summaries.of(each, who) for each in found if each.room.seq and wanted(each.room)]
    return RoomList(rooms=rooms, next=further and f"{further.at}.{further.room}")


async def rooms_of(hub: Hub, who: Identity, most_members: int | None = None) -> list[RoomInfo]:
    ids, found = await hub.rooms.of_person(who.id), list[RoomInfo]()
    for start in range(0, len(ids), _LISTED_AT_ONCE):
        some = (room_of(hub, who, each, most_members) for each in ids[start : start + _LISTED_AT_ONCE])
        found += filter(None, await asyncio.gather(*some))
    return sorted(found, key=lambda room: room.created_at, reverse=True)


async def room_of(hub: Hub, who: Identity, room: str, most_members: int | None) -> RoomInfo | None:
    """While the database is down, a list leaves out the rooms that need it, so that the others can still be reached."""
    try:
        snapshot = (await hub.rooms.load(room)).snapshot
        is_in = snapshot.room.organisation == who.actor.organisation and snapshot.roster.person(who.id)
        return await hub.summaries.of(snapshot, who, most_members) if is_in else None
    except HistoryUnavailable:
        return None


@router.get("/{id}")
async def get_room(id: str, hub: TheHub, who: Caller) -> RoomInfo:
    """Get a room with its members. Streaming from its `seq` keeps this picture current."""
    await hub.require_member(who, id)
    return await hub.summaries.of((await hub.rooms.load(id)).snapshot, who)


@router.patch("/{id}")
async def describe_room(id: str, given: Description, hub: TheHub, who: Caller) -> Position:
    """Change the title or the metadata. What is left out stays, and null clears."""
    describe = pb.Describe()
    if "title" in given.model_fields_set:
        describe.title = given.title or ""
    if "metadata" in given.model_fields_set:
        describe.metadata = encoded(given.metadata, MAX_METADATA)
    return Position(seq=(await hub.propose(who, id, describe=describe)).seq)


@router.delete("/{id}")
async def end_room(id: str, hub: TheHub, who: Caller) -> Position:
    """End a room, as its owner or one who manages it. Its history stays."""
    return Position(seq=(await hub.propose(who, id, end=Mark())).seq)


@router.post("/{id}/invite")
async def replace_invite(id: str, hub: TheHub, who: Caller) -> Invite:
    """Revoke the invite and get a new one, as one who manages the room."""
    invite = _new_invite()
    await hub.propose(who, id, new_invite=pb.NewInvite(invite=invite))
    return Invite(invite=invite)


@router.post("/{id}/members")
async def join_room(id: str, invite: Invite, hub: TheHub, who: Caller) -> Position:
    """Join a room with its invite. Joining again changes nothing."""
    return Position(seq=(await hub.propose(who, id, join=pb.Join(invite=invite.invite))).seq)


@router.post("/{id}/bots")
async def invite_bot(id: str, bot: NewBot, hub: TheHub, who: Caller) -> Position:
    """Bring in one of the app's bots, as one who manages the room."""
    return Position(seq=(await hub.propose(who, id, add_bot=pb.AddBot(handle=bot.handle))).seq)


@router.put("/{id}/members/{member:path}")
async def put_member(id: str, member: UserId, seat: Seat, hub: TheHub, who: Backend) -> Position:
    """Add a person, or change their name or role, as a backend."""
    return Position(seq=(await hub.propose(who, id, put_member=seat.member(member, hub))).seq)


@router.patch("/{id}/members/{member:path}")
async def set_role(id: str, member: str, role: Role, hub: TheHub, who: Caller) -> Position:
    """Give a person another of the app's roles, as one who manages the room."""
    return Position(seq=(await hub.propose(who, id, set_role=pb.SetRole(member=member, role=role.role))).seq)


@router.delete("/{id}/members/{member:path}")
async def remove_member(
    id: str,
    member: str,
    hub: TheHub,
    who: Caller,
    exact: Annotated[bool, Query(description="Takes `me` as a member's id, like any other.")] = False,
) -> Position:
    """Leave, with `me` or your own id; or remove a person or a bot, as one who manages the room."""
    remove = pb.Remove(member=who.id if member == "me" and not (exact or who.actor.service) else member)
    return Position(seq=(await hub.propose(who, id, remove=remove)).seq)


def _new_invite() -> str:
    return secrets.token_urlsafe(18)


def _id_for(who: Identity, external_id: str) -> str:
    """Two requests that race name one room, and the commit lets only one of them make it."""
    return keys.digest(who.actor.organisation, external_id)
