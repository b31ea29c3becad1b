"""What Arthur knows as a message arrives, and the steps with which he may answer it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel

from sabia.sdk import Attachment
from sabia.sdk.tasks import Stack
from sabia_arthur.faces import Sight
from sabia_arthur.reading.acts import Amend, Ask, Facts, Recall

ACQUAINTANCES = "acquaintances"
"""The collection, by user id."""


class Question(BaseModel):
    """One of Arthur's, still open."""

    topic: str
    thing: str = ""
    """The object of which he awaits a picture."""
    picture: Attachment | None = None
    """The picture for which he awaits a name."""
    facts: Facts = {}
    """Those that he is unsure of, and takes only after a yes."""
    adds: bool = False
    ignored: bool = False


class Acquaintance(BaseModel):
    """How far the conversation with one person has come, across all their rooms."""

    asked: list[str] = []
    open: dict[str, Question] = {}
    """By room, the latest last."""
    spoke_at: float = 0
    """When they last spoke to him, in Unix seconds."""
    told_of_sharing: bool = False
    private: bool = False
    """Their profile facts are told to nobody else."""
    tasks: dict[str, Stack] = {}
    """By room, a request that waits for them to confirm it."""
    face: Literal["undecided", "agreed", "kept", "refused"] = "undecided"
    last_facts: list[str] = []
    last_events: list[int] = []
    last_room: str = ""
    """With the two above: what "that" would now mean, and where."""
    last_asked: tuple[str, str] = ("", "")
    """Whom they last asked about, and the topic."""
    on_episode: bool = False
    """Their last message told an episode, or had one recalled."""
    seen: str = "neutral"
    asleep: bool = False
    visited: bool = False
    """Someone else's face was the last at their camera."""


class Scene(BaseModel):
    room: str
    alone: bool
    addressed: bool
    """False when the message is for him only if it answers his question."""
    pictures: list[Attachment]
    sight: Sight
    lookalike: str
    """The name that goes with this face on another account."""
    facts: dict[str, str]
    things: list[str]
    acquaintance: Acquaintance
    asks_to_share: bool = False
    degraded: bool = False
    """The parser or the intent service is down."""

    @property
    def may_tell_facts(self) -> bool:
        """Whether this room may hear the speaker's own profile."""
        return self.alone or not self.acquaintance.private


@dataclass(frozen=True)
class Say:
    key: str
    values: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Describe:
    """The speaker's own facts on a topic."""

    facts: Facts
    topic: str


@dataclass(frozen=True)
class Keep:
    text: str
    kind: Literal["episode", "correction", "remark", "meeting"]
    pictures: tuple[Attachment, ...] = ()


@dataclass(frozen=True)
class Learn:
    name: str
    picture: Attachment


@dataclass(frozen=True)
class Rename:
    name: str
    new_name: str


@dataclass(frozen=True)
class Show:
    name: str


@dataclass(frozen=True)
class Sleep:
    pass


@dataclass(frozen=True)
class Chat:
    """For the endpoint. Without one he says the reply `otherwise`, which may name a `thing`."""

    otherwise: str = ""
    thing: str = ""


Step = Say | Describe | Keep | Learn | Rename | Show | Sleep | Chat | Ask | Recall | Amend
