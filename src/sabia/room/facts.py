"""The facts of an event, as the norms read them, and the cast that their selectors choose from."""

from __future__ import annotations

from collections.abc import Sequence

from sabia.norms.judge import Cast, cast_facts
from sabia.norms.model import Facts
from sabia.room.budgets import budget_fact
from sabia.room.change import Change
from sabia.v1.room_pb2 import Frame


def cast_of(change: Change, sender: str = "", mentioned: Sequence[str] = (), expert: str = "") -> Cast:
    app, roster = change.rules.app, change.roster
    bots = [member for member in mentioned if member in app.bots and member != sender] if mentioned else ()
    people = [member for member in mentioned if roster.person(member)] if mentioned else ()
    return Cast(app, roster.bots, sender, bots, people, expert if expert in app.experts else "", roster.people_in)


def facts_of(change: Change, cast: Cast, frame: Frame | None = None, **stated: str) -> Facts:
    """Every fact has a value: the `stated` one, one that follows from the room, or its first."""
    norms = change.rules.norms
    facts = norms.defaults.copy()
    if len(change.roster.people) > 1:
        facts["people"] = "several"
    if "floor" in norms.facts_read and (owing := _owing_people(change)):
        facts["floor"] = "sender" if cast.sender in owing else "other"
    if frame is not None and frame.missing:
        facts["slots"] = "missing"
    if change.room.handoff.state and "handoff" in facts:
        facts["handoff"] = change.room.handoff.state
    if change.rules.app.manifest.budgets:
        facts["budget"] = budget_fact(change)
    facts |= cast_facts(cast, norms.presence)
    set_by_bots = change.room.facts
    for fact, value in ({**set_by_bots, **stated} if set_by_bots else stated).items():
        if value in norms.domains.get(fact, ()):
            facts[fact] = value
    return facts


def _owing_people(change: Change) -> set[str]:
    return {grant.member for turn in change.room.turns for each in turn.rounds for grant in each.grants if grant.person}
