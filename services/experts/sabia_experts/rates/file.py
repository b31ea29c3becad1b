"""Reads a `rates.yaml`."""

from __future__ import annotations

import re
from datetime import date
from decimal import Decimal
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from sabia import yamlfile
from sabia_experts.finance import Rates
from sabia_experts.finance.savings import monthly_yield

# Beyond these, a figure is a slip of the decimal mark or of the unit.
MAX_ANNUAL = 100
MAX_MONTHLY = 5

_PERCENT = re.compile(r"([0-9]{1,9}(?:[.,][0-9]{1,8})?)\s*%?")


def read_percent(value: object) -> Decimal:
    if not (found := _PERCENT.fullmatch(str(value).strip())):
        raise ValueError("write a percentage, such as 13.65")
    return Decimal(found[1].replace(",", "."))


def _read_date(value: object) -> date:
    try:
        return date.fromisoformat(str(value).strip())
    except ValueError:
        raise ValueError("write a date as year-month-day, such as 2026-11-16") from None


_Annual = Annotated[Decimal, Field(le=MAX_ANNUAL), BeforeValidator(read_percent)]
_Monthly = Annotated[Decimal, Field(le=MAX_MONTHLY), BeforeValidator(read_percent)]


class _RatesFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    as_of: Annotated[date, BeforeValidator(_read_date)]
    selic: _Annual
    cdi: _Annual
    savings_monthly: _Monthly | None = None
    tr: _Monthly | None = None


def read_rates(path: Path) -> Rates:
    document = yamlfile.load(path, text_only=True)
    given = document.validate(_RatesFile)
    if given.savings_monthly is not None and given.tr is None:
        return Rates(given.as_of, given.selic, given.cdi, given.savings_monthly)
    if given.tr is not None and given.savings_monthly is None:
        return Rates(given.as_of, given.selic, given.cdi, monthly_yield(given.selic, given.tr))
    raise document.error(["tr"], "give either savings_monthly or tr")
