"""The Intent gRPC service."""

from __future__ import annotations

import asyncio
import time
from functools import partial

import grpc
from threadpoolctl import threadpool_limits

from sabia.language.cost import is_costly
from sabia.runtime import Service, tracing
from sabia.runtime.apps import prepare_each
from sabia.runtime.grpc_server import serve_grpc
from sabia.runtime.side_thread import SideThread
from sabia.store import Redis
from sabia.v1.understanding_pb2 import Classification, ClassifyRequest, ClassifyResponse, Consultation
from sabia.v1.understanding_pb2_grpc import IntentServicer, add_IntentServicer_to_server
from sabia_intent import metrics
from sabia_intent.pipeline import Pipeline
from sabia_intent.reloading import Learners

DEFAULT_PORT = 7002
_SECONDS_BETWEEN_PAUSES = 0.02


class Intent(IntentServicer):
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline
        self._aside = SideThread("costly")

    async def Classify(
        self, request: ClassifyRequest, context: grpc.aio.ServicerContext[ClassifyRequest, ClassifyResponse]
    ) -> ClassifyResponse:
        metrics.BATCH_SIZE.observe(len(request.queries))
        response, classify = ClassifyResponse(), self._pipeline.classify
        with metrics.BATCH_SECONDS.time():
            paused = time.monotonic()
            for query in request.queries:
                if time.monotonic() - paused > _SECONDS_BETWEEN_PAUSES:
                    await asyncio.sleep(0)  # A slow batch must not keep the others and the probes waiting.
                    paused = time.monotonic()
                with tracing.span("classify", query.traceparent, "server") as span:
                    [found] = await self._aside.run(classify, [query]) if is_costly(query.text) else classify([query])
                    if span.recording:
                        span.set(intent=found.intent, speech_act=found.speech_act, batch=len(request.queries))
                response.classifications.append(found)
        return response

    async def Consult(
        self, request: Consultation, context: grpc.aio.ServicerContext[Consultation, Classification]
    ) -> Classification:
        with tracing.span("consult", request.query.traceparent, "server"):
            return await self._pipeline.consult(request.query, request.classification)


async def serve(service: Service) -> None:
    threadpool_limits(1)  # The matrices are small: more threads would only spin.
    pipeline = Pipeline({})
    await asyncio.to_thread(prepare_each, service.apps.values(), pipeline.add)
    redis = Redis(service.settings.redis_url)
    try:
        learners = Learners(service, pipeline, redis)
        await asyncio.gather(*(learners.start(*each) for each in pipeline.interpreters.items()))
        service.on_reload(learners.reload)
        await serve_grpc(service, DEFAULT_PORT, partial(add_IntentServicer_to_server, Intent(pipeline)))
    finally:
        await service.close()
        await redis.close()
