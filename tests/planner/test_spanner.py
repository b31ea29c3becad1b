"""The thesis's example, through the library and the command."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from sabia.planner import Agent, load_domain
from sabia.planner.sweep import sweep

EXAMPLES = Path(__file__).parents[2] / "examples/planner"
LENDER = load_domain(EXAMPLES / "spanner.yaml")
ASKER = load_domain(EXAMPLES / "spanner-request.yaml")


def plan(*arguments):
    command = [Path(sys.executable).with_name("sabia"), "plan", EXAMPLES / "spanner.yaml", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("p", [step / 20 for step in range(21)])
def test_the_lender_clarifies_only_between_the_thresholds(p):
    decision = Agent(LENDER.given({"p": p})).decide()
    assert decision.utilities == pytest.approx({"lend-car": 70 + 20 * p, "lend-bike": 90 - 20 * p, "clarify": 86})
    assert decision.act == ("lend-bike" if p <= 0.2 else "lend-car" if p >= 0.8 else "clarify")


@pytest.mark.parametrize(("p", "vague"), [(0, 65), (0.49, 65), (0.51, 85), (1, 85)])
def test_the_asker_chooses_by_what_it_believes_the_lender_believes(p, vague):
    decision = Agent(ASKER.given({"p": p})).decide()
    assert decision.utilities == {"ask-for-car-spanner": 80, "ask-for-spanner": vague}
    assert decision.utility == max(80, vague)


def test_the_flips_move_with_the_questions_cost():
    flips = sweep(Agent(LENDER.given({"question": 6})), "p").flips
    assert [(flip.at, flip.above) for flip in flips] == [(0.35, "clarify"), (0.65, "lend-car")]


def test_the_cycle_revises_beliefs_and_the_history():
    agent = Agent(LENDER.given({"p": 0.7}), history=[])
    assert not agent.to_move
    assert agent.beliefs() == {"fix-car": 0.5, "fix-bike": 0.5}
    agent = agent.observe("ask-for-spanner")
    assert agent.beliefs() == pytest.approx({"fix-car": 0.7, "fix-bike": 0.3})
    assert agent.evidence() == []
    _, agent = agent.act()
    agent = agent.observe("say-bike")
    assert agent.beliefs() == {"fix-car": 0, "fix-bike": 1}
    assert agent.evidence() == ["fix-bike"]
    _, agent = agent.act()
    assert agent.history == ("ask-for-spanner", "clarify", "say-bike", "lend-bike")


def test_an_answer_that_was_thought_impossible_is_believed():
    agent = Agent(LENDER.given({"p": 1}), history=["ask-for-spanner", "clarify", "say-bike"])
    assert agent.decide().utilities == {"lend-car": 70, "lend-bike": 90}


def test_the_command_prints_json():
    printed = json.loads(plan("--set", "p=0.9", "--plot", "p", "--json").stdout)
    assert (printed["act"], printed["utility"]) == ("lend-car", 88)
    assert printed["alternatives"] == {"lend-car": 88, "lend-bike": 72, "clarify": 86}
    assert [branch["probability"] for branch in printed["tree"][0]["chance"]] == [0.9, 0.1]
    assert [flip["at"] for flip in printed["plot"]["flips"]] == [0.2, 0.8]


def test_the_command_prints_the_tree_and_the_plot():
    printed = plan("--plot", "question=0..20").stdout
    assert "* clarify: 86\n    chance 0.5 (fix-car): 86, reward 100\n      asker, level 2: say-car" in printed
    assert "At question = 9, clarify gives way to lend-car." in printed


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["--set", "p=1.5"], "outside 0 to 1"),
        (["--set", "p=nan"], "write NAME=NUMBER"),
        (["--set", "q=1"], "'q' is not a parameter"),
        (["--history", "clarify"], "no plan begins with clarify"),
    ],
)
def test_the_command_names_what_is_wrong(arguments, problem):
    ran = plan(*arguments)
    assert ran.returncode == 1
    assert problem in ran.stderr
    assert "Traceback" not in ran.stderr
