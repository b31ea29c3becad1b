"""Clocks, clashes and free times. Lengths are counted in UTC, so a change of the clocks does not stretch them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import UTC, date, datetime, time, timedelta, tzinfo

from sabia_assistant.records import Appointment

_WORK_STARTS, _WORK_ENDS = time(9), time(18)
_STEP = timedelta(minutes=30)
_SEARCHED = timedelta(days=14)
_OFFERED = 3
_SATURDAY = 5


def instants(day: date, clock: time, zone: tzinfo) -> list[datetime]:
    """When the zone's clocks show this: never if they skip it, and twice if they go back over it."""
    both = {datetime.combine(day, clock.replace(fold=fold), zone).astimezone(UTC) for fold in (0, 1)}
    return sorted(each for each in both if each.astimezone(zone).time() == clock)


def clashes(start: datetime, minutes: int, booked: Iterable[Appointment]) -> bool:
    end = start + timedelta(minutes=minutes)
    return any(each.start < end and start < each.end for each in booked)


def free_times(
    wanted: datetime, minutes: int, booked: Sequence[Appointment], zones: Sequence[tzinfo], now: datetime
) -> list[datetime]:
    """Those nearest to `wanted` in everyone's working hours or, if they share none, in the first zone's."""
    steps = _SEARCHED // _STEP
    nearest_first = [wanted + step * _STEP for step in sorted(range(-16, steps), key=abs)]
    for considered in (zones, zones[:1]):
        found: list[datetime] = []
        for start in nearest_first:
            suits = start > now and all(_in_working_hours(start, minutes, zone, wanted) for zone in considered)
            if suits and not clashes(start, minutes, booked):
                found.append(start)
            if len(found) == _OFFERED:
                break
        if found:
            return sorted(found)
    return []


def _in_working_hours(start: datetime, minutes: int, zone: tzinfo, wanted: datetime) -> bool:
    first, last = start.astimezone(zone), (start + timedelta(minutes=minutes)).astimezone(zone)
    is_working_day = first.weekday() < _SATURDAY or first.date() == wanted.astimezone(zone).date()
    return is_working_day and first.date() == last.date() and first.time() >= _WORK_STARTS and last.time() <= _WORK_ENDS


def abbreviation(instant: datetime, zone: tzinfo) -> str:
    """The zone's, in brackets, if its clocks show that time twice."""
    local = instant.astimezone(zone)
    return f" ({local:%Z})" if len(instants(local.date(), local.time(), zone)) > 1 else ""
