"""How many sockets each person holds on this hub."""

import contextlib
from collections import Counter
from collections.abc import Iterator

from sabia_hub.problems import Problem


class SocketQuota:
    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._held: Counter[str] = Counter()

    @contextlib.contextmanager
    def hold(self, user_id: str) -> Iterator[None]:
        if self._held[user_id] >= self._limit:
            raise Problem(429, "limit", f"You have {self._limit} sockets open, which is the limit.", retry_after=5)
        self._held[user_id] += 1
        try:
            yield
        finally:
            self._held[user_id] -= 1
            if not self._held[user_id]:
                del self._held[user_id]
