"""One system for all of these tests, which exports traces and has a bot that can be told to fail."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

import httpx
import pytest

from tests.observability.collector import Collector
from tests.observability.system import System
from tests.support import Stack


@pytest.fixture(scope="package")
def collector() -> Iterator[Collector]:
    with Collector() as running:
        yield running
        running.shutdown()


@pytest.fixture(scope="package")
def system(tmp_path_factory: pytest.TempPathFactory, collector: Collector) -> Iterator[System]:
    env = {
        "SABIA_RATE_LIMIT": "off",
        "SABIA_MAX_ROOMS": "2000",
        "OTEL_EXPORTER_OTLP_ENDPOINT": collector.url,
        "OTEL_BSP_SCHEDULE_DELAY": "200",
    }
    flawed = Path(__file__).with_name("flawed")
    stack = Stack(tmp_path_factory.mktemp("observed"), apps=[flawed], built_in=["cognia"], env=env)
    with stack, httpx.Client(base_url=stack.url, trust_env=False, timeout=60) as http:
        yield System(stack, http)


@pytest.fixture(scope="package")
def prometheus_installed() -> None:
    """Without Prometheus a test is skipped, except in CI."""
    if not (shutil.which("prometheus") and shutil.which("promtool")):
        reason = "Prometheus is not installed. Install it: sudo apt-get install prometheus"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
