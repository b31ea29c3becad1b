import pytest

from tests.support.receiver import Receiver


@pytest.fixture
def receiver():
    with Receiver() as running:
        yield running


@pytest.fixture
def other():
    with Receiver() as running:
        yield running
