"""`sabia plan`."""

from __future__ import annotations

import json
import math
from pathlib import Path
from typing import Annotated

import typer

from sabia.errors import SabiaError


def plan(
    file: Annotated[Path, typer.Argument(help="A planner's domain.", show_default=False)],
    settings: Annotated[
        list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Give a parameter another value.")
    ] = None,
    history: Annotated[
        str | None, typer.Option(metavar="ACT,ACT", help="The acts so far, in place of the file's.")
    ] = None,
    plot: Annotated[
        str | None,
        typer.Option(metavar="NAME[=LOW..HIGH]", help="Plot where the decision flips as a parameter goes from 0 to 1."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Choose a dialogue's next act, and show each alternative's utility and the game tree."""
    from sabia.planner import Agent, load_domain, report
    from sabia.planner.sweep import sweep

    domain = load_domain(file).given(dict(map(_setting, settings or ())))
    agent = Agent(domain, history=None if history is None else history.replace(",", " ").split())
    decision = agent.decide()
    swept = sweep(agent, *_range(plot)) if plot else None
    if as_json:
        print(json.dumps(report.decision_json(decision) | ({"plot": report.sweep_json(swept)} if swept else {})))
        return
    print(report.decision_text(decision))
    if swept:
        print(f"\n{report.sweep_text(swept)}")


def _setting(text: str) -> tuple[str, float]:
    name, _, value = text.partition("=")
    return name.strip(), _number(value, f"--set {text}: write NAME=NUMBER, such as p=0.5")


def _range(text: str) -> tuple[str, float, float]:
    name, _, limits = text.partition("=")
    start, _, end = (limits or "0..1").partition("..")
    advice = f"--plot {text}: write NAME, or NAME=LOW..HIGH, such as cost=0..20"
    low, high = _number(start, advice), _number(end, advice)
    if low >= high:
        raise SabiaError(advice)
    return name.strip(), low, high


def _number(text: str, advice: str) -> float:
    try:
        number = float({"true": "1", "false": "0"}.get(text.lower(), text))
    except ValueError:
        raise SabiaError(advice) from None
    if not math.isfinite(number):
        raise SabiaError(advice)
    return number
