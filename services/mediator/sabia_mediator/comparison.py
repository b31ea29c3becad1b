"""Ranks experts' simulations. It reads only their data, so any expert that gives a `net` value takes part."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation
from typing import Any

from sabia.model import Message

_LARGEST = Decimal(10) ** 24


@dataclass(frozen=True)
class Result:
    bot: str
    product: str
    gross: Decimal
    tax: Decimal
    net: Decimal
    data: Mapping[str, Any]

    @property
    def as_of(self) -> str | None:
        rates = self.data.get("rates")
        return str(rates["as_of"]) if isinstance(rates, dict) and "as_of" in rates else None

    @property
    def exceeded_insurance(self) -> Decimal | None:
        limit = _money(self.data.get("insured_up_to"))
        return limit if limit is not None and self.gross > limit else None


@dataclass(frozen=True)
class Comparison:
    amount: str
    period: str
    results: Sequence[Result]
    """Best first."""

    @property
    def difference(self) -> Decimal | None:
        """Between the best two; None when there is only one."""
        return self.results[0].net - self.results[1].net if len(self.results) > 1 else None


def compare(scenarios: Iterable[Sequence[str]], replies: Sequence[Message]) -> list[Comparison]:
    """One comparison for each amount and period that has a result."""
    results = [result for reply in replies if (result := _result(reply))]
    comparisons = []
    for amount, period in scenarios:
        # An expert that does not restate the amount or the period is taken to have used the ones asked for.
        fitting = [
            result
            for result in results
            if _money(result.data.get("amount", amount)) == Decimal(amount)
            and result.data.get("period", period) == period
        ]
        if fitting:
            comparisons.append(Comparison(amount, period, sorted(fitting, key=lambda each: (-each.net, each.bot))))
    return comparisons


def _result(reply: Message) -> Result | None:
    net = _money(reply.data.get("net"))
    if net is None:
        return None
    tax = _money(reply.data.get("tax")) or Decimal(0)
    gross = _money(reply.data.get("gross")) or net + tax
    return Result(reply.sender, str(reply.data.get("product", reply.name)), gross, tax, net, reply.data)


def _money(value: object) -> Decimal | None:
    try:
        number = Decimal(str(value))
    except InvalidOperation:
        return None
    return number if number.is_finite() and abs(number) < _LARGEST else None
