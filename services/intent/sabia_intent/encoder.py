"""Masked texts as vectors, from the sentence encoder."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from sabia.encoder import MiniLM
from sabia_intent.arrays import Floats, unit
from sabia_intent.masking import readable

_MAX_PIECES = 64


class Encoding(NamedTuple):
    """Every vector has length one."""

    sentence: Floats
    pieces: Floats
    """A row for each word piece, in its context."""


Encode = Callable[[str], Encoding]
"""From a masked text."""


class Encoder:
    def __init__(self) -> None:
        self._model = MiniLM(_MAX_PIECES)

    def __call__(self, masked: str) -> Encoding:
        vectors = self._model(readable(masked))
        return Encoding(unit(vectors.mean(axis=0)), unit(vectors[1:-1] if len(vectors) > 2 else vectors))


@cache
def shared_encoder() -> Encoder:
    return Encoder()
