"""Stopping a turn."""

from fastapi import APIRouter

from sabia.v1.bus_pb2 import Stop
from sabia_hub.routes.common import Caller, TheHub
from sabia_hub.routes.revisions import Seq
from sabia_hub.routes.rooms import Position

router = APIRouter(prefix="/v1/rooms/{id}/turns/{seq}", tags=["Messages"])


@router.delete("")
async def stop_turn(id: str, seq: Seq, hub: TheHub, who: Caller) -> Position:
    """Stop the bots in a turn that you opened, or in any as one who manages the room. A closed turn stays as it is."""
    return Position(seq=(await hub.propose(who, id, stop=Stop(turn=seq))).seq)
