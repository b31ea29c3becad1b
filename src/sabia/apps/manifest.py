"""The shapes of an app's `app.yaml` and `intents.yaml`."""

from __future__ import annotations

import re
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints


def shaped(pattern: str, advice: str) -> BeforeValidator:
    """Says what to write, where pydantic would print the pattern."""

    def check(value: object) -> object:
        if not re.fullmatch(pattern, str(value)):
            raise ValueError(advice)
        return value

    return BeforeValidator(check)


_NAME = r"^[a-z][a-z0-9_-]{0,39}$"
# Names become NATS subjects, Redis keys and metric labels, so their alphabet is narrow.
Name = Annotated[
    str, StringConstraints(pattern=_NAME), shaped(_NAME, "use a letter, then up to 39 of a-z, 0-9, _ and -")
]
LanguageCode = Annotated[str, StringConstraints(pattern=r"^[a-z]{2,3}$")]


class Strict(BaseModel):
    """A part of a file that users write: a misspelt key is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class Roles(Strict):
    people: tuple[Name, ...] = Field(
        default=("owner", "member"), min_length=1, description="A room's creator takes the first, others the last."
    )
    bots: tuple[Name, ...] = Field(
        default=("assistant",), min_length=1, description="The first is the host's, who answers when no bot is named."
    )


class BotSpec(Strict):
    name: str = Field(min_length=1, max_length=40, description="Shown in the chat; a mention, like the handle.")
    role: Name
    topics: tuple[Name, ...] = Field(default=(), description="The topics that this bot is the expert on.")
    run: str | None = Field(default=None, description="`module:object` or `file.py:object`. A remote bot has none.")
    service: Name | None = Field(default=None, description="Its name for `sabia serve`. By default, the handle.")
    extra: str | None = Field(default=None, description="The extra of sabia-chat that its code needs.")
    extra_time: float = Field(default=0, ge=0, le=600, description="Seconds added to each of its deadlines.")
    settings: dict[str, Any] = Field(default={}, description="Handed to the bot's code.")


class SlotSpec(Strict):
    entity: Literal["money", "duration", "percent", "date", "time", "number", "text"]
    currency: str | None = Field(default=None, description="For money: any other currency gets a question.")
    min: str | None = None
    max: str | None = None


class Manifest(Strict):
    version: Literal[1] = 1
    name: Name
    extends: Name | None = Field(default=None, description="An app whose data this one adds to.")
    title: str = ""
    languages: tuple[LanguageCode, ...] = Field(default=("en",), min_length=1)
    roles: Roles = Roles()
    private: bool = Field(default=False, description="A room is for its creator alone: no invite admits anyone.")
    list_not_understood: bool = Field(
        default=True, description="Whether operators get a list of the messages to its bots that had no intent."
    )
    bots: dict[Name, BotSpec] = {}
    slots: dict[Name, SlotSpec] = {}
    acts: tuple[Name, ...] = Field(default=(), description="Speech acts that only its bots use.")
    settings: dict[str, Any] = {}


class IntentSpec(Strict):
    act: Name = Field(default="question", description="The speech act, which norms read.")
    needs: tuple[Name, ...] = Field(default=(), description="Slots without which it cannot be carried out.")
    follow_up: bool = Field(default=False, description='It only makes sense after a bot spoke: "how about 5 years?"')
    continues: bool = Field(default=False, description='It repeats the speaker\'s last intent: "and savings?"')
    topical: bool = Field(default=False, description='With no topic named, the last one applies: "is it safe?"')
