"""Saying something, reading the log, and asking why."""

from __future__ import annotations

import asyncio
from typing import Annotated, Any

import orjson
from fastapi import APIRouter, Path, Query, Response
from pydantic import BaseModel, BeforeValidator, Field, ValidationError, model_validator

from sabia.model import Event, Message, Why
from sabia.room.events import oldest_seq, seen_json, why_json
from sabia.room.limits import MAX_ATTACHMENTS, MAX_SENSES
from sabia.room.refusals import Code
from sabia.v1.bus_pb2 import Say
from sabia.v1.room_pb2 import Press
from sabia_hub.feeds import Feed, Reset
from sabia_hub.hub import require_room_id
from sabia_hub.problems import Problem
from sabia_hub.routes.common import Caller, Text, TheHub, encoded, json_object, json_response

router = APIRouter(prefix="/v1/rooms/{id}", tags=["Messages"])

MAX_SEQ = 2**53


def _as_text(value: object) -> object:
    return str(value) if isinstance(value, int | float) and not isinstance(value, bool) else value


class NewPress(BaseModel):
    seq: int = Field(ge=1, le=MAX_SEQ, description="The message that has the button.")
    id: Text = Field(max_length=200)
    values: dict[Text, Annotated[Text, BeforeValidator(_as_text)]] | None = Field(default=None, max_length=50)


class NewMessage(BaseModel):
    id: Text = Field(
        min_length=1,
        max_length=128,
        examples=["m1"],
        description="Choose a new one for each message. An id that was sent before gets the first answer again.",
    )
    text: Text = Field(default="", examples=["hello"], description="It may be empty beside a picture.")
    reply_to: int | None = Field(
        default=None,
        ge=1,
        le=MAX_SEQ,
        examples=[None],
        description="The message that this answers. It is for its sender.",
    )
    action: NewPress | None = Field(default=None, examples=[None], description="A press of a button, in place of text.")
    attachments: tuple[Text, ...] = Field(
        default=(),
        max_length=MAX_ATTACHMENTS,
        description="The ids of pictures that you uploaded to this room.",
        examples=[[]],
    )
    senses: Annotated[dict[str, Any] | None, json_object(MAX_SENSES)] = Field(
        default=None,
        examples=[None],
        description="What the client perceives, for the bots of this turn. It is in no event.",
    )

    @model_validator(mode="before")
    @classmethod
    def _has_text(cls, given: Any) -> Any:
        if isinstance(given, dict) and "text" not in given and not given.get("action"):
            raise ValidationError.from_exception_data("message", [{"type": "missing", "loc": ("text",), "input": {}}])
        return given

    @property
    def said(self) -> Say:
        said = Say(id=self.id, senses=encoded(self.senses, MAX_SENSES))
        if self.action:
            said.press.CopyFrom(Press(seq=self.action.seq, id=self.action.id, values=self.action.values))
        else:
            said.text, said.reply_to = self.text, self.reply_to or 0
        return said


class Sent(BaseModel):
    seq: int
    replies: list[Message] | None = Field(default=None, description="With `wait`: the bots' messages of this turn.")


class EventPage(BaseModel):
    events: list[Message | Event]


@router.post("/messages", response_model=Sent)
async def send_message(id: str, message: NewMessage, hub: TheHub, who: Caller, wait: bool = False) -> Response:
    """Say something. The answer comes once it is stored, or with `wait` once its turn has closed."""
    if not wait:
        return json_response({"seq": (await hub.say(who, id, message.said, message.attachments)).seq})
    require_room_id(id)
    try:
        async with asyncio.timeout(hub.settings.wait_seconds), hub.feeds.follow(id) as feed:
            ack = await hub.say(who, id, message.said, message.attachments)
            if ack.duplicate:
                await hub.require_member(who, id)
                feed.advance(await hub.rooms.head(id))
            replies = [] if ack.silent else await _replies(feed, ack.seq)
    except (TimeoutError, Reset):
        raise Problem(504, "timeout", "The turn is still open. Send the same id again to go on waiting.") from None
    return json_response({"seq": ack.seq, "replies": replies})


async def _replies(feed: Feed, turn: int) -> list[orjson.Fragment]:
    replies = []
    position = turn
    while True:
        for entry in await feed.after(position):
            position = entry.seq
            if entry.turn == turn and entry.by_bot:
                replies.append(orjson.Fragment(entry.json))
            elif entry.turn == turn and entry.type == "turn_closed":
                return replies


@router.get("/events", response_model=EventPage)
async def list_events(
    id: str,
    hub: TheHub,
    who: Caller,
    after: Annotated[int, Query(ge=0, le=MAX_SEQ)] = 0,
    limit: Annotated[int, Query(ge=1, le=MAX_SEQ, description="At most 1,000 are given.")] = 500,
) -> Response:
    """Read the log, oldest first. A position past its end is refused with the code `reset`."""
    first = await hub.first_seq(who, id)
    events = await hub.rooms.events(id, after, min(limit, 1000))
    if not events and after > (head := await hub.rooms.head(id)):
        raise Problem(409, "reset", f"The log ends at {head}, before {after}. Read it again from the start.")
    return json_response({"events": [seen_json(event, first) for event in events]})


@router.get("/events/{seq}/why", response_model=Why)
async def explain(id: str, seq: Annotated[int, Path(ge=0, le=MAX_SEQ)], hub: TheHub, who: Caller) -> Response:
    """Get the facts of an event, and the norm behind each bot's reply or silence."""
    first = await hub.first_seq(who, id)
    event = await hub.rooms.event(id, seq)
    if event is None or oldest_seq(event) < first:
        raise Problem(404, Code.NOT_FOUND, f"This room has no event {seq}.")
    return json_response(why_json(event, *await hub.languages.of_room(id)))
