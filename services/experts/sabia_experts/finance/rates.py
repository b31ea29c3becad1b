"""The rates that a simulation holds constant."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal


@dataclass(frozen=True)
class Rates:
    as_of: date
    selic: Decimal
    """The Selic target, in percent a year."""
    cdi: Decimal
    """In percent a year."""
    savings_monthly: Decimal
    """In percent a month, with TR."""
