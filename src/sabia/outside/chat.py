"""An OpenAI-compatible chat endpoint."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping, Sequence
from typing import Any, Self

from pydantic import Field, HttpUrl, PositiveFloat, model_validator

from sabia.common.settings import EnvSettings
from sabia.outside.http import Endpoint, Failed, post_json

_THINKING = re.compile(r"\A\s*<think>.*?(</think>|\Z)", re.DOTALL)
_KEY_VARIABLE = "SABIA_LLM_KEY"


class ChatEndpoint(Endpoint):
    """`url` is the API's base, such as https://api.openai.com/v1."""

    model: str
    prompt: str = Field(default="", description="Added to the system message.")
    options: dict[str, Any] = Field(default={}, description="Sent with each request, such as `temperature`.")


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
    endpoint: ChatEndpoint, messages: Sequence[Mapping[str, str]], seconds: float, **options: Any
) -> str:
    """The model's reply. Raises `Failed` when there is none."""
    url = str(endpoint.url).rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
    body = {**endpoint.options, **options, "model": endpoint.model, "messages": messages, "stream": False}
    answer = await post_json(url, body, seconds, endpoint.key)
    try:
        text = _THINKING.sub("", answer["choices"][0]["message"]["content"] or "").strip()
    except (LookupError, TypeError):
        raise Failed("the reply is not a chat completion") from None
    if not text:
        raise Failed("the reply is empty")
    return text
