"""The operator's settings, from `SABIA_ASSISTANT_*` variables."""

from __future__ import annotations

from functools import cache
from typing import Self

from pydantic import HttpUrl, PositiveFloat, SecretStr, model_validator

from sabia.sdk import EnvSettings
from sabia.webhooks import signing_key


class AssistantSettings(EnvSettings):
    assistant_llm_url: HttpUrl | None = None
    """The base of an OpenAI-compatible API. Its key, if it needs one, is SABIA_ASSISTANT_LLM_KEY."""
    assistant_llm_model: str = ""
    assistant_llm_timeout: PositiveFloat = 5
    assistant_webhook_url: HttpUrl | None = None
    assistant_webhook_secret: SecretStr | None = None

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.assistant_llm_url and not self.assistant_llm_model:
            raise ValueError("SABIA_ASSISTANT_LLM_URL needs SABIA_ASSISTANT_LLM_MODEL")
        if self.assistant_webhook_url and not self.assistant_webhook_secret:
            raise ValueError("SABIA_ASSISTANT_WEBHOOK_URL needs SABIA_ASSISTANT_WEBHOOK_SECRET")
        try:
            if self.assistant_webhook_secret:
                signing_key(self.assistant_webhook_secret.get_secret_value())
        except ValueError:
            raise ValueError("SABIA_ASSISTANT_WEBHOOK_SECRET starts with whsec_, so the rest must be base64") from None
        return self


settings = cache(AssistantSettings.read)
