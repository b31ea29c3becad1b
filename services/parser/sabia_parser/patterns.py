"""The notation of grammar files: `a|b` is a choice, `[a b]` is optional, and `{name}` is read by code.

Nothing repeats, so a match is never longer than its pattern, whatever a file says.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, TypeVar

from sabia_parser.sentence import Sentence

T = TypeVar("T")

MAX_FORMS = 5_000
_PIECE = re.compile(r"[\[\]]|[^\s\[\]]+")

Form = tuple[str, ...]


def expand(pattern: str) -> list[Form]:
    """Every sequence of tokens that `pattern` stands for."""
    groups: list[list[Form]] = [[()]]
    for piece in _PIECE.findall(pattern):
        if piece == "[":
            groups.append([()])
            continue
        if piece == "]" and len(groups) == 1:
            raise ValueError("a ] has no [ before it")
        choices = [(), *groups.pop()] if piece == "]" else [_tokens(choice) for choice in piece.split("|")]
        if len(groups[-1]) * len(choices) > MAX_FORMS:
            raise ValueError(f"the pattern has more than {MAX_FORMS:,} forms; split it")
        groups[-1] = [form + choice for form in groups[-1] for choice in choices]
    if len(groups) > 1:
        raise ValueError("a [ is never closed")
    if () in groups[0]:
        raise ValueError("the pattern needs a word that is not optional")
    return groups[0]


def slot_name(token: str) -> str | None:
    return token[1:-1] if len(token) > 2 and token[0] == "{" else None


def _tokens(choice: str) -> Form:
    if choice.startswith("{") and choice.endswith("}"):
        return (choice,)
    return tuple(Sentence(choice).words)


class Phrases(Generic[T]):
    """Fixed phrases, each with a meaning. The longest one wins."""

    def __init__(self, meanings: Mapping[str, T]) -> None:
        self._meanings = {form: meaning for pattern, meaning in meanings.items() for form in expand(pattern)}
        self._longest_from: dict[str, int] = {}
        self._longest_to: dict[str, int] = {}
        for form in sorted(self._meanings, key=len):
            self._longest_from[form[0]] = self._longest_to[form[-1]] = len(form)
        self.first_words = self._longest_from.keys()

    def at(self, sentence: Sentence, start: int) -> tuple[T, int] | None:
        """The meaning and the end of the phrase that starts here."""
        longest = self._longest_from.get(sentence.word(start))
        if longest:
            for end in range(min(start + longest, sentence.length), start, -1):
                if (form := tuple(sentence.words[start:end])) in self._meanings:
                    return self._meanings[form], end
        return None

    def skip(self, sentence: Sentence, start: int) -> int:
        """The end of the phrase that starts here, or `start` when there is none."""
        found = self.at(sentence, start)
        return found[1] if found else start

    def before(self, sentence: Sentence, end: int) -> tuple[T, int] | None:
        """The meaning and the start of the phrase that stops just before `end`."""
        longest = self._longest_to.get(sentence.word(end - 1))
        if longest:
            for start in range(max(end - longest, 0), end):
                if (form := tuple(sentence.words[start:end])) in self._meanings:
                    return self._meanings[form], start
        return None


def phrases(patterns: Iterable[str]) -> Phrases[bool]:
    return Phrases(dict.fromkeys(patterns, True))


class Capture(NamedTuple):
    slot: str
    value: Any
    start: int
    end: int


class Match(NamedTuple):
    label: str
    captures: tuple[Capture, ...]
    end: int


SlotReader = Callable[[str, int], tuple[Any, int] | None]
"""Given a slot's name and a position, its value there and its end."""


@dataclass
class _Node:
    words: dict[str, _Node] = field(default_factory=dict)
    slots: dict[str, _Node] = field(default_factory=dict)
    label: str | None = None


class Patterns:
    """Labelled patterns with slots, kept as a tree so that a shared beginning is read once."""

    def __init__(self, labelled: Mapping[str, Iterable[str]]) -> None:
        self._root = _Node()
        for label, patterns in labelled.items():
            for pattern in patterns:
                for form in expand(pattern):
                    self._add(form, label)
        self.first_words = self._root.words.keys()

    def _add(self, form: Form, label: str) -> None:
        node = self._root
        for token in form:
            slot = slot_name(token)
            branches = node.slots if slot else node.words
            node = branches.setdefault(slot or token, _Node())
        node.label = label

    def matches(self, sentence: Sentence, start: int, read: SlotReader) -> list[Match]:
        """Every match that starts here, longest first."""
        found = [match for match in self._walk(self._root, sentence, start, (), read) if match.end > start]
        return sorted(found, key=lambda match: -match.end)

    def _walk(
        self, node: _Node, sentence: Sentence, index: int, captures: tuple[Capture, ...], read: SlotReader
    ) -> Iterator[Match]:
        if node.label:
            yield Match(node.label, captures, index)
        if following := node.words.get(sentence.word(index)):
            yield from self._walk(following, sentence, index + 1, captures, read)
        for slot, following in node.slots.items():
            if filled := read(slot, index):
                value, end = filled
                yield from self._walk(following, sentence, end, (*captures, Capture(slot, value, index, end)), read)
