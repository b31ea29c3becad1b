"""A learnt second look for statements of self-harm, which finds wordings that the rules' patterns lack.

It is one logistic regression for all apps, on a text's words, word pairs and sentence vector.
"""

from __future__ import annotations

import math
from functools import cache
from itertools import pairwise

from sabia.apps.app import BASE
from sabia_intent.arrays import Arrays, Floats, from_bytes, unpack_texts
from sabia_intent.masking import tokens

FOLDER = BASE / "distress"
MODEL = FOLDER / "model.npz"


def word_features(masked: str) -> dict[str, float]:
    words = tokens(masked)
    names = {*words, *map(" ".join, pairwise(["^", *words, "$"]))}
    return dict.fromkeys(names, 1 / math.sqrt(len(names)))


class Distress:
    def __init__(self, arrays: Arrays) -> None:
        self._words = dict(zip(unpack_texts(arrays["features"]), arrays["word_weights"].tolist(), strict=True))
        self._vector_weights, self._bias = arrays["vector_weights"], float(arrays["bias"])

    def shows_in(self, masked: str, sentence: Floats) -> bool:
        of_words = sum(self._words.get(name, 0) * value for name, value in word_features(masked).items())
        return bool(of_words + float(sentence @ self._vector_weights) + self._bias > 0)


@cache
def shipped_model() -> Distress:
    return Distress(from_bytes(MODEL.read_bytes()))
