import pytest

from sabia_arthur.settings import settings
from tests.arthur.people import Person
from tests.sdk.conftest import endpoint  # noqa: F401


@pytest.fixture
def stranger():
    return Person("user-1")


@pytest.fixture
async def john(stranger):
    """His open question is "Do you work?"."""
    await stranger.say("Hello", "John", "42")
    return stranger


@pytest.fixture
def model(endpoint, monkeypatch):  # noqa: F811
    endpoint.body = {"choices": [{"message": {"content": "The model's answer."}}]}
    for name, value in {"URL": f"{endpoint.url}/v1", "MODEL": "small", "KEY": "a-key"}.items():
        monkeypatch.setenv(f"SABIA_ARTHUR_LLM_{name}", value)
    settings.cache_clear()
    yield endpoint
    settings.cache_clear()
