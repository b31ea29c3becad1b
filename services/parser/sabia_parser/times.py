"""Turns the slots of a clock pattern into times of day."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

_DAY = 24 * 60
_DAYTIME_FROM = 7
_SMALL_HOURS_UNTIL = 5


class Hour(NamedTuple):
    value: int
    padded: bool = False
    """Written with a leading zero, which only the 24-hour clock does."""


def resolve_times(
    clocks: Sequence[Mapping[str, Any]], day_part: str | None, morning_from: int
) -> tuple[tuple[str, ...], str] | None:
    """The readings of a time, likelier first, and the end of its range if there are two clocks."""
    options = [_readings(clock, day_part, morning_from) for clock in clocks]
    if not options or not all(options):
        return None
    if len(options) == 1:
        return tuple(map(_text, options[0])), ""
    # The shortest range settles a missing am or pm: "from 11 to 1pm".
    pairs = [(start, end) for start in options[0] for end in options[-1]]
    start, end = min(pairs, key=lambda pair: (pair[1] - pair[0]) % _DAY or _DAY)
    return (_text(start),), _text(end)


def _readings(clock: Mapping[str, Any], day_part: str | None, morning_from: int) -> list[int]:
    """Minutes after midnight."""
    minutes: int = clock.get("minute", 0) + clock.get("offset", 0)
    if "named_hour" in clock:
        return [(clock["named_hour"] * 60 + minutes) % _DAY]
    written: Hour | None = clock.get("hour") or clock.get("day_hour")
    if not written:
        return []
    hour, meridiem = written.value, clock.get("meridiem")
    if not 1 <= hour <= 12 or (written.padded and not meridiem):
        hours = [] if meridiem == "am" and hour > 12 else [hour]
    elif part := meridiem or day_part:
        is_morning = part == "am" or (part == "night" and hour % 12 < _SMALL_HOURS_UNTIL)
        hours = [hour % 12 + (0 if is_morning else 12)]
    elif hour >= morning_from:
        hours = [hour]
    else:
        hours = [hour, hour + 12] if hour >= _DAYTIME_FROM else [hour + 12, hour]
    return [(each * 60 + minutes) % _DAY for each in hours]


def _text(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"
