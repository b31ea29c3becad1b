"""The agent's cycle: decide, act, revise beliefs, update the history."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from sabia.errors import SabiaError
from sabia.planner.checks import unknown
from sabia.planner.domain import Domain
from sabia.planner.learning import Counts
from sabia.planner.plans import believes
from sabia.planner.revision import Estimate, paired
from sabia.planner.search import Search
from sabia.planner.tree import Decision


class Agent:
    """The first of a domain's agents, at one point of a dialogue. It never changes: each step gives a new one.

    Its beliefs follow from `counts` and `history`, so those two are all that a bot has to store.
    """

    def __init__(self, domain: Domain, counts: Counts | None = None, history: Sequence[str] | None = None) -> None:
        self.domain = domain
        self.counts = counts or {}
        self.history = domain.spec.history if history is None else tuple(history)
        ((self._mind, _),) = domain.level(1).minds()
        for act in self.history:
            if act not in domain.spec.acts:
                raise SabiaError(unknown(act, "an act", domain.spec.acts))

    def decide(self) -> Decision:
        search = self._search()
        if decision := search.decide(1, self._mind, self.history):
            return decision
        self._estimate(search)
        raise self._fault(f"{self.domain.spec.agents[0]} has no act to make {self._when()}")

    def act(self) -> tuple[Decision, Agent]:
        """The agent's own turn."""
        decision = self.decide()
        return decision, self.observe(decision.act)

    def observe(self, act: str) -> Agent:
        """The other's turn. Raises if the act fits no plan."""
        after = Agent(self.domain, self.counts, (*self.history, act))
        after._estimate(after._search())
        return after

    @property
    def to_move(self) -> bool:
        """Whether it can be this agent's turn."""
        return bool(self._search().reviser.estimate(1, self._mind, self.history, to_move=True))

    def beliefs(self, level: int = 2) -> dict[str, float]:
        """That level as revised by the history: the probability of each intention and relevant proposition."""
        if level < 1:
            raise SabiaError("Levels of belief start at 1.")
        search, stated = self._search(), self.domain.level(level)
        self._estimate(search)
        minds: Estimate = {self._mind: 1.0}
        chances = dict.fromkeys((*stated.intends, *stated.holds), 0.0)
        for number in range(1, level + 1):
            deeper: Estimate = defaultdict(float)
            for mind, weight in minds.items():
                for other, chance in search.reviser.estimate(number, mind, self.history).items():
                    deeper[other] += weight * chance
                    if number == level:
                        parses = search.plans.parses(paired(number, mind, other), self.history)
                        held = [name for name in stated.holds if all(believes(name, each, mind) for each in parses)]
                        for name in filter(None, (mind.intention, *held)):
                            chances[name] += weight * chance
            minds = deeper
        return chances

    def evidence(self) -> list[str]:
        """What the history proves of the mind that the other agent came with, whatever was believed before."""
        search, other = self._search(), self.domain.level(2)
        self._estimate(search)
        readings = [set(other.labels(mind)) for mind in search.reviser.fitting(1, self._mind, self.history)]
        return sorted(set.intersection(*readings))

    def _search(self) -> Search:
        return Search(self.domain, self.counts)

    def _estimate(self, search: Search) -> Estimate:
        if estimate := search.reviser.estimate(1, self._mind, self.history):
            return estimate
        raise self._fault(f"no plan begins with {', '.join(self.history)}")

    def _when(self) -> str:
        return f"after {', '.join(self.history)}" if self.history else "at the start; give a history"

    def _fault(self, problem: str) -> SabiaError:
        is_the_files = self.history == self.domain.spec.history
        return self.domain.document.error(("history",), problem) if is_the_files else SabiaError(problem)
