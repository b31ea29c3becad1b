"""Which events a cue brings back.

An event's own score is its BM25, as a share of the best, plus the cosine of its meaning. It then gains part of its
neighbours' own scores, and more if the cue names its speaker or its date.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from sabia.memory.cues import Cue
from sabia.memory.index import Flags, Ids, Index, Scores, largest
from sabia.memory.language import significant

_SATURATION = 1.2
_LENGTH_PENALTY = 0.4
_FROM_QUESTION = 0.5
"""An answer seldom repeats the words of the question before it."""
_FROM_NEIGHBOUR = 0.25
_NAMED = 0.5
_NEIGHBOUR_SECONDS = 1800
_DAYS_TO_TELL = 7
"""Things are told some days after they happen."""
_CANDIDATES = 200
_CLOSE_IN_MEANING = 0.45


class Hit(NamedTuple):
    id: int
    score: float
    similarity: float


def rank(index: Index, cue: Cue, limit: int, *, episodes: bool, strict: bool) -> list[Hit]:
    if not index.count:
        return []
    allowed = index.allowed(episodes=episodes)
    speakers, names = _named_speakers(index, cue)
    # In the text, a speaker's name mostly marks what was said to them.
    lexical = bm25(index, [stem for stem in cue.stems if stem not in names])
    ids = _candidates(index, cue, lexical, allowed, max(limit, _CANDIDATES))
    similarity = index.similarities(cue.meaning, ids)
    own = np.zeros_like(lexical)
    own[ids] = lexical[ids] / (lexical.max() or 1) + np.maximum(similarity, 0)

    by_named = np.isin(index.rows["by"][ids], speakers)
    dated = _within(index.rows["day"][ids], cue, _DAYS_TO_TELL)
    scores = own[ids] + _from_neighbours(index, own, ids) + _NAMED * by_named + _NAMED * dated
    wanted = allowed[ids] & (by_named | _matching(index, cue, ids, similarity) if strict else True)
    best_then_newest = np.lexsort((-ids, -scores))
    chosen = best_then_newest[wanted[best_then_newest]][:limit]
    return [Hit(int(ids[each]), float(scores[each]), float(similarity[each])) for each in chosen]


def bm25(index: Index, stems: Iterable[str]) -> Scores:
    """An event holds each word once."""
    scores = np.zeros(len(index.rows), np.float32)
    for stem in stems:
        ids = index.holding(stem)
        if len(ids):
            rarity = math.log1p((index.count - len(ids) + 0.5) / (len(ids) + 0.5))
            relative_length = index.rows["length"][ids] * (index.count / index.total_length)
            damping = _SATURATION * (1 - _LENGTH_PENALTY + _LENGTH_PENALTY * relative_length)
            scores[ids] += rarity * (_SATURATION + 1) / (1 + damping)
    return scores


def _named_speakers(index: Index, cue: Cue) -> tuple[list[int], set[str]]:
    """Their numbers, and the cue's stems that name them."""
    named = {number: significant(name, cue.language).keys() & cue.stems for name, number in index.speakers.items()}
    return [number for number, stems in named.items() if stems], set().union(*named.values())


def _candidates(index: Index, cue: Cue, lexical: Scores, allowed: Flags, limit: int) -> Ids:
    """The best by words, by meaning and by date, with their neighbours. Only these are scored in full."""
    seeds = [largest(lexical * allowed, limit), index.closest(cue.meaning, allowed, limit)]
    if cue.days:
        dated = allowed & _within(index.rows["day"], cue, 0)
        seeds += [np.flatnonzero(dated)[-limit:], largest(lexical * dated, limit)]
    found = np.concatenate(seeds)
    ids = np.unique(np.concatenate([found - 1, found, found + 1]))
    # Before the first id comes the last row, which is always empty.
    live: Ids = ids[index.rows["live"][ids]]
    return live


def _from_neighbours(index: Index, own: Scores, ids: Ids) -> Scores:
    at = index.rows["at"]
    before, after = (own[ids + side] * (np.abs(at[ids + side] - at[ids]) <= _NEIGHBOUR_SECONDS) for side in (-1, 1))
    share_of_before = np.where(index.rows["asks"][ids - 1], _FROM_QUESTION, _FROM_NEIGHBOUR)
    return np.asarray(share_of_before * before + _FROM_NEIGHBOUR * after, np.float32)


def _within(days: Ids, cue: Cue, days_after: int) -> Flags:
    if cue.days is None:
        return np.zeros(len(days), bool)
    return (days >= cue.days.first.toordinal()) & (days <= cue.days.last.toordinal() + days_after)


def _matching(index: Index, cue: Cue, ids: Ids, similarity: Scores) -> Flags:
    """Which of these events are about what the cue is about."""
    matching = (similarity >= _CLOSE_IN_MEANING) & cue.trusts_meaning
    for stem in cue.topic:
        matching |= np.isin(ids, index.holding(stem))
    if cue.is_only_a_date:
        matching |= _within(index.rows["day"][ids], cue, 0)
    return matching
