"""What a handler returns."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from sabia.model import Action, Attachment


@dataclass(frozen=True)
class Reply:
    """A message, with what the bot means by it. Plain text stands for `Reply(text)`."""

    text: str
    data: Mapping[str, Any] | None = None
    """JSON for programs; decimals and dates become strings."""
    intent: str | None = None
    """By default, the answer that the flow chose, or the turn's intent."""
    speech_act: str | None = "inform"
    """None has the platform classify the text."""
    attachments: Sequence[Attachment] = ()
    """Pictures from `Turn.attach`."""
    actions: Sequence[Action] = ()
    """Buttons and forms. A press goes to the handler that `Bot.action` registered for its id."""
    format: Literal["markdown"] | None = None
    """Use `escape` for any text in it that people wrote."""


@dataclass(frozen=True)
class Pass:
    """Silence, with a reason for the room's log. None stands for `Pass()`."""

    reason: str = "passed"


@dataclass(frozen=True)
class Restart:
    """Yielded by a handler, it withdraws the draft so far. The next piece starts a new one."""


Answer = str | Reply | Sequence[str | Reply] | Pass | None
"""Anything that a handler may return."""

Piece = Answer | Restart
"""Anything that a handler may yield. Text adds to its draft; any other answer ends it, and takes its place."""
