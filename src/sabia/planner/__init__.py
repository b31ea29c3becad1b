"""A dialogue planner with nested beliefs, after McEleney's "A Planner for Efficient Dialogues"."""

from sabia.planner.agent import Agent
from sabia.planner.asking import asking_domain
from sabia.planner.budget import OverBudget
from sabia.planner.domain import Domain, load_domain, parse_domain
from sabia.planner.learning import recount
from sabia.planner.tree import Alternative, Decision, Forced, Outcome

__all__ = [
    "Agent",
    "Alternative",
    "Decision",
    "Domain",
    "Forced",
    "Outcome",
    "OverBudget",
    "asking_domain",
    "load_domain",
    "parse_domain",
    "recount",
]
