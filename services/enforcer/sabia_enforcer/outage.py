"""Keeps an outage of NATS, Redis or this process from being blamed on a bot.

Each partition of the rooms has its own record, so that one shard's outage postpones no other shard's deadlines.
"""

import time

from sabia.common.clock import now_ms
from sabia.store import keys

# After an outage, bots get this long before any deadline passes: enough to be sent a grant again, and to answer.
GRACE_MS = 6000
_LONGEST_GAP_SECONDS = 1.5


class Outages:
    def __init__(self, *, sharded: bool = True) -> None:
        """Unless Redis is `sharded`, an answer about one partition shows that all of them are well."""
        self._shards = keys.PARTITIONS if sharded else 1
        self._well_at = [0.0] * self._shards
        self._back_until = [0] * self._shards
        self._grace_until = [0] * keys.PARTITIONS

    def well(self, partition: int = 0) -> None:
        """Call whenever NATS and this partition have both just answered. A gap between calls is an outage."""
        shard = partition % self._shards
        self._back_until[shard] = self._after_outage(shard)
        self._well_at[shard] = time.monotonic()

    def failed(self, partition: int = 0) -> None:
        """Call when Redis did not take a commit. A full Redis answers reads, and may take some writes."""
        self._grace_until[partition] = now_ms() + GRACE_MS

    def grace_until(self, partition: int = 0) -> int:
        return max(self._after_outage(partition % self._shards), self._grace_until[partition])

    def _after_outage(self, shard: int) -> int:
        if time.monotonic() - self._well_at[shard] > _LONGEST_GAP_SECONDS:
            return now_ms() + GRACE_MS
        return self._back_until[shard]
