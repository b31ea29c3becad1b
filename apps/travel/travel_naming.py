"""Finds which bookings a message names."""

from __future__ import annotations

import re
from calendar import month_name
from collections.abc import Sequence

from travel_trips import Trip

from sabia.sdk import fold
from sabia.sdk.tasks import Said, Span

_BOOKING = "(?:flight|trip|booking|ticket|one)"


def by_destination(said: Said, trips: Sequence[Trip]) -> list[Span]:
    """The bookings whose places it names, less any that it says to keep."""
    return [
        trip_span(trip, *found.span())
        for trip in trips
        for found in re.finditer(rf"\b{re.escape(fold(trip.destination))}\b", fold(said.text))
        if said.start <= found.start() < said.end and not said.follows("keeping", found.start())
    ]


def the_other(said: Said, trips: Sequence[Trip]) -> list[Span]:
    """Of two bookings, the one that it does not say to keep."""
    unnamed = [each for each in trips if fold(each.destination) not in fold(said.own_text)]
    if len(trips) != 2 or len(unnamed) != 1 or by_destination(said, trips):
        return []
    return [trip_span(unnamed[0], each.start, each.end) for each in said.find("the_other")[:1]]


def by_day(said: Said, trips: Sequence[Trip]) -> list[Span]:
    """By its day, or by its month in "the May one"."""
    return [
        trip_span(trip, each.start, each.end)
        for each in said.entities
        for trip in trips
        if each.kind == "date" and not (said.follows("new_day", each.start) or each.text.lower().startswith("to "))
        if trip.date == each.value or (trip.date[:7] == each.value[:7] and each.text.lower().endswith(" one"))
    ] or [
        trip_span(trip, *each.span())
        for trip in trips
        for each in _ways_to_date(trip).finditer(said.text, said.start, said.end)
        if not any(e.start <= each.start() and each.end() <= e.end for e in said.entities)
    ]


def _ways_to_date(trip: Trip) -> re.Pattern[str]:
    """The parser leaves out a month alone, and a day that the message goes on to replace."""
    month, day = rf"{month_of(trip)[:3]}(?:{month_of(trip)[3:]})?", rf"{int(trip.date[8:])}(?:st|nd|rd|th)?"
    return re.compile(rf"\b(?:{month} (?:the )?{day}|{day} (?:of )?{month}|{month}(?= {_BOOKING}))\b", re.IGNORECASE)


def month_of(trip: Trip) -> str:
    return month_name[int(trip.date[5:7])]


def by_order(said: Said, trips: Sequence[Trip]) -> list[Span]:
    """By its place among the bookings, in the order of their days."""
    in_order = sorted(trips, key=lambda each: each.date)
    return [
        trip_span(in_order[number], each.start, each.end)
        for kind, number in (("first_trip", 0), ("second_trip", 1), ("last_trip", -1))
        for each in said.find(kind)
    ]


def trip_span(trip: Trip, start: int, end: int) -> Span:
    """With no confidence, so that what is done to it is shown first."""
    return Span(slot="trip", start=start, end=end, value=trip.dialogue)


def marks(said: Said, *slots: str) -> list[Span]:
    return [each for each in said.spans if each.slot in slots]
