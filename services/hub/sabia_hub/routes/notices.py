"""A backend tells a room something."""

from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from sabia.room.roster import clean_name
from sabia.v1.bus_pb2 import Post
from sabia.v1.room_pb2 import Notice
from sabia_hub.routes.common import Backend, Text, TheHub, encoded, json_object
from sabia_hub.routes.rooms import Position

router = APIRouter(tags=["Messages"])

_MAX_DATA = 32_768


class NewNotice(BaseModel):
    id: Text = Field(min_length=1, max_length=128, description="An id that was sent before gets the first answer.")
    text: Text = Field(examples=["Your order has shipped."])
    intent: Text | None = Field(default=None, max_length=80, description="Norms read it, and it picks a bot's handler.")
    data: Annotated[dict[str, Any] | None, json_object(_MAX_DATA)] = Field(default=None, description="For bots alone.")
    bot: Text | None = Field(default=None, description="The bot that it is for; by default, the host.", examples=[None])


@router.post("/v1/rooms/{id}/notices")
async def post_notice(id: str, given: NewNotice, hub: TheHub, who: Backend) -> Position:
    """Post a notice, as a backend. People see its text, and norms read it as the event `notice`."""
    notice = Notice(text=given.text, intent=given.intent or "", bot=given.bot or "", name=clean_name(who.actor.name))
    notice.data = encoded(given.data, _MAX_DATA)
    return Position(seq=(await hub.propose(who, id, post=Post(id=given.id, notice=notice))).seq)
