"""Per-client rate limits, kept by each hub on its own."""

import time
from collections import OrderedDict

from sabia_hub.problems import Problem

_CLIENTS_KEPT = 100_000


class RateLimit:
    """A token bucket for each client."""

    def __init__(self, what: str, per_second: float, burst: int, *, enabled: bool) -> None:
        self._what = what
        self._per_second = per_second
        self._burst = burst
        self._enabled = enabled
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def spend(self, client: str) -> None:
        if not self._enabled:
            return
        now = time.monotonic()
        left, then = self._buckets.pop(client, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._per_second)
        self._buckets[client] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > _CLIENTS_KEPT:
            self._buckets.popitem(last=False)
        if left < 1:
            detail = f"Too many {self._what}: the limit is {self._per_second:g} a second, in bursts of {self._burst}."
            raise Problem(429, "rate_limit", detail, retry_after=(1 - left) / self._per_second)
