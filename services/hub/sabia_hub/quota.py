"""How many sockets, or uploads, each person has open on this hub."""

import contextlib
from collections import Counter
from collections.abc import Iterator

from sabia_hub.problems import Problem


class Quota:
    def __init__(self, what: str, limit: int) -> None:
        self._what = what
        self._limit = limit
        self._held: Counter[str] = Counter()

    @contextlib.contextmanager
    def hold(self, user_id: str) -> Iterator[None]:
        if self._held[user_id] >= self._limit:
            detail = f"You have {self._limit} {self._what} open, which is the limit."
            raise Problem(429, "limit", detail, retry_after=5)
        self._held[user_id] += 1
        try:
            yield
        finally:
            self._held[user_id] -= 1
            if not self._held[user_id]:
                del self._held[user_id]
