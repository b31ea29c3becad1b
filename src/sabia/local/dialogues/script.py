"""The dialogue file."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Any, Self

from pydantic import Field, NonNegativeInt, PrivateAttr, field_validator, model_validator

from sabia.apps.manifest import Strict
from sabia.common import yamlfile

_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]+)?")


class Expectation(Strict):
    """One bot message, or with `any_order` several that may race."""

    sender: str | None = Field(default=None, alias="from")
    matches: str | None = None
    data: dict[str, Any] = Field(default={}, description="A subset of the message's data.")
    pictures: NonNegativeInt | None = Field(default=None, description="How many the message has.")
    actions: tuple[str, ...] | None = Field(default=None, description="The ids of its buttons.")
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
        counts = self.pictures is not None or self.actions is not None
        if bool(self.any_order) == bool(self.sender or self.matches or self.data or counts):
            raise ValueError("give `from`, `matches`, `data`, `pictures` or `actions`; or else `any_order` alone")
        if any(each.any_order for each in self.any_order):
            raise ValueError("`any_order` cannot hold another `any_order`")
        return self

    @property
    def group(self) -> tuple[Expectation, ...]:
        return self.any_order or (self,)


class Notice(Strict):
    text: str
    intent: str | None = None
    data: dict[str, Any] = Field(default={})

    @field_validator("data")
    @classmethod
    def _with_numbers(cls, data: dict[str, Any]) -> Any:
        return _numbers_read(data)


class Step(Strict):
    by: str | None = None
    say: str = ""
    picture: str | None = Field(default=None, description="A file to attach, from the dialogue's folder.")
    senses: dict[str, Any] = Field(default={}, description="What the person's client perceives.")
    press: str | None = Field(default=None, description="A button's id, on the last message that has such a one.")
    values: dict[str, str] = Field(default={}, description="What is filled into that button's form.")
    notice: Notice | None = Field(default=None, description="A backend posts it.")
    expect: tuple[Expectation, ...] = ()
    refused: str | None = Field(default=None, description="The norm, or the error's code, that must refuse it.")
    _pictures: tuple[bytes, ...] = PrivateAttr(default=())

    @field_validator("senses")
    @classmethod
    def _with_numbers(cls, senses: dict[str, Any]) -> Any:
        return _numbers_read(senses)

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if sum(map(bool, (self.say or self.picture, self.press, self.notice))) != 1:
            raise ValueError("a step has `say`, `picture` or both; or else `press`, or `notice`")
        return self

    @model_validator(mode="after")
    def _has_an_outcome(self) -> Self:
        if ("expect" in self.model_fields_set) == bool(self.refused):
            raise ValueError("a step has `expect` (`[]` for silence) or `refused`")
        return self

    @property
    def shown(self) -> str:
        return self.notice.text if self.notice else f"[{self.press}]" if self.press else self.say

    @property
    def pictures(self) -> tuple[bytes, ...]:
        return self._pictures

    @property
    def responses(self) -> int:
        return sum(len(each.group) for each in self.expect)


def _numbers_read(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _numbers_read(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_numbers_read(each) for each in value]
    return json.loads(value) if isinstance(value, str) and _NUMBER.fullmatch(value) else value


class Dialogue(Strict):
    app: str
    language: str = "en"
    people: tuple[str, ...] = Field(default=("Ana",), min_length=1)
    roles: dict[str, str] = Field(default={}, description="People's roles, by name.")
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
        try:
            step._pictures = ((path.parent / step.picture).read_bytes(),) if step.picture else ()
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise document.error(["steps", index, "picture"], f"cannot read {step.picture!r}: {cause}") from None
    return dialogue
