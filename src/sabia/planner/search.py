"""Searches the game tree.

The agent at level n knows its own mind, and estimates the other's by level n + 1. It values an act by playing out
the dialogue against each mind that the other may have. It predicts each of the other's choices by making the same
search one level down, so the nesting goes as deep as the dialogue has turns.
"""

from __future__ import annotations

import math

from sabia.planner.beliefs import Mind
from sabia.planner.budget import Budget
from sabia.planner.domain import Domain
from sabia.planner.learning import Counts
from sabia.planner.plans import History, Plans
from sabia.planner.revision import Estimate, Reviser, paired
from sabia.planner.tree import Alternative, Decision, Forced, Outcome

_TIE = 1e-12


class Search:
    def __init__(self, domain: Domain, counts: Counts) -> None:
        self._domain = domain
        self._predictions: dict[tuple[int, Mind, History], Decision | Forced | None] = {}
        self.budget = Budget(domain.document, domain.spec.budget)
        self.plans = Plans(domain, self.budget)
        self.reviser = Reviser(domain, counts, self.plans, self.budget)

    def decide(self, level: int, own: Mind, history: History) -> Decision | None:
        """None when it cannot be this agent's turn."""
        estimate, acts = self._alternatives(level, own, history)
        return self._choose(level, own, history, estimate, acts) if acts else None

    def _predict(self, level: int, own: Mind, history: History) -> Decision | Forced | None:
        key = (level, own, history)
        if key not in self._predictions:
            estimate, acts = self._alternatives(level, own, history)
            if len(acts) == 1:
                self._predictions[key] = Forced(self._domain.level(level).agent, level, acts[0])
            else:
                self._predictions[key] = self._choose(level, own, history, estimate, acts) if acts else None
        return self._predictions[key]

    def _alternatives(self, level: int, own: Mind, history: History) -> tuple[Estimate, list[str]]:
        """The other's possible minds, and this agent's acts that fit any of them, in the file's order."""
        agent = self._domain.level(level).agent
        estimate = self.reviser.estimate(level, own, history, to_move=True)
        possible: set[str] = set()
        for other in estimate:
            possible.update(self.plans.position(paired(level, own, other), history).options)
        return estimate, [name for name, act in self._domain.spec.acts.items() if name in possible and act.by == agent]

    def _choose(self, level: int, own: Mind, history: History, estimate: Estimate, acts: list[str]) -> Decision:
        alternatives = []
        for act in acts:
            outcomes = [self._play(level, own, other, chance, (*history, act)) for other, chance in estimate.items()]
            utility = sum(outcome.probability * outcome.utility for outcome in outcomes)
            alternatives.append(Alternative(act, utility, tuple(outcomes)))
        most = max(each.utility for each in alternatives)
        best = next(each for each in alternatives if math.isclose(each.utility, most, rel_tol=_TIE, abs_tol=_TIE))
        return Decision(self._domain.level(level).agent, level, best.act, best.utility, tuple(alternatives))

    def _play(self, level: int, own: Mind, other: Mind, probability: float, history: History) -> Outcome:
        """Plays on from the history's last act. An act that fits no plan ends the dialogue, with no reward."""
        agent, minds = self._domain.level(level).agent, paired(level, own, other)
        cost = self._domain.costs[history[-1]]
        then = []
        while True:
            self.budget.spend()
            position = self.plans.position(minds, history)
            if position.mover is None:
                break
            is_own = position.mover == agent
            decision = self._predict(level, own, history) if is_own else self._predict(level + 1, other, history)
            if decision is None:
                break
            then.append(decision)
            cost += self._domain.costs[decision.act]
            history = (*history, decision.act)
        labels = tuple(self._domain.level(level + 1).labels(other))
        return Outcome(labels, probability, position.reward - cost, position.reward, tuple(then))
