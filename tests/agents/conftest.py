import pytest

from sabia.sdk.testing import Chat
from tests.support.apps import write_app
from tests.support.model import Model, serving


@pytest.fixture(scope="package")
def _served_model():
    model = Model()
    with serving(model.app):
        yield model


@pytest.fixture
def model(_served_model):
    _served_model.requests, _served_model.hung_up = [], 0
    return _served_model


@pytest.fixture
def bridged(tmp_path, model):
    """Makes a room of Ana and Bruno with the agent Guru."""

    def make(norms=None, kind="openai", **settings):
        settings = {"url": model.url, "model": "mock", **settings} if kind == "openai" else settings
        spec = {"name": "Guru", "role": "assistant", "run": f"sabia.bridges.{kind}:bot", "settings": settings}
        app = write_app(tmp_path, {"guru": spec}, norms, extends="base", understanding=False)
        return Chat(app, people=["Ana", "Bruno"])

    return make
