"""Classifiers as they serve: NumPy over stored arrays. `sabia_intent.training` makes those arrays."""

from __future__ import annotations

from collections.abc import Callable

from sabia_intent.arrays import Arrays
from sabia_intent.classifiers.cascade import Cascade
from sabia_intent.classifiers.prediction import NOTHING, Classifier, Prediction
from sabia_intent.classifiers.word_vectors import NearestNeighbour, RadialSvm
from sabia_intent.encoder import Encode

DEFAULT = "cascade"
CLASSIFIERS: dict[str, Callable[[Arrays, Encode], Classifier]] = {
    DEFAULT: Cascade,
    "1nn": NearestNeighbour,
    "svm": RadialSvm,
}

__all__ = ["CLASSIFIERS", "DEFAULT", "NOTHING", "Classifier", "Prediction", "load_classifier"]


def load_classifier(name: str, arrays: Arrays, encode: Encode) -> Classifier:
    """With no examples there are no arrays, and every text is out of scope."""
    return CLASSIFIERS[name](arrays, encode) if arrays else lambda _: NOTHING
