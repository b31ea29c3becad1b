"""Serves added examples at once, by nearest neighbour, until a model that has learnt them is ready."""

from __future__ import annotations

import numpy as np

from sabia_intent.classifiers.prediction import Classifier, Prediction
from sabia_intent.corpus import Corpus
from sabia_intent.lexical import Postings, Vocabulary

_LEAST_SIMILARITY = 0.4


class Interim:
    def __init__(self, corpus: Corpus, built_in: Corpus, fallback: Classifier) -> None:
        self._labels = corpus.labels
        self._fallback = fallback
        known = set(zip(built_in.texts, built_in.labels, strict=True))
        self._is_added = [row not in known for row in zip(corpus.texts, corpus.labels, strict=True)]
        self._vocabulary = Vocabulary.of(corpus.texts)
        vectors = [self._vocabulary.vector(text) for text in corpus.texts]
        self._postings = Postings.of(vectors, len(self._vocabulary.names))

    def __call__(self, masked: str) -> Prediction:
        similarities = self._postings.similarities(self._vocabulary.vector(masked), len(self._labels))
        nearest = int(np.argmax(similarities))
        similarity = min(round(float(similarities[nearest]), 4), 1)
        if self._is_added[nearest] and similarity >= _LEAST_SIMILARITY:
            return Prediction(self._labels[nearest], similarity, True, "added")
        return self._fallback(masked)
