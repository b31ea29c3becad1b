"""What an author declares about a task."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, time
from decimal import Decimal
from typing import Any, Literal

from sabia.sdk.reply import Answer
from sabia.sdk.tasks.said import Found, Said
from sabia.sdk.turn import Turn

Kind = Literal[
    "text", "draft", "date", "time", "number", "money", "percent", "duration", "yes_no", "values", "pattern", "email"
]


@dataclass(frozen=True)
class Slot:
    """One thing that a task needs to know."""

    kind: Kind = "text"
    """`text` is a name or a short phrase, and `draft` is free text that runs to the end of the message."""
    ask: str = ""
    """The question, or the key of a reply. By default, the reply `ask.TASK.SLOT`, `ask.SLOT` or `ask`."""
    check: Callable[[Turn, Any], str | None] | None = None
    """Gets a value. If it returns a text, or the key of a reply, the value is dropped and that is asked."""
    required: bool = True
    values: Sequence[str] | Mapping[str, Sequence[str]] = ()
    """For the kind `values`: each value, with its synonyms in any language."""
    several: bool = False
    """Its value is a list of all that the message gives."""
    marked_only: bool = False
    """It takes only what the examples' marks point to, and never a value that is merely of its kind."""
    editable: bool = True
    known: bool = False
    """In an `at_once` form, it stands only for names in `Said.known`."""

    def __post_init__(self) -> None:
        if self.values:
            object.__setattr__(self, "kind", "values")

    @property
    def is_text(self) -> bool:
        return self.kind in ("text", "draft")

    def typed(self, value: Any) -> Any:
        """A stored value as Python's own type. Anything that a task's own code stored stays as it is."""
        if isinstance(value, list):
            return [self.typed(each) for each in value]
        convert = _TYPES.get(self.kind)
        return convert(value) if convert and isinstance(value, str) else value


def _number(value: str) -> int | Decimal:
    number = Decimal(value)
    return int(number) if number == number.to_integral_value() else number


_TYPES: Mapping[str, Callable[[str], Any]] = {
    "date": date.fromisoformat,
    "time": time.fromisoformat,
    "number": _number,
    "money": Decimal,
    "percent": Decimal,
    "yes_no": lambda value: value == "yes",
}


@dataclass(frozen=True)
class TaskSpec:
    """See `Tasks.task`."""

    name: str
    handler: Callable[[Any, Any], Awaitable[Answer]]
    slots: Mapping[str, Slot] = field(default_factory=dict)
    confirm: str | bool | None = None
    examples: Mapping[str, Sequence[str]] = field(default_factory=dict)
    at_once: Mapping[str, Sequence[str]] = field(default_factory=dict)
    changed_by: Sequence[str] = ()
    undone_by: Sequence[str] = ()
    read: Callable[[Said, Found], None] | None = None
    harmless: bool = False
