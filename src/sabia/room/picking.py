"""Chooses one bot of several, by how well its description fits a message or by whose turn it is."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

from sabia.apps import App
from sabia.common.text import words
from sabia.v1.room_pb2 import Room

# A message that fits every bot less than this, such as "tell me more", stays with the bot that has just spoken.
_FITS_NOBODY = 0.1
_JUST_SPOKE_WITHIN = 2
_STEM = 5


def fits_by_words(app: App, language: str, text: str) -> dict[str, float]:
    """Stands in for the intent service's scores: the share of the message's words that each description has."""
    said = _stems(app, language, text[:1000])
    return {bot: len(said & _stems(app, language, about)) / (len(said) or 1) for bot, about in app.descriptions.items()}


def by_relevance(room: Room, bots: Iterable[str], fits: Mapping[str, float]) -> list[str]:
    """The best fit comes first, and a bot with no description last."""
    ranked = sorted(bots, key=lambda bot: -fits.get(bot, -1))
    has_just_spoken = room.talk.bot in ranked and room.said + 1 - room.bot_spoke <= _JUST_SPOKE_WITHIN
    if has_just_spoken and fits.get(ranked[0], 0) < _FITS_NOBODY:
        return [room.talk.bot, *(bot for bot in ranked if bot != room.talk.bot)]
    return ranked


def in_rotation(app: App, bots: Sequence[str], last: str) -> list[str]:
    """In the order of `app.yaml`, starting after the one that was picked last."""
    order = list(app.bots)
    start = order.index(last) + 1 if last in order else 0
    return [bot for bot in (*order[start:], *order[:start]) if bot in bots]


@lru_cache(maxsize=512)
def _stems(app: App, language: str, text: str) -> frozenset[str]:
    common = {word for phrase in app.words[language]["common"].phrases for word in words(phrase)}
    return frozenset(word.rstrip("s")[:_STEM] for word in words(text) if word not in common)
