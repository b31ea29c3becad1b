"""The client of the parser and intent services.

Calls are batched from whatever is waiting, with no added delay. A costly text goes in a call of its own, from a queue
of its own, so that no cheap text waits for it.
"""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Generic, TypeVar

import grpc
import structlog
from prometheus_client import Counter

from sabia.common.settings import Settings
from sabia.errors import Unavailable
from sabia.language.cost import is_costly
from sabia.language.places import add_places
from sabia.runtime.grpc_access import GrpcAccess
from sabia.runtime.metrics import stage
from sabia.v1 import understanding_pb2 as pb
from sabia.v1.understanding_pb2_grpc import IntentStub, ParserStub

log = structlog.get_logger()

Item = TypeVar("Item")
Result = TypeVar("Result")

_OPTIONS = [
    ("grpc.lb_policy_name", "round_robin"),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.min_reconnect_backoff_ms", 1000),
    ("grpc.max_reconnect_backoff_ms", 500),
    ("grpc.dns_min_time_between_resolutions_ms", 5000),
    ("grpc.enable_http_proxy", 0),
    # A replica that is frozen or cut off answers no ping, so its calls fail and it leaves the rotation.
    ("grpc.keepalive_time_ms", 500),
    ("grpc.keepalive_timeout_ms", 1000),
    ("grpc.http2.ping_timeout_ms", 1000),
    ("grpc.http2.max_pings_without_data", 0),
]
# Pings find a dead replica, so a call may be slow: giving up on a busy one and calling again would double its load.
_CALL_SECONDS = 8.0
_CALL_WHILE_DOWN_SECONDS = 2.0
# How long a batch goes on looking for a replica. It outlasts a failover, and often a restart.
_PATIENCE_SECONDS = 5.0
_PATIENCE_WHILE_DOWN_SECONDS = 0.5
_RETRY_SECONDS = 0.05
_PASSING = (grpc.StatusCode.UNAVAILABLE, grpc.StatusCode.DEADLINE_EXCEEDED, grpc.StatusCode.CANCELLED)
_BATCH = 64
_BATCHES_AT_ONCE = 4
# The other costly texts wait here, where the wait does not count against a call's deadline.
_COSTLY_AT_ONCE = 2
# A call costs as much as several items, so a second one goes out only for this many, or past a slow one.
_WORTH_A_CALL = 16
_SLOW_SECONDS = 0.05
_PARSE_SECONDS = stage("parse")
_CLASSIFY_SECONDS = stage("classify")
_FAILURES = Counter("sabia_understanding_failures", "Texts for which a service could not be reached.", ["peer"])


class Batcher(Generic[Item, Result]):
    """One item goes at once. Under load, items that arrive while calls are out share the next call."""

    def __init__(
        self,
        name: str,
        call: Callable[[list[Item], float], Awaitable[Sequence[Result]]],
        *,
        size: int = _BATCH,
        at_once: int = _BATCHES_AT_ONCE,
    ) -> None:
        self._name = name
        self._failures = _FAILURES.labels(name)
        self._call = call
        self._size = size
        self._at_once = at_once
        self._waiting: list[tuple[Item, asyncio.Future[Result]]] = []
        self._senders: set[asyncio.Task[None]] = set()
        self._starting = False
        self._slow_at = 0.0
        self._down = False

    def submit(self, item: Item) -> asyncio.Future[Result]:
        answer: asyncio.Future[Result] = asyncio.get_running_loop().create_future()
        self._waiting.append((item, answer))
        is_due = not self._senders or len(self._waiting) >= _WORTH_A_CALL or time.monotonic() > self._slow_at
        if is_due and not self._starting and len(self._senders) < self._at_once:
            self._starting = True
            self._senders.add(asyncio.create_task(self._send_all()))
        return answer

    async def _send_all(self) -> None:
        self._starting = False
        try:
            while self._waiting:
                batch = self._waiting[: self._size]
                del self._waiting[: self._size]
                self._slow_at = time.monotonic() + _SLOW_SECONDS
                results = await self._try([item for item, _ in batch])
                for index, (_, answer) in enumerate(batch):
                    if answer.cancelled():
                        continue
                    if results is None:
                        answer.set_exception(Unavailable(f"The {self._name} service cannot be reached."))
                    else:
                        answer.set_result(results[index])
        finally:
            self._senders.discard(asyncio.current_task())

    async def _try(self, items: list[Item]) -> Sequence[Result] | None:
        started = time.monotonic()
        while True:
            try:
                results = await self._call(items, _CALL_WHILE_DOWN_SECONDS if self._down else _CALL_SECONDS)
            except grpc.aio.AioRpcError as error:
                status = error.code()
            else:
                self._down = False
                return results
            patience = _PATIENCE_WHILE_DOWN_SECONDS if self._down else _PATIENCE_SECONDS
            if status not in _PASSING or time.monotonic() - started > patience:
                break
            await asyncio.sleep(_RETRY_SECONDS)
        if not self._down:
            log.warning("service_down", peer=self._name, status=status.name)
        self._down = status in _PASSING
        self._failures.inc(len(items))
        return None


def query_of(utterance: pb.Utterance, parse: pb.Parse) -> pb.Query:
    text, traceparent = utterance.text, utterance.traceparent
    return pb.Query(app=utterance.app, language=utterance.language, text=text, parse=parse, traceparent=traceparent)


class Understander:
    def __init__(self, settings: Settings) -> None:
        access = GrpcAccess.read()
        metadata = access.metadata()
        self._channels = [
            access.channel(address, _OPTIONS) for address in (settings.parser_address, settings.intent_address)
        ]
        parser, intent = ParserStub(self._channels[0]), IntentStub(self._channels[1])

        async def parse(utterances: list[pb.Utterance], seconds: float) -> Sequence[pb.Parse]:
            request = pb.ParseRequest(utterances=utterances)
            return (await parser.Parse(request, timeout=seconds, metadata=metadata)).parses

        async def classify(queries: list[pb.Query], seconds: float) -> Sequence[pb.Classification]:
            request = pb.ClassifyRequest(queries=queries)
            response = await intent.Classify(request, timeout=seconds, metadata=metadata)
            return response.classifications

        self._consult = partial(intent.Consult, timeout=_CALL_SECONDS, metadata=metadata)
        self._cheap = Batcher("parser", parse), Batcher("intent", classify)
        self._costly = (
            Batcher("parser", parse, size=1, at_once=_COSTLY_AT_ONCE),
            Batcher("intent", classify, size=1, at_once=_COSTLY_AT_ONCE),
        )

    def connect(self) -> None:
        """Starts connecting now, so that the first message does not wait for it."""
        for channel in self._channels:
            channel.get_state(try_to_connect=True)

    async def understand(self, utterance: pb.Utterance, *, alone: bool = False) -> pb.Understanding:
        """Raises `Unavailable` when either service cannot be reached. For a speaker who is `alone`, it does less."""
        started = time.perf_counter()
        parser, intent = self._costly if is_costly(utterance.text) else self._cheap
        parse = await parser.submit(utterance)
        add_places(parse, utterance.text)
        parsed = time.perf_counter()
        _PARSE_SECONDS.observe(parsed - started)
        query = query_of(utterance, parse)
        query.alone = alone
        classification = await intent.submit(query)
        _CLASSIFY_SECONDS.observe(time.perf_counter() - parsed)
        understanding = pb.Understanding()
        understanding.parse.CopyFrom(parse)
        understanding.classification.CopyFrom(classification)
        return understanding

    async def consult(self, utterance: pb.Utterance, unsure: pb.Understanding) -> pb.Understanding:
        """Has the intent service ask its language model. If that cannot be done, `unsure` stands."""
        request = pb.Consultation(query=query_of(utterance, unsure.parse), classification=unsure.classification)
        try:
            return pb.Understanding(parse=unsure.parse, classification=await self._consult(request))
        except grpc.aio.AioRpcError:
            return unsure

    async def close(self) -> None:
        for channel in self._channels:
            await channel.close()
