"""Estimates beliefs from their frequency in past dialogues."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from sabia.planner.beliefs import BeliefSet

Counts = Mapping[str, int]
"""How many dialogues showed each intention, each proposition and each `not PROPOSITION`."""


def learnt(stated: BeliefSet, counts: Counts, prior_weight: float) -> BeliefSet:
    """The stated probabilities count as `prior_weight` dialogues."""
    if not counts:
        return stated

    def frequency(name: str, prior: float, seen: int) -> float:
        return (counts.get(name, 0) + prior_weight * prior) / (seen + prior_weight)

    dialogues = sum(counts.get(plan, 0) for plan in stated.intends)
    return replace(
        stated,
        intends={plan: frequency(plan, prior, dialogues) for plan, prior in stated.intends.items()},
        holds={
            name: frequency(name, prior, counts.get(name, 0) + counts.get(f"not {name}", 0))
            for name, prior in stated.holds.items()
        },
    )


def recount(counts: Counts, evidence: Iterable[str], earlier: Iterable[str] = ()) -> dict[str, int]:
    """Adds one dialogue's evidence, in place of what was counted for it `earlier`."""
    return dict(Counter(counts) - Counter(earlier) + Counter(evidence))
