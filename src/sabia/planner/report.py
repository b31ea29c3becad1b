"""Decisions and sweeps as text and as JSON."""

from __future__ import annotations

import itertools
import string
from dataclasses import asdict
from typing import Any

from sabia.planner.sweep import Sweep
from sabia.planner.tree import Decision, Forced, Outcome

_ROWS = 13
_MARKS = string.ascii_lowercase


def tidy(number: float) -> float:
    """Without the noise of floating point, and whole where it can be."""
    rounded = round(number, 9)
    return int(rounded) if rounded == int(rounded) else rounded


def decision_json(decision: Decision) -> dict[str, Any]:
    tree = [
        {"act": each.act, "utility": tidy(each.utility), "chance": [_outcome_json(branch) for branch in each.outcomes]}
        for each in decision.alternatives
    ]
    return _choice_json(decision) | {"tree": tree}


def _choice_json(decision: Decision | Forced) -> dict[str, Any]:
    if isinstance(decision, Forced):
        return asdict(decision)
    return {
        "act": decision.act,
        "utility": tidy(decision.utility),
        "agent": decision.agent,
        "level": decision.level,
        "alternatives": {each.act: tidy(each.utility) for each in decision.alternatives},
    }


def _outcome_json(outcome: Outcome) -> dict[str, Any]:
    return {
        "mind": list(outcome.mind),
        "probability": tidy(outcome.probability),
        "utility": tidy(outcome.utility),
        "reward": tidy(outcome.reward),
        "then": [_choice_json(step) for step in outcome.then],
    }


def decision_text(decision: Decision) -> str:
    lines = [f"{decision.agent} chooses {decision.act}, worth {decision.utility:g}", ""]
    for alternative in decision.alternatives:
        mark = "*" if alternative.act == decision.act else " "
        lines.append(f"{mark} {alternative.act}: {alternative.utility:g}")
        for outcome in alternative.outcomes:
            mind = f" ({', '.join(outcome.mind)})" if outcome.mind else ""
            lines.append(f"    chance {outcome.probability:.4g}{mind}: {outcome.utility:g}, reward {outcome.reward:g}")
            lines += [f"      {_step_text(step)}" for step in outcome.then]
    return "\n".join(lines)


def _step_text(step: Decision | Forced) -> str:
    line = f"{step.agent}, level {step.level}: {step.act}"
    if isinstance(step, Forced):
        return line
    weighed = ", ".join(f"{each.act} {each.utility:g}" for each in step.alternatives)
    return f"{line} (weighing {weighed})"


def sweep_json(swept: Sweep) -> dict[str, Any]:
    points = [{"value": tidy(value), **_choice_json(decision)} for value, decision in swept.points]
    return {"parameter": swept.parameter, "flips": [asdict(flip) for flip in swept.flips], "points": points}


def sweep_text(swept: Sweep) -> str:
    """Plots each act's utility with a letter, which is a capital where that act is chosen."""
    acts = dict.fromkeys(act for _, decision in swept.points for act in decision.utilities)
    marks = dict(zip(acts, itertools.cycle(_MARKS)))
    utilities = [utility for _, decision in swept.points for utility in decision.utilities.values()]
    top = max(utilities)
    per_row = (top - min(utilities)) / (_ROWS - 1) or 1
    grid = [[" "] * len(swept.points) for _ in range(_ROWS)]
    for column, (_, decision) in enumerate(swept.points):
        for act, utility in decision.utilities.items():
            grid[round((top - utility) / per_row)][column] = marks[act]
        grid[round((top - decision.utilities[decision.act]) / per_row)][column] = marks[decision.act].upper()

    lines = [f"{top - row * per_row:9.4g} |{''.join(cells)}".rstrip() for row, cells in enumerate(grid)]
    width, (low, first), (high, _) = len(swept.points), swept.points[0], swept.points[-1]
    lines.append(f"{'':9} +{'-' * width}")
    lines.append(f"{'':11}{low:<10g}{swept.parameter:^{width - 20}}{high:>10g}")
    lines += ["", ", ".join(f"{mark}: {act}" for act, mark in marks.items()) + ". A capital marks the choice."]
    lines += [f"At {swept.parameter} = {flip.at:g}, {flip.below} gives way to {flip.above}." for flip in swept.flips]
    if not swept.flips:
        lines.append(f"The choice is {first.act} throughout.")
    return "\n".join(lines)
