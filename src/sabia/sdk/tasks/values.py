"""Finds a task's values in a message: the tagger's spans give roles, and a value's kind does the rest."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from sabia.apps.manifest import SlotSpec
from sabia.apps.topics import Topics
from sabia.common.text import words
from sabia.room.roles import SURE, as_value, overlap
from sabia.sdk.tasks.said import Found, Said
from sabia.sdk.tasks.spec import Slot, TaskSpec
from sabia.v1.understanding_pb2 import Entity, Span

_QUOTES = {'"': '"', "“": "”", "'": "'", "‘": "’", "«": "»"}
_QUOTATION = re.compile(r'"[^"]+"|“[^”]+”')
_COLON = re.compile(r":\s+(?=\S)")
_LIKELY = 0.5
_LONGEST_TEXT = 200


def read_values(spec: TaskSpec, said: Said) -> Found:
    found = Found(sure=not (said.by_model or said.unused))
    candidates: dict[str, list[str]] = {}
    for span in _text_spans(spec, said):
        candidates.setdefault(span.slot, []).append(span.value)
        found.places.append((span.start, span.end))
        found.sure = found.sure and span.confidence >= SURE
    texts = [Span(start=start, end=end) for start, end in found.places]
    for name, entity in _listed_values(spec, said):
        if not any(overlap(entity, text) for text in texts):
            candidates.setdefault(name, []).append(entity.value)
            found.places.append((entity.start, entity.end))
    entities = [each for each in said.entities if not any(overlap(each, text) for text in texts)]
    for entity in entities:
        name, is_sure = _role(spec, said, entity, alone=len(entities) == 1)
        is_refused = said.awaited and any(overlap(entity, each) for each in _refusals(said))
        if value := not is_refused and name and _as_value(entity, name, spec.slots[name]):
            candidates.setdefault(name, []).extend([value.value] if value.value else value.readings)
            found.places.append((entity.start, entity.end))
            found.sure = found.sure and is_sure
        else:
            found.unused.append(entity)
    for name, given in candidates.items():
        distinct = list(dict.fromkeys(given))
        if spec.slots[name].several:
            found.values[name] = distinct
        elif len(distinct) == 1:
            found.values[name] = distinct[0]
        else:
            found.doubts[name] = distinct
    if spec.read:
        spec.read(said, found)
    found.sure = found.sure and not found.unused
    return found


def other_words(said: Said, found: Found) -> list[str]:
    """The words that gave no value."""
    text = said.text
    for start, end in found.places:
        text = text[:start] + " " * (end - start) + text[end:]
    return words(text[said.start : said.end])


def unquoted(text: str) -> str:
    text = text.strip()
    is_quoted = len(text) > 2 and _QUOTES.get(text[0]) == text[-1] and text[-1] not in text[1:-1]
    return text[1:-1].strip() if is_quoted else text


def _text_spans(spec: TaskSpec, said: Said) -> list[Span]:
    own = [span for span in said.spans if span.slot in spec.slots and spec.slots[span.slot].is_text]
    short = [span for span in own if spec.slots[span.slot].kind == "text" and len(span.value) <= _LONGEST_TEXT]
    name = next((name for name, slot in spec.slots.items() if slot.kind == "draft"), "")
    if not (name and (draft := _draft(name, [span for span in own if span.slot == name], said))):
        return short
    return [*(span for span in short if not overlap(span, draft)), draft]


def _draft(name: str, marked: Sequence[Span], said: Said) -> Span | None:
    """What is in quotes or follows a colon, or else all from the first marked word on, up to another slot's value."""
    confidence = min((span.confidence for span in marked), default=0)
    quotes = list(_QUOTATION.finditer(said.text, said.start, said.end))
    # A quotation that only opens the marked words is a part of them.
    if len(quotes) == 1 and (
        not marked or quotes[0].start() <= marked[0].start <= marked[-1].end <= quotes[0].end() + 1
    ):
        (start, end), confidence = quotes[0].span(), 1
    elif not (marked or said.awaited) and (colon := _COLON.search(said.text, said.start, said.end)):
        start, end = colon.end(), said.end
    elif marked:
        is_followed = any(span.slot and span.start >= marked[-1].end for span in said.spans)
        start, end = marked[0].start, marked[-1].end if is_followed else said.end
    else:
        return None
    return Span(slot=name, start=start, end=end, value=unquoted(said.text[start:end]), confidence=confidence)


def _listed_values(spec: TaskSpec, said: Said) -> list[tuple[str, Entity]]:
    """A value that is turned down, as in "not the red one", is left out."""
    refused = _refusals(said)
    named = [
        (name, Entity(value=value, start=start, end=end))
        for name, slot in spec.slots.items()
        if slot.values
        for value, start, end in _dictionary(_synonyms(slot)).spans(said.text)
        if said.start <= start < said.end
    ]
    return [(name, entity) for name, entity in named if not any(overlap(entity, each) for each in refused)]


def _refusals(said: Said) -> list[Span]:
    return [
        Span(start=start, end=start + len(refusal))
        for clause in said.clauses
        for refusal in (clause.negation, clause.exclusion)
        if refusal and (start := said.text.find(refusal, clause.start)) >= 0
    ]


def _synonyms(slot: Slot) -> tuple[tuple[str, ...], ...]:
    more = slot.values if isinstance(slot.values, Mapping) else {}
    return tuple((value, *more.get(value, ())) for value in slot.values)


@lru_cache(maxsize=256)
def _dictionary(synonyms: tuple[tuple[str, ...], ...]) -> Topics:
    return Topics({each[0]: each for each in synonyms})


def _role(spec: TaskSpec, said: Said, entity: Entity, alone: bool) -> tuple[str, bool]:
    """The slot that a value is for, if any, and whether that is sure."""
    if alone and said.awaited in spec.slots and _as_value(entity, said.awaited, spec.slots[said.awaited]):
        return said.awaited, True
    fitting = [name for name, slot in spec.slots.items() if _as_value(entity, name, slot)]
    tagged = next((span for span in said.spans if overlap(span, entity)), None)
    if tagged and tagged.slot in fitting:
        # An unmarked value would have gone to the same slot, so the tagger need only lean that way.
        is_usual = [name for name in fitting if not spec.slots[name].marked_only] == [tagged.slot]
        return tagged.slot, tagged.confidence >= (_LIKELY if is_usual else SURE) or len(fitting) == 1
    is_background = bool(tagged and not tagged.slot and tagged.confidence >= SURE)
    # A bare number could be many things, so with no mark it goes only to a slot for numbers.
    kind = "number" if entity.kind == "count" else entity.kind
    open_slots = [name for name in fitting if spec.slots[name].kind == kind and not spec.slots[name].marked_only]
    if not open_slots or (is_background and not alone):
        return "", True
    return (said.awaited if said.awaited in open_slots else open_slots[0]), len(open_slots) == 1 and not tagged


def _as_value(entity: Entity, name: str, slot: Slot) -> Entity | None:
    if slot.kind == "time" and entity.kind in ("number", "count") and entity.value.isdigit():
        hour = int(entity.value[:3])
        hours = [hour % 12, hour % 12 + 12] if 1 <= hour <= 12 else [hour]
        return Entity(readings=[f"{each:02}:00" for each in hours]) if hour < 24 else None
    if slot.kind == "draft" or slot.is_text or slot.values:
        return None
    return as_value(entity, name, SlotSpec.model_construct(entity=slot.kind))
