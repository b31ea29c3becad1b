"""The operator's settings, from `SABIA_ARTHUR_*` variables."""

from __future__ import annotations

from functools import cache
from typing import Self

from pydantic import HttpUrl, PositiveFloat, model_validator

from sabia.sdk import EnvSettings


class ArthurSettings(EnvSettings):
    arthur_llm_url: HttpUrl | None = None
    """The base of an OpenAI-compatible API. Its key, if it needs one, is SABIA_ARTHUR_LLM_KEY."""
    arthur_llm_model: str = ""
    arthur_llm_timeout: PositiveFloat = 15
    arthur_llm_memories: bool = False
    """Whether stories, and the memories that the room may hear, go to the endpoint."""

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.arthur_llm_url and not self.arthur_llm_model:
            raise ValueError("SABIA_ARTHUR_LLM_URL needs SABIA_ARTHUR_LLM_MODEL")
        return self


settings = cache(ArthurSettings.read)
