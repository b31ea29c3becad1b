"""Finds the values of the slots that an app declares itself: a pattern, a list of values, or an email address."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from sabia.apps.manifest import SlotSpec, compile_pattern
from sabia.common.text import fold
from sabia.v1.understanding_pb2 import Entity

_EMAIL = re.compile(r"(?<![\w.+-])\w[\w.+'-]{0,63}@(?:[\w-]{1,63}\.){1,8}[^\W\d_]{2,24}(?![\w-])")
_WORD = re.compile(r"[^\W_]+")
# A shorter word is too often another word when one letter differs: "ham" and "had".
_ONE_TYPO_FROM, _TWO_TYPOS_FROM = 5, 9
_WORDS_SEARCHED_FOR_TYPOS = 80


class Declared:
    def __init__(self, slots: Mapping[str, SlotSpec]) -> None:
        self._has_email = any(spec.entity == "email" for spec in slots.values())
        self._patterns: dict[str, Any] = {name: compile_pattern(s.pattern) for name, s in slots.items() if s.pattern}
        self._values = {name: _Values(spec.values) for name, spec in slots.items() if spec.values}

    def find(self, text: str) -> list[Entity]:
        """Words that fit several slots alike, as a city fits an origin and a destination, are one entity."""
        found: dict[tuple[Any, ...], Entity] = {}
        for kind, slot, start, end, readings in self._matches(text):
            entity = Entity(kind=kind, text=text[start:end], start=start, end=end)
            entity = found.setdefault((kind, start, end, *readings), entity)
            if len(readings) == 1:
                entity.value = readings[0]
            else:
                entity.readings[:] = readings
            entity.slots.extend([slot] if slot else [])
        return list(found.values())

    def _matches(self, text: str) -> Iterator[tuple[str, str, int, int, list[str]]]:
        for email in _EMAIL.finditer(text) if self._has_email and "@" in text else ():
            yield "email", "", *email.span(), [email[0]]
            text = text[: email.start()] + " " * len(email[0]) + text[email.end() :]
        for slot, pattern in self._patterns.items():
            for match in pattern.finditer(text):
                start, end = match.span()
                if start < end and not (_splits_a_word(text, start) or _splits_a_word(text, end)):
                    yield "pattern", slot, start, end, [text[start:end]]
        for slot, values in self._values.items():
            for start, end, readings in values.find(text):
                yield "values", slot, start, end, readings


class _Values:
    def __init__(self, synonyms: Mapping[str, tuple[str, ...]]) -> None:
        self._value_of = {
            " ".join(_WORD.findall(fold(words))): value
            for value, more in synonyms.items()
            # A number that has words of its own, as 2 has "double", is not every 2 in a message.
            for words in (more if more and value.isdigit() else (*more, value))
        }
        self._longest = max(len(phrase.split()) for phrase in self._value_of)
        # People seldom mistype a first letter, and "barge" is not "large".
        self._initials = {phrase[0] for phrase in self._value_of if phrase}
        self._by_initial: dict[str, list[str]] = {}
        for phrase in self._value_of:
            if len(phrase) >= _ONE_TYPO_FROM and not any(character.isdigit() for character in phrase):
                self._by_initial.setdefault(phrase[0], []).append(phrase)

    def find(self, text: str) -> Iterator[tuple[int, int, list[str]]]:
        """The longest phrase wins, and an exact one before a misspelt one."""
        words = list(_WORD.finditer(fold(text)))
        index = 0
        while index < len(words):
            if words[index][0][0] not in self._initials:
                index += 1
                continue
            sizes = range(min(self._longest, len(words) - index), 0, -1)
            phrases = [(size, " ".join(word[0] for word in words[index : index + size])) for size in sizes]
            found = [(size, [self._value_of[phrase]]) for size, phrase in phrases if phrase in self._value_of]
            if not found and index < _WORDS_SEARCHED_FOR_TYPOS:
                found = [(size, near) for size, phrase in phrases if (near := self._near(phrase))]
            size, readings = found[0] if found else (1, [])
            if readings:
                yield words[index].start(), words[index + size - 1].end(), readings
            index += size

    def _near(self, phrase: str) -> list[str]:
        if len(phrase) < _ONE_TYPO_FROM - 1:
            return []
        if len(phrase) >= _ONE_TYPO_FROM and (singular := self._value_of.get(phrase.removesuffix("s"))):
            return [singular]
        allowed = 2 if len(phrase) >= _TWO_TYPOS_FROM else 1
        near = process.extract(phrase, self._by_initial.get(phrase[0], ()), scorer=OSA.distance, score_cutoff=allowed)
        return list(dict.fromkeys(self._value_of[known] for known, distance, _ in near if distance == near[0][1]))


def _splits_a_word(text: str, place: int) -> bool:
    return 0 < place < len(text) and text[place - 1 : place + 1].isalnum()
