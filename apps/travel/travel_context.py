"""Settles what a message asks by what the traveller has booked, and by the question that is open."""

from __future__ import annotations

import re
from calendar import day_abbr, month_name
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

from travel_reading import BARE_DAY
from travel_seats import read_seat, seat_for_reason
from travel_trips import Trip, fitting

from sabia.sdk import Entity, fold, words
from sabia.sdk.tasks import Said, Span

_TASKS = ("book", "change", "choose_seat", "cancel_booking")
_NTH = re.compile(r"\b(\d\d?)(?:st|nd|rd|th)\b", re.IGNORECASE)
_PLACE = re.compile(r"(?:^|\b(?:to|in|for) )((?!I\b)[A-Z][^\W\d]+(?: [A-Z][^\W\d]+)*)")
_BOOKING = "(?:flight|trip|booking|ticket|one)"
_WEEKDAY = re.compile(r"\b(?:sat|sun|wed)\b", re.IGNORECASE)
_COUNTED = re.compile(r" (?:people|persons|passengers|adults|of us|seats|tickets)\b", re.IGNORECASE)
_TWO_MONTHS, _SHORT_ANSWER = 62, 3
_DOUBTFUL, _SURE = 0.45, 0.75


def amended(trips: Sequence[Trip], whole: Said, parts: Sequence[Said]) -> list[Said]:
    # A cancellation that is taken back must not stand as a request of its own.
    parts = [whole] if _spares(whole) else parts
    tidy = [_with_reason(_corrected(_tidied(each))) for each in parts]
    return [_with_roles(_with_intent(each, trips), trips) for each in tidy]


def _tidied(said: Said) -> Said:
    """A bare "20th" is the next such day. The numbers of "if there is one" and "get 2 Rome" count nothing."""
    counts = [each for each in said.entities if each.kind != "date" and _COUNTED.match(said.text, each.end)]
    if counts and not _marks(said, "travellers"):
        count = Span(slot="travellers", start=counts[0].start, end=counts[0].end, value=counts[0].text, confidence=1)
        said = replace(said, spans=[*(each for each in said.spans if each.start != count.start), count])
    idle = () if _marks(said, "travellers") else ("one",) if said.awaited else ("one", "1", "2", "4")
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
    if len(words(said.own_text)) > _SHORT_ANSWER or not (found := _WEEKDAY.search(said.text)):
        return []
    day = next(each for each in ahead if day_abbr[each.weekday()] == found[0].title())
    return [Entity(kind="date", value=day.isoformat(), text=found[0], start=found.start(), end=found.end())]


def _corrected(said: Said) -> Said:
    """A place that is taken back is dropped, and a day that follows "back" is that of the return."""
    places = _marks(said, "destination", "which")
    refused = {fold(each.value) for each in places if said.follows("refusing", each.start)}
    refused |= {fold(a.value) for a, b in pairwise(places) if said.find("correcting", a.end, b.start)}
    if any(each.confidence >= _SURE for each in places):
        refused |= {fold(each.value) for each in places if each.confidence < _DOUBTFUL}
    if said.intent == "book" and {fold(each.value) for each in places} - refused:
        said = replace(said, spans=[e for e in said.spans if e not in places or fold(e.value) not in refused])
    if said.intent == "book" and len(kept := _marks(said, "destination")) == 1:
        is_corrected = [e for e in said.unused if words(e.text)[:1] == ["no"] or refused]
        said = replace(said, unused=[e for e in said.unused if e not in is_corrected or kept[0].value not in e.text])
        said = replace(said, by_model=said.by_model or bool(is_corrected))
    days = _marks(said, "date")
    if len(days) == 2 and said.intent == "book" and said.find("returning", days[0].end, days[1].start):
        back = Span(slot="return_date", start=days[1].start, end=days[1].end, value=days[1].value)
        said = replace(said, spans=[back if each == days[1] else each for each in said.spans])
    return said


def _with_reason(said: Said) -> Said:
    """A reason, such as the view, stands for the seat that suits it."""
    intent = said.intent or (said.nearest if said.awaited == "seat" else "")
    learnt = intent.removeprefix("suits_") if intent.startswith("suits_") else None
    is_an_answer = said.awaited == "seat" and not said.enquires and intent not in ("cancel", "keep", "hold")
    if not (seat := learnt or (is_an_answer and seat_for_reason(said.own_text))):
        return said
    if read_seat(said.own_text):
        return replace(said, intent="choose_seat") if learnt else said
    return replace(said, intent="choose_seat", by_model=True, known=[Span(slot="seat", value=seat)])


def _spares(said: Said) -> bool:
    """Whether its last word of cancelling forbids it."""
    return any(said.follows("forbids", each.start) for each in said.find("dropping")[-1:])


def _wants_a_seat(said: Said) -> bool:
    """Its "not" turns a seat down, and not the change."""
    return bool(
        said.find("disliking")
        or (len(said.clauses) > 1 and said.clauses[-1].form == "request" and not said.clauses[-1].negation)
    )


def _gives_up(said: Said) -> bool:
    """Whether it ends in words such as "forget it", whatever reasons come first."""
    last = said.find("never_mind")[-1:]
    is_at_the_end = last and len(words(said.text[last[0].end : said.end])) <= 2
    return bool(is_at_the_end and not said.follows("forbids", last[0].start) and not said.asks)


def _instead_of_booking(said: Said, trips: Sequence[Trip]) -> str:
    """A place and a day read as a new flight, also where the rest of the words ask for something else."""
    is_a_flight = said.find("flying") or read_seat(said.own_text)
    things = [each for each in said.find("other_things") if each.start == 0 or said.follows("one_of", each.start)]
    if (things and not is_a_flight) or (said.find("pricing") and said.is_question):
        return "other_service"
    has_a_day = any(each.kind == "date" for each in said.entities)
    if said.find("companions") and _named(said, trips) and not has_a_day:
        return "other_service"
    if said.find("another") or said.find("returning"):
        return "book"
    if _named(said, trips):
        is_moved = said.find("instead") or said.find("shifting")
        if said.is_question and not (is_moved or has_a_day or is_a_flight or said.find("booking")):
            return "show"
        return (
            "change" if is_moved or not said.find("booking") or (read_seat(said.own_text) and not has_a_day) else "book"
        )
    is_idle = not (_marks(said, "destination", "which") or said.find("booking") or said.find("wants"))
    return "show" if trips and said.asks and has_a_day and is_idle else "book"


def _is_one_more(said: Said) -> bool:
    is_changed = said.find("instead") or said.find("shifting")
    return bool(_marks(said, "destination", "which") and said.find("adding") and not is_changed)


def _with_intent(said: Said, trips: Sequence[Trip]) -> Said:
    """A guess is shown before it is done."""
    intent = said.intent or ("" if said.negation else said.nearest)
    dates = [each for each in said.entities if each.kind == "date"]
    if said.awaited:
        if said.intent in ("", "remark", "keep") and not dates and _gives_up(said):
            return replace(said, intent="cancel")
        is_an_answer = said.awaited == "date" and dates and intent in ("show", "remark") and not said.enquires
        is_about_seats = said.awaited == "seat" and intent == "show" and not trips
        is_an_answer = is_an_answer or (said.awaited == "date" and intent == "show" and not (trips or said.is_question))
        return replace(said, intent="") if is_an_answer or is_about_seats else said
    booked = _named(said, trips)
    if not intent and not said.negation and "book" in said.likely and _marks(said, "destination") and dates:
        intent = "change" if booked else "book"
    drops, ids = said.find("dropping"), {each.value for each in booked}
    if intent in ("", "cancel_booking") and booked and _spares(said) and dates and said.find("shifting"):
        return replace(
            said, intent="change", by_model=True, negation="", start=drops[-1].end, spans=[*said.spans, *booked]
        )
    if said.nearest == "choose_seat" and said.negation and read_seat(said.own_text) and _wants_a_seat(said):
        return replace(said, intent="choose_seat", by_model=True, negation="")
    if intent in ("", "keep", "cancel_booking") and drops and not _spares(said) and (other := _the_other(said, trips)):
        return replace(said, intent="cancel_booking", by_model=True, spans=other)
    is_one_kept = any(fold(t.destination) in fold(said.own_text) and t.dialogue not in ids for t in trips)
    if (not said.intent or (intent == "keep" and is_one_kept)) and booked and drops and not _spares(said):
        intent = "cancel_booking"
    elif intent == "change" and not booked and _is_one_more(said):
        intent = "book"
    elif intent == "book":
        intent = _instead_of_booking(said, trips)
        if intent not in _TASKS:
            return replace(said, intent=intent)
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
    said = _without_the_old_day(_with_old_and_new_place(said, trips), trips)
    if said.intent not in _TASKS or said.awaited not in ("", "which") or not (len(trips) > 1 or months):
        return said
    # A place after "to" may be the new one, as in "change Rome to Oslo".
    named = _named(said, trips) if said.intent == "cancel_booking" or not _marks(said, "which") else []
    found = named or ([] if _marks(said, "which") else _dated(said, trips) or _placed(said, trips))
    found = found or [_trip(t, e.start, e.end) for e in months for t in trips if _month(t) == e.value.title()]
    if months and not found:
        return replace(said, spans=[*said.spans, *months])
    if len({each.value for each in found}) != 1:
        return said
    apart = [e for e in said.spans if e.slot != "which" and all(e.end <= o.start or o.end <= e.start for o in found)]
    return replace(said, spans=sorted([*apart, *found], key=lambda each: each.start))


def _with_old_and_new_place(said: Said, trips: Sequence[Trip]) -> Said:
    """Of two places in a change, the one that is booked already names the booking, wherever it stands."""
    places = _marks(said, "destination", "which")
    old = [each for each in places if fitting(trips, each.value, None)]
    if said.intent != "change" or len(places) != 2 or len(old) != 1 or old[0].slot == "which":
        return said
    roles = [Span(slot="which" if e in old else "destination", start=e.start, end=e.end, value=e.value) for e in places]
    return replace(said, spans=[*(each for each in said.spans if each not in places), *roles])


def _without_the_old_day(said: Said, trips: Sequence[Trip]) -> Said:
    """Of two days in a change, the one that is booked already names the booking."""
    days = [each for each in said.entities if each.kind == "date"]
    if said.intent != "change" or len(days) != 2 or _marks(said, "old_date"):
        return said
    first = days[0]
    length = 2 if BARE_DAY.fullmatch(first.text) else len(first.value)
    old = [_trip(each, first.start, first.end) for each in trips if each.date[-length:] == first.value[-length:]]
    if len(old) != 1 or any(each.value != old[0].value for each in _named(said, trips)):
        return said
    return replace(said, spans=[*(e for e in said.spans if e.end <= first.start or first.end <= e.start), *old])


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


def _the_other(said: Said, trips: Sequence[Trip]) -> list[Span]:
    """Of two bookings, the one that it does not say to keep."""
    unnamed = [each for each in trips if fold(each.destination) not in fold(said.own_text)]
    if len(trips) != 2 or len(unnamed) != 1 or _named(said, trips):
        return []
    return [_trip(unnamed[0], each.start, each.end) for each in said.find("the_other")[:1]]


def _dated(said: Said, trips: Sequence[Trip]) -> list[Span]:
    """By its day, or by its month in "the May one"."""
    return [
        _trip(trip, each.start, each.end)
        for each in said.entities
        for trip in trips
        if each.kind == "date" and not (said.follows("new_day", each.start) or each.text.lower().startswith("to "))
        if trip.date == each.value or (trip.date[:7] == each.value[:7] and each.text.lower().endswith(" one"))
    ] or [
        _trip(trip, *each.span())
        for trip in trips
        for each in _ways_to_date(trip).finditer(said.text, said.start, said.end)
        if not any(e.start <= each.start() and each.end() <= e.end for e in said.entities)
    ]


def _ways_to_date(trip: Trip) -> re.Pattern[str]:
    """The parser leaves out a month alone, and a day that the message goes on to replace."""
    month, day = rf"{_month(trip)[:3]}(?:{_month(trip)[3:]})?", rf"{int(trip.date[8:])}(?:st|nd|rd|th)?"
    return re.compile(rf"\b(?:{month} (?:the )?{day}|{day} (?:of )?{month}|{month}(?= {_BOOKING}))\b", re.IGNORECASE)


def _month(trip: Trip) -> str:
    return month_name[int(trip.date[5:7])]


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
