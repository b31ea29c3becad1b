"""The shape of a domain file."""

from __future__ import annotations

import re
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator

REST = "rest"
"""In a distribution, whatever the others leave."""
TASK = "task"
TIME = "time"
MAX_ACTS = 64
"""In one dialogue."""
LARGEST = 1e12

_NAME = re.compile(r"[^\W\d][\w.()-]{0,79}")


def _name(value: object) -> str:
    if not isinstance(value, str) or not _NAME.fullmatch(value):
        raise ValueError("a name is a letter, then up to 79 letters, digits, dots, brackets, _ and -")
    return value


def _literal(value: object) -> str:
    _name(value.removeprefix("not ") if isinstance(value, str) else value)
    return str(value)


def _number(value: object) -> float | str:
    if isinstance(value, str) and _NAME.fullmatch(value):
        return value
    try:
        number = float(value) if isinstance(value, int | float | str) else None
    except ValueError:
        number = None
    if number is None or not abs(number) <= LARGEST:
        raise ValueError("write a number, such as 0.5, or a parameter's name")
    return number


def _by_measure(cost: object) -> object:
    return cost if isinstance(cost, dict) else {TIME: cost}


Name = Annotated[str, PlainValidator(_name)]
Condition = Annotated[str, PlainValidator(_literal)]
"""A proposition, or `not` and a proposition."""
Number = Annotated[float | str, PlainValidator(_number)]
Distribution = Annotated[dict[Name, Number], Field(min_length=1)]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Act(_Part):
    by: Name
    cost: Annotated[dict[Name, Number], BeforeValidator(_by_measure)]


class Rule(_Part):
    plan: Name
    steps: tuple[Name, ...] = Field(min_length=1)
    when: tuple[Condition, ...] = ()
    effects: tuple[Condition, ...] = ()
    id: Name | None = None
    """Makes the rule a proposition, which an agent may not hold."""
    at_most: int | None = Field(default=None, ge=1, le=MAX_ACTS)

    @property
    def preconditions(self) -> tuple[str, ...]:
        return (*self.when, self.id) if self.id else self.when


class Level(_Part):
    holds: dict[Name, Number] = {}
    intends: Distribution | None = None
    recognition: dict[Name, Distribution] = {}


class DomainFile(_Part):
    version: Literal[1] = 1
    agents: tuple[Name, Name]
    parameters: dict[Name, Annotated[float, Field(ge=-LARGEST, le=LARGEST)]] = {}
    acts: dict[Name, Act] = Field(min_length=1)
    rules: tuple[Rule, ...] = Field(min_length=1)
    goals: dict[Name, Number] = Field(min_length=1)
    weights: dict[Name, Number] = {}
    intentions: dict[Name, Distribution] = Field(min_length=1, max_length=1)
    propositions: dict[Name, Number] = {}
    beliefs: dict[str, Level] = {}
    history: tuple[Name, ...] = Field(default=(), max_length=MAX_ACTS)
    prior_weight: float = Field(default=2, gt=0, le=LARGEST)
    budget: int = Field(default=100_000, ge=1, le=10_000_000)

    @property
    def initiator(self) -> str:
        """The agent whose intention the dialogue serves."""
        return next(iter(self.intentions))

    @property
    def rule_ids(self) -> list[str]:
        return [rule.id for rule in self.rules if rule.id]


def split(condition: str) -> tuple[str, bool]:
    """The proposition, and whether it is to hold."""
    return condition.removeprefix("not "), not condition.startswith("not ")
