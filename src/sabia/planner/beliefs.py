"""One level of the belief model, and the states of mind that it spreads its probability over."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple


class Mind(NamedTuple):
    """What one agent privately intends and holds. Only the initiator has an intention."""

    intention: str | None
    holds: frozenset[str]


@dataclass(frozen=True)
class BeliefSet:
    """An estimate of one agent. `holds` has the propositions on which that agent's acts depend."""

    agent: str
    holds: Mapping[str, float]
    intends: Mapping[str, float]
    recognition: Mapping[str, Mapping[str, float]]
    """For an act of this agent, the probability of each parent plan."""

    def minds(self, floor: float = 0) -> Iterator[tuple[Mind, float]]:
        """Each possible mind, with its weight. With a `floor`, nothing is ruled out."""
        intentions: list[tuple[str | None, float]] = [*self.intends.items()] or [(None, 1.0)]
        stances = [_possible([(name, chance), (None, 1 - chance)], floor) for name, chance in self.holds.items()]
        for (intention, weight), *taken in itertools.product(_possible(intentions, floor), *stances):
            mind = Mind(intention, frozenset(name for name, _ in taken if name))
            yield mind, weight * math.prod(chance for _, chance in taken)

    def labels(self, mind: Mind) -> list[str]:
        """A mind in words: its intention, then `NAME` or `not NAME` for each proposition."""
        stances = [name if name in mind.holds else f"not {name}" for name in self.holds]
        return [mind.intention, *stances] if mind.intention else stances


def _possible(choices: list[tuple[str | None, float]], floor: float) -> list[tuple[str | None, float]]:
    return [(name, max(chance, floor)) for name, chance in choices if chance > 0 or floor]
