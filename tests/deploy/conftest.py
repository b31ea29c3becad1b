import os
from pathlib import Path

import pytest

from sabia.assets.conda import conda_program
from sabia.errors import SabiaError
from tests.deploy.chart import Chart, Release


def _fetch(package: str, versions: str, program: str) -> Path:
    try:
        return conda_program(package, versions).with_name(program)
    except SabiaError as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(f"Cannot fetch {program}: {error}")


@pytest.fixture(scope="session")
def chart() -> Chart:
    return Chart(_fetch("kubernetes-helm", ">=4,<5", "helm"))


@pytest.fixture(scope="session")
def default(chart: Chart) -> Release:
    return chart.render()


@pytest.fixture(scope="session")
def compose() -> Path:
    return _fetch("docker-compose", ">=2", "docker-compose")


@pytest.fixture(scope="session")
def actionlint() -> Path:
    return _fetch("actionlint", ">=1.7", "actionlint")
