import httpx
import pytest

from sabia.client import Client


@pytest.fixture
async def ana(stack):
    async with await Client.guest(stack.url, "Ana") as client:
        yield client


@pytest.fixture
async def bruno(stack):
    async with await Client.guest(stack.url, "Bruno") as client:
        yield client


@pytest.fixture
async def room(ana):
    return await ana.create_room("cognia", "en")


@pytest.fixture
async def http(stack, ana):
    """Plain HTTP, as Ana."""
    async with httpx.AsyncClient(
        base_url=stack.url, headers={"Authorization": f"Bearer {ana.token}"}, timeout=60
    ) as client:
        yield client
