"""Which events a cue brings back."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from sabia.memory.index import Index, Scores, largest

_K1, _B = 1.2, 0.75
_CANDIDATES = 200
_CLOSE_IN_MEANING = 0.45


class Cue(NamedTuple):
    stems: Sequence[str]
    meaning: bytes


class Hit(NamedTuple):
    id: int
    score: float
    similarity: float


def rank(index: Index, cue: Cue, limit: int, *, episodes: bool, strict: bool) -> list[Hit]:
    allowed = index.allowed(episodes=episodes)
    lexical = bm25(index, cue.stems) * allowed
    ids = np.union1d(largest(lexical, _CANDIDATES), index.closest(cue.meaning, allowed, _CANDIDATES))
    similarity = index.similarities(cue.meaning, ids)
    scores = lexical[ids] / max(lexical.max(initial=0), 1e-6) + similarity
    order = np.argsort(-scores)
    if strict:
        order = order[((lexical[ids] > 0) | (similarity >= _CLOSE_IN_MEANING))[order]]
    return [Hit(int(ids[each]), float(scores[each]), float(similarity[each])) for each in order[:limit]]


def bm25(index: Index, stems: Sequence[str]) -> Scores:
    scores = np.zeros(len(index.rows), np.float32)
    for stem in stems:
        ids = index.holding(stem)
        if len(ids):
            rarity = math.log1p((index.count - len(ids) + 0.5) / (len(ids) + 0.5))
            length = index.rows["length"][ids] * (index.count / index.total_length)
            scores[ids] += rarity * (_K1 + 1) / (1 + _K1 * (1 - _B + _B * length))
    return scores
