"""The model of addressing as it serves."""

from __future__ import annotations

from functools import cache
from itertools import repeat

import numpy as np

from sabia.apps.app import BASE
from sabia_intent.addressing.features import SETTINGS, TextFeatures
from sabia_intent.arrays import Arrays, Floats, from_bytes, unpack_texts

TALK = BASE / "talk"
BASE_MODEL = TALK / "model.npz"


class Addressing:
    def __init__(self, arrays: Arrays) -> None:
        self._column = {name: column for column, name in enumerate(unpack_texts(arrays["features"]))}
        self._weights = np.pad(arrays["weights"].astype(np.float32), ((0, 1), (0, 0)))
        self._vector_weights = arrays["vector_weights"].astype(np.float32)
        self._signs = dict(zip(unpack_texts(arrays["signs"]), arrays["sign_weights"].tolist(), strict=True))

    def weights(self, text: TextFeatures) -> dict[str, float]:
        """What each sign is worth for this text."""
        wording, intent = self._score(text.wording) + text.vector @ self._vector_weights, self._score(text.intent)
        weights = dict(self._signs)
        for part, scores in (("wording", wording.tolist()), ("intent", intent.tolist())):
            weights |= zip((part, *(f"{part}:{sign}" for sign in SETTINGS[1:])), scores, strict=True)
        return weights

    def _score(self, features: dict[str, float]) -> Floats:
        columns = np.fromiter(map(self._column.get, features, repeat(-1)), np.intp)
        return np.fromiter(features.values(), np.float32) @ self._weights.take(columns, axis=0)


@cache
def base_arrays() -> Arrays:
    return from_bytes(BASE_MODEL.read_bytes())
