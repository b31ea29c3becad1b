"""Spans, whose parents are W3C `traceparent` strings: the form in which they cross NATS and gRPC.

Until an exporter is configured, a span only hands its parent on, and nothing of OpenTelemetry is imported.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, Self

from sabia.errors import SabiaError

Kind = Literal["server", "consumer", "internal"]


class Span:
    """One that records nothing. Attributes are ids and the app's own words; never what people wrote."""

    __slots__ = ("traceparent",)
    recording = False

    def __init__(self, traceparent: str) -> None:
        self.traceparent = traceparent
        """What to send on with the work that this span causes."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        pass

    def set(self, **attributes: str | int | bool) -> None:
        """Each name gains the prefix `sabia.`."""

    def fail(self, cause: str) -> None:
        """Marks the span as an error."""


current: ContextVar[Span | None] = ContextVar("span", default=None)
"""The innermost span of this task, for the logs. Set only while tracing is on."""

_start: Callable[[str, str, Kind], Span] | None = None


def enabled() -> bool:
    return _start is not None


def span(name: str, parent: str, kind: Kind = "internal") -> Span:
    """Goes on with a trace. Work that belongs to none, such as a timer's, is not traced."""
    return _start(name, parent, kind) if _start and parent else Span(parent)


def entry_span(name: str, parent: str) -> Span:
    """Starts a trace, or joins the caller's when `parent` is well formed."""
    return _start(name, parent, "server") if _start else Span("")


def wanted(environment: Mapping[str, str]) -> bool:
    """Whether the standard `OTEL_*` variables ask for traces."""

    def otlp(name: str) -> str:
        return environment.get(f"OTEL_EXPORTER_OTLP_TRACES_{name}") or environment.get(f"OTEL_EXPORTER_OTLP_{name}", "")

    exporter = environment.get("OTEL_TRACES_EXPORTER", "").strip().lower()
    if environment.get("OTEL_SDK_DISABLED", "").lower() == "true" or exporter == "none":
        return False
    if exporter not in ("", "otlp"):
        raise SabiaError(f"OTEL_TRACES_EXPORTER is {exporter!r}. It may be otlp or none.")
    endpoint, protocol = otlp("ENDPOINT"), otlp("PROTOCOL")
    if not exporter and not endpoint:
        return False
    if protocol not in ("", "http/protobuf"):
        raise SabiaError(f"OTEL_EXPORTER_OTLP_PROTOCOL is {protocol!r}. Use http/protobuf, usually on port 4318.")
    if endpoint and not endpoint.startswith(("http://", "https://")):
        raise SabiaError("OTEL_EXPORTER_OTLP_ENDPOINT must start with http:// or https://.")
    return True


@contextmanager
def exporting(service: str) -> Iterator[None]:
    """Turns tracing on if the environment asks for it, and sends the last spans at the end."""
    global _start
    if not wanted(os.environ):
        yield
        return
    from sabia.runtime.otel import Exporter

    exporter = Exporter(service)
    _start = exporter.start
    try:
        yield
    finally:
        _start = None
        exporter.close()
