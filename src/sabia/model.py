"""The public API's objects, as the hub documents them and as the client and the SDK hand them out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

__all__ = [
    "Action",
    "Addressing",
    "Answered",
    "Attachment",
    "Cause",
    "Decision",
    "DraftSignal",
    "Event",
    "FormField",
    "Found",
    "Handoff",
    "Member",
    "Message",
    "Press",
    "Rank",
    "Reaction",
    "RoomInfo",
    "Sign",
    "Why",
    "parse_event",
]


class _Model(BaseModel):
    model_config = ConfigDict(frozen=True)


class Member(_Model):
    """A person or a bot in a room."""

    id: str = Field(description="A user id, or a bot's handle.")
    name: str = Field(description="No two members of a room have the same one.")
    role: str
    bot: bool


class Attachment(_Model):
    """A picture in a room. Members fetch it at /v1/rooms/{id}/attachments/{attachment}."""

    id: str
    type: str
    width: int
    height: int


class Event(_Model):
    """One entry of a room's log. Each type adds fields of its own; ignore the types that you do not know."""

    model_config = ConfigDict(extra="allow")

    seq: int = Field(description="1, 2, 3, with no gaps.")
    type: str = Field(
        description="message, edited, deleted, reacted, joined, left, role_changed, renamed, passed, called, notice, "
        "handoff, turn_closed, ended, erased or hidden."
    )
    at: datetime
    turn: int | None = Field(default=None, description="The `seq` of the event that opened this one's turn.")
    floor: list[str] = Field(default=[], description="The bots that hold a grant in this turn, after this event.")


@dataclass(frozen=True)
class FormField:
    """One thing that a form asks for. Its value arrives as text, and a date as 2030-01-31."""

    id: str
    label: str
    type: Literal["text", "number", "date", "choice"] = "text"
    required: bool = True
    options: Sequence[str] = ()
    """For a choice."""


@dataclass(frozen=True)
class Action:
    """A button on a bot's message. With `fields`, it submits a form. The first press answers the whole message."""

    id: str
    label: str
    roles: Sequence[str] = ()
    """The roles that may press it. By default, any."""
    members: Sequence[str] = ()
    """The user ids that may press it. By default, any."""
    fields: Sequence[FormField] = ()


class Press(_Model):
    """A press of a button."""

    seq: int = Field(description="The message that has the button.")
    id: str
    values: dict[str, str] = Field(default={}, description="What was filled into its form.")


class Answered(_Model):
    """The press that answered a message."""

    seq: int = Field(description="The message that the press made.")
    id: str
    member: str


class Reaction(_Model):
    """One emoji on a message, and who put it there."""

    emoji: str
    members: list[str]


class Message(Event):
    """An event in which a person or a bot said something."""

    id: str | None = Field(default=None, description="The id that a person's client chose.")
    sender: str
    name: str
    role: str
    bot: bool
    text: str
    intent: str | None
    speech_act: str
    mentions: list[str]
    data: dict[str, Any]
    attachments: list[Attachment] = []
    reply_to: int | None = Field(default=None, description="The `seq` of the message that this one answers.")
    format: str | None = Field(default=None, description="`markdown`, which only a bot's message may be.")
    actions: list[Action] = []
    answered: Answered | None = None
    action: Press | None = Field(default=None, description="The message is this press, and its text is the label.")
    reactions: list[Reaction] = []
    edited_at: datetime | None = None


def parse_event(fields: dict[str, Any]) -> Event:
    """An event from its JSON. A message becomes a `Message`."""
    return (Message if fields.get("type") == "message" else Event).model_validate(fields)


class DraftSignal(_Model):
    """News of what a bot is writing. It is never stored. That bot's message in that turn takes the draft's place."""

    type: Literal["delta", "activity", "withdrawn"]
    turn: int
    member: str
    text: str = Field(default="", description="A delta's next piece, or what the bot is doing until its next delta.")
    format: str | None = None


class Decision(_Model):
    """What the norms said about one member replying to an event."""

    member: str
    verdict: Literal["obliged", "permitted", "forbidden", "silent"]
    norm: str | None
    reason: str


class Cause(_Model):
    """The grant under which a bot spoke or passed."""

    seq: int = Field(description="The event that the norm read.")
    norm: str
    verdict: str
    reason: str
    explanation: dict[str, Any] | None = Field(description="The bot's own account of its choice.")


class Sign(_Model):
    """One thing about a message or its context that bears on whom it was meant for."""

    name: str
    for_bots: bool = Field(description="Whether it speaks for the message being meant for the bots, or against.")
    text: str = Field(description="In plain words, in the room's language.")


class Addressing(_Model):
    """How likely it is that a message was meant for the bots, and why."""

    probability: float = Field(description="That the message is meant for the bots. A name makes it 1 or 0.")
    signs: list[Sign] = Field(description="The main ones, the weightiest first.")


class Rank(_Model):
    """One of the bots among which one was chosen."""

    member: str
    fit: float = Field(description="How well its description fits the message. It is 0 under rotation.")
    norm: str | None = Field(description="The norm that picked. None where descriptions chose the addressee.")


class Why(_Model):
    """The facts that the norms read about an event, and what they decided."""

    facts: dict[str, str | bool]
    decisions: list[Decision] = Field(description="One for every bot in the room: may it reply to this event?")
    version: str | None = Field(description="The version of the norms that decided.")
    expert: str | None = Field(description="The bot that `topic_expert` stood for.")
    cause: Cause | None = Field(description="For a bot's message or pass: the grant that it held.")
    addressing: Addressing | None = Field(default=None, description="For a person's message among several people.")
    ranking: list[Rank] = Field(default=[], description="The bots among which one was chosen, that one first.")


class Handoff(_Model):
    """A room's request for a human."""

    state: str = Field(description="waiting, overdue or claimed.")
    role: str
    reason: str
    by: str | None = Field(description="Who asked.")
    agent: str | None = Field(description="Who claimed the room.")
    name: str | None = Field(description="The agent's.")
    since: datetime
    deadline: datetime


class Found(_Model):
    """A message that a search found."""

    room: str
    seq: int
    text: str
    name: str = Field(description="The sender's.")
    at: datetime
    app: str
    title: str | None = Field(description="The room's.")


class RoomInfo(_Model):
    """A room and its members."""

    id: str
    app: str
    language: str
    owner: str = Field(description="Empty in a room that a backend made.")
    invite: str | None = Field(description="Shown only to those who manage the room.")
    seq: int = Field(description="The last event's. The rest of this object is the state as of that event.")
    created_at: datetime
    ended_at: datetime | None
    members: list[Member]
    title: str | None = None
    metadata: dict[str, Any] = {}
    external_id: str | None = None
    handoff: Handoff | None = None
    last_message: Message | Event | None = Field(default=None, description="Or a later notice; without its data.")
    unread: int = Field(default=0, description="Others' messages and notices since `read`, among 2,000 events.")
    read: int = Field(default=0, description="How far the caller has read.")
    archived: bool = Field(default=False, description="The caller put it away, and nothing has been said since.")
    manages: bool = Field(default=False, description="The caller may change members, roles, bots and the invite.")
    controls: bool = Field(default=False, description="The caller may rename the room and end it.")
    first_seq: int = Field(default=1, description="The first event that the caller may read.")
