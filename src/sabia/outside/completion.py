"""Reads what a chat endpoint sends back, whole or as a stream."""

from __future__ import annotations

import contextlib
import re
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field
from typing import Any

import orjson

from sabia.outside.http import MAX_BYTES, Failed


@dataclass
class ToolCall:
    id: str = ""
    name: str = ""
    arguments: str = ""
    """JSON, as the model wrote it."""


@dataclass
class Completion:
    """What a model has sent so far."""

    content: str = ""
    """It may hold reasoning; see `without_reasoning`."""
    refusal: str = ""
    tool_calls: dict[int, ToolCall] = field(default_factory=dict)
    finish_reason: str = ""
    prompt_tokens: int = 0
    completion_tokens: int = 0

    def add(self, chunk: Any) -> None:
        """Takes in a whole reply, or one chunk of a stream."""
        if error := chunk.get("error"):
            raise Failed(f"the endpoint reported an error{code_of(error)}")
        if usage := chunk.get("usage"):
            self.prompt_tokens = int(usage.get("prompt_tokens") or 0)
            self.completion_tokens = int(usage.get("completion_tokens") or 0)
        for choice in (chunk.get("choices") or ())[:1]:
            said = choice.get("delta") or choice.get("message") or {}
            content = said.get("content") or ""
            if not isinstance(content, str):
                content = "".join(part["text"] for part in content if part["type"] == "text")
            self.content += content
            self.refusal += said.get("refusal") or ""
            self.finish_reason = choice.get("finish_reason") or self.finish_reason
            for number, given in enumerate(said.get("tool_calls") or ()):
                call, function = self.tool_calls.setdefault(given.get("index", number), ToolCall()), given["function"]
                call.id, call.name = given.get("id") or call.id, function.get("name") or call.name
                call.arguments += function.get("arguments") or ""


class BrokeOff(Failed):
    """A stream ended before the reply did."""


def without_reasoning(content: str) -> str:
    """Some models open their reasoning with a tag, and some only close it. A tag inside code is the answer's own."""
    before, tag, after = content.partition("</think>")
    is_opened = content.lstrip().startswith("<think>")
    if tag and (is_opened or before.count("`") % 2 == 0):
        while after.lstrip().startswith("<think>"):
            after = after.partition("</think>")[2]
        return after
    return "" if is_opened else content


async def read_stream(lines: AsyncIterator[str], on_more: Callable[[Completion], None] | None) -> Completion:
    """The library's own reader hides whether a stream was finished or cut, so this one takes its lines."""
    import httpx2

    completion = Completion()
    with contextlib.suppress(httpx2.TransportError):
        async for line in lines:
            if not line.startswith("data:") or not (data := line[5:].strip()):
                continue
            if data == "[DONE]":
                return completion
            completion.add(orjson.loads(data))
            if (
                len(completion.content) + sum(len(call.arguments) for call in completion.tool_calls.values())
                > MAX_BYTES
            ):
                raise Failed("the reply is too large")
            if on_more:
                on_more(completion)
    if not completion.finish_reason:
        raise BrokeOff("the reply broke off")
    return completion


async def read_whole(chunks: AsyncIterator[bytes]) -> Completion:
    import httpx2

    received, completion = bytearray(), Completion()
    try:
        async for chunk in chunks:
            received += chunk
            if len(received) > MAX_BYTES:
                raise Failed("the reply is too large")
    except httpx2.TransportError:
        raise BrokeOff("the reply broke off") from None
    body = orjson.loads(received)
    completion.add(body)
    if not body["choices"]:
        raise Failed("the reply is not a chat completion")
    return completion


def code_of(error: object) -> str:
    """An error's own code, such as `rate_limit_exceeded`. Its message is left out, since that may quote a key."""
    code = (error.get("code") or error.get("type")) if isinstance(error, dict) else None
    return f" ({code})" if re.fullmatch(r"[\w.-]{1,60}", str(code or "")) else ""
