"""Is a person's message meant for the bots? The answer is the facts `to` and `cue`, with a probability.

A few things settle it exactly: a name, being alone with the bots, the value that a bot asked for, and a bare courtesy.
Everything else is weighed. Each sign of the conversation (see `talk`) and of the text adds to the log-odds.
"""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from sabia.apps.manifest import IntentSpec
from sabia.norms.vocabulary import COURTESY
from sabia.room.mentions import Mentions
from sabia.room.talk import CROWD

# How many of people's messages may come between a bot's words and an answer from anyone, or a courtesy.
FOLLOW_UP_WITHIN = 2
COURTESY_WITHIN = 3
TEXT_SIGNS = ("prior", "wording", "intent")
"""These hold for every message."""
WORDING_IN_A_CROWD = 0.3
"""Where several threads run at once, the wording says little about whom a message is for."""
_SIGNS_SHOWN = 3
_WORTH_SHOWING = 0.3


class Address(NamedTuple):
    to: str
    cue: str
    probability: float = 0
    signs: Sequence[str] = ()
    """The main ones, as `Addressing.signs` has them."""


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
    """It is a question so short that it needs what was just said: "is it safe?"."""
    agrees: bool = False
    """It goes along with what another person said: "agreed, the blue one"."""
    calls_bots: bool = False
    """It opens by calling them with no name: "bots, ..."."""
    holding: Sequence[str] = ()
    """The signs of the conversation."""
    weights: Mapping[str, float] = {}
    """What each sign is worth for this text. Empty when the intent service did not say."""
    eagerness: float = 0.5


def address(mentions: Mentions, signs: Signs) -> Address:
    if mentions.bots:
        return Address("bots", "mention", 1, ["replies_to_bot" if mentions.by_reply else "mention"])
    if signs.alone:
        return Address("bots", "alone", 1)
    if mentions.people:
        return Address("person", "none", 0, ["-replies_to_person" if mentions.by_reply else "-names_person"])
    if signs.calls_bots:
        return Address("bots", _cue(signs), 1, ["mention"])
    if signs.answers_bot and not signs.owes_person:
        return Address("bots", "answer", 1, ["answers"])
    if CROWD not in signs.holding and (settled := _by_its_act(signs)):
        return settled
    probability, main = weigh(signs.weights, signs.holding) if signs.weights else (float(_is_plain(signs)), [])
    if probability <= 1 - signs.eagerness:
        return Address("room", "none", probability, main)
    return Address("bots", _cue(signs), probability, main)


def _by_its_act(signs: Signs) -> Address | None:
    """In a small room, the context alone settles a courtesy, a "never mind", an "I agree" and an "is it safe?"."""
    act, was_asked = signs.intent.act if signs.intent else "", "bot_asked" in signs.holding
    if act in COURTESY and signs.clear:
        if signs.since_bot is not None and signs.since_bot <= COURTESY_WITHIN:
            return Address("bots", "courtesy", 1, ["courtesy"])
        return Address("room", "none", 0, ["-bots_quiet"])
    if act == "cancel" and not was_asked:
        return Address("room", "none", 0, ["-nothing_to_cancel"])
    if signs.agrees and not (signs.gives_slot or was_asked):
        return Address("room", "none", 0, ["-agrees"])
    if signs.leans_back and signs.since_bot is None and signs.intent and signs.intent.topical and not signs.clear:
        return Address("room", "none", 0, ["-bots_quiet"])
    return None


def weigh(weights: Mapping[str, float], holding: Sequence[str]) -> tuple[float, list[str]]:
    """The probability, and the kinds of sign that moved it most."""
    by_kind: dict[str, float] = {}
    for sign in (*TEXT_SIGNS, *holding):
        kind = sign.partition(":")[0]
        by_kind[kind] = by_kind.get(kind, 0) + weights.get(sign, 0)
        # A few signs also change what the text is worth.
        for part in ("wording", "intent"):
            by_kind[part] = by_kind.get(part, 0) + weights.get(f"{part}:{sign}", 0)
    by_kind["wording"] *= WORDING_IN_A_CROWD if CROWD in holding else 1
    probability = (1 + math.tanh(sum(by_kind.values()) / 2)) / 2
    del by_kind["prior"]
    main = sorted(by_kind.items(), key=lambda each: -abs(each[1]))[:_SIGNS_SHOWN]
    return probability, [kind if weight > 0 else f"-{kind}" for kind, weight in main if abs(weight) >= _WORTH_SHOWING]


def _is_plain(signs: Signs) -> bool:
    """Decides when there are no weights, as from an older intent service during an upgrade."""
    intent = signs.intent
    if intent is None or (signs.clear and not intent.follow_up):
        return intent is not None
    follows = (signs.gives_slot or not intent.needs) if intent.follow_up else signs.leans_back
    return follows and signs.since_bot is not None and signs.since_bot <= FOLLOW_UP_WITHIN and not signs.people_asked


def _cue(signs: Signs) -> str:
    intent = signs.intent
    if intent and intent.act in COURTESY:
        return "courtesy"
    if intent and signs.clear:
        return "request"
    if "bot_asked" in signs.holding:
        return "answer"
    is_in_conversation = signs.since_bot is not None and signs.since_bot <= FOLLOW_UP_WITHIN
    return "follow_up" if is_in_conversation or "in_exchange" in signs.holding else "request"
