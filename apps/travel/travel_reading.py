"""What a traveller's words mean beyond what the task engine finds in them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from datetime import date, timedelta

from travel_seats import is_indifferent, read_seat, wants_other_seat

from sabia.apps import Topics
from sabia.sdk import Entity, words
from sabia.sdk.tasks import Found, Said

DETAILS = ("destination", "date", "seat")
BARE_DAY = re.compile(r"(?:on |to )?(?:the )?(?:\d+|(?:twenty|thirty)?[ -]?[a-z]+)(?:st|nd|rd|th)", re.IGNORECASE)


def read_trip(said: Said, found: Found) -> None:
    values = found.values
    found.doubts.pop("seat", None)
    values.pop("seat", None)
    is_about_seat = said.awaited == "seat" or said.intent == "choose_seat"
    suited = [each.value for each in said.known if each.slot == "seat"]
    is_any = is_about_seat and not suited and is_indifferent(said.own_text)
    if seat := read_seat(said.own_text) or (is_any and "any"):
        values["seat"] = seat
    elif suited:
        values["seat"], found.sure = suited[0], False
    elif said.awaited == "seat" and said.intent == "choose_seat" and not (values or said.is_question):
        # It answers the question, and names neither seat.
        values["seat"], found.sure = "any", False
    for entity in said.entities:
        if entity.kind == "date" and entity.until and values.get("date") == entity.value:
            # "In May" is no day to fly on, so the day is asked for, and the result is shown in case it lost the month.
            del values["date"]
            found.doubts["date"], found.sure = [], False
        elif entity in found.unused and (days := _days(entity)) and words(said.text[: entity.start])[-1:] == ["in"]:
            values["date"] = (said.now.date() + timedelta(days)).isoformat()
            found.unused.remove(entity)
    for kind, days in (("day_before", -1), ("day_after", 1)):
        apart = [each for each in said.find(kind) if not any(e.start <= each.end <= e.end for e in said.entities)]
        if apart and "date" in values:
            values["date"], found.sure = (date.fromisoformat(values["date"]) + timedelta(days)).isoformat(), False
    days_given = [each for each in said.entities if each.kind == "date"]
    if any(said.follows("not_then", each.start) for each in days_given) and values.pop("date", None):
        found.doubts["date"] = []
    if seat or said.intent == "change":
        # These are what completes a booking or a change, so any word that may turn them round has it shown first.
        taken = [*found.places, *((each.start, each.end) for each in said.entities)]
        rest = "".join(
            " a " if any(a <= at < b for a, b in taken) else said.text[at] for at in range(said.start, said.end)
        )
        found.sure = found.sure and is_plainly_worded(rest, said.words) and not said.enquires
    if seat and read_seat(values.get("destination", "")):
        del values["destination"]
    for slot in ("destination", "origin"):
        if values.get(slot, "").islower():
            values[slot] = values[slot].title()


def is_plainly_worded(text: str, lists: Mapping[str, Topics]) -> bool:
    """Whether it has only the words of an ordinary request, and does not end in a denial."""
    plain = {word for phrase in lists["plain"].phrases for word in words(phrase)}
    said = words(text)
    return all(word in plain or read_seat(word) for word in said) and said[-1:] not in (["no"], ["not"], ["t"])


def _days(entity: Entity) -> int:
    """The length of a period of days or weeks."""
    found = re.fullmatch(r"P(\d{1,3})([DW])", entity.value)
    return int(found[1]) * (7 if found[2] == "W" else 1) if found else 0


def read_change(said: Said, found: Found) -> None:
    """In "change the date", the detail is named with no value."""
    read_trip(said, found)
    if found.values.keys() == {"which"} and said.words["instead"].find(said.own_text):
        found.values["destination"] = found.values.pop("which")
    if not said.awaited and any(
        each.value == found.values.get("date") and BARE_DAY.fullmatch(each.text) for each in said.entities
    ):
        found.values["same_month"] = True
    ways = [way for way in ("later", "earlier") if said.words[way].find(said.own_text)]
    if len(ways) == 1 and len(found.unused) == 1 and (days := _days(found.unused[0])):
        found.values["shift"], found.unused = days if ways == ["later"] else -days, []
    named = [each for each in DETAILS if each in words(said.own_text) or said.words[f"slot_{each}"].find(said.own_text)]
    if named and not found.values.keys() & {*DETAILS, "shift"}:
        swaps = named[0] == "seat" and wants_other_seat(said.own_text)
        found.values |= {"seat": "other"} if swaps else {"detail": named[0]}


def read_cancellation(said: Said, found: Found) -> None:
    """Whatever place or day is named says which booking to cancel."""
    for given, slot in (("destination", "which"), ("date", "old_date")):
        if given in found.values:
            found.values[slot] = found.values.pop(given)
    if said.words["every_booking"].find(said.own_text) and not found.values:
        found.values["every"] = True
