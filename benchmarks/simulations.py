"""CPU time of one 15-year simulation with its message data: `python benchmarks/simulations.py`."""

import time
from collections.abc import Callable, Sequence
from datetime import date, timedelta
from decimal import Decimal

from sabia_experts.finance import Rates, Simulation, simulate_cdb, simulate_savings

RATES = Rates(date(2026, 11, 16), Decimal("13.75"), Decimal("13.65"), Decimal("0.6700"))
RUNS = 300


def milliseconds(simulate: Callable[..., Simulation], starts: Sequence[date]) -> float:
    """The mean over `starts`, each with another amount."""
    began = time.process_time()
    for index, start in enumerate(starts):
        simulate(Decimal(10_000 + index), "P15Y", start, RATES).data()
    return (time.process_time() - began) / len(starts) * 1000


def main() -> None:
    new_starts = [RATES.as_of + timedelta(days) for days in range(1, RUNS + 1)]
    for simulate in (simulate_savings, simulate_cdb):
        first = milliseconds(simulate, [RATES.as_of])
        cached = milliseconds(simulate, [RATES.as_of] * RUNS)
        uncached = milliseconds(simulate, new_starts)
        print(f"{simulate.__name__}: new amount {cached:.3f} ms, new dates {uncached:.3f} ms, first {first:.1f} ms")


if __name__ == "__main__":
    main()
