"""The shape of `webhooks` in an app's `app.yaml`."""

from __future__ import annotations

import difflib
import hashlib
import re
from collections.abc import Mapping
from functools import cached_property
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, HttpUrl, field_validator

from sabia.common.signing import signing_key
from sabia.v1.room_pb2 import Event

# An event only becomes `erased` after it has happened, so there is never a new one to tell of.
EVENT_TYPES = tuple(each.name for each in Event.DESCRIPTOR.oneofs_by_name["kind"].fields if each.name != "erased")
_TURN_TAKING = ("called", "passed", "turn_closed")


def _event_type(name: str) -> str:
    if name not in EVENT_TYPES:
        advice = "".join(f" Did you mean {each!r}?" for each in difflib.get_close_matches(name, EVENT_TYPES, 1))
        raise ValueError(f"there is no event type {name!r}.{advice} The types are: {', '.join(EVENT_TYPES)}")
    return name


class Webhook(BaseModel):
    """One receiver of an app's events."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    url: HttpUrl = Field(repr=False)
    secret_env: str = Field(description="The enforcers' environment variable that holds the signing secret.")
    events: tuple[Annotated[str, AfterValidator(_event_type)], ...] = tuple(
        each for each in EVENT_TYPES if each not in _TURN_TAKING
    )
    name: str | None = Field(default=None, description="With a name, it keeps its backlog when its URL changes.")

    @cached_property
    def id(self) -> str:
        """Stands for the webhook in keys, metrics and logs, since a URL may hold a credential."""
        return self.name or hashlib.sha256(str(self.url).encode()).hexdigest()[:8]

    def wants(self, event: Event) -> bool:
        return event.WhichOneof("kind") in self.events

    def secret(self, env: Mapping[str, str]) -> str:
        """Raises a `ValueError` that names the variable, if that holds no usable secret."""
        if not (secret := env.get(self.secret_env)):
            raise ValueError(f"the variable {self.secret_env} is not set")
        try:
            signing_key(secret)
        except ValueError as error:
            raise ValueError(f"in the variable {self.secret_env}, {error}") from None
        return secret

    @field_validator("secret_env")
    @classmethod
    def _check_variable(cls, name: str) -> str:
        if name.startswith("whsec_") or not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]{0,99}", name):
            raise ValueError("give the name of a variable, such as SHOP_WEBHOOK_SECRET, and not the secret itself")
        return name

    @field_validator("events")
    @classmethod
    def _check_events(cls, events: tuple[str, ...]) -> tuple[str, ...]:
        if not events:
            raise ValueError("list at least one event type, or leave `events` out")
        return events

    @field_validator("name")
    @classmethod
    def _check_name(cls, name: str | None) -> str | None:
        if name is not None and not re.fullmatch(r"[a-z][a-z0-9_-]{0,39}", name):
            raise ValueError("use a letter, then up to 39 of a-z, 0-9, _ and -")
        return name


def _distinct(hooks: tuple[Webhook, ...]) -> tuple[Webhook, ...]:
    if len({hook.id for hook in hooks}) < len(hooks):
        raise ValueError("two webhooks have the same name, or the same url and no name; give each a `name` of its own")
    return hooks


# They are left out of every dump of a manifest, so that no remote bot or client learns of them.
Webhooks = Annotated[tuple[Webhook, ...], Field(max_length=10, exclude=True), AfterValidator(_distinct)]
