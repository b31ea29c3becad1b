"""Norms, ready to judge with."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property

from sabia.norms.schema import FactSpec
from sabia.norms.vocabulary import JOIN, LEAVE
from sabia.v1.bus_pb2 import ToolNorm

Facts = Mapping[str, str]


class Verdict(StrEnum):
    OBLIGED = "obliged"
    PERMITTED = "permitted"
    FORBIDDEN = "forbidden"
    SILENT = "silent"


@dataclass(frozen=True, eq=False)
class Norm:
    id: str
    verdict: Verdict
    who: str
    event: str | None
    """None for a follow-up, which has `after` instead."""
    after: Mapping[str, frozenset[str]]
    when: Mapping[str, frozenset[str]]
    moves: tuple[str, ...]
    within_ms: int
    overrides: frozenset[str]
    because: str
    paper: tuple[int, ...]
    source: str
    line: int
    pick: str | None = None

    @cached_property
    def spoken_moves(self) -> tuple[str, ...]:
        """The moves that need a grant."""
        return () if LEAVE in self.moves else tuple(move for move in self.moves if move != JOIN)

    def matches(self, facts: Facts) -> bool:
        for fact, values in self.when.items():  # noqa: SIM110 - a third of the cost of all()
            if facts[fact] not in values:
                return False
        return True


@dataclass(frozen=True, eq=False)
class Norms:
    norms: tuple[Norm, ...]
    domains: Mapping[str, tuple[str, ...]]
    """Every fact, with all the values that it can take."""
    own_facts: Mapping[str, FactSpec]
    max_bot_chain: int
    version: str
    """A hash of the meaning, which comments and layout do not change."""
    sources: tuple[str, ...]
    _fired: dict[tuple[str, ...], tuple[Norm, ...]] = field(default_factory=dict, repr=False)
    tools: Mapping[str, list[ToolNorm]] = field(default_factory=dict)
    """By handle: the norms on that bot's tools."""

    @cached_property
    def by_id(self) -> Mapping[str, Norm]:
        return {norm.id: norm for norm in self.norms}

    @cached_property
    def facts_read(self) -> tuple[str, ...]:
        return tuple(fact for fact in self.domains if any(fact in norm.when for norm in self.norms))

    @cached_property
    def followed(self) -> Mapping[str, tuple[Norm, ...]]:
        """The norms that have follow-ups, each with those."""
        ids = {earlier for norm in self.norms for earlier in norm.after}
        return {earlier: tuple(norm for norm in self.norms if earlier in norm.after) for earlier in ids}

    @cached_property
    def defaults(self) -> dict[str, str]:
        return {fact: values[0] for fact, values in self.domains.items()}

    @cached_property
    def presence(self) -> Mapping[str, str]:
        """The app's own facts that say whether a role's bots are here, each with its role."""
        return {name: fact.present for name, fact in self.own_facts.items() if fact.present}

    @cached_property
    def standing(self) -> frozenset[str]:
        """The facts of the room, as against those of one event, whose change may start a prohibition."""
        read = {fact for n in self.norms if n.verdict is Verdict.FORBIDDEN and n.who != "sender" for fact in n.when}
        return frozenset(read & {"handoff", "budget", "floor", "people", *self.own_facts})

    @cached_property
    def judge_senders(self) -> bool:
        return any(norm.who == "sender" for norm in self.norms)

    @cached_property
    def refusable_roles(self) -> frozenset[str]:
        """The roles of those senders whose message some norm could refuse."""
        refusing = (n for n in self.norms if (n.who, n.verdict, n.event) == ("sender", Verdict.FORBIDDEN, "message"))
        return frozenset(role for norm in refusing for role in norm.when.get("from", self.domains["from"]))

    def on_event(self, event: str, facts: Facts) -> tuple[Norm, ...]:
        """The norms that fire. Facts are closed and few combinations occur, so each is worked out once."""
        key = (event, *map(facts.__getitem__, self.facts_read))
        if (fired := self._fired.get(key)) is None:
            if len(self._fired) > 10_000:
                self._fired.clear()
            fired = self._fired[key] = tuple(n for n in self.norms if n.event == event and n.matches(facts))
        return fired

    def after_round(self, closed: str, outcome: str, facts: Facts) -> tuple[Norm, ...]:
        followers = [norm for norm in self.followed.get(closed, ()) if outcome in norm.after[closed]]
        if not followers:
            return ()
        # The round may have opened under an earlier version of the norms, which had fewer facts.
        known = {fact: facts.get(fact, values[0]) for fact, values in self.domains.items()}
        return tuple(norm for norm in followers if norm.matches(known))
