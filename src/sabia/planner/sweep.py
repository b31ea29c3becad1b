"""How the decision changes as one parameter varies."""

from __future__ import annotations

import itertools
from dataclasses import dataclass

from sabia.planner.agent import Agent
from sabia.planner.tree import Decision

_STEPS = 60
_HALVINGS = 32


@dataclass(frozen=True)
class Flip:
    at: float
    below: str
    above: str


@dataclass(frozen=True)
class Sweep:
    parameter: str
    points: list[tuple[float, Decision]]
    flips: list[Flip]


def sweep(agent: Agent, parameter: str, low: float = 0, high: float = 1) -> Sweep:
    """Samples the range evenly, then bisects between neighbours that decide differently."""

    def decide(value: float) -> Decision:
        return Agent(agent.domain.given({parameter: value}), agent.counts, agent.history).decide()

    def flips(start: float, below: str, end: float, above: str, halvings: int) -> list[Flip]:
        middle = (start + end) / 2
        if below == above:
            return []
        if not halvings:
            return [Flip(round(middle, 8), below, above)]
        act = decide(middle).act
        return flips(start, below, middle, act, halvings - 1) + flips(middle, act, end, above, halvings - 1)

    values = [low + (high - low) * step / _STEPS for step in range(_STEPS)] + [high]
    points = [(value, decide(value)) for value in values]
    found = []
    for (start, before), (end, after) in itertools.pairwise(points):
        found += flips(start, before.act, end, after.act, _HALVINGS)
    return Sweep(parameter, points, found)
