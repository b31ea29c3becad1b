"""Settles what a message asks by what the traveller has booked, and by the question that is open."""

from __future__ import annotations

import re
from calendar import month_name
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from travel_seats import read_seat
from travel_trips import Trip

from sabia.sdk import Entity, fold, words
from sabia.sdk.tasks import Said, Span

_TASKS = ("book", "change", "choose_seat", "cancel_booking")
_NTH = re.compile(r"\b(\d\d?)(?:st|nd|rd|th)\b", re.IGNORECASE)
_PLACE = re.compile(r"(?:^|\b(?:to|in|for) )((?!I\b)[A-Z][^\W\d]+(?: [A-Z][^\W\d]+)*)")
_TWO_MONTHS, _SHORT_ANSWER = 62, 3


def amended(trips: Sequence[Trip], whole: Said, parts: Sequence[Said]) -> list[Said]:
    return [_with_roles(_with_intent(_tidied(each), trips), trips) for each in parts]


def _tidied(said: Said) -> Said:
    """A bare "20th" is the next such day, and the "one" of "if there is one" counts nothing."""
    entities = [each for each in said.entities if each.text.lower() != "one" or _marks(said, "travellers")]
    ahead = [said.now.date() + timedelta(days) for days in range(_TWO_MONTHS)]
    for nth in _NTH.finditer(said.text, said.start, said.end):
        days = [each.isoformat() for each in ahead if each.day == int(nth[1])]
        is_a_place = said.awaited == "which" or said.text[nth.end() :].startswith((" one", " flight", " trip"))
        if days and not is_a_place and not any(each.start <= nth.start() < each.end for each in entities):
            entities.append(Entity(kind="date", value=days[0], text=nth[0], start=nth.start(), end=nth.end()))
    # A seat that is turned down asks for the other, so those words are used.
    unused = [each for each in said.unused if not read_seat(each.text)]
    spans = [each for each in said.spans if not each.slot or words(each.value)]
    return replace(said, entities=sorted(entities, key=lambda each: each.start), unused=unused, spans=spans)


def _with_intent(said: Said, trips: Sequence[Trip]) -> Said:
    """A guess is shown before it is done."""
    intent = said.intent or ("" if said.negation else said.nearest)
    dates = [each for each in said.entities if each.kind == "date"]
    if said.awaited:
        is_an_answer = said.awaited == "date" and dates and intent in ("show", "remark") and not said.enquires
        is_about_seats = said.awaited == "seat" and intent == "show" and not trips
        return replace(said, intent="") if is_an_answer or is_about_seats else said
    booked = _named(said, trips)
    if not intent and not said.negation and "book" in said.likely and _marks(said, "destination") and dates:
        intent = "change" if booked else "book"
    if not said.intent and booked and said.find("dropping"):
        intent = "cancel_booking"
    elif intent == "book" and booked and (said.find("instead") or said.find("shifting")) and not said.find("another"):
        intent = "change"
    elif (
        not trips
        and (intent == "choose_seat" or _marks(said, "destination", "which"))
        and not (said.find("instead") or said.find("shifting"))
    ):
        intent = "book" if intent in ("change", "choose_seat") or (not said.intent and intent == "show") else intent
    if intent not in _TASKS or intent == said.intent:
        return said
    return replace(said, intent=intent, by_model=True)


def _with_roles(said: Said, trips: Sequence[Trip]) -> Said:
    if said.awaited == "destination" and len(words(said.own_text)) <= _SHORT_ANSWER:
        # An answer that is nothing but a name leaves no doubt.
        whole = [each for each in _marks(said, "destination") if words(each.value) == words(said.own_text)]
        spans = [Span(slot=e.slot, start=e.start, end=e.end, value=e.value, confidence=1) for e in whole]
        return replace(said, spans=spans or said.spans)
    if said.intent == "book" or said.awaited == "destination":
        return _with_destination(said)
    # The tagger may take the month of "the May flight" for something that cannot be booked.
    months = [e for e in _marks(said, "extra", "which") if e.value.title() in month_name[1:]]
    said = replace(said, spans=[each for each in said.spans if each not in months])
    if said.intent not in _TASKS or said.awaited not in ("", "which") or not (len(trips) > 1 or months):
        return said
    # A place after "to" may be the new one, as in "change Rome to Oslo".
    named = _named(said, trips) if said.intent == "cancel_booking" or not _marks(said, "which") else []
    found = named or ([] if _marks(said, "which") else _dated(said, trips) or _placed(said, trips))
    found = found or [
        _trip(t, e.start, e.end) for e in months for t in trips if month_name[int(t.date[5:7])] == e.value.title()
    ]
    if months and not found:
        return replace(said, spans=[*said.spans, *months])
    if len({each.value for each in found}) != 1:
        return said
    apart = [e for e in said.spans if e.slot != "which" and all(e.end <= o.start or o.end <= e.start for o in found)]
    return replace(said, spans=sorted([*apart, *found], key=lambda each: each.start))


def _with_destination(said: Said) -> Said:
    """A new trip has no `which`. Failing any mark, it is to the one name that follows "to", or that a day follows."""
    origins = [each for each in _marks(said, "destination", "which") if said.follows("from", each.start)]
    moved = [Span(slot="origin", start=each.start, end=each.end, value=each.value) for each in origins]
    said = replace(said, spans=[*(each for each in said.spans if each not in origins), *moved])
    if _marks(said, "destination"):
        return said
    places = [Span(slot="destination", start=e.start, end=e.end, value=e.value) for e in _marks(said, "which")]
    for found in () if places else _PLACE.finditer(said.text):
        start, end = found.span(1)
        is_taken = any(e.start < end and start < e.end for e in (*said.entities, *said.spans))
        is_dated = any(words(said.text[end : e.start]) in ([], ["on"]) for e in said.entities if e.start >= end)
        if not is_taken and (start or (is_dated and not said.find("no_place", start, end))):
            places.append(Span(slot="destination", start=start, end=end, value=found[1]))
    return replace(said, spans=[*said.spans, *places]) if len(places) == 1 else said


def _named(said: Said, trips: Sequence[Trip]) -> list[Span]:
    """The bookings whose places it names, less any that it says to keep."""
    return [
        _trip(trip, *found.span())
        for trip in trips
        for found in re.finditer(rf"\b{re.escape(fold(trip.destination))}\b", fold(said.text))
        if said.start <= found.start() < said.end and not said.follows("keeping", found.start())
    ]


def _dated(said: Said, trips: Sequence[Trip]) -> list[Span]:
    """By its day, or by its month in "the May one"."""
    return [
        _trip(trip, each.start, each.end)
        for each in said.entities
        for trip in trips
        if each.kind == "date" and not (said.follows("new_day", each.start) or each.text.lower().startswith("to "))
        if trip.date == each.value or (trip.date[:7] == each.value[:7] and each.text.lower().endswith(" one"))
    ]


def _placed(said: Said, trips: Sequence[Trip]) -> list[Span]:
    """By its place among the bookings, in the order of their days."""
    in_order = sorted(trips, key=lambda each: each.date)
    return [
        _trip(in_order[number], each.start, each.end)
        for kind, number in (("first_trip", 0), ("second_trip", 1), ("last_trip", -1))
        for each in said.find(kind)
    ]


def _trip(trip: Trip, start: int, end: int) -> Span:
    """With no confidence, so that what is done to it is shown first."""
    return Span(slot="trip", start=start, end=end, value=trip.dialogue)


def _marks(said: Said, *slots: str) -> list[Span]:
    return [each for each in said.spans if each.slot in slots]
