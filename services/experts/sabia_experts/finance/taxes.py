"""Taxes on a CDB's gain, by the calendar days for which it is held."""

from decimal import Decimal

from sabia_experts.finance.rounding import PERCENT, WIDE, cents

_IOF_DAYS = 30
_INCOME_TAX_UP_TO = ((180, Decimal("22.5")), (360, Decimal(20)), (720, Decimal("17.5")))
_INCOME_TAX_BEYOND = Decimal(15)


def iof_percent(days: int) -> Decimal:
    return Decimal(max(0, _IOF_DAYS - days) * 100 // _IOF_DAYS)


def income_tax_percent(days: int) -> Decimal:
    for last_day, percent in _INCOME_TAX_UP_TO:
        if days <= last_day:
            return percent
    return _INCOME_TAX_BEYOND


def tax_on(gain: Decimal, days: int) -> Decimal:
    """IOF, and then income tax on the rest. Each is charged in whole cents."""
    iof = _share(gain, iof_percent(days))
    return WIDE.add(iof, _share(WIDE.subtract(gain, iof), income_tax_percent(days)))


def _share(value: Decimal, percent: Decimal) -> Decimal:
    return cents(WIDE.multiply(value, percent * PERCENT))
