"""The intent service: the pipeline behind gRPC."""

from __future__ import annotations

import grpc

from sabia.runtime import Service
from sabia.runtime.grpc_server import serve_grpc
from sabia.v1 import understanding_pb2_grpc
from sabia.v1.understanding_pb2 import ClassifyRequest, ClassifyResponse
from sabia_intent.pipeline import Pipeline

DEFAULT_PORT = 7002


class IntentServicer(understanding_pb2_grpc.IntentServicer):
    def __init__(self, pipeline: Pipeline) -> None:
        self._pipeline = pipeline

    async def Classify(
        self, request: ClassifyRequest, context: grpc.aio.ServicerContext[ClassifyRequest, ClassifyResponse]
    ) -> ClassifyResponse:
        return ClassifyResponse(classifications=self._pipeline.classify(request.queries))


async def serve(service: Service) -> None:
    servicer = IntentServicer(Pipeline(service.apps))
    await serve_grpc(
        service, DEFAULT_PORT, lambda server: understanding_pb2_grpc.add_IntentServicer_to_server(servicer, server)
    )
