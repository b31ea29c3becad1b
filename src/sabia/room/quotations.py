"""Takes a deleted text out of what bots made of it: their replies, their notes, and their reason for a handoff."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

import orjson

from sabia.v1.room_pb2 import Event

_GONE = "…"
# A shorter text, such as "yes" or a date, may be a value or a word that the bot has in its own right.
_TELLING_WORDS = 3
_TELLING_CHARACTERS = 16


class Traces:
    """Goes through the log after an event that opened a turn, and picks the events that may quote it."""

    def __init__(self, opening: Event) -> None:
        self._turn = opening.seq
        self._is_open = opening.turn == opening.seq
        self._in_handoff = False

    @property
    def may_follow(self) -> bool:
        return self._is_open or self._in_handoff

    def includes(self, event: Event) -> bool:
        if event.HasField("handoff") and self.may_follow:
            # Each later step of a handoff repeats its reason.
            self._in_handoff = bool(event.handoff.reason)
            return self._in_handoff
        if event.turn == self._turn and event.HasField("turn_closed"):
            self._is_open = False
        return event.turn == self._turn and event.message.bot


def unquoted(event: Event, texts: Sequence[str]) -> Event:
    """A copy of a bot's message, or of a step of a handoff."""
    copy = Event()
    copy.CopyFrom(event)
    if copy.HasField("handoff"):
        copy.handoff.reason = without(copy.handoff.reason, texts)
        return copy
    message = copy.message
    message.text, message.data = without(message.text, texts), json_without(message.data, texts)
    if message.cause.explanation:
        message.cause.explanation = json_without(message.cause.explanation, texts)
    for action in message.actions:
        action.label = without(action.label, texts)
    return copy


def json_without(document: str, texts: Sequence[str]) -> str:
    before = orjson.loads(document or "{}")
    return document if (after := _values_without(before, texts)) == before else orjson.dumps(after).decode()


def without(value: str, texts: Sequence[str]) -> str:
    for text in sorted(filter(_is_telling, texts), key=len, reverse=True):
        if value in text and _is_telling(value) and 2 * len(value) > len(text):
            return _GONE
        value = value.replace(text, _GONE)
        # In Markdown, a quotation has backslashes put into it.
        if "\\" in value and (bare := text.replace("\\", "")) and bare in value.replace("\\", ""):
            value = re.sub(r"\\?" + r"\\*".join(map(re.escape, bare)), _GONE, value)
    return value


def _values_without(value: Any, texts: Sequence[str]) -> Any:
    if isinstance(value, dict):
        return {key: _values_without(each, texts) for key, each in value.items()}
    if isinstance(value, list):
        return [_values_without(each, texts) for each in value]
    return without(value, texts) if isinstance(value, str) else value


def _is_telling(text: str) -> bool:
    return len(text.split()) >= _TELLING_WORDS or len(text) >= _TELLING_CHARACTERS
