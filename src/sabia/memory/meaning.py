"""A text's meaning as a vector of bytes. These calls block, so they belong on a thread."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from functools import cache

import numpy as np

from sabia.language.encoder import MiniLM

_MAX_PIECES = 128
_loading = threading.Lock()


@cache
def _model() -> MiniLM:
    return MiniLM(_MAX_PIECES)


def likeness(word: str, others: Sequence[str]) -> float:
    """The cosine between the meanings of a word and of the nearest of the others. It blocks, so call it on a thread."""
    if not others:
        return 0.0
    vectors = np.array([np.frombuffer(meaning_of(each), np.int8) for each in (word, *others)], dtype=np.float32)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return float((vectors[1:] @ vectors[0]).max())


def meaning_of(text: str) -> bytes:
    """Signed bytes, scaled to fill their range: only the direction counts."""
    if not text.strip():
        return b""
    with _loading:
        model = _model()
    vector = model(text).mean(axis=0)
    return bytes(np.round(vector * (127 / np.abs(vector).max())).astype(np.int8).tobytes())
