"""The metrics that services share. Labels come from the code and from apps' files, never from what people write."""

from collections.abc import Callable
from importlib.metadata import version

import prometheus_client
from prometheus_client import REGISTRY, Gauge, Histogram, ProcessCollector

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)

_STAGES = Histogram("sabia_stage_seconds", "Time in one stage of a message's path.", ["stage"], buckets=SECONDS)
_INFO = Gauge("sabia_info", "Always 1: names what this process runs.", ["component", "bot", "version"])
_READY = Gauge("sabia_ready", "1 while this process passes its readiness probe.")


def stage(name: str) -> Histogram:
    """Look a stage up once, and keep it."""
    return _STAGES.labels(name)


def describe_process(service: str, ready: Callable[[], bool], bot: str = "") -> None:
    """Call once. It swaps the client library's own metrics for ones whose names start with `sabia_`."""
    prometheus_client.disable_created_metrics()  # type: ignore[no-untyped-call]
    REGISTRY.unregister(prometheus_client.GC_COLLECTOR)
    REGISTRY.unregister(prometheus_client.PLATFORM_COLLECTOR)
    REGISTRY.unregister(prometheus_client.PROCESS_COLLECTOR)
    ProcessCollector(namespace="sabia")
    # Prometheus's operator gives every target a label named `service`.
    _INFO.labels(service, bot, version("sabia-chat")).set(1)
    _READY.set_function(ready)
