"""Mends the values that the parser and the tagger found in a message."""

from __future__ import annotations

import re
from calendar import day_abbr
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

from travel_naming import marks
from travel_seats import read_seat, seat_for_reason

from sabia.sdk import Entity, fold, words
from sabia.sdk.tasks import Said, Span

_NTH = re.compile(r"\b(\d\d?)(?:st|nd|rd|th)\b", re.IGNORECASE)
_WEEKDAY = re.compile(r"\b(?:sat|sun|wed)\b", re.IGNORECASE)
_COUNTED = re.compile(r" (?:people|persons|passengers|adults|of us|seats|tickets)\b", re.IGNORECASE)
_TWO_MONTHS, SHORT_ANSWER = 62, 3
_DOUBTFUL, _SURE = 0.45, 0.75


def tidied(said: Said) -> Said:
    """A bare "20th" is the next such day. The numbers of "if there is one" and "get 2 Rome" count nothing."""
    counts = [each for each in said.entities if each.kind != "date" and _COUNTED.match(said.text, each.end)]
    if counts and not marks(said, "travellers"):
        count = Span(slot="travellers", start=counts[0].start, end=counts[0].end, value=counts[0].text, confidence=1)
        said = replace(said, spans=[*(each for each in said.spans if each.start != count.start), count])
    idle = () if marks(said, "travellers") else ("one",) if said.awaited else ("one", "1", "2", "4")
    entities = [each for each in said.entities if each.text.lower() not in idle]
    ahead = [said.now.date() + timedelta(days) for days in range(_TWO_MONTHS)]
    for nth in _NTH.finditer(said.text, said.start, said.end):
        days = [each.isoformat() for each in ahead if each.day == int(nth[1])]
        is_a_place = said.awaited == "which" or said.text[nth.end() :].startswith((" one", " flight", " trip"))
        if days and not is_a_place and not any(each.start <= nth.start() < each.end for each in entities):
            entities.append(Entity(kind="date", value=days[0], text=nth[0], start=nth.start(), end=nth.end()))
    if said.awaited == "date" and not any(each.kind == "date" for each in entities):
        entities += _short_weekday(said, ahead[1:])
    # A seat that is turned down asks for the other, so those words are used.
    unused = [each for each in said.unused if not read_seat(each.text)]
    spans = [each for each in said.spans if not each.slot or words(each.value)]
    return replace(said, entities=sorted(entities, key=lambda each: each.start), unused=unused, spans=spans)


def _short_weekday(said: Said, ahead: Sequence[date]) -> list[Entity]:
    """ "Sat", "sun" and "wed" are words too, so the parser leaves them. In an answer about the day, they are days."""
    if len(words(said.own_text)) > SHORT_ANSWER or not (found := _WEEKDAY.search(said.text)):
        return []
    day = next(each for each in ahead if day_abbr[each.weekday()] == found[0].title())
    return [Entity(kind="date", value=day.isoformat(), text=found[0], start=found.start(), end=found.end())]


def corrected(said: Said) -> Said:
    """A place that is taken back is dropped, and a day that follows "back" is that of the return."""
    places = marks(said, "destination", "which")
    refused = {fold(each.value) for each in places if said.follows("refusing", each.start)}
    refused |= {fold(a.value) for a, b in pairwise(places) if said.find("correcting", a.end, b.start)}
    if any(each.confidence >= _SURE for each in places):
        refused |= {fold(each.value) for each in places if each.confidence < _DOUBTFUL}
    if said.intent == "book" and {fold(each.value) for each in places} - refused:
        said = replace(said, spans=[e for e in said.spans if e not in places or fold(e.value) not in refused])
    if said.intent == "book" and len(kept := marks(said, "destination")) == 1:
        is_corrected = [e for e in said.unused if words(e.text)[:1] == ["no"] or refused]
        said = replace(said, unused=[e for e in said.unused if e not in is_corrected or kept[0].value not in e.text])
        said = replace(said, by_model=said.by_model or bool(is_corrected))
    days = marks(said, "date")
    if len(days) == 2 and said.intent == "book" and said.find("returning", days[0].end, days[1].start):
        back = Span(slot="return_date", start=days[1].start, end=days[1].end, value=days[1].value)
        said = replace(said, spans=[back if each == days[1] else each for each in said.spans])
    return said


def with_reason(said: Said) -> Said:
    """A reason, such as the view, stands for the seat that suits it."""
    intent = said.intent or (said.nearest if said.awaited == "seat" else "")
    learnt = intent.removeprefix("suits_") if intent.startswith("suits_") else None
    is_an_answer = said.awaited == "seat" and not said.enquires and intent not in ("cancel", "keep", "hold")
    if not (seat := learnt or (is_an_answer and seat_for_reason(said.own_text))):
        return said
    if read_seat(said.own_text):
        return replace(said, intent="choose_seat") if learnt else said
    return replace(said, intent="choose_seat", by_model=True, known=[Span(slot="seat", value=seat)])
