"""Records spans with OpenTelemetry's SDK, which reads its own `OTEL_*` variables, and exports them by OTLP."""

from __future__ import annotations

import os
import threading
from importlib.metadata import version
from typing import Self

from opentelemetry import trace
from opentelemetry.context import Context
from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
from opentelemetry.sdk.resources import OTELResourceDetector, Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

from sabia.runtime.tracing import Kind, Span, current

_W3C = TraceContextTextMapPropagator()
# A collector that is down must not hold up a pod's stop.
_FLUSH_SECONDS = 2


class _OtelSpan(Span):
    __slots__ = ("_span", "_token", "recording")

    def __init__(self, span: trace.Span) -> None:
        ids = span.get_span_context()
        super().__init__(f"00-{ids.trace_id:032x}-{ids.span_id:016x}-{ids.trace_flags:02x}")
        self._span = span
        self.recording = span.is_recording()

    def __enter__(self) -> Self:
        self._token = current.set(self)
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        current.reset(self._token)
        # An exception's message may quote what someone wrote, so only its type is kept.
        if isinstance(error, Exception):
            self.fail(type(error).__name__)
        self._span.end()
        # A task that this span started may outlive it and go on to serve other traces.
        self.traceparent = ""

    def set(self, **attributes: str | int | bool) -> None:
        if self.recording:
            self._span.set_attributes({f"sabia.{name}": value for name, value in attributes.items()})

    def fail(self, cause: str) -> None:
        self._span.set_status(trace.StatusCode.ERROR, cause)


class Exporter:
    """Its provider is not the global one, which would turn on the spans of libraries, with their URLs."""

    def __init__(self, service: str) -> None:
        defaults = {"service.name": f"sabia-{service}", "service.version": version("sabia-chat")}
        resource = Resource.create(defaults | {"process.pid": os.getpid()}).merge(OTELResourceDetector().detect())
        self._provider = TracerProvider(resource=resource, shutdown_on_exit=False)
        self._provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
        self._tracer = self._provider.get_tracer("sabia")

    def start(self, name: str, parent: str, kind: Kind) -> Span:
        context = _W3C.extract({"traceparent": parent}, Context())
        return _OtelSpan(self._tracer.start_span(name, context, trace.SpanKind[kind.upper()]))

    def close(self) -> None:
        flushing = threading.Thread(target=self._provider.shutdown, daemon=True)
        flushing.start()
        flushing.join(_FLUSH_SECONDS)
