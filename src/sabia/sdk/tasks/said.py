"""A message as tasks see it, and the values that one task finds in it."""

from __future__ import annotations

import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from sabia.apps.topics import Topics
from sabia.common.text import ends_in_question
from sabia.sdk.turn import Turn
from sabia.v1.room_pb2 import Heard
from sabia.v1.understanding_pb2 import Clause, Entity, Span, Unused


@dataclass(frozen=True)
class Said:
    """A message, or one of the things that it asks. Every place counts characters of the whole `text`."""

    text: str
    start: int
    end: int
    now: datetime
    language: str
    words: Mapping[str, Topics]
    """The lists of the app's `words.yaml`."""
    intent: str = ""
    confidence: float = 0
    nearest: str = ""
    """With no intent: the one that may well be meant."""
    negation: str = ""
    """The words that seem to turn `nearest` down."""
    by_model: bool = False
    entities: Sequence[Entity] = ()
    spans: Sequence[Span] = ()
    """The words that the examples' marks point to, each with its slot."""
    clauses: Sequence[Clause] = ()
    unused: Sequence[Unused] = ()
    """The clauses and negations that the intent does not account for."""
    awaited: str = ""
    """The slot that was just asked for."""

    @property
    def own_text(self) -> str:
        """The words of this part."""
        return self.text[self.start : self.end].strip()

    @property
    def asks(self) -> bool:
        return ends_in_question(self.own_text)

    @property
    def is_negated(self) -> bool:
        return any(clause.negation for clause in self.clauses)

    def part(self, start: int, end: int) -> Said:
        return replace(
            self,
            start=start,
            end=end,
            entities=[each for each in self.entities if start <= each.start < end],
            spans=[each for each in self.spans if start <= each.start < end],
            clauses=[each for each in self.clauses if start < each.end and each.start < end],
        )


@dataclass
class Found:
    """What a message gives one task. A task's `read` may change any of it."""

    values: dict[str, Any] = field(default_factory=dict)
    """JSON, by slot."""
    doubts: dict[str, list[str]] = field(default_factory=dict)
    """For a slot with several possible values: those. The person is asked to pick one."""
    places: list[tuple[int, int]] = field(default_factory=list)
    """Where the words that gave them stand."""
    unused: list[Entity] = field(default_factory=list)
    """The values that no slot took. The reply says so."""
    sure: bool = True
    """If not, the task is shown before it is done."""

    def __bool__(self) -> bool:
        return bool(self.values or self.doubts)


def parts_of(turn: Turn, awaited: str) -> tuple[Said, list[Said]]:
    """The whole message, with its first intent, and each thing that it asks."""
    frame = turn.grant.frame
    text = unicodedata.normalize("NFC", frame.text)
    # The first release's enforcer, which may still be running during an upgrade, sends only the intent.
    heard = frame.heard or [Heard(intent="" if frame.resumes else frame.intent, end=len(text))]
    bare = Said(text, 0, len(text), turn.now, turn.language, turn.app.words[turn.language], awaited=awaited)
    wholes = []
    for each in heard:
        taggings = {tagging.asked: tagging.spans for tagging in each.taggings}
        wholes.append(
            replace(
                bare,
                intent=each.intent,
                confidence=each.confidence,
                nearest=each.nearest,
                negation=each.negation,
                by_model=each.consulted,
                entities=list(frame.entities),
                spans=list(taggings.get(awaited, taggings.get("", ()))),
                clauses=list(frame.clauses),
                unused=list(each.unused),
            )
        )
    parts = [whole.part(each.start, each.end) for whole, each in zip(wholes, heard, strict=True)]
    return wholes[0], [each for each in parts if each.own_text] or wholes[:1]
