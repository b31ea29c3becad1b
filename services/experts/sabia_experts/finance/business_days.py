"""ANBIMA's calendar: the days on which CDI accrues."""

from datetime import date, timedelta
from functools import cache

from dateutil.easter import easter
from holidays.countries.brazil import Brazil

# Carnival Monday and Tuesday, and Corpus Christi. The exchange's calendar would not do: it also closes on 24 and
# 31 December.
_DAYS_FROM_EASTER = (-48, -47, 60)
_SATURDAY = 5


def business_days(start: date, end: date) -> int:
    """How many there are from `start`, included, to `end`, excluded."""
    whole_years = sum(_in_year(year) for year in range(start.year, end.year))
    return whole_years - _earlier_in_year(start) + _earlier_in_year(end)


@cache
def _weekday_holidays(year: int) -> tuple[date, ...]:
    movable = {easter(year) + timedelta(days) for days in _DAYS_FROM_EASTER}
    return tuple(day for day in movable.union(Brazil(years=year)) if day.weekday() < _SATURDAY)


@cache
def _in_year(year: int) -> int:
    return _weekdays_before(date(year + 1, 1, 1)) - _weekdays_before(date(year, 1, 1)) - len(_weekday_holidays(year))


def _earlier_in_year(day: date) -> int:
    holidays = sum(holiday < day for holiday in _weekday_holidays(day.year))
    return _weekdays_before(day) - _weekdays_before(date(day.year, 1, 1)) - holidays


def _weekdays_before(day: date) -> int:
    """Counted from the calendar's first day, which is a Monday."""
    weeks, rest = divmod(day.toordinal() - 1, 7)
    return weeks * 5 + min(rest, 5)
