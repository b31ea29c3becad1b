"""The stock client polls again only after a success, and shows a failure only for 403 and 404."""

import asyncio
from unittest.mock import AsyncMock

import httpx
import pytest
from fastapi import FastAPI

from sabia.common import tokens
from sabia.errors import Unavailable
from sabia_hub.auth import Authenticator
from sabia_hub.directline import polling, routes
from sabia_hub.problems import Problem
from sabia_hub.settings import HubSettings

SECRET = "s" * 32


@pytest.fixture
def hub():
    return AsyncMock(auth=Authenticator(HubSettings(jwt_secret=SECRET)))


async def poll(hub, seconds=60):
    api = FastAPI()
    api.state.hub = hub
    api.include_router(routes.router)
    headers = {"Authorization": f"Bearer {tokens.sign(SECRET, 'ana', 'Ana', seconds)}"}
    async with httpx.AsyncClient(transport=httpx.ASGITransport(api), headers=headers) as client:
        return await client.get("http://hub/v3/directline/conversations/room/activities?watermark=7")


async def hang(*_):
    await asyncio.Event().wait()


@pytest.mark.parametrize(
    ("step", "fault"),
    [
        ("first_seq", Unavailable("Redis is away.")),
        ("first_seq", hang),
        ("count_request", Problem(429, "rate_limit", "Too many requests.")),
    ],
)
async def test_a_passing_failure_is_an_empty_page_at_the_same_watermark(hub, monkeypatch, step, fault):
    monkeypatch.setattr(polling, "_POLL_SECONDS", 0.1)
    getattr(hub, step).side_effect = fault
    answer = await poll(hub)
    assert (answer.status_code, answer.headers["retry-after"]) == (200, "1")
    assert answer.json() == {"activities": [], "watermark": "7"}


@pytest.mark.parametrize("seconds", [-1, -3600])
async def test_a_persons_expired_token_gets_the_status_that_the_widget_shows(hub, seconds):
    with pytest.raises(Problem) as refused:
        await poll(hub, seconds)
    assert (refused.value.status, refused.value.code) == (403, "token_expired")
