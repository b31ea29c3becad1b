"""Mends a slip of one key, so that "cancle" is classified as "cancel" is. People's own text is never changed."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

_WORD = re.compile(r"\b[a-z]{4,20}\b")
_SEEN_AT_LEAST = 3


class Speller:
    def __init__(self, examples: Iterable[str], is_a_word: Callable[[str], bool]) -> None:
        """Only a word that neither the examples nor `is_a_word` know is changed, and only to one that is usual."""
        self._counts = Counter(word for text in examples for word in _WORD.findall(text.lower()))
        self._usual = [word for word, count in self._counts.most_common() if count >= _SEEN_AT_LEAST]
        self._is_a_word = is_a_word

    def mend(self, text: str) -> str:
        return _WORD.sub(self._mended, text)

    def _mended(self, found: re.Match[str]) -> str:
        if found[0] in self._counts or self._is_a_word(found[0]):
            return found[0]
        nearest = process.extractOne(found[0], self._usual, scorer=OSA.distance, score_cutoff=1)
        return nearest[0] if nearest else found[0]
