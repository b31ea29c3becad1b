"""What the assistant stores, and the collections that hold it."""

from __future__ import annotations

import hashlib
import uuid
from datetime import datetime, timedelta
from typing import Literal

from pydantic import BaseModel, Field

PEOPLE = "people"
DIALOGUES = "dialogues"
READ = "read"
# With no vowel and no digit, a tag is never read as a word or a number.
_TAG_LETTERS = "bcdfghjkmnpqrstvwxz"


def calendar_of(person: str) -> str:
    return f"calendar:{person}"


def inbox_of(person: str) -> str:
    return f"inbox:{person}"


def groups_of(person: str) -> str:
    return f"groups:{person}"


def members_of(group: str) -> str:
    return f"members:{group}"


def former_members_of(group: str) -> str:
    return f"former:{group}"


def polls_of(group: str) -> str:
    return f"polls:{group}"


def answers_to(poll: str) -> str:
    return f"answers:{poll}"


def new_id() -> str:
    """Random, so that it says nothing of who made the record."""
    return uuid.uuid4().hex[:16]


def tag_of(user_id: str) -> str:
    """Tells people of one name apart."""
    return "#" + "".join(
        _TAG_LETTERS[byte % len(_TAG_LETTERS)] for byte in hashlib.sha256(user_id.encode()).digest()[:4]
    )


class Person(BaseModel):
    id: str
    name: str
    zone: str
    room: str
    """The one that they last used."""
    since: datetime
    nickname: str = ""


class Appointment(BaseModel):
    """Each of its people has a copy. A request holds its time until it is declined or cancelled."""

    id: str = Field(default_factory=new_id)
    people: list[str]
    """The first asked for it."""
    accepted: list[str]
    start: datetime
    minutes: int
    place: str = ""
    purpose: str = ""
    revision: int = 0

    @property
    def end(self) -> datetime:
        return self.start + timedelta(minutes=self.minutes)

    @property
    def confirmed(self) -> bool:
        return set(self.people) <= set(self.accepted)


class Group(BaseModel):
    """As one person knows it."""

    id: str = Field(default_factory=new_id)
    name: str
    leader: str
    left: bool = False


class Poll(BaseModel):
    """A leader's request for feedback."""

    id: str = Field(default_factory=new_id)
    question: str
    at: datetime


Kind = Literal[
    "message",
    "announcement",
    "appointment_request",
    "appointment_confirmed",
    "appointment_edited",
    "appointment_moved",
    "appointment_cancelled",
    "appointment_declined",
    "reminder",
    "group_added",
    "group_removed",
    "group_deleted",
    "group_left",
    "group_renamed",
    "join_request",
    "feedback_request",
]


class Item(BaseModel):
    """An entry of an inbox."""

    id: str = Field(default_factory=new_id)
    kind: Kind
    at: datetime
    sender: str = ""
    """Empty when anonymous."""
    text: str = ""
    group: str = ""
    poll: str = ""
    appointment: Appointment | None = None


def reminder_id(appointment: Appointment, person: str) -> str:
    return hashlib.sha256(f"{appointment.id} {appointment.start.timestamp()} {person}".encode()).hexdigest()[:16]
