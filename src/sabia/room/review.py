"""What was made of a person's message, and whether someone should look at it again."""

from __future__ import annotations

from typing import Literal

from sabia.norms.vocabulary import UNSURE
from sabia.v1.room_pb2 import Event

Reason = Literal["not_understood", "unsure", "nearly", "thumbs_down"]
THUMBS_DOWN = "👎"
NEARLY = 0.25
"""From this chance of being meant for the bots, a message that they left alone is worth a look."""


def outcome_of(event: Event) -> str:
    """One of understood, not_understood, degraded and not_for_bots."""
    facts = event.why.facts
    if facts.get("degraded") == "true":
        return "degraded"
    if facts.get("to") != "bots":
        return "not_for_bots"
    return "understood" if event.message.intent or facts.get("bare") == "true" else "not_understood"


def doubt_about(event: Event, outcome: str) -> Reason | None:
    """For a person's message, with its `outcome_of`."""
    if outcome == "not_for_bots":
        return "nearly" if event.why.addressing.probability >= NEARLY else None
    if outcome == "degraded" or not event.message.text.strip():
        return None
    if event.why.facts.get(UNSURE) == "true":
        return "unsure"
    return "not_understood" if outcome == "not_understood" else None


def reason_for(event: Event) -> Reason | None:
    """As the event is now: one that was deleted or erased, or whose thumbs-down was taken back, has none."""
    message = event.message
    if not message.sender or message.deleted:
        return None
    if message.bot:
        return "thumbs_down" if any(each.emoji.startswith(THUMBS_DOWN) for each in message.reactions) else None
    return doubt_about(event, outcome_of(event))
