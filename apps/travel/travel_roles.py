"""Tells the places and days that name a booking from the new ones."""

from __future__ import annotations

import re
from calendar import month_name
from collections.abc import Sequence
from dataclasses import replace

from travel_naming import by_day, by_destination, by_order, marks, month_of, trip_span
from travel_reading import BARE_DAY
from travel_tidying import SHORT_ANSWER
from travel_trips import Trip, fitting

from sabia.sdk import words
from sabia.sdk.tasks import Said, Span

TASKS = ("book", "change", "choose_seat", "cancel_booking")
_PLACE = re.compile(r"(?:^|\b(?:to|in|for) )((?!I\b)[A-Z][^\W\d]+(?: [A-Z][^\W\d]+)*)")


def with_roles(said: Said, trips: Sequence[Trip]) -> Said:
    if said.awaited == "destination" and len(words(said.own_text)) <= SHORT_ANSWER:
        # An answer that is nothing but a name leaves no doubt.
        whole = [each for each in marks(said, "destination") if words(each.value) == words(said.own_text)]
        spans = [Span(slot=e.slot, start=e.start, end=e.end, value=e.value, confidence=1) for e in whole]
        return replace(said, spans=spans or said.spans)
    if said.intent == "book" or said.awaited == "destination":
        return _with_destination(said)
    # The tagger may take the month of "the May flight" for something that cannot be booked.
    months = [e for e in marks(said, "extra", "which") if e.value.title() in month_name[1:]]
    said = replace(said, spans=[each for each in said.spans if each not in months])
    said = _without_the_old_day(_with_old_and_new_place(said, trips), trips)
    if said.intent not in TASKS or said.awaited not in ("", "which") or not (len(trips) > 1 or months):
        return said
    # A place after "to" may be the new one, as in "change Rome to Oslo".
    named = by_destination(said, trips) if said.intent == "cancel_booking" or not marks(said, "which") else []
    found = named or ([] if marks(said, "which") else by_day(said, trips) or by_order(said, trips))
    found = found or [trip_span(t, e.start, e.end) for e in months for t in trips if month_of(t) == e.value.title()]
    if months and not found:
        return replace(said, spans=[*said.spans, *months])
    if len({each.value for each in found}) != 1:
        return said
    apart = [e for e in said.spans if e.slot != "which" and all(e.end <= o.start or o.end <= e.start for o in found)]
    return replace(said, spans=sorted([*apart, *found], key=lambda each: each.start))


def _with_old_and_new_place(said: Said, trips: Sequence[Trip]) -> Said:
    """Of two places in a change, the one that is booked already names the booking, wherever it stands."""
    places = marks(said, "destination", "which")
    old = [each for each in places if fitting(trips, each.value, None)]
    if said.intent != "change" or len(places) != 2 or len(old) != 1 or old[0].slot == "which":
        return said
    roles = [Span(slot="which" if e in old else "destination", start=e.start, end=e.end, value=e.value) for e in places]
    return replace(said, spans=[*(each for each in said.spans if each not in places), *roles])


def _without_the_old_day(said: Said, trips: Sequence[Trip]) -> Said:
    """Of two days in a change, the one that is booked already names the booking."""
    days = [each for each in said.entities if each.kind == "date"]
    if said.intent != "change" or len(days) != 2 or marks(said, "old_date"):
        return said
    first = days[0]
    length = 2 if BARE_DAY.fullmatch(first.text) else len(first.value)
    old = [trip_span(each, first.start, first.end) for each in trips if each.date[-length:] == first.value[-length:]]
    if len(old) != 1 or any(each.value != old[0].value for each in by_destination(said, trips)):
        return said
    return replace(said, spans=[*(e for e in said.spans if e.end <= first.start or first.end <= e.start), *old])


def _with_destination(said: Said) -> Said:
    """A new trip has no `which`. Failing any mark, it is to the one name that follows "to", or that a day follows."""
    origins = [each for each in marks(said, "destination", "which") if said.follows("from", each.start)]
    moved = [Span(slot="origin", start=each.start, end=each.end, value=each.value) for each in origins]
    said = replace(said, spans=[*(each for each in said.spans if each not in origins), *moved])
    if marks(said, "destination"):
        return said
    places = [Span(slot="destination", start=e.start, end=e.end, value=e.value) for e in marks(said, "which")]
    for found in () if places else _PLACE.finditer(said.text):
        start, end = found.span(1)
        is_taken = any(e.start < end and start < e.end for e in (*said.entities, *said.spans))
        is_dated = any(words(said.text[end : e.start]) in ([], ["on"]) for e in said.entities if e.start >= end)
        if not is_taken and (start or (is_dated and not said.find("no_place", start, end))):
            places.append(Span(slot="destination", start=start, end=end, value=found[1]))
    return replace(said, spans=[*said.spans, *places]) if len(places) == 1 else said
