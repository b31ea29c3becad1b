"""What an amount becomes over a period, at constant rates.

The costly part is each date's factor. It does not depend on the amount, and is cached without it.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import lru_cache
from itertools import pairwise
from math import ceil
from typing import Any

from sabia.errors import SabiaError
from sabia.periods import Period
from sabia_experts.finance.business_days import business_days
from sabia_experts.finance.cdb import cdi_factors
from sabia_experts.finance.insurance import INSURED_UP_TO
from sabia_experts.finance.rates import Rates
from sabia_experts.finance.rounding import WIDE, cents
from sabia_experts.finance.savings import savings_factor
from sabia_experts.finance.taxes import tax_on

MAX_GROWTH_POINTS = 17
_MAX_AMOUNT = Decimal(10**15)
_MAX_PERCENT_OF_CDI = Decimal(1000)
_LONGEST = Period(years=100)
_MONTHLY_POINTS_FROM = Period(months=6)

_Factors = tuple[tuple[date, Decimal], ...]


@dataclass(frozen=True)
class Simulation:
    amount: Decimal
    period: str
    start: date
    end: date
    gross: Decimal
    net: Decimal
    as_of: date
    rates: Mapping[str, Decimal]
    """`monthly` for savings; `cdi` and `percent_of_cdi` for a CDB."""
    growth: tuple[tuple[date, Decimal], ...]
    """What a withdrawal would pay after tax, on some dates from `start` to `end`."""

    @property
    def tax(self) -> Decimal:
        return WIDE.subtract(self.gross, self.net)

    @property
    def exceeds_insurance(self) -> bool:
        return self.gross > INSURED_UP_TO

    def data(self) -> dict[str, Any]:
        """As a message's `data`, in which decimals and dates are strings."""
        return {
            "amount": str(self.amount),
            "period": self.period,
            "start": self.start.isoformat(),
            "end": self.end.isoformat(),
            "gross": str(self.gross),
            "tax": str(self.tax),
            "net": str(self.net),
            "rates": {"as_of": self.as_of.isoformat()} | {name: f"{rate:f}" for name, rate in self.rates.items()},
            "insured_up_to": str(INSURED_UP_TO),
            "growth": [[day.isoformat(), str(net)] for day, net in self.growth],
        }


def simulate_savings(amount: Decimal, period: str, start: date, rates: Rates) -> Simulation:
    amount = _checked_amount(amount)
    factors = _savings_factors(rates.savings_monthly, start, period)
    growth = tuple((day, cents(WIDE.multiply(amount, factor))) for day, factor in factors)
    end, final = growth[-1]
    used = {"monthly": rates.savings_monthly}
    return Simulation(amount, period, start, end, gross=final, net=final, as_of=rates.as_of, rates=used, growth=growth)


def simulate_cdb(
    amount: Decimal, period: str, start: date, rates: Rates, percent_of_cdi: Decimal = Decimal(100)
) -> Simulation:
    amount = _checked_amount(amount)
    if not (percent_of_cdi.is_finite() and 0 < percent_of_cdi <= _MAX_PERCENT_OF_CDI):
        raise SabiaError(f"The share of CDI must be above 0% and at most {_MAX_PERCENT_OF_CDI}%.")
    growth = []
    for day, factor in _cdb_factors(rates.cdi, percent_of_cdi, start, period):
        gross = cents(WIDE.multiply(amount, factor))
        tax = tax_on(WIDE.subtract(gross, amount), (day - start).days)
        growth.append((day, WIDE.subtract(gross, tax)))
    end, net = growth[-1]
    used = {"cdi": rates.cdi, "percent_of_cdi": percent_of_cdi}
    return Simulation(
        amount, period, start, end, gross=gross, net=net, as_of=rates.as_of, rates=used, growth=tuple(growth)
    )


def _checked_amount(amount: Decimal) -> Decimal:
    if not (amount.is_finite() and 0 < amount <= _MAX_AMOUNT and cents(amount)):
        raise SabiaError(f"The amount must be from 0.01 to {_MAX_AMOUNT:,}.")
    return cents(amount)


@lru_cache(maxsize=512)
def _savings_factors(monthly: Decimal, start: date, period: str) -> _Factors:
    return tuple((day, savings_factor(monthly, start, day)) for day in _dates(start, period))


@lru_cache(maxsize=512)
def _cdb_factors(cdi: Decimal, percent_of_cdi: Decimal, start: date, period: str) -> _Factors:
    dates = _dates(start, period)
    stretches = [(cdi, business_days(earlier, later)) for earlier, later in pairwise([start, *dates])]
    return tuple(zip(dates, cdi_factors(stretches, percent_of_cdi), strict=True))


def _dates(start: date, text: str) -> list[date]:
    """The start, evenly spaced dates, and the end. Longer periods step by months, to land on anniversaries."""
    period = Period.parse(text)
    if not 0 < period.approximate_days <= _LONGEST.approximate_days:
        raise SabiaError(f"The period must be from one day to {_LONGEST.years} years.")
    end = period.after(start)
    gaps = MAX_GROWTH_POINTS - 1
    if end < _MONTHLY_POINTS_FROM.after(start):
        stride = ceil((end - start).days / gaps)
        steps = [Period(days=stride * index) for index in range(gaps)]
    else:
        stride = ceil(((end.year - start.year) * 12 + end.month - start.month) / gaps)
        steps = [Period(months=stride * index) for index in range(gaps)]
    return [day for step in steps if (day := step.after(start)) < end] + [end]
