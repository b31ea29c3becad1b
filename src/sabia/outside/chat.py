"""An OpenAI-compatible chat endpoint."""

from __future__ import annotations

import asyncio
import importlib
import os
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, Self
from urllib.parse import parse_qsl
from weakref import WeakKeyDictionary

import orjson
from prometheus_client import Counter
from pydantic import Field, HttpUrl, PositiveFloat, model_validator

from sabia.common.proxies import goes_direct
from sabia.common.settings import EnvSettings
from sabia.outside.completion import Completion, code_of, read_stream, read_whole, without_reasoning
from sabia.outside.http import Endpoint, Failed

_clients: WeakKeyDictionary[asyncio.AbstractEventLoop, dict[tuple[str, int], Any]] = WeakKeyDictionary()
_KEY_VARIABLE = "SABIA_LLM_KEY"
_CALLS = Counter("sabia_model_calls", "Calls to a language model, with their retries.", ["host", "model", "outcome"])


class ChatEndpoint(Endpoint):
    """`url` is the API's base, such as https://api.openai.com/v1."""

    model: str
    prompt: str = Field(default="", description="Added to the system message.")
    options: dict[str, Any] = Field(default={}, description="Sent with each request, such as `temperature`.")
    retries: int = Field(default=0, ge=0, le=10, description="Further tries after a 429, a 5xx or a lost connection.")
    stream: bool = Field(default=True, description="Whether a reply that people watch is asked for piece by piece.")


class ModelSettings(EnvSettings):
    """The one language model that every app may use."""

    llm_url: HttpUrl | None = None
    """The base of an OpenAI-compatible API. Its key, if it needs one, is SABIA_LLM_KEY."""
    llm_model: str = ""
    llm_timeout: PositiveFloat = 3

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.llm_url and not self.llm_model:
            raise ValueError("SABIA_LLM_URL needs SABIA_LLM_MODEL")
        return self

    def endpoint(self) -> ChatEndpoint | None:
        if not self.llm_url:
            return None
        key_env = _KEY_VARIABLE if os.environ.get(_KEY_VARIABLE) else None
        return ChatEndpoint(url=self.llm_url, model=self.llm_model, key_env=key_env, timeout=self.llm_timeout)


def json_format(name: str, properties: Mapping[str, Any]) -> dict[str, Any]:
    """A `response_format` that holds the model to an object with just these properties."""
    return {"type": "json_schema", "json_schema": {"name": name, "strict": True, "schema": json_object(properties)}}


def json_object(properties: Mapping[str, Any]) -> dict[str, Any]:
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


async def complete(
    endpoint: ChatEndpoint, messages: Sequence[Mapping[str, Any]], seconds: float, **options: Any
) -> str:
    """The model's reply. Raises `Failed` when there is none."""
    completion = await request(endpoint, messages, seconds, **options)
    if text := without_reasoning(completion.content).strip():
        return text
    raise Failed("the model refused" if completion.refusal else "the reply is empty")


async def request(
    endpoint: ChatEndpoint,
    messages: Sequence[Mapping[str, Any]],
    seconds: float,
    on_more: Callable[[Completion], None] | None = None,
    **options: Any,
) -> Completion:
    """With `on_more`, the reply is streamed, and that is called as it grows. The library retries within `seconds`."""
    answered, failed = (_CALLS.labels(endpoint.url.host, endpoint.model, each) for each in ("answered", "failed"))
    try:
        completion = await _request(endpoint, messages, seconds, on_more, options)
    except Failed:
        failed.inc()
        raise
    answered.inc()
    return completion


async def _request(
    endpoint: ChatEndpoint,
    messages: Sequence[Mapping[str, Any]],
    seconds: float,
    on_more: Callable[[Completion], None] | None,
    options: Mapping[str, Any],
) -> Completion:
    openai = await _library()
    streams = bool(on_more and endpoint.stream)
    usage = {"stream_options": {"include_usage": True}} if streams else {}
    body = {key: value for key, value in {**usage, **endpoint.options, **options}.items() if value is not None}
    for own in ("model", "messages", "stream"):
        body.pop(own, None)
    call = _client(openai, endpoint).chat.completions.with_streaming_response.create(
        model=endpoint.model,
        messages=[],
        stream=streams,
        extra_body={**body, "messages": messages},
        extra_headers=_headers(openai, endpoint),
    )
    try:
        async with asyncio.timeout(seconds), call as response:
            if "event-stream" in response.headers.get("content-type", ""):
                return await read_stream(response.iter_lines(), on_more)
            return await read_whole(response.iter_bytes())
    except (TimeoutError, openai.APITimeoutError):
        raise Failed("the endpoint timed out") from None
    except openai.APIStatusError as error:
        raise Failed(f"the endpoint answered {error.status_code}{code_of(error.body)}") from None
    except openai.APIConnectionError as error:
        raise Failed(f"the endpoint cannot be reached ({type(error.__cause__).__name__})") from None
    except orjson.JSONDecodeError:
        raise Failed("the reply is not JSON") from None
    except (LookupError, TypeError, AttributeError, ValueError):
        raise Failed("the reply is not a chat completion") from None


async def _library() -> Any:
    """It takes seconds and much memory to load, so only a process that has a model does so, and off its event loop."""
    return load_library() if load_library.cache_info().currsize else await asyncio.to_thread(load_library)


@cache
def load_library() -> Any:
    importlib.import_module("openai.resources.chat")
    return importlib.import_module("openai")


def _client(openai: Any, endpoint: ChatEndpoint) -> Any:
    import httpx2

    clients, url = _clients.setdefault(asyncio.get_running_loop(), {}), str(endpoint.url)
    if (url, endpoint.retries) not in clients:
        base, _, query = url.partition("?")
        limits = httpx2.Limits(max_connections=None)
        transport = httpx2.AsyncHTTPTransport(limits=limits) if goes_direct(url) else None
        clients[url, endpoint.retries] = openai.AsyncOpenAI(
            base_url=base.rstrip("/").removesuffix("/chat/completions"),
            default_query=dict(parse_qsl(query)),
            api_key="unused",
            max_retries=endpoint.retries,
            timeout=None,
            http_client=httpx2.AsyncClient(limits=limits, transport=transport),
        )
    return clients[url, endpoint.retries]


def _headers(openai: Any, endpoint: ChatEndpoint) -> dict[str, Any]:
    """Nothing that the library finds in OPENAI_ variables may go to an endpoint that was not given it."""
    headers = dict.fromkeys(("Authorization", "OpenAI-Organization", "OpenAI-Project"), openai.omit)
    if key := endpoint.key:
        headers["Authorization"] = f"Bearer {key}"
        if "api-version=" in (endpoint.url.query or ""):
            # Azure's dated API reads a key only from this header.
            headers["api-key"] = key
    return headers
