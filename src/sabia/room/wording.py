"""What the words around a value say about it: "500 a month", "1 or 2 years", "for a few months".

The words are in each language's `words.yaml`. The aim is a question, and never a silent guess or an old value.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sabia.apps.topics import Topics, TopicSpan
from sabia.v1.understanding_pb2 import Entity

_NEAR = 24
_SLOT_KINDS = ("money", "duration", "percent")


class Placed(NamedTuple):
    entity: Entity
    before: str
    """The text since the previous entity."""
    after: str


class Wording:
    def __init__(self, words: Mapping[str, Topics], text: str, entities: Sequence[Entity]) -> None:
        self._words = words
        pieces = []
        position = 0
        for entity in entities:
            start = max(text.find(entity.text, position), position)
            pieces.append(text[position:start])
            position = start + len(entity.text) if text.startswith(entity.text, start) else start
        pieces.append(text[position:])
        self._placed = [Placed(entity, *pieces[index : index + 2]) for index, entity in enumerate(entities)]
        self._rest = " # ".join(pieces)

    def has(self, kind: str) -> bool:
        """Whether one of that list's phrases stands outside every entity."""
        return kind in self._words and bool(self._words[kind].spans(self._rest))

    def is_recurring(self, entity: Entity) -> bool:
        placed = next(each for each in self._placed if each.entity is entity)
        return any(not placed.after[: span.start].strip() for span in self._spans("recurring", placed.after[:_NEAR]))

    def meant(self) -> list[Entity]:
        """The entities that the speaker means. Unrelated values of one kind become one, with several readings."""
        kept = [each.entity for each in self._placed if each.entity.kind not in _SLOT_KINDS]
        for kind in _SLOT_KINDS:
            of_kind = [each for each in self._placed if each.entity.kind == kind]
            kept += self._choose(kind, of_kind) if len(of_kind) > 1 else [each.entity for each in of_kind]
        return kept

    def _choose(self, kind: str, placed: Sequence[Placed]) -> list[Entity]:
        placed = [each for each in placed if not self.is_recurring(each.entity)] or placed
        groups: list[list[Placed]] = []
        for each in placed:
            if groups and self._is_alternative(each):
                groups[-1].append(each)
            else:
                groups.append([each])
        cued = [group for group in groups if self._ends_with(f"before_{kind}", group[0].before)]
        if len(groups) == 1 or len(cued) == 1:
            return [each.entity for each in (cued or groups)[0]]
        values = list(dict.fromkeys(each.entity.value for each in placed))
        if len(values) == 1:
            return [placed[0].entity]
        currency = next((each.entity.currency for each in placed if each.entity.currency), "")
        text = ", ".join(each.entity.text for each in placed)
        return [Entity(kind=kind, text=text, readings=values, currency=currency)]

    def _is_alternative(self, placed: Placed) -> bool:
        """Joined to the one before it, at once ("or 2 years") or through the value that it goes with."""
        index = self._placed.index(placed)
        for each in reversed(self._placed[max(index - 1, 0) : index + 1]):
            between = each.before.strip()
            if between in (",", "/", "-") or (len(between.split()) <= 3 and self._spans("choice", between)):
                return each is placed or each.entity.kind != placed.entity.kind
        return False

    def _ends_with(self, kind: str, text: str) -> bool:
        tail = text.rstrip()[-_NEAR:]
        return any(span.end == len(tail) for span in self._spans(kind, tail))

    def _spans(self, kind: str, text: str) -> Sequence[TopicSpan]:
        return self._words[kind].spans(text) if kind in self._words else ()
