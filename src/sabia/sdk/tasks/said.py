"""A message as tasks see it, and the values that one task finds in it."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from sabia.apps.topics import Topics
from sabia.common.text import ends_in_question, words
from sabia.room.choices import yes_or_no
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
    likely: Sequence[str] = ()
    """With no intent, and no open question: the nearest requests, best first."""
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
    known: Sequence[Span] = ()
    """The names that the bot knows, such as those of its people, each with its slot."""

    @property
    def own_text(self) -> str:
        """The words of this part."""
        return self.text[self.start : self.end].strip()

    @property
    def asks(self) -> bool:
        return ends_in_question(self.own_text)

    @property
    def is_question(self) -> bool:
        """By its mark or by its wording, since people often leave the mark out."""
        return self.asks or any(clause.form == "question" for clause in self.clauses)

    @property
    def enquires(self) -> bool:
        """Whether it wants to know something. "Is 3 too early?" does, and "can we do 3?" proposes."""
        is_proposal = self.find("proposes") or self.find("wants")
        return bool(self.is_question and self.opens_with("enquires") and not is_proposal)

    def opens_with(self, kind: str) -> list[Span]:
        """The phrase of that list which comes first, after nothing but words such as "oh" and "ok", if one does."""
        first = self.find(kind)[:1]
        lead = self.text[self.start : first[0].start] if first else ""
        return first if all(self.words["lead_in"].spans(word) for word in words(lead)) else []

    @property
    def is_negated(self) -> bool:
        return any(clause.negation for clause in self.clauses)

    def find(self, kind: str, start: int | None = None, end: int | None = None) -> list[Span]:
        """The phrases of one list of `words.yaml` in this part, or between two places."""
        start, end = self.start if start is None else start, self.end if end is None else end
        found = self.words[kind].spans(self.text[start:end].replace("’", "'")) if kind in self.words else ()
        return [Span(value=each.topic, start=start + each.start, end=start + each.end) for each in found]

    def follows(self, kind: str, place: int) -> bool:
        """Whether a phrase of that list is the last thing before the place."""
        return any(not words(self.text[each.end : place]) for each in self.find(kind, self.start, place)[-1:])

    @property
    def yes_or_no(self) -> str:
        """The one of the two with which the message opens, if nothing in it doubts or denies that."""
        return yes_or_no(self.text, self.words)

    def part(self, start: int, end: int) -> Said:
        return replace(
            self,
            start=start,
            end=end,
            entities=[each for each in self.entities if start <= each.start < end],
            spans=[each for each in self.spans if start <= each.start < end],
            known=[each for each in self.known if start <= each.start < end],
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


Amend = Callable[[Said, Sequence[Said]], Sequence[Said]]


def parts_of(turn: Turn, awaited: str, amend: Amend | None = None) -> tuple[Said, list[Said]]:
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
                likely=[choice.intent for choice in frame.choices],
                negation=each.negation,
                by_model=each.consulted,
                entities=list(frame.entities),
                spans=list(taggings.get(awaited, taggings.get("", ()))),
                clauses=list(frame.clauses),
                unused=list(each.unused),
            )
        )
    parts = [whole.part(each.start, each.end) for whole, each in zip(wholes, heard, strict=True)]
    parts = [each for each in parts if each.own_text] or wholes[:1]
    if amend is None:
        return wholes[0], parts
    parts = list(amend(wholes[0], parts))
    spans, known = [span for each in parts for span in each.spans], [span for each in parts for span in each.known]
    return replace(
        parts[0],
        start=0,
        end=len(text),
        entities=wholes[0].entities,
        clauses=wholes[0].clauses,
        spans=spans,
        known=known,
    ), parts
