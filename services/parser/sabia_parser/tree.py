"""A dependency tree as plain data. Words are addressed by index."""

from __future__ import annotations

import json
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

# Readers of JSON limit its nesting. Words below this depth are listed under their ancestor at it.
_MAX_DEPTH = 40

Branches = dict[str, "Branches"]


class Word(NamedTuple):
    text: str
    offset: int
    pos: str
    dep: str
    head: int
    """A root is its own head."""


class Tree:
    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        self.roots: list[int] = []
        self.children: list[list[int]] = [[] for _ in words]
        for index, word in enumerate(words):
            (self.roots if word.head == index else self.children[word.head]).append(index)

    def index_at(self, offset: int) -> int:
        """The word that holds this character."""
        return bisect_right(self.words, offset, key=lambda word: word.offset) - 1

    def upwards(self, index: int) -> Iterator[int]:
        """This word, then its ancestors."""
        yield index
        while self.words[index].head != index:
            index = self.words[index].head
            yield index

    def to_json(self) -> str:
        """Objects keyed "word POS dep". A key that repeats among siblings gets a number: "big ADJ amod 2"."""
        return json.dumps(self._branches(self.roots, depth=1), ensure_ascii=False)

    def _branches(self, siblings: list[int], depth: int) -> Branches:
        branches: Branches = {}
        seen: Counter[str] = Counter()
        for index in siblings:
            word = self.words[index]
            below = self._listed_under(index, depth)
            if below or not word.text.isspace():
                key = f"{word.text} {word.pos} {word.dep}"
                seen[key] += 1
                branches[key if seen[key] == 1 else f"{key} {seen[key]}"] = self._branches(below, depth + 1)
        return branches

    def _listed_under(self, index: int, depth: int) -> list[int]:
        if depth != _MAX_DEPTH:
            return self.children[index] if depth < _MAX_DEPTH else []
        descendants, pending = [], [index]
        while pending:
            children = self.children[pending.pop()]
            descendants += children
            pending += children
        return sorted(descendants)
