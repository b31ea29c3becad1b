"""Settles what a message asks by what the traveller has booked, and by the question that is open."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from travel_naming import by_destination, marks, the_other
from travel_roles import TASKS, with_roles
from travel_seats import read_seat
from travel_tidying import corrected, tidied, with_reason
from travel_trips import Trip

from sabia.sdk import fold, words
from sabia.sdk.tasks import Said


def amended(trips: Sequence[Trip], whole: Said, parts: Sequence[Said]) -> list[Said]:
    # A cancellation that is taken back must not stand as a request of its own.
    parts = [whole] if _spares(whole) else parts
    tidy = [with_reason(corrected(tidied(each))) for each in parts]
    return [with_roles(_with_intent(each, trips), trips) for each in tidy]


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
    if said.find("companions") and by_destination(said, trips) and not has_a_day:
        return "other_service"
    if said.find("another") or said.find("returning"):
        return "book"
    if by_destination(said, trips):
        is_moved = said.find("instead") or said.find("shifting")
        if said.is_question and not (is_moved or has_a_day or is_a_flight or said.find("booking")):
            return "show"
        return (
            "change" if is_moved or not said.find("booking") or (read_seat(said.own_text) and not has_a_day) else "book"
        )
    is_idle = not (marks(said, "destination", "which") or said.find("booking") or said.find("wants"))
    return "show" if trips and said.asks and has_a_day and is_idle else "book"


def _is_one_more(said: Said) -> bool:
    is_changed = said.find("instead") or said.find("shifting")
    return bool(marks(said, "destination", "which") and said.find("adding") and not is_changed)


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
    booked = by_destination(said, trips)
    if not intent and not said.negation and "book" in said.likely and marks(said, "destination") and dates:
        intent = "change" if booked else "book"
    drops, ids = said.find("dropping"), {each.value for each in booked}
    if intent in ("", "cancel_booking") and booked and _spares(said) and dates and said.find("shifting"):
        return replace(
            said, intent="change", by_model=True, negation="", start=drops[-1].end, spans=[*said.spans, *booked]
        )
    if said.nearest == "choose_seat" and said.negation and read_seat(said.own_text) and _wants_a_seat(said):
        return replace(said, intent="choose_seat", by_model=True, negation="")
    if intent in ("", "keep", "cancel_booking") and drops and not _spares(said) and (other := the_other(said, trips)):
        return replace(said, intent="cancel_booking", by_model=True, spans=other)
    is_one_kept = any(fold(t.destination) in fold(said.own_text) and t.dialogue not in ids for t in trips)
    if (not said.intent or (intent == "keep" and is_one_kept)) and booked and drops and not _spares(said):
        intent = "cancel_booking"
    elif intent == "change" and not booked and _is_one_more(said):
        intent = "book"
    elif intent == "book":
        intent = _instead_of_booking(said, trips)
        if intent not in TASKS:
            return replace(said, intent=intent)
    elif (
        not trips
        and (intent == "choose_seat" or marks(said, "destination", "which"))
        and not (said.find("instead") or said.find("shifting"))
    ):
        intent = "book" if intent in ("change", "choose_seat") or (not said.intent and intent == "show") else intent
    if intent not in TASKS or intent == said.intent:
        return said
    return replace(said, intent=intent, by_model=True)
