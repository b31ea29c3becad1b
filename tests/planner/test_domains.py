"""Propositions, effects, weights, nesting and learning, and the faults of a file."""

import pytest

from sabia.errors import FileError, SabiaError
from sabia.planner import Agent, OverBudget, asking_domain, parse_domain, recount

DOOR = """\
agents: [host, guest]
parameters: {knows: 0.5, can: 1}
acts:
  greet: {by: host, cost: 1}
  explain: {by: host, cost: {time: 2, errors: 1}}
  enter: {by: guest, cost: 1}
  leave: {by: guest, cost: 0}
rules:
  - {plan: visit, steps: [opening, arrival]}
  - {plan: opening, steps: [greet]}
  - {plan: opening, steps: [explain], effects: [knows-code]}
  - {plan: arrival, steps: [enter], when: [knows-code], id: can-enter}
  - {plan: arrival, steps: [leave]}
goals: {enter: 10}
weights: {task: 2, errors: 3}
intentions: {host: {visit: 1}}
propositions: {knows-code: knows}
beliefs:
  2: {holds: {can-enter: can}}
"""


def test_preconditions_effects_and_weights():
    agent = Agent(parse_domain(DOOR))
    assert agent.decide().utilities == {"greet": 0.5 * 19 - 1, "explain": 19 - 5}
    assert agent.observe("explain").beliefs()["knows-code"] == 1
    assert agent.observe("greet").beliefs()["knows-code"] == 0.5
    assert agent.observe("greet").observe("enter").evidence() == ["can-enter", "knows-code"]
    assert agent.observe("explain").observe("enter").evidence() == ["can-enter"]


def test_an_agent_may_not_hold_a_rule():
    assert Agent(parse_domain(DOOR).given({"can": 0})).decide().utilities == {"greet": -1, "explain": -5}


def test_frequencies_move_the_estimate_and_the_decision():
    agent = Agent(parse_domain(DOOR), {"knows-code": 17, "not knows-code": 1})
    assert agent.beliefs()["knows-code"] == pytest.approx(18 / 20)
    assert agent.decide().act == "greet"


def test_a_recount_replaces_a_dialogues_evidence():
    assert recount({"a": 1, "b": 2}, ["b"], earlier=["a"]) == {"b": 3}


def test_a_choice_needs_two_options():
    with pytest.raises(SabiaError, match="two or more"):
        asking_domain(["one", "one"], question=1, correction=2)


def test_a_cost_cannot_be_negative_in_the_file_or_through_a_parameter():
    with pytest.raises(FileError, match="the cost of greet is -1"):
        parse_domain(DOOR.replace("host, cost: 1", "host, cost: -1"))
    domain = parse_domain(DOOR.replace("host, cost: 1", "host, cost: price").replace("can: 1}", "can: 1, price: 0}"))
    with pytest.raises(FileError, match="the cost of greet is -5"):
        domain.given({"price": -5})


def test_bounded_recursion_is_searched():
    text = DOOR.replace("goals:", "  - {plan: opening, steps: [greet, opening], at_most: 2}\ngoals:")
    agent = Agent(parse_domain(text))
    assert agent.observe("greet").observe("greet").observe("explain").beliefs()["knows-code"] == 1
    with pytest.raises(SabiaError, match="no plan begins"):
        Agent(agent.domain, history=["greet"] * 4).decide()


@pytest.mark.parametrize(
    ("old", "new", "line", "problem"),
    [
        ("steps: [greet]", "steps: [greet, visit]", (9, 10), "recurses without end"),
        ("steps: [leave]", "steps: [arrival]", (13,), "arrival > arrival recurses"),
        ("steps: [greet]", "steps: [gret]", (10,), "'gret' is not a plan or an act"),
        ("steps: [greet]", "steps: []", (10,), "at least 1"),
        ("when: [knows-code]", "when: [not know]", (12,), "'know' is not a proposition"),
        ("when:", "whn:", (12,), "unknown key"),
        ("by: guest, cost: 1", "by: ghost, cost: 1", (6,), "'ghost' is not an agent"),
        ("by: guest, cost: 1", "by: guest", (6,), "cost: Field required"),
        ("by: guest, cost: 1", "by: guest, cost: dear", (6,), "'dear' is not a number or a parameter"),
        ("by: guest, cost: 1", "by: guest, cost: 1e999", (6,), "write a number"),
        ("{enter: 10}", "{exit: 10}", (14,), "'exit' is not"),
        ("errors: 3", "erors: 3", (15,), "not a measure"),
        ("visit: 1}", "visit: 0.6}", (16,), "add up to 0.6"),
        ("visit: 1}", "visit: 0.5, opening: rest}", (16,), "certain of its own mind"),
        ("knows: 0.5", "knows: 2", (17,), "outside 0 to 1"),
        ("  2: {", "  1: {holds: {knows-code: 0.5}}\n  2: {", (19,), "must give knows-code 0 or 1"),
        ("  2: {", "  0: {", (19,), "a level is a number"),
        ("holds: {can-enter: can}", "intends: {visit: 1}", (19,), "the intention is host's"),
        ("holds: {can-enter: can}", "recognition: {greet: {visit: 1}}", (19,), "not an act of guest"),
        ("[host, guest]", "[host, guest", (1, 2), "invalid YAML"),
    ],
)
def test_a_fault_names_its_line(old, new, line, problem):
    with pytest.raises(FileError, match=problem) as raised:
        parse_domain(DOOR.replace(old, new), "door.yaml")
    assert raised.value.line in line


def test_the_search_stops_at_its_budget():
    with pytest.raises(OverBudget, match="domain:20: the search passed its budget of 10 nodes"):
        Agent(parse_domain(DOOR + "budget: 10\n")).decide()


def test_the_longest_dialogue_is_searched_and_a_longer_one_is_refused():
    def alternating(turns):
        return Agent(parse_domain(DOOR.replace("[opening, arrival]", str(["greet", "leave"] * (turns // 2)))))

    assert alternating(64).decide().utility == -32
    with pytest.raises(OverBudget, match="more than 64 acts"):
        alternating(66).decide()
