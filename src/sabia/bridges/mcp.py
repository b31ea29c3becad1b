"""Lists and calls the tools of an MCP server. Each call has a connection of its own."""

from __future__ import annotations

import asyncio
import importlib
import os
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import orjson
from pydantic import Field, HttpUrl, model_validator

from sabia.apps.manifest import Strict
from sabia.common.proxies import goes_direct
from sabia.errors import SabiaError
from sabia.outside.http import Endpoint, Failed

if TYPE_CHECKING:
    from mcp import Client

MOST_TOOLS = 128
_LONGEST_OUTPUT = 20_000
_LISTED_FOR_SECONDS = 60


class McpServer(Strict):
    url: HttpUrl | None = Field(default=None, description="For streamable HTTP.")
    key_env: str | None = Field(default=None, description="The environment variable that holds its bearer key.")
    command: tuple[str, ...] = Field(default=(), description="Or a program to start, with its arguments.")
    env: tuple[str, ...] = Field(default=(), description="The variables that the program inherits.")

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if bool(self.url) == bool(self.command):
            raise ValueError("give either `url` or `command`")
        return self


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameters: dict[str, Any]


_listed: dict[McpServer, tuple[float, list[Tool]]] = {}


def require_library(module: str) -> None:
    try:
        importlib.import_module(module)
    except ModuleNotFoundError:
        raise SabiaError(f"This bot needs {module}. Install it with: pip install 'sabia-chat[agents]'") from None


async def list_tools(server: McpServer, seconds: float) -> list[Tool]:
    until, tools = _listed.get(server, (0, []))
    if time.monotonic() > until:
        tools, cursor = [], None
        async with _connected(server, seconds) as client:
            while len(tools) < MOST_TOOLS:
                page = await client.list_tools(cursor=cursor)
                tools += [Tool(each.name, each.description or "", each.input_schema) for each in page.tools]
                if not (cursor := page.next_cursor):
                    break
        _listed[server] = time.monotonic() + _LISTED_FOR_SECONDS, tools
    return tools


async def call_tool(server: McpServer, name: str, arguments: dict[str, Any], seconds: float) -> tuple[bool, str]:
    """Whether the tool says that it worked, and its output as text. On `Failed`, it may or may not have run."""
    async with _connected(server, seconds) as client:
        result = await client.call_tool(name, arguments)
    output = "\n".join(getattr(block, "text", f"({block.type})") for block in result.content)
    output = output or orjson.dumps(result.structured_content).decode()
    return not result.is_error, output if len(output) <= _LONGEST_OUTPUT else f"{output[:_LONGEST_OUTPUT]} (cut)"


@asynccontextmanager
async def _connected(server: McpServer, seconds: float) -> AsyncIterator[Client]:
    import httpx2
    from mcp import Client, StdioServerParameters
    from mcp.client.streamable_http import streamable_http_client

    key = Endpoint(url=server.url, key_env=server.key_env).key if server.url else None
    try:
        async with asyncio.timeout(seconds), AsyncExitStack() as stack:
            if server.url:
                http = httpx2.AsyncClient(
                    headers={"Authorization": f"Bearer {key}"} if key else {},
                    timeout=None,
                    transport=httpx2.AsyncHTTPTransport() if goes_direct(str(server.url)) else None,
                )
                client = Client(
                    streamable_http_client(str(server.url), http_client=await stack.enter_async_context(http))
                )
            else:
                env = {name: os.environ[name] for name in server.env if name in os.environ}
                client = Client(StdioServerParameters(command=server.command[0], args=[*server.command[1:]], env=env))
            yield await stack.enter_async_context(client)
    except TimeoutError:
        raise Failed("the tool's server timed out") from None
    except Exception as error:
        # The library's task groups wrap whatever the network, the program or the protocol raises.
        while isinstance(error, ExceptionGroup):
            error = error.exceptions[0]
        raise Failed(f"the tool's server failed ({type(error).__name__})") from None
