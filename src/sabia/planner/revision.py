"""Belief revision: what an agent makes of the other's mind, once it has seen the history."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping

from sabia.planner.beliefs import BeliefSet, Mind
from sabia.planner.budget import Budget
from sabia.planner.domain import Domain
from sabia.planner.learning import Counts, learnt
from sabia.planner.plans import History, Minds, Plans

Estimate = dict[Mind, float]

# An agent that sees what it thought impossible gives up as few certainties as it can: each gets this much doubt,
# and the minds that need more of it than the likeliest are dropped.
_DOUBT = 1e-18
_NEGLIGIBLE = 1e-9


def paired(level: int, own: Mind, other: Mind) -> Minds:
    """`own` is the mind of the agent at `level`."""
    return (own, other) if level % 2 else (other, own)


class Reviser:
    def __init__(self, domain: Domain, counts: Counts, plans: Plans, budget: Budget) -> None:
        self._domain = domain
        self._counts = counts
        self._plans = plans
        self._budget = budget
        self._levels: dict[int, BeliefSet] = {}
        self._fitting: dict[tuple[int, Mind, History, float], Estimate] = {}

    def level(self, number: int) -> BeliefSet:
        """Past dialogues inform the estimates of the other agent, which are the even levels."""
        if number not in self._levels:
            counts = {} if number % 2 else self._counts
            self._levels[number] = learnt(self._domain.level(number), counts, self._domain.spec.prior_weight)
        return self._levels[number]

    def estimate(self, level: int, own: Mind, history: History, *, to_move: bool = False) -> Estimate:
        """Level `level + 1`, revised. `to_move` adds the evidence that it is this agent's turn."""
        agent = self._domain.level(level).agent
        for floor in (0, _DOUBT):
            weights = self.fitting(level, own, history, floor)
            if to_move:
                movers = {mind: self._plans.position(paired(level, own, mind), history).mover for mind in weights}
                weights = {mind: weight for mind, weight in weights.items() if movers[mind] == agent}
            if weights:
                least = max(weights.values()) * _NEGLIGIBLE if floor else 0
                return _scaled({mind: weight for mind, weight in weights.items() if weight >= least}, 1)
        return {}

    def fitting(self, level: int, own: Mind, history: History, floor: float = _DOUBT) -> Estimate:
        """The other agent's minds under which the history can happen, with weights."""
        key = (level, own, history, floor)
        if key not in self._fitting:
            self._budget.allow_length(len(history))
            self._fitting[key] = self._after_last_act(*key) if history else self._prior(level + 1, floor)
        return self._fitting[key]

    def _prior(self, level: int, floor: float) -> Estimate:
        weights: Estimate = {}
        for mind, weight in self.level(level).minds(floor):
            self._budget.spend()
            if weight:
                weights[mind] = weight
        return weights

    def _after_last_act(self, level: int, own: Mind, history: History, floor: float) -> Estimate:
        before = self.fitting(level, own, history[:-1], floor)
        self._budget.spend(len(before))
        parses = {mind: self._plans.parses(paired(level, own, mind), history) for mind in before}
        weights = {mind: weight for mind, weight in before.items() if parses[mind]}
        if parents := self.level(level + 1).recognition.get(history[-1]):
            above = {mind: {plan for parse in parses[mind] for plan in parse.parents} for mind in weights}
            return _recognised(weights, above, parents, floor)
        return weights


def _recognised(weights: Estimate, above: dict[Mind, set[str]], parents: Mapping[str, float], floor: float) -> Estimate:
    """Jeffrey's rule: each parent gets its stated probability, shared among the minds that can have that parent."""
    revised: Estimate = defaultdict(float, dict.fromkeys(weights, floor) if floor else {})
    for parent, chance in parents.items():
        if chance:
            group = {mind: weight for mind, weight in weights.items() if parent in above[mind]}
            for mind, share in _scaled(group, chance).items():
                revised[mind] += share
    return revised


def _scaled(weights: Estimate, total: float) -> Estimate:
    whole = sum(weights.values())
    return {mind: total * weight / whole for mind, weight in weights.items()}
