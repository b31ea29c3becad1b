"""A request for a simulation, and how a message changes it. Amounts and rates are decimal strings."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import NamedTuple

import orjson

MAX_SCENARIOS = 9
SOLVES = {"goal_amount": "amount", "goal_monthly": "monthly", "goal_time": "period"}
VALUES = ("amount", "monthly", "period", "goal")
FIXED = "cdb_fixed"


class Scenario(NamedTuple):
    """One combination of a request's alternatives. What is absent, or is to be solved, is None."""

    amount: str | None
    monthly: str | None
    period: str | None
    goal: str | None


@dataclass(frozen=True)
class Request:
    by: str = ""
    values: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The alternatives for each of `VALUES`, and for `multiple`: 2 for "double"."""
    solve: str = ""
    """`amount`, `monthly` or `period`, or empty for a plain simulation."""
    products: Sequence[str] = ()
    """The topics named, whose experts join the regular ones."""
    rates: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By topic, where the person named any: shares of CDI, or for a prefixed CDB, percent a year."""
    doubted: Sequence[str] = ()
    """Slots that were spoken of and not read, and must be asked for."""

    @classmethod
    def load(cls, stored: str) -> Request:
        return cls(**orjson.loads(stored))

    def dump(self) -> str:
        return orjson.dumps({name: value for name, value in vars(self).items() if value}).decode()

    def __getitem__(self, name: str) -> Sequence[str]:
        return self.values.get(name, ())

    @property
    def is_one_deposit(self) -> bool:
        return not (self["monthly"] or self.solve)

    @property
    def lacking(self) -> str:
        """The first slot that must still be asked for."""
        has_money = self["amount"] or self["monthly"]
        needs = {
            "goal": self.solve and not (self["goal"] or self["multiple"]),
            "amount": (self["multiple"] and not self["amount"]) or (self.solve in ("", "period") and not has_money),
            "period": self.solve != "period" and not self["period"],
            "yearly_rate": FIXED in self.products and FIXED not in self.rates,
        }
        return next(iter((*self.doubted, *(slot for slot, is_needed in needs.items() if is_needed))), "")

    @property
    def goals(self) -> list[str]:
        return list(dict.fromkeys(scenario.goal for scenario in self.scenarios() if scenario.goal))

    def scenarios(self) -> list[Scenario]:
        scenarios = []
        alternatives: list[Sequence[str | None]] = [self[name] or (None,) for name in VALUES]
        for amount, monthly, period, goal in itertools.product(*alternatives):
            multiples = [f"{Decimal(amount) * int(each):.2f}" for each in self["multiple"] if amount]
            scenarios += [Scenario(amount, monthly, period, each) for each in multiples] or [
                Scenario(amount, monthly, period, goal)
            ]
        return scenarios


class Said(NamedTuple):
    """What one message adds."""

    by: str
    intent: str
    follows: bool
    """It is worded as a follow-up, or answers a question."""
    values: Mapping[str, Sequence[str]]
    doubted: Sequence[str] = ()
    products: Sequence[str] = ()
    rates: Mapping[str, Sequence[str]] = {}
    is_bare: bool = False
    """It is little more than a number, whose role the last request must give."""


def changed(last: Request, said: Said) -> Request:
    given = dict(said.values)
    if said.is_bare and "amount" in given and not last["amount"] and not last.lacking:
        given["goal" if last.solve else "monthly"] = given.pop("amount")
    gives_money = not given.keys().isdisjoint(("amount", "monthly", "goal"))
    is_new = not said.follows and (gives_money or said.intent == "start")
    base = _kept_for_new(last, said, given) if is_new else _kept_for_follow_up(last, said, given)
    values = {name: each for name, each in {**base.values, **given}.items() if name not in said.doubted}
    if "goal" in given:
        values.pop("multiple", None)
    elif "multiple" in given:
        values.pop("goal", None)
    solve = _to_solve(base.solve, said, given, values)
    values = {
        name: each for name, each in values.items() if name != solve and (solve or name not in ("goal", "multiple"))
    }
    # Naming products replaces those of the last request, and so does a rate for the plain CDB alone.
    products = said.products or base.products
    rates = {topic: each for topic, each in base.rates.items() if topic == "cdb" or topic in products} | dict(
        said.rates
    )
    answered = {*given, *said.values, *(("percent_of_cdi", "yearly_rate") if said.rates else ()), solve}
    doubted = dict.fromkeys((*said.doubted, *(slot for slot in base.doubted if slot not in answered)))
    return Request(said.by, values, solve, products, rates, [slot for slot in doubted if slot != solve])


def _kept_for_new(last: Request, said: Said, given: Mapping[str, Sequence[str]]) -> Request:
    """The period carries over. So do the deposits, for "how long until that is 50,000?"."""
    kept = [] if said.intent == "start" else ["period"]
    if said.intent == "goal_time" and given.keys().isdisjoint(("amount", "monthly")):
        kept = ["amount", "monthly"]
    return Request(values={name: last[name] for name in kept if last[name]})


def _kept_for_follow_up(last: Request, said: Said, given: Mapping[str, Sequence[str]]) -> Request:
    """One person's rates never pass to another, and nor do their deposits to someone who names their own."""
    if last.by in ("", said.by):
        return last
    own_money = not given.keys().isdisjoint(("amount", "monthly")) and not last.lacking
    values = {name: each for name, each in last.values.items() if not (own_money and name in ("amount", "monthly"))}
    return replace(last, values=values, rates={}, products=[each for each in last.products if each != FIXED])


def _to_solve(earlier: str, said: Said, given: Mapping[str, Sequence[str]], values: Mapping[str, object]) -> str:
    solve = earlier if said.follows and earlier else SOLVES.get(said.intent, earlier)
    has_goal, has_money = (not values.keys().isdisjoint(pair) for pair in (("goal", "multiple"), ("amount", "monthly")))
    names_goal = not given.keys().isdisjoint(("goal", "multiple"))
    if solve in given:
        # What was to be worked out is now given, so something else is wanted.
        return "period" if has_goal and "period" not in given else ""
    if not solve and names_goal and has_money and "period" not in given:
        return "period"
    return solve
