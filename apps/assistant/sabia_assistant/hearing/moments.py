"""Which of a message's days and times pick an appointment, and which are its new ones."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, time, timedelta
from itertools import pairwise
from typing import Any

from sabia.sdk import Entity, words
from sabia.sdk.tasks import Found, Said
from sabia_assistant.hearing.names import overlap
from sabia_assistant.hearing.people import read_guests

DAY = 24 * 60
_LENGTH = re.compile(r"P(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)W)?(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:\d+S)?)?")
_UNIT_MINUTES = (365 * DAY, 30 * DAY, 7 * DAY, DAY, 60, 1)
_FARTHEST = 3650 * DAY
_BREAK = re.compile(r"[,;!?]|\.(?!\d|m\b)|\s-\s")
_CLOCK = re.compile(r"([01]?\d|2[0-3])(?:\.?([0-5]\d))?")
_ONE_TO_ONE = re.compile(r"\b1[:-]1\b")
_HOUR_OF_THE_DAY = re.compile(r"PT([89]|1\d|2[0-3])H(?:([0-5]?\d)M)?")
_FIRST_MORNING_HOUR = 7
Values = dict[str, Any]


def without_false_days(said: Said) -> Said:
    """There is no Saturday in "we sat down"."""
    false = said.find("no_day")
    return replace(said, entities=[each for each in said.entities if not any(overlap(each, e) for e in false)])


def read_new(said: Said, found: Found) -> None:
    """For a new appointment."""
    read_guests(said, found)
    for same in said.find("same_time")[:1]:
        # "The same time as Bo's" names another appointment, and no guest.
        others = [each.value for each in said.known if each.start > same.start]
        found.values["like"] = {"with": others, **_old([each for each in said.entities if each.start > same.start])}
        guests = [each for each in found.values.pop("person", ()) if each not in others]
        found.values |= {"person": guests} if guests else {}
        said = said.part(said.start, same.start)
    moving = bool(said.find("later") or said.find("earlier")) and said.intent != "make_appointment"
    moments = _take_moments(said, found)
    for start, end in pairwise(moments[:]):
        if start.kind == end.kind == "time" and end.text.startswith("to ") and end.start - start.end < 2:
            # "9 to 10" is one stretch of time.
            start.until = min((end.value, *end.readings), key=lambda each: (each <= _likeliest(start), each))
            moments.remove(end)
    found.values |= _new(said, moments, moving=moving)
    is_about = any(each.slot == "purpose" and said.find("regarding", said.start, each.end) for each in said.spans)
    if said.awaited in ("day", "time") and not is_about:
        # A reason for the time is not what the appointment is for.
        found.values.pop("purpose", None)
    is_unsettled = said.awaited == "time" and not found and said.intent not in ("cancel", "hold")
    if is_unsettled and any(map(said.find, ("morning", "afternoon", "some_time"))):
        found.values["vague"] = "time"
    if any(not said.find("suggesting", each.end) for each in said.find("recurring")):
        found.values["recurs"] = True
    _check_details(said, found)


def read_choice(said: Said, found: Found) -> None:
    """For a request that picks among existing appointments, and may yet offer another time."""
    moments = _take_moments(said, found)
    spared = min((each.start for each in said.find("except")), default=said.end)
    # One who declines often says how busy they are "all week".
    is_of_several = said.intent != "decline_appointment" or said.find("meeting") or said.find("of_them")
    if len(said.find("all")) > len(said.find("stretch")) and is_of_several:
        people = [each.value for each in said.spans if each.slot == "person" and each.start > spared]
        found.values["person"] = [each for each in found.values.get("person", ()) if each not in people] or None
        about = " ".join(each.value for each in said.spans if each.slot == "purpose" and each.start > spared)
        exception = _old([e for e in moments if e.start > spared]) | ({"with": people} if people else {})
        found.values |= {"every": True, "spared": exception | ({"appointment": about} if about else {})}
        moments = [each for each in moments if each.start < spared]
    old, new = _parted(said, moments, "offering")
    is_final = (
        said.intent == "check_calendar" or said.find("all") or said.find("calling_off", new[-1].end if new else 0)
    )
    is_offer = new and (old or said.find("offering")) and not is_final
    found.values |= _old(old) | _new(said, new, moving=True) if is_offer else _old(moments)
    _pick_by_names(said, found, before=spared)


def read_change(said: Said, found: Found) -> None:
    moments = _take_moments(said, found)
    if said.awaited == "appointment":
        found.values |= _old(moments)
        _pick_by_names(said, found)
        return
    details = [each for each in said.spans if each.slot == "purpose" and said.follows("before_purpose", each.start)]
    if details and (said.find("subject") or said.intent != "reschedule_appointment"):
        found.values["purpose"] = details[-1].value
    else:
        details = []
        found.values.pop("purpose", None)
    found.doubts.pop("purpose", None)
    if "place" in found.doubts:
        places = [e.value for e in said.spans if e.slot == "place" and not said.follows("replaced", e.start)]
        found.values["place"] = (places or found.doubts["place"])[-1]
        del found.doubts["place"]
    people = [each for each in said.spans if each.slot == "person"]
    guests = [each.value for each in people if not said.follows("with", each.start)]
    is_of_guests = guests and said.intent != "reschedule_appointment" and (said.find("removing") or said.find("adding"))
    if is_of_guests:
        found.values["leaving" if said.find("removing") else "joining"] = guests
        found.values["person"] = [each.value for each in people if each.value not in guests] or None

    old, new = _parted(said, moments, "link")
    if (
        len(new) == 1
        and new[0].kind == "time"
        and new[0].until
        and said.find("from", new[0].start, new[0].end)
        and not said.follows("to", new[0].start)
    ):
        # "From 3 to 4pm" names the old time and the new one.
        old, new = [*old, new[0]], [Entity(kind="time", value=new[0].until, start=new[0].end, end=new[0].end)]
    is_edit = is_of_guests or details or "place" in found.values or any(each.kind == "duration" for each in new)
    is_new = (
        said.awaited
        or said.find("offering")
        or any(_is_led_by(said, each, "link") for each in new if each.kind != "duration")
    )
    if is_edit and not is_new:
        old, new = [e for e in moments if e.kind != "duration"], [e for e in moments if e.kind == "duration"]
    elif new and not (old or is_new):
        # "Reschedule Friday" picks an appointment if there is one then, and otherwise moves one there.
        found.values["either"] = _old(new)
    found.values |= _old(old) | _new(said, new, moving=True)
    _pick_by_names(said, found, skipped=[each.value for each in details])
    _check_details(said, found)


def _pick_by_names(said: Said, found: Found, before: int | None = None, skipped: Sequence[str] = ()) -> None:
    if people := found.values.pop("person", None):
        found.values["with"] = people
    about = [
        e.value for e in said.spans if e.slot == "purpose" and e.value not in skipped and e.start < (before or said.end)
    ]
    if about:
        found.values["appointment"] = " ".join(about)
    if found.values.keys() & {"with", "appointment", "days", "clock"} and said.awaited == "appointment":
        found.values["id"] = None


def _check_details(said: Said, found: Found) -> None:
    """In a form, a place or a purpose takes any words, also those that are meant for the assistant."""
    for span in said.spans:
        if span.slot in ("place", "purpose"):
            is_timed = any(overlap(each, span) and each.kind in ("date", "time", "duration") for each in said.entities)
            is_doubted = said.find("unsettled", span.start, span.end) or "," in span.value
            found.sure = found.sure and not (is_timed or is_doubted or said.find("with", span.start, span.end))
    found.sure = found.sure and not said.find("hedge")


def _take_moments(said: Said, found: Found) -> list[Entity]:
    """The days, times and lengths outside any name or text. A bare hour counts as a time."""
    for slot in ("day", "time", "length"):
        found.values.pop(slot, None)
        found.doubts.pop(slot, None)
    moments = []
    for each in _with_loose_clocks(said):
        if any(overlap(each, span) and span.slot in ("place", "purpose", "person", "group") for span in said.spans):
            continue
        if each.kind in ("date", "time", "duration"):
            moments.append(each)
        elif _ONE_TO_ONE.search(said.text, max(each.start - 2, 0), each.end + 2):
            found.unused = [other for other in found.unused if other != each]
        elif clock := _bare_clock(said, each):
            moments.append(Entity(kind="time", value=clock, start=each.start, end=each.end))
    found.unused = [each for each in found.unused if not any(overlap(each, used) for used in moments)]
    found.places += [(each.start, each.end) for each in moments]
    return moments


def _with_loose_clocks(said: Said) -> list[Entity]:
    """The values, with "ten thirty" as one number, and "15h" as a time where it can hardly be a length."""
    values: list[Entity] = []
    has_time = any(each.kind == "time" for each in said.entities)
    for each in said.entities:
        last = values[-1] if values else Entity()
        hours = _HOUR_OF_THE_DAY.fullmatch(each.value) if each.kind == "duration" else None
        is_a_length = any(said.follows(kind, each.start) for kind in ("before_duration", "from_now", "not_then"))
        is_pair = {last.kind, each.kind} <= {"number", "count"} and not said.text[last.end : each.start].strip()
        if hours and not (has_time or is_a_length or any(map(said.find, ("shifted", "longer", "lasting")))):
            values.append(
                Entity(kind="time", value=f"{hours[1]:0>2}:{hours[2] or 0:0>2}", start=each.start, end=each.end)
            )
        elif is_pair and len(each.value) == 2 and _CLOCK.fullmatch(both := f"{last.value}.{each.value}"):
            values[-1] = Entity(kind="number", value=both, text=both, start=last.start, end=each.end)
        else:
            values.append(each)
    return values


def _bare_clock(said: Said, number: Entity) -> str:
    """A number as a time: 3, 9.30 and, after a day or in answer to "at what time?", 1500."""
    written = number.text if _CLOCK.fullmatch(number.text) else number.value
    if number.currency or said.follows("room", number.start) or not (found := _CLOCK.fullmatch(written)):
        return ""
    is_after_a_day = any(e.kind == "date" and 0 < number.start - e.end < 3 for e in said.entities)
    if found[2] and written.isdigit() and said.awaited != "time" and not is_after_a_day:
        return ""
    hour = int(found[1])
    is_late = said.find("afternoon") or (0 < hour < _FIRST_MORNING_HOUR and not said.find("morning"))
    return f"{hour + 12 * bool(hour < 12 and is_late):02}:{found[2] or '00'}"


def _parted(said: Said, moments: Sequence[Entity], lead: str) -> tuple[list[Entity], list[Entity]]:
    """Those that are turned down, or that come before the new ones, and the new ones."""
    old = [each for each in moments if each.kind != "duration" and _is_turned_down(said, each)]
    rest = [each for each in moments if each not in old]
    led = (at for at, each in enumerate(rest) if each.kind != "duration" and _is_led_by(said, each, lead))
    again = (at for at, e in enumerate(rest) if lead == "link" and e.kind in [other.kind for other in rest[:at]])
    first = next(led, next(again, 0))
    if first and said.follows("or", rest[first].start):
        first = 0
    return [*old, *rest[:first]], rest[first:]


def _is_led_by(said: Said, moment: Entity, kind: str) -> bool:
    return any(
        len(words(said.text[each.end : moment.start])) <= 1 and each.start <= moment.start
        for each in said.find("to" if kind == "link" else kind)
    )


def _is_turned_down(said: Said, moment: Entity) -> bool:
    if said.follows("replaced", moment.start) and not moment.until:
        return True
    # "My 10am", "Friday's" and "the Friday one" name an appointment.
    is_named = any(not words(said.text[moment.end : each.start]) for each in said.find("named_by", moment.end))
    if is_named or said.follows("mine", moment.start) or moment.text.endswith(("'s", "’s")):
        return not said.follows("to", moment.start)
    breaks = [each.start() for each in _BREAK.finditer(said.text)]
    breaks += [
        each.start
        for kind in ("offering", "moving")
        for each in said.find(kind)
        if not any(overlap(each, no) for no in said.find("cannot"))
    ]
    start = max((each for each in breaks if each < moment.start), default=said.start)
    end = min((each for each in breaks if each >= moment.end), default=said.end)
    return bool(said.find("cannot", start, end))


def _old(moments: Sequence[Entity]) -> Values:
    values: Values = {}
    for each in reversed(moments):
        if each.kind == "date":
            values["days"] = [_likeliest(each), each.until or _likeliest(each)]
        elif each.kind == "time":
            values["clock"] = _likeliest(each)
    return values


def _new(said: Said, moments: Sequence[Entity], *, moving: bool = False) -> Values:
    values: Values = {}
    for kind, slot in (("date", "day"), ("time", "time")):
        given = [each for each in moments if each.kind == kind]
        meant = [e for e in given if not (said.follows("not_then", e.start) or said.follows("replaced", e.start))]
        # In "she is off on Thursday, so Friday", only the second is proposed.
        meant = [each for each in meant if not _is_turned_down(said, each)] or meant if len(meant) > 1 else meant
        if len(meant) > 1 and said.find("offering", meant[-2].end, meant[-1].start):
            meant = meant if said.follows("or", meant[-1].start) else meant[-1:]
        is_choice = len(meant) > 1 and (said.follows("or", meant[-1].start) or not (moving or said.find("correcting")))
        is_choice = (
            is_choice and len({_likeliest(each) for each in meant}) > 1 and not (kind == "date" and meant[0].until)
        )
        if meant and not is_choice and not (kind == "date" and meant[-1].until):
            values |= {slot: _likeliest(meant[-1]), **_more_of(said, meant[-1])}
        elif given:
            values |= {slot: None, "vague": values.get("vague", slot)}
    is_gone = values.get("day") == said.now.date().isoformat() and (values.get("time") or "24") < f"{said.now:%H:%M}"
    if is_gone and any(said.find("weekdays", each.start, each.end) for each in moments):
        # On a Monday afternoon, "Monday at 10" is a week away.
        values["day"] = (said.now.date() + timedelta(weeks=1)).isoformat()
    if moving and "time" not in values and (said.find("morning") or said.find("afternoon")) and moments:
        values |= {"time": None, "vague": values.get("vague", "time")}
    for each in moments:
        values |= _span_of_time(said, each, moving) if each.kind == "duration" else {}
    return values


def _more_of(said: Said, moment: Entity) -> Values:
    if moment.kind == "date":
        # "Friday March 11" may be a Thursday.
        names = list(said.words["weekdays"].phrases)
        named = [names.index(each.value) for each in said.find("weekdays", moment.start, moment.end)]
        is_other = named and named[0] != date.fromisoformat(_likeliest(moment)).weekday()
        return {"weekday": named[0]} if is_other else {}
    if any(not words(said.text[moment.end : each.start]) for each in said.find("zone", moment.end)):
        return {"vague": "zone"}
    if not moment.until:
        return {}
    start, end = (time.fromisoformat(each) for each in (_likeliest(moment), moment.until))
    return {"length": ((end.hour - start.hour) * 60 + end.minute - start.minute) % DAY}


def _span_of_time(said: Said, moment: Entity, moving: bool) -> Values:
    """A length, a time from now, or by how much an appointment moves or grows."""
    found = _LENGTH.fullmatch(_likeliest(moment))
    counts = found.groups() if found else ()
    minutes = min(sum(int(count or 0) * unit for count, unit in zip(counts, _UNIT_MINUTES, strict=False)), _FARTHEST)
    if (
        said.follows("from_now", moment.start)
        and not (moving and (said.find("longer") or said.find("shorter") or said.find("later") or said.find("earlier")))
    ) or said.find("ahead", moment.end):
        then = (said.now.astimezone(UTC) + timedelta(minutes=minutes)).astimezone(said.now.tzinfo)
        return {"day": then.date().isoformat(), **({"time": f"{then:%H:%M}"} if minutes % DAY else {})}
    if moving and not said.follows("to", moment.start):
        for kind, slot, sign in (
            ("shorter", "extension", -1),
            ("longer", "extension", 1),
            ("earlier", "shift", -1),
            ("later", "shift", 1),
        ):
            if said.find(kind):
                return {slot: sign * minutes}
    return {"length": minutes}


def _likeliest(entity: Entity) -> str:
    return entity.value or entity.readings[0]
