"""Parses a dialogue by the plan rules: which plans fit its history, and which acts can come next."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from sabia.planner.beliefs import Mind
from sabia.planner.budget import Budget
from sabia.planner.domain import Domain
from sabia.planner.schema import split

History = tuple[str, ...]
Minds = tuple[Mind, Mind]
"""In the order of the domain's `agents`."""


class Parse(NamedTuple):
    """One way to read the history as the start of a plan."""

    agenda: tuple[str | int, ...]
    """Steps still to come. A number marks the end of that rule."""
    facts: frozenset[tuple[str, bool]] = frozenset()
    """Effects so far, which both agents have seen and which replace what they held."""
    goals: frozenset[str] = frozenset()
    uses: tuple[int, ...] = ()
    """Each use of a rule that has `at_most`."""
    parents: frozenset[str] = frozenset()
    """The plans above the last act."""


@dataclass(frozen=True)
class Position:
    options: dict[str, set[Parse]]
    """Each act that can come next, with the parses after it."""
    mover: str | None
    """None when the dialogue is over."""
    reward: float
    """Of the best plan that is complete here; nothing if none is."""


class Plans:
    def __init__(self, domain: Domain, budget: Budget) -> None:
        self._domain = domain
        self._spec = domain.spec
        self._budget = budget
        self._positions: dict[tuple[Minds, History], Position] = {}

    def parses(self, minds: Minds, history: History) -> set[Parse]:
        """Empty when agents with these minds could not have had this dialogue."""
        if not history:
            return {Parse((mind.intention,)) for mind in minds if mind.intention}
        return self.position(minds, history[:-1]).options.get(history[-1], set())

    def position(self, minds: Minds, history: History) -> Position:
        if (minds, history) not in self._positions:
            self._budget.allow_length(len(history))
            parses = self.parses(minds, history)
            options = self._options(minds, parses)
            rewards = (sum(self._domain.rewards[goal] for goal in each.goals) for each in parses if not each.agenda)
            self._positions[minds, history] = Position(options, self._mover(options, history), max(rewards, default=0))
        return self._positions[minds, history]

    def _mover(self, options: dict[str, set[Parse]], history: History) -> str | None:
        """When both can act, the initiator opens, and after that the turn passes."""
        able = {self._spec.acts[act].by for act in options}
        if len(able) < 2:
            return next(iter(able), None)
        return (able - {self._spec.acts[history[-1]].by}).pop() if history else self._spec.initiator

    def _options(self, minds: Minds, parses: set[Parse]) -> dict[str, set[Parse]]:
        """Expands each agenda down to an act. Preconditions met on the way are judged by whoever does that act."""
        options: dict[str, set[Parse]] = {}
        waiting: list[tuple[Parse, tuple[str, ...]]] = [(parse, ()) for parse in parses if parse.agenda]
        while waiting:
            parse, conditions = waiting.pop()
            step = str(parse.agenda[0])
            if act := self._spec.acts.get(step):
                actor = minds[self._spec.agents.index(act.by)]
                if all(_is_met(condition, parse, actor) for condition in conditions):
                    options.setdefault(step, set()).add(self._after(step, parse))
                continue
            for index in self._domain.rules_for[step]:
                self._budget.spend()
                rule = self._spec.rules[index]
                if rule.at_most is None or parse.uses.count(index) < rule.at_most:
                    agenda = (*rule.steps, index, *parse.agenda[1:])
                    uses = (*parse.uses, index) if rule.at_most else parse.uses
                    waiting.append((Parse(agenda, parse.facts, parse.goals, uses), conditions + rule.preconditions))
        return options

    def _after(self, act: str, parse: Parse) -> Parse:
        """Does the act, and completes each rule that it ends."""
        rules, agenda = self._spec.rules, parse.agenda[1:]
        parents = frozenset(rules[step].plan for step in agenda if isinstance(step, int))
        facts, done = dict(parse.facts), {act}
        while agenda and isinstance(ended := agenda[0], int):
            facts.update(map(split, rules[ended].effects))
            done.add(rules[ended].plan)
            agenda = agenda[1:]
        goals = parse.goals | (done & self._domain.rewards.keys())
        return Parse(agenda, frozenset(facts.items()), goals, parse.uses, parents)


def believes(name: str, parse: Parse, mind: Mind) -> bool:
    return (name, True) in parse.facts or (name in mind.holds and (name, False) not in parse.facts)


def _is_met(condition: str, parse: Parse, actor: Mind) -> bool:
    name, wanted = split(condition)
    return believes(name, parse, actor) == wanted
