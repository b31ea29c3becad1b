"""What a message can mean, and what is needed to read it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

Value = str | int | bool | list[str]
Facts = dict[str, Value]

ME = "<me>"
"""The speaker, as the subject of a question."""
SAME = "<same>"
"""The person, or the topic, of the question before."""
EVERYTHING = "everything"


@dataclass(frozen=True)
class Context:
    awaited: str = ""
    """The question of Arthur's that is open."""
    known: Mapping[str, Value] = field(default_factory=dict)
    """The speaker's facts."""
    last_facts: Sequence[str] = ()
    """Those just spoken of, which a bare correction is about."""
    picture: bool = False
    """A picture came with the message, or waits for its name."""
    on_episode: bool = False
    """The message before told an episode, or had one recalled."""


@dataclass(frozen=True)
class Tell:
    facts: Facts
    adds: bool = False
    """Children's names join those already known."""
    sure: bool = True
    """If not, he asks before he takes the facts."""


@dataclass(frozen=True)
class Deny:
    """A fact is wrong, and the right value is not given. With no topic, it is the last one."""

    topic: str = ""


@dataclass(frozen=True)
class Confirm:
    """Yes or no, to a question that is not about a fact."""

    yes: bool


@dataclass(frozen=True)
class Ask:
    who: str
    topic: str
    pries: bool = False
    """It asks for what that person has told of their life."""


@dataclass(frozen=True)
class Recall:
    """An empty cue asks for the latest episodes."""

    cue: str
    tentative: bool = False
    """It may not be about the speaker's life at all, so an episode must have all of its words."""
    otherwise: str = "recall.none"
    """The reply if nothing comes back."""


@dataclass(frozen=True)
class Episode:
    text: str
    corrects: bool = False
    """It opens with "no" or "actually"."""


@dataclass(frozen=True)
class Amend:
    """In something told earlier, `wrong` should be `right`. With no `wrong`, it is in the last episode."""

    wrong: str
    right: str


@dataclass(frozen=True)
class AskThing:
    name: str
    show: bool = False
    """It asks for the picture, and not what such a thing is."""


@dataclass(frozen=True)
class NameThing:
    name: str


@dataclass(frozen=True)
class Social:
    """Something with a set answer. `kind` is its intent, or `other` if it has none."""

    kind: str


Act = Tell | Deny | Confirm | Ask | Recall | Episode | Amend | AskThing | NameThing | Social
