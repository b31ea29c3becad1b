"""The shape of `norms.yaml`, from which its JSON Schema is generated."""

from __future__ import annotations

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, ConfigDict, Field, field_validator, model_validator

from sabia.apps.manifest import Duration as Duration
from sabia.apps.manifest import Name, Strict

Value = str | bool
RoundOutcome = Literal["all", "some", "none"]
EventName = Literal[
    "message", "room_created", "person_joined", "room_ended", "notice", "message_edited", "handoff", "distress"
]


class Prohibition(Strict):
    who: Name = Field(description="A role, a bot's handle, or a selector such as `mentioned` or `sender`.")

    @field_validator("who", mode="before")
    @classmethod
    def _only_one(cls, who: object) -> object:
        if isinstance(who, list):
            raise ValueError("`who` is one name, not a list; give those bots one role, or write a norm for each")
        return who


class Permission(Prohibition):
    do: tuple[Name, ...] = Field(default=("answer",), min_length=1, description="The moves, in order.")
    within: Duration = Field(default="10s", description="The deadline, such as 500ms, 5s or 2m.")
    pick: Literal["relevance", "rotation"] | None = Field(
        default=None, description="One of `who` gets the floor: the best fit, or each in turn. If it passes, the next."
    )


class NormSpec(Strict):
    id: Name
    because: str = Field(default="", max_length=300, description="The reason that `why` gives, and people are told.")
    paper: tuple[int, ...] = Field(default=(), description="Rows of a source's table that this norm implements.")
    event: EventName = "message"
    after: dict[Name, RoundOutcome | tuple[RoundOutcome, ...]] = Field(
        default={}, description="Fires when a round of one of these norms closes with one of these outcomes."
    )
    when: dict[Name, Value | tuple[Value, ...]] = Field(
        default={}, description="Every fact must have its value, or one of its list."
    )
    oblige: Permission | None = None
    permit: Permission | None = None
    forbid: Prohibition | None = None
    overrides: tuple[Name, ...] = Field(default=(), description="Norms that lose, for the members this one binds.")
    overrides_all: bool = Field(default=False, description="Every norm loses, but those that override this one.")

    @model_validator(mode="after")
    def _one_effect(self) -> Self:
        if sum(effect is not None for effect in (self.oblige, self.permit, self.forbid)) != 1:
            raise ValueError("a norm has exactly one of oblige, permit and forbid")
        if self.after and "event" in self.model_fields_set:
            raise ValueError("a norm has `event` or `after`, not both")
        return self


class FactSpec(Strict):
    present: Name | None = Field(default=None, description="A bot role: `present` when all its bots are in the room.")
    values: tuple[Value, ...] = Field(default=(), description="A fact that bots set. It starts at the first value.")

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if bool(self.present) == bool(self.values):
            raise ValueError("a fact has exactly one of `present` and `values`")
        return self


_OneOrMore = BeforeValidator(
    lambda given: [given] if isinstance(given, str) else given, json_schema_input_type=str | tuple[str, ...]
)


class ToolNormSpec(Strict):
    id: Name
    because: str = Field(default="", max_length=300, description="Shown with the request for approval.")
    who: Name = Field(default="bots", description="A bot's handle, a role of bots, or `bots`.")
    match: Annotated[tuple[str, ...], _OneOrMore] = Field(
        min_length=1, max_length=50, description="Tools' names, or `SERVER.TOOL`. `*` stands for any characters."
    )
    approval: Annotated[tuple[Name, ...], _OneOrMore] = Field(
        min_length=1, description="People's roles; or `sender`, `nobody` (none is needed) or `never`."
    )


class NormsFile(Strict):
    model_config = ConfigDict(title="Sabiá norms")

    version: Literal[1] = 1
    max_bot_chain: int = Field(default=4, ge=1, le=16, description="Bot replies in a row that one event may set off.")
    facts: dict[Name, FactSpec] = Field(default={}, max_length=32, description="The app's own facts.")
    drop: tuple[Name, ...] = Field(default=(), description="Norms of the extended app to leave out.")
    norms: tuple[NormSpec, ...] = Field(default=(), max_length=200)
    tools: tuple[ToolNormSpec, ...] = Field(default=(), max_length=50, description="Whose approval tools need.")
