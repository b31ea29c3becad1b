"""What is waiting in a queue, read from JetStream's state of its consumer."""

from __future__ import annotations

import time
from datetime import datetime
from typing import Any, NamedTuple

import nats.errors
import orjson

from sabia.bus.connection import Bus
from sabia.bus.queues import CONSUMER, Queue

_ANSWER_SECONDS = 0.5


class Backlog(NamedTuple):
    depth: int
    age_seconds: float
    """Of the oldest message that no replica has taken."""


async def backlog(bus: Bus, queue: Queue) -> Backlog | None:
    """None when JetStream does not answer, or no replica has ever served the queue."""
    consumer = await _ask(bus, f"CONSUMER.INFO.{queue.stream}.{CONSUMER}", b"")
    if "num_pending" not in consumer:
        return None
    if not consumer["num_pending"]:
        return Backlog(0, 0)
    next_one = {"seq": consumer["delivered"]["stream_seq"] + 1, "next_by_subj": queue.subject}
    oldest = (await _ask(bus, f"STREAM.MSG.GET.{queue.stream}", orjson.dumps(next_one))).get("message")
    age = time.time() - datetime.fromisoformat(oldest["time"]).timestamp() if oldest else 0
    return Backlog(consumer["num_pending"], max(age, 0))


async def _ask(bus: Bus, subject: str, request: bytes) -> Any:
    if not bus.connected:
        return {}
    try:
        return orjson.loads((await bus.client.request(f"$JS.API.{subject}", request, _ANSWER_SECONDS)).data)
    except nats.errors.Error:
        return {}
