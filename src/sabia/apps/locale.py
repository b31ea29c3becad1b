"""Numbers, money, periods and dates, written for a locale."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date, datetime, time
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from babel import Locale, dates, lists, numbers, units

from sabia.periods import Period

_SAMPLE = Decimal("1.00")


class Formats:
    def __init__(self, locale: str) -> None:
        self.locale = Locale.parse(locale)
        marks = {",": numbers.get_group_symbol(self.locale), ".": numbers.get_decimal_symbol(self.locale)}
        self._marks = str.maketrans(marks)

    def number(self, value: Decimal | str) -> str:
        return f"{Decimal(value).normalize():,f}".translate(self._marks)

    def money(self, value: Decimal | str, currency: str) -> str:
        before, after = _around_amount(self, currency)
        return before + f"{Decimal(value):,.2f}".translate(self._marks) + after

    def period(self, iso: str) -> str:
        return _period(self, iso)

    def date(self, day: date | str) -> str:
        return _date(self, date.fromisoformat(day) if isinstance(day, str) else day)

    def time(self, clock: str) -> str:
        return dates.format_time(time.fromisoformat(clock), "short", locale=self.locale).replace("\u202f", " ")

    def month(self, day: str) -> str:
        return dates.format_skeleton("yMMMM", datetime.fromisoformat(day), locale=self.locale)

    def all_of(self, items: Sequence[str]) -> str:
        return items[0] if len(items) == 1 else _joined(self, "standard", items)

    def any_of(self, items: Sequence[str]) -> str:
        return items[0] if len(items) == 1 else _joined(self, "or", items)


@lru_cache(maxsize=64)
def formats_for(locale: str) -> Formats:
    return Formats(locale)


@lru_cache(maxsize=256)
def _around_amount(formats: Formats, currency: str) -> tuple[str, str]:
    """Babel lays out one sample, and amounts go in its place: that costs a fiftieth of asking it each time."""
    sample = numbers.format_currency(_SAMPLE, currency, locale=formats.locale, currency_digits=False)
    before, _, after = sample.replace("\xa0", " ").partition(f"1{numbers.get_decimal_symbol(formats.locale)}00")
    return before, after


def _joined(formats: Formats, style: Literal["standard", "or"], items: Sequence[str]) -> str:
    if len(items) == 2:
        return _pair(formats, style).format(*items)
    return lists.format_list(items, style=style, locale=formats.locale)


@lru_cache(maxsize=64)
def _pair(formats: Formats, style: Literal["standard", "or"]) -> str:
    return lists.format_list(["{0}", "{1}"], style=style, locale=formats.locale)


@lru_cache(maxsize=2048)
def _period(formats: Formats, iso: str) -> str:
    period = Period.parse(iso)
    counts = {"year": period.years, "month": period.months, "week": period.weeks, "day": period.days}
    parts = [
        units.format_unit(count, f"duration-{unit}", locale=formats.locale) for unit, count in counts.items() if count
    ]
    return formats.all_of(parts or [units.format_unit(0, "duration-day", locale=formats.locale)]).replace("\xa0", " ")


@lru_cache(maxsize=2048)
def _date(formats: Formats, day: date) -> str:
    return dates.format_date(day, "medium", locale=formats.locale)
