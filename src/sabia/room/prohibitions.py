"""A prohibition that depends on the room's state can start while a bot is still working on an earlier event."""

from __future__ import annotations

from sabia.norms.judge import Cast, judge
from sabia.norms.model import Facts, Norm, Verdict
from sabia.room.change import Change
from sabia.room.facts import cast_of, facts_of
from sabia.v1.room_pb2 import Event

_EVENTS = {"joined": "person_joined", "edited": "message_edited"}


def standing_facts(change: Change, cast: Cast) -> dict[str, str]:
    """Those facts of the room that some prohibition reads, as they are now."""
    standing = change.rules.norms.standing
    facts = facts_of(change, cast) if standing else {}
    return {fact: facts[fact] for fact in standing if fact in facts}


def newly_forbidden(change: Change, trigger: Event, facts: Facts, expert: str) -> dict[str, Norm]:
    """The bots that could not reply if the event came now, because of something that has changed since it did."""
    norms = change.rules.norms
    if not (norms.standing and facts):
        return {}
    sender = trigger.message.sender or trigger.edited.member
    standing = standing_facts(change, cast_of(change, sender))
    if all(facts.get(fact, norms.defaults[fact]) == value for fact, value in standing.items()):
        return {}
    cast = cast_of(change, sender, trigger.message.mentions or trigger.edited.mentions, expert)
    then = norms.defaults | dict(facts)
    now = then | standing
    kind = trigger.WhichOneof("kind") or ""
    fired = norms.on_event("room_created" if trigger.seq == 1 else _EVENTS.get(kind, kind), now)
    # With no sender, the prohibition also reaches a bot that is to follow up its own message.
    bound = judge(fired, cast._replace(sender=""))
    return {bot: norm for bot, norm in bound.items() if norm.verdict is Verdict.FORBIDDEN and not norm.matches(then)}
