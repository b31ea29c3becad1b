"""The Parser gRPC service."""

import asyncio
import contextlib
import time
from collections.abc import Iterator, Sequence
from functools import partial

import grpc

from sabia.language.cost import is_costly
from sabia.runtime import Service, tracing
from sabia.runtime.apps import without_faulty
from sabia.runtime.grpc_server import serve_grpc
from sabia.runtime.side_thread import SideThread
from sabia.v1.understanding_pb2 import ParseRequest, ParseResponse, Utterance
from sabia.v1.understanding_pb2_grpc import ParserServicer, add_ParserServicer_to_server
from sabia_parser import metrics
from sabia_parser.pipeline import Pipeline
from sabia_parser.workers import TreeWorkers

DEFAULT_PORT = 7001
# The share of the caller's remaining time that a batch may wait for spaCy, and the wait when it sets no deadline.
_SHARE_OF_DEADLINE = 0.8
_DEFAULT_WAIT_SECONDS = 30.0
_SECONDS_BETWEEN_PAUSES = 0.02
_UNTRACED = contextlib.nullcontext()


class Parser(ParserServicer):
    def __init__(self, pipeline: Pipeline, workers: TreeWorkers) -> None:
        self._pipeline = pipeline
        self._workers = workers
        self._aside = SideThread("costly")

    async def Parse(
        self, request: ParseRequest, context: grpc.aio.ServicerContext[ParseRequest, ParseResponse]
    ) -> ParseResponse:
        metrics.BATCH_SIZE.observe(len(request.utterances))
        with metrics.BATCH_SECONDS.time(), _spans(request.utterances) if tracing.enabled() else _UNTRACED:
            read, finish = self._pipeline.draft, self._pipeline.finish
            costly = [is_costly(utterance.text) for utterance in request.utterances]
            drafts = []
            paused = time.monotonic()
            for utterance, aside in zip(request.utterances, costly, strict=True):
                if time.monotonic() - paused > _SECONDS_BETWEEN_PAUSES:
                    await asyncio.sleep(0)  # A slow batch must not keep the others and the probes waiting.
                    paused = time.monotonic()
                drafts.append(await self._aside.run(read, utterance) if aside else read(utterance))
            remaining = context.time_remaining()
            wait = _DEFAULT_WAIT_SECONDS if remaining is None else remaining * _SHARE_OF_DEADLINE
            response = ParseResponse()
            for draft, tree, aside in zip(drafts, await self._workers.trees(drafts, wait), costly, strict=True):
                response.parses.append(await self._aside.run(finish, draft, tree) if aside else finish(draft, tree))
                metrics.UTTERANCES.labels("tree" if tree else "no_tree" if draft.model else "grammar").inc()
            return response


@contextlib.contextmanager
def _spans(utterances: Sequence[Utterance]) -> Iterator[None]:
    """Every utterance waits for its whole batch, so each one's span covers it."""
    with contextlib.ExitStack() as spans:
        for utterance in utterances:
            spans.enter_context(tracing.span("parse", utterance.traceparent, "server")).set(batch=len(utterances))
        if len(utterances) > 1:
            tracing.current.set(None)  # A log line could be about any of them.
        yield


async def serve(service: Service) -> None:
    service.apps = without_faulty(service.apps, lambda app: Pipeline({app.name: app}))
    pipeline = Pipeline(service.apps)
    workers = TreeWorkers(pipeline)
    service.on_reload(lambda apps: asyncio.to_thread(pipeline.adopt, apps))
    service.spawn(_warm_first_language(service, pipeline, workers))
    try:
        await serve_grpc(service, DEFAULT_PORT, partial(add_ParserServicer_to_server, Parser(pipeline, workers)))
    finally:
        workers.close()


async def _warm_first_language(service: Service, pipeline: Pipeline, workers: TreeWorkers) -> None:
    app = next((app for app in service.apps.values() if app.understood_languages), None)
    if app and (model := pipeline.grammar(app.name, app.languages[0]).model):
        workers.warm(model)
