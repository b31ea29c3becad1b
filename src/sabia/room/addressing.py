"""Is a person's message meant for the bots? The answer is the facts `to` and `cue`."""

from __future__ import annotations

from typing import NamedTuple

from sabia.apps.manifest import IntentSpec
from sabia.norms.vocabulary import COURTESY
from sabia.room.mentions import Mentions

# How many of people's messages may come between a bot's words and a follow-up, or a courtesy.
FOLLOW_UP_WITHIN = 2
COURTESY_WITHIN = 3


class Address(NamedTuple):
    to: str
    cue: str


class Signs(NamedTuple):
    """What speaks for a message being meant for the bots, when it names nobody."""

    alone: bool
    answers_bot: bool
    intent: IntentSpec | None
    clear: bool
    gives_slot: bool
    since_bot: int | None
    """People's messages since a bot last spoke; None if none has."""
    people_asked: bool
    """Since then, a person has put a question to other people."""
    owes_person: bool
    """The last message was such a question, from someone else: this is most likely its answer."""
    leans_back: bool
    """It is a question that needs what was just said: "is it safe?"."""


def address(mentions: Mentions, signs: Signs) -> Address:
    if mentions.bots:
        return Address("bots", "mention")
    if signs.alone:
        return Address("bots", "alone")
    if mentions.people:
        return Address("person", "none")
    cue = _cue(signs)
    return Address("room" if cue == "none" else "bots", cue)


def _cue(signs: Signs) -> str:
    def bot_spoke_within(messages: int) -> bool:
        return signs.since_bot is not None and signs.since_bot <= messages

    intent = signs.intent
    if signs.answers_bot and not signs.owes_person:
        return "answer"
    if intent is None:
        return "none"
    if intent.act in COURTESY:
        return "courtesy" if signs.clear and bot_spoke_within(COURTESY_WITHIN) else "none"
    if intent.act == "cancel":
        # With a question open it is an answer, above. With none, there is nothing of the bots' to cancel.
        return "none"
    if signs.clear and not intent.follow_up:
        return "request"
    follows = (signs.gives_slot or not intent.needs) if intent.follow_up else signs.leans_back
    return "follow_up" if follows and bot_spoke_within(FOLLOW_UP_WITHIN) and not signs.people_asked else "none"
