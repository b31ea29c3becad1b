"""What operators and bots add to an app while it runs."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from sabia.language.examples.record import Example


@dataclass(frozen=True)
class AddedIntent:
    act: str = "question"
    answer: str = ""
    """What the app's host says to it. Empty leaves that to the app's flow."""


@dataclass(frozen=True)
class Additions:
    """For one app and language."""

    version: str = ""
    examples: dict[str, Example] = field(default_factory=dict)
    """The operators', by id."""
    intents: dict[str, AddedIntent] = field(default_factory=dict)
    declared: dict[str, list[Example]] = field(default_factory=dict)
    """What each bot has declared, by its handle."""
    declared_acts: dict[str, dict[str, str]] = field(default_factory=dict)
    """By bot and intent."""
    addressed: dict[str, tuple[str, bool]] = field(default_factory=dict)
    """By id: a text, and whether it is meant for the bots when it is said among people."""

    def all_examples(self) -> Iterator[tuple[str, Example]]:
        """Each with its bot, or with "" for an operator's. Those come last, so that they have the last word."""
        for bot, examples in sorted(self.declared.items()):
            yield from ((bot, example) for example in examples)
        yield from (("", example) for _, example in sorted(self.examples.items()))
