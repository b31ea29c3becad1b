"""Calls to an outside service, with every failure as a short reason that is safe to show a room."""

from __future__ import annotations

import asyncio
import os
from typing import Any
from weakref import WeakKeyDictionary

import httpx
import orjson
from pydantic import Field, HttpUrl

from sabia.apps.manifest import Strict
from sabia.common.proxies import goes_direct

MAX_BYTES = 1_000_000
_UNLIMITED = httpx.Limits(max_connections=None)
_clients: WeakKeyDictionary[asyncio.AbstractEventLoop, dict[bool, httpx.AsyncClient]] = WeakKeyDictionary()


class Failed(Exception):
    """Its text holds no address, key or part of the reply."""


class Endpoint(Strict):
    """The settings of an outside HTTP service."""

    url: HttpUrl
    key_env: str | None = Field(default=None, description="The environment variable that holds the key.")
    timeout: float = Field(default=60, gt=0, description="Seconds. The grant's deadline may come sooner.")

    @property
    def key(self) -> str | None:
        if self.key_env and not os.environ.get(self.key_env):
            raise Failed(f"the variable {self.key_env} is not set")
        return os.environ[self.key_env] if self.key_env else None


def client_for(url: str) -> httpx.AsyncClient:
    """A shared client with no time limit of its own, which goes past any proxy to a loopback address."""
    clients, is_direct = _clients.setdefault(asyncio.get_running_loop(), {}), goes_direct(url)
    if is_direct not in clients:
        transport = httpx.AsyncHTTPTransport(limits=_UNLIMITED) if is_direct else None
        clients[is_direct] = httpx.AsyncClient(timeout=None, limits=_UNLIMITED, transport=transport)
    return clients[is_direct]


async def post_json(url: str, body: object, seconds: float, bearer: str | None = None) -> Any:
    """Posts JSON, and gives the JSON that comes back. Any failure, or more than 1 MB, raises `Failed`."""
    headers = {"Authorization": f"Bearer {bearer}"} if bearer else {}
    received = bytearray()
    try:
        call = client_for(url).stream("POST", url, json=body, headers=headers)
        async with asyncio.timeout(seconds), call as response:
            if not response.is_success:
                raise Failed(f"the endpoint answered {response.status_code}")
            async for chunk in response.aiter_bytes():
                received += chunk
                if len(received) > MAX_BYTES:
                    raise Failed("the reply is too large")
        return orjson.loads(received)
    except TimeoutError:
        raise Failed("the endpoint timed out") from None
    except httpx.HTTPError as error:
        raise Failed(f"the endpoint cannot be reached ({type(error).__name__})") from None
    except orjson.JSONDecodeError:
        raise Failed("the reply is not JSON") from None
