"""Editing a message, deleting it, and reacting to it."""

from typing import Annotated

from fastapi import APIRouter, Path
from pydantic import BaseModel

from sabia.store import taught
from sabia.v1.bus_pb2 import Delete, Edit, React
from sabia_hub.routes.common import Caller, Text, TheHub
from sabia_hub.routes.messages import MAX_SEQ
from sabia_hub.routes.rooms import Position

router = APIRouter(prefix="/v1/rooms/{id}/messages/{seq}", tags=["Messages"])

Seq = Annotated[int, Path(ge=1, le=MAX_SEQ)]
Emoji = Annotated[Text, Path(max_length=64, examples=["👍"])]


class NewText(BaseModel):
    text: Text


@router.patch("")
async def edit_message(id: str, seq: Seq, new: NewText, hub: TheHub, who: Caller) -> Position:
    """Change the text of your own message. No bot answers it, unless a norm on `message_edited` says so."""
    hub.count_text(who, new.text)
    return Position(seq=(await hub.propose(who, id, edit=Edit(seq=seq, text=new.text))).seq)


@router.delete("")
async def delete_message(id: str, seq: Seq, hub: TheHub, who: Caller) -> Position:
    """Delete your own message, or any as one who manages the room. Every version of it goes, with its pictures."""
    ack = await hub.propose(who, id, delete=Delete(seq=seq))
    await taught.forget_message(hub.redis, id, seq)
    return Position(seq=ack.seq)


@router.put("/reactions/{emoji}")
async def add_reaction(id: str, seq: Seq, emoji: Emoji, hub: TheHub, who: Caller) -> Position:
    """React with one emoji."""
    hub.count_text(who, emoji)
    return Position(seq=(await hub.propose(who, id, react=React(seq=seq, emoji=emoji))).seq)


@router.delete("/reactions/{emoji}")
async def remove_reaction(id: str, seq: Seq, emoji: Emoji, hub: TheHub, who: Caller) -> Position:
    """Take your reaction back."""
    return Position(seq=(await hub.propose(who, id, react=React(seq=seq, emoji=emoji, remove=True))).seq)
