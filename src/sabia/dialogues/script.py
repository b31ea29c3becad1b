"""The dialogue file."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Any, Self

from pydantic import Field, field_validator, model_validator

from sabia import yamlfile
from sabia.apps.manifest import Strict


class Expectation(Strict):
    """One bot message, or with `any_order` several that may race."""

    sender: str | None = Field(default=None, alias="from")
    matches: str | None = None
    data: dict[str, Any] = Field(default={}, description="A subset of the message's data.")
    any_order: tuple[Expectation, ...] = ()

    @field_validator("matches")
    @classmethod
    def _is_a_pattern(cls, pattern: str | None) -> str | None:
        try:
            re.compile(pattern or "")
        except re.error as error:
            raise ValueError(f"this is not a regular expression: {error}") from None
        return pattern

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if bool(self.any_order) == bool(self.sender or self.matches or self.data):
            raise ValueError("give `from`, `matches` or `data`; or else `any_order` alone")
        if any(each.any_order for each in self.any_order):
            raise ValueError("`any_order` cannot hold another `any_order`")
        return self

    @property
    def group(self) -> tuple[Expectation, ...]:
        return self.any_order or (self,)


class Step(Strict):
    by: str | None = None
    say: str = Field(min_length=1)
    expect: tuple[Expectation, ...] = ()
    refused: str | None = Field(default=None, description="The norm that must refuse the message.")

    @model_validator(mode="after")
    def _has_an_outcome(self) -> Self:
        if ("expect" in self.model_fields_set) == bool(self.refused):
            raise ValueError("a step has `expect` (`[]` for silence) or `refused`")
        return self

    @property
    def responses(self) -> int:
        return sum(len(each.group) for each in self.expect)


class Dialogue(Strict):
    app: str
    language: str = "en"
    people: tuple[str, ...] = Field(default=("Ana",), min_length=1)
    roles: dict[str, str] = Field(default={}, description="Roles that the owner gives to people, by name.")
    steps: tuple[Step, ...] = Field(min_length=1)


def load_dialogue(path: Path) -> Dialogue:
    """Every scalar is read as text, so that `say: no` and `say: 1.50` are said as written."""
    document = yamlfile.load(path, text_only=True)
    dialogue = document.validate(Dialogue)
    if len(set(dialogue.people)) < len(dialogue.people):
        raise document.error(["people"], "two people have the same name")
    for name in dialogue.roles.keys() - set(dialogue.people):
        raise document.error(["roles", name], f"{name!r} is not one of `people`")
    for index, step in enumerate(dialogue.steps):
        if step.by is not None and step.by not in dialogue.people:
            raise document.error(["steps", index, "by"], f"{step.by!r} is not one of `people`")
    return dialogue
