"""Random small domains against two solvers that share no code with the planner."""

import itertools
import json
import random

import pytest

from sabia.planner import Agent, parse_domain

AGENTS = ["a", "b"]


def shares(chance, names):
    weights = [chance.uniform(0.1, 1) for _ in names]
    return {name: weight / sum(weights) for name, weight in zip(names, weights, strict=True)}


def planner_for(domain):
    return Agent(parse_domain(json.dumps(domain)))


# Every strategy of an agent that may ask questions, and then must pick.


def strategies(questions, picks):
    yield from picks
    for question in questions:
        later = list(strategies([other for other in questions if other != question], picks))
        yield from ((question, branches) for branches in itertools.product(later, repeat=2))


@pytest.mark.parametrize("seed", range(30))
def test_the_planner_finds_the_best_of_all_strategies(seed):
    chance = random.Random(seed)
    states, questions, picks = ["s0", "s1", "s2", "s3"], ["q0", "q1"], ["p0", "p1", "p2"]
    prior = shares(chance, states)
    answers = {(state, question): chance.randrange(2) for state in states for question in questions}
    goals = {f"{state}-{pick}": chance.uniform(0, 60) for state in states for pick in picks}
    costs = {act: chance.uniform(0, 3) for act in (*questions, *picks, "say0", "say1")}
    rules = [{"plan": goal, "steps": [goal[3:]]} for goal in goals]
    rules += [{"plan": goal[:2], "steps": [goal]} for goal in goals]
    rules += [
        {"plan": state, "steps": [question, f"say{answer}", state], "at_most": 1}
        for (state, question), answer in answers.items()
    ]
    acts = {act: {"by": "b" if act.startswith("say") else "a", "cost": cost} for act, cost in costs.items()}

    def payoff(strategy, state):
        if isinstance(strategy, str):
            return goals[f"{state}-{strategy}"] - costs[strategy]
        question, branches = strategy
        answer = answers[state, question]
        return payoff(branches[answer], state) - costs[question] - costs[f"say{answer}"]

    best = {}
    for strategy in strategies(questions, picks):
        first = strategy if isinstance(strategy, str) else strategy[0]
        value = sum(prior[state] * payoff(strategy, state) for state in states)
        best[first] = max(value, best.get(first, value))
    domain = {"agents": AGENTS, "acts": acts, "rules": rules, "goals": goals, "intentions": {"b": prior}}
    assert planner_for(domain).decide().utilities == pytest.approx(best)


# Both agents choose, each by its own level, among plans that are all written out in advance.


def nested_domain(chance, turns):
    acts = {f"{agent}{n}": {"by": agent, "cost": chance.uniform(0, 9)} for agent in AGENTS for n in range(3)}
    rules, goals = [], {}
    for intention, turn, option in itertools.product("xy", range(turns), range(3)):
        plan, way = f"{intention}{turn}", f"{intention}{turn}-way{option}"
        goes_on = turn + 1 < turns and chance.random() < 0.8
        step = {"plan": way, "steps": [f"{AGENTS[turn % 2]}{chance.randrange(3)}"]}
        step["when"] = chance.choice([[], ["k"], ["not k"]]) if option else []
        step["effects"] = chance.choice([[], [], [], ["k"], ["not k"]])
        rules += [step, {"plan": plan, "steps": [way, f"{intention}{turn + 1}"] if goes_on else [way]}]
        goals[way] = chance.uniform(0, 30)
    beliefs = {str(level): {"holds": {"k": chance.uniform(0.05, 0.95)}} for level in range(2, turns + 2)}
    for level in range(3, turns + 2, 2):
        beliefs[str(level)]["intends"] = shares(chance, ["x0", "y0"])
    beliefs["1"] = {"holds": {"k": chance.randrange(2)}, "intends": {"x0": 1}}
    common = {"intentions": {"a": {"x0": 0.5, "y0": 0.5}}, "propositions": {"k": 0.5}}
    return {"agents": AGENTS, "acts": acts, "rules": rules, "goals": goals, "beliefs": beliefs, **common}


class Reference:
    """A mind is (intention, k). A script is the acts that a pair of minds can get through, with any reward."""

    def __init__(self, domain):
        self.domain = domain
        self.scripts = {
            (intention, *held): list(self.write(intention, dict(zip(AGENTS, held, strict=True)), (), 0))
            for intention in ("x0", "y0")
            for held in itertools.product([False, True], repeat=2)
        }

    def write(self, plan, held, acts, reward):
        for rule in (rule for rule in self.domain["rules"] if rule["plan"] == plan):
            way, *rest = rule["steps"]
            (step,) = (each for each in self.domain["rules"] if each["plan"] == way)
            (act,) = step["steps"]
            if step["when"] and held[act[0]] != (step["when"] == ["k"]):
                continue
            after = dict.fromkeys(AGENTS, step["effects"] == ["k"]) if step["effects"] else held
            earned = reward + self.domain["goals"][way]
            yield from self.write(rest[0], after, (*acts, act), earned) if rest else [((*acts, act), earned)]

    def following(self, level, own, other, history):
        first, second = (own, other) if level % 2 else (other, own)
        scripts = self.scripts[first[0], first[1], second[1]]
        return [(acts[len(history) :], reward) for acts, reward in scripts if acts[: len(history)] == history]

    def utilities(self, level, own, history):
        stated = self.domain["beliefs"][str(level + 1)]
        others = {
            (intention, k): share * (stated["holds"]["k"] if k else 1 - stated["holds"]["k"])
            for intention, share in stated.get("intends", {None: 1}).items()
            for k in (False, True)
        }
        nexts = {other: {acts[0] for acts, _ in self.following(level, own, other, history) if acts} for other in others}
        others = {other: weight for other, weight in others.items() if nexts[other]}
        return {
            act: sum(weight * self.payoff(level, own, other, (*history, act)) for other, weight in others.items())
            / sum(others.values())
            for act in sorted(set().union(*nexts.values()))
        }

    def payoff(self, level, own, other, history):
        following = self.following(level, own, other, history)
        cost = self.domain["acts"][history[-1]]["cost"]
        if not any(acts for acts, _ in following):
            return max((reward for _, reward in following), default=0) - cost
        is_own = len(history) % 2 != level % 2
        utilities = self.utilities(level, own, history) if is_own else self.utilities(level + 1, other, history)
        return self.payoff(level, own, other, (*history, max(utilities, key=utilities.get))) - cost


@pytest.mark.parametrize("seed", range(90))
def test_nested_choices_match_a_solver_over_written_out_plans(seed):
    domain = nested_domain(random.Random(seed), turns=2 + seed % 3)
    own = ("x0", bool(domain["beliefs"]["1"]["holds"]["k"]))
    assert planner_for(domain).decide().utilities == pytest.approx(Reference(domain).utilities(1, own, ()))
