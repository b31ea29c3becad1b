"""TF-IDF over words, word pairs and character n-grams, and the search for the nearest example, in NumPy."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise, repeat
from typing import NamedTuple

import numpy as np

from sabia_intent.arrays import Floats, Integers
from sabia_intent.masking import tokens

SAME_TEXT = 0.9999
"""A cosine above this means the same words."""
_GRAM_SIZES = (2, 3, 4, 5)
# Adding a whole row costs about as much as looking up this share of its examples one by one.
_COMMON_SHARE = 1 / 24
_MOST_COMMON_BYTES = 4_000_000


class Sparse(NamedTuple):
    columns: Integers
    values: Floats


def features(masked: str) -> tuple[Counter[str], Counter[str]]:
    """A text's words with their pairs, and its character n-grams. The two never share a name."""
    words = tokens(masked)
    pairs = [f"{first}+{second}" for first, second in pairwise(["^", *words, "$"])]
    return Counter([f"={word}" for word in words] + pairs), Counter(chain.from_iterable(map(_grams, words)))


def _grams(word: str) -> list[str]:
    padded = f" {word} "
    return [padded[start : start + size] for size in _GRAM_SIZES for start in range(len(padded) - size + 1)]


class Vocabulary:
    def __init__(self, names: Sequence[str], weights: Floats) -> None:
        """`weights` has each name's inverse document frequency, and last that of a feature never seen."""
        self.names = names
        self.weights = weights
        self._column = {name: column for column, name in enumerate(names)}

    @classmethod
    def of(cls, texts: Sequence[str]) -> Vocabulary:
        counts = Counter(name for text in texts for group in features(text) for name in group)
        frequencies = np.array([*counts.values(), 0])
        return cls(list(counts), (np.log((1 + len(texts)) / (1 + frequencies)) + 1).astype(np.float32))

    def word_columns(self, masked: str) -> Integers:
        """A column for each word, or -1 for one never seen."""
        return np.array([self._column.get(f"={word}", -1) for word in tokens(masked)], dtype=np.int32)

    def vector(self, masked: str) -> Sparse:
        """Unknown features count towards the length, so a text of mostly new words is near to no example."""
        words, grams = features(masked)
        columns = np.fromiter(map(self._column.get, chain(words, grams), repeat(-1)), np.int32)
        counts = np.fromiter(chain(words.values(), grams.values()), np.float32)
        values = (1 + np.log(counts)) * self.weights[columns]
        for half in (values[: len(words)], values[len(words) :]):
            half /= math.sqrt(2 * float(half @ half)) or 1
        known = columns >= 0
        return Sparse(columns[known], values[known])


class Postings(NamedTuple):
    """For each feature, the examples that have it: a sparse matrix by columns."""

    starts: Integers
    rows: Integers
    values: Floats

    @classmethod
    def of(cls, vectors: Sequence[Sparse], width: int) -> Postings:
        columns = np.concatenate([vector.columns for vector in vectors])
        rows = np.repeat(np.arange(len(vectors), dtype=np.int32), [len(vector.columns) for vector in vectors])
        order = np.argsort(columns, kind="stable")
        starts = np.searchsorted(columns[order], np.arange(width + 1)).astype(np.int32)
        return cls(starts, rows[order], np.concatenate([vector.values for vector in vectors])[order])

    def having(self, column: int) -> Integers:
        return self.rows[self.starts[column] : self.starts[column + 1]]

    def similarities(self, vector: Sparse, count: int) -> Floats:
        """The cosine of `vector` with each of the `count` examples."""
        starts = self.starts[vector.columns]
        lengths = self.starts[vector.columns + 1] - starts
        positions = np.repeat(starts - np.cumsum(lengths) + lengths, lengths) + np.arange(lengths.sum())
        products = self.values.take(positions) * np.repeat(vector.values, lengths)
        return np.bincount(self.rows.take(positions), products, count).astype(np.float32)


class Nearness:
    """`Postings.similarities`, made quicker by keeping the commonest features, which are most of its work, as rows."""

    def __init__(self, postings: Postings, count: int) -> None:
        self._postings = postings
        lengths = np.diff(postings.starts)
        common = np.argsort(-lengths)[: _MOST_COMMON_BYTES // (4 * count)]
        common = common[lengths[common] >= _COMMON_SHARE * count]
        self._row = np.full(len(lengths), -1, dtype=np.int32)
        self._row[common] = np.arange(len(common))
        self._common = np.zeros((len(common), count), dtype=np.float32)
        for row, column in zip(self._common, common, strict=True):
            row[postings.having(column)] = postings.values[postings.starts[column] : postings.starts[column + 1]]

    def __call__(self, vector: Sparse) -> Floats:
        rows = self._row[vector.columns]
        is_rare = rows < 0
        rare = Sparse(vector.columns[is_rare], vector.values[is_rare])
        found = self._postings.similarities(rare, self._common.shape[1])
        found += vector.values[~is_rare] @ self._common[rows[~is_rare]]
        return found
