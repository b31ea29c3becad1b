"""The dialogue file."""

from __future__ import annotations

import json
import re
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import Field, NonNegativeInt, PositiveInt, PrivateAttr, field_validator, model_validator

from sabia.apps.manifest import Strict
from sabia.common import yamlfile

Deed = Literal["join", "leave", "take_role", "add_bot", "remove_bot", "ask_for_human", "claim", "hand_back"]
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


class Quoted(Strict):
    """An earlier step's message, or with `from` that bot's last reply to it."""

    step: PositiveInt
    sender: str | None = Field(default=None, alias="from")


class Step(Strict):
    by: str | None = None
    say: str = ""
    reply_to: Quoted | None = None
    picture: str | None = Field(default=None, description="A file to attach, from the dialogue's folder.")
    senses: dict[str, Any] = Field(default={}, description="What the person's client perceives.")
    press: str | None = Field(default=None, description="A button's id, on the last message that has such a one.")
    values: dict[str, str] = Field(default={}, description="What is filled into that button's form.")
    notice: Notice | None = Field(default=None, description="A backend posts it.")
    do: Deed | None = Field(default=None, description="What happens in the room, other than talk.")
    role: str | None = None
    bot: str | None = None
    expect: tuple[Expectation, ...] = ()
    refused: str | None = Field(default=None, description="The norm, or the error's code, that must refuse it.")
    _pictures: tuple[bytes, ...] = PrivateAttr(default=())

    @field_validator("senses")
    @classmethod
    def _with_numbers(cls, senses: dict[str, Any]) -> Any:
        return _numbers_read(senses)

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if sum(map(bool, (self.say or self.picture, self.press, self.notice, self.do))) != 1:
            raise ValueError("a step has `say`, `picture` or both; or else `press`, or `notice`, or `do`")
        if self.reply_to and not (self.say or self.picture):
            raise ValueError("`reply_to` goes with `say` or `picture`")
        if bool(self.bot) != (self.do in ("add_bot", "remove_bot")):
            raise ValueError("`bot` goes with `do: add_bot` and `do: remove_bot`, which need it")
        if self.do == "take_role" and not self.role:
            raise ValueError("`do: take_role` needs a `role`")
        if self.role and self.do not in ("join", "take_role", "ask_for_human"):
            raise ValueError("`role` goes with `do: join`, `do: take_role` or `do: ask_for_human`")
        return self

    @model_validator(mode="after")
    def _has_an_outcome(self) -> Self:
        if self.do and ("expect" in self.model_fields_set or self.refused):
            raise ValueError("a step with `do` has no `expect` or `refused`")
        if not self.do and ("expect" in self.model_fields_set) == bool(self.refused):
            raise ValueError("a step has `expect` (`[]` for silence) or `refused`")
        return self

    @property
    def shown(self) -> str:
        deed = self.press or self.do
        return self.notice.text if self.notice else f"[{deed}]" if deed else self.say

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


def _is_said(step: Step) -> bool:
    return not (step.do or step.refused)


def load_dialogue(path: Path) -> Dialogue:
    """Every scalar is read as text, so that `say: no` and `say: 1.50` are said as written."""
    document = yamlfile.load(path, text_only=True)
    dialogue = document.validate(Dialogue)
    if len(set(dialogue.people)) < len(dialogue.people):
        raise document.error(["people"], "two people have the same name")
    for name in dialogue.roles.keys() - set(dialogue.people):
        raise document.error(["roles", name], f"{name!r} is not one of `people`")
    known = {None, *dialogue.people}
    for index, step in enumerate(dialogue.steps):
        known |= {step.by} if step.do in ("join", "claim") else set()
        if step.do == "leave" and step.by in (None, dialogue.people[0]):
            raise document.error(["steps", index, "do"], "the first of `people` watches the room, and cannot leave it")
        if step.reply_to and not any(_is_said(each) for each in dialogue.steps[step.reply_to.step - 1 : index][:1]):
            raise document.error(["steps", index, "reply_to"], "this must name an earlier step that has `expect`")
        if step.by not in known:
            raise document.error(["steps", index, "by"], f"{step.by!r} is not one of `people`")
        try:
            step._pictures = ((path.parent / step.picture).read_bytes(),) if step.picture else ()
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", error)
            raise document.error(["steps", index, "picture"], f"cannot read {step.picture!r}: {cause}") from None
    return dialogue
