"""One JSON object per line, on standard error. Log ids and counts; never tokens or what people wrote."""

import logging
import re
import sys

import structlog

from sabia.runtime import tracing

_TRACEPARENT = re.compile(r"00-(?P<trace_id>[0-9a-f]{32})-(?P<span_id>[0-9a-f]{16})-[0-9a-f]{2}")


def _add_trace(_: object, __: str, entry: structlog.typing.EventDict) -> structlog.typing.EventDict:
    """From the open span, unless the entry gives its own `traceparent`."""
    span = tracing.current.get()
    if ids := _TRACEPARENT.fullmatch(entry.pop("traceparent", span.traceparent if span else "")):
        entry.update(ids.groupdict())
    return entry


def configure_logs(service: str, level: str) -> None:
    def name_service(_: object, __: str, entry: structlog.typing.EventDict) -> structlog.typing.EventDict:
        entry["service"] = service
        return entry

    steps: list[structlog.typing.Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,
        name_service,
        _add_trace,
    ]
    structlog.configure(
        processors=[*steps, structlog.processors.JSONRenderer()],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )
    libraries = logging.StreamHandler(sys.stderr)
    libraries.setFormatter(
        structlog.stdlib.ProcessorFormatter(processor=structlog.processors.JSONRenderer(), foreign_pre_chain=steps)
    )
    logging.basicConfig(handlers=[libraries], level=logging.WARNING, force=True)
