"""What a bot keeps for one person's eyes, outside the room's log."""

import orjson
from fastapi import APIRouter, Response

from sabia.room.records import PANELS, Read, Scope
from sabia.room.refusals import Code
from sabia.store.records import Records
from sabia_hub.problems import Problem
from sabia_hub.routes.common import Person, TheHub, json_response

router = APIRouter(tags=["Rooms"])


@router.get("/v1/rooms/{id}/panels/{bot}", response_model=dict[str, object])
async def get_panel(id: str, bot: str, hub: TheHub, who: Person) -> Response:
    """Get the object that one of the room's bots keeps for the caller alone. It is empty if there is none."""
    await hub.require_member(who, id)
    room, roster = (await hub.rooms.load(id)).snapshot
    if bot not in roster.bots:
        raise Problem(404, Code.NOT_FOUND, "This room has no such bot.")
    records = Records(hub.redis, Scope(room.app, bot, who.actor.organisation))
    record = (await records.read(Read(collection=PANELS, keys=[who.id]))).records.get(who.id)
    panel = orjson.loads(record)["value"] if record else {}
    response = json_response(panel if isinstance(panel, dict) else {})
    response.headers["Cache-Control"] = "no-store"
    return response
