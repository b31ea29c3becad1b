"""What one person notes about a room for themself: how far they have read, and that it is put away."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from sabia.room.refusals import not_a_member
from sabia.store.marks import mark_archived, mark_read
from sabia_hub.auth import Identity
from sabia_hub.hub import Hub
from sabia_hub.problems import Problem
from sabia_hub.routes.common import Person, TheHub
from sabia_hub.routes.messages import MAX_SEQ

router = APIRouter(prefix="/v1/rooms/{id}", tags=["Rooms"])


class ReadMark(BaseModel):
    seq: int = Field(ge=0, le=MAX_SEQ, description="The last event that was read.")


@router.put("/read")
async def put_read(id: str, mark: ReadMark, hub: TheHub, who: Person) -> ReadMark:
    """Mark the room as read up to an event. The mark never moves back, or past the end."""
    seq = min(mark.seq, await _head(hub, who, id))
    await mark_read(hub.redis, id, who.id, seq)
    await hub.tell_lists(who.actor.organisation, who.id, id)
    return ReadMark(seq=seq)


@router.put("/archived", status_code=204)
async def archive_room(id: str, hub: TheHub, who: Person) -> None:
    """Put the room away, for the caller alone, until something more is said in it."""
    await mark_archived(hub.redis, id, who.id, await _head(hub, who, id))
    await hub.tell_lists(who.actor.organisation, who.id, id)


@router.delete("/archived", status_code=204)
async def unarchive_room(id: str, hub: TheHub, who: Person) -> None:
    """Bring back a room that was put away."""
    await _head(hub, who, id)
    await mark_archived(hub.redis, id, who.id, 0)
    await hub.tell_lists(who.actor.organisation, who.id, id)


async def _head(hub: Hub, who: Identity, room: str) -> int:
    await hub.require_member(who, room)
    # An operator reads rooms without being in them, and erasure would not find their marks there.
    if "operator" in who.scopes and not await hub.rooms.has_person(room, who.id, who.actor.organisation):
        raise Problem.of(not_a_member())
    return await hub.rooms.head(room)
