"""Fits classifiers with scikit-learn. A serving process imports this only when a model is missing from the cache."""

from __future__ import annotations

from functools import cache

from threadpoolctl import threadpool_limits

from sabia.errors import SabiaError
from sabia_intent.arrays import Arrays
from sabia_intent.corpus import Corpus
from sabia_intent.encoder import Encode
from sabia_intent.training.cascade import fit_cascade
from sabia_intent.training.word_vectors import Grid, fit_nearest_neighbour, fit_radial_svm

MAX_EXAMPLES = 25_000
"""The kernel matrix takes four bytes for each pair of examples."""


class Trainer:
    """Between fits it keeps the examples' encodings and the grid search's choice, as leave-one-out needs."""

    def __init__(self, encode: Encode) -> None:
        self._encode = cache(encode)
        self._grid = Grid()

    def fit(self, corpus: Corpus) -> Arrays:
        if len(corpus.texts) > MAX_EXAMPLES:
            raise SabiaError(f"There are {len(corpus.texts):,} distinct examples; the limit is {MAX_EXAMPLES:,}.")
        if not corpus.texts:
            return {}
        with threadpool_limits(1):
            if corpus.classifier == "1nn":
                return fit_nearest_neighbour(corpus, self._encode)
            if corpus.classifier == "svm":
                return fit_radial_svm(corpus, self._encode, self._grid)
            return fit_cascade(corpus, self._encode)
