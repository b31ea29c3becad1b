"""What an agent is shown of a room."""

from __future__ import annotations

import base64
from collections.abc import Sequence
from typing import Any

from sabia.errors import SabiaError
from sabia.model import Message
from sabia.sdk import Turn

# A room's log also has joins, passes and the ends of turns.
_EVENTS_PER_MESSAGE = 4
_MOST_EVENTS = 500


async def last_messages(turn: Turn, count: int) -> list[Message]:
    """Up to `count`, ending with the one that is being answered."""
    known = _recent(turn)
    if known and len(known) < count and known[0].seq > 1:
        events = min((count - len(known)) * _EVENTS_PER_MESSAGE, _MOST_EVENTS)
        known = [*(each for each in await turn.history(known[0].seq, events) if each.text), *known]
    return known[-count:]


def line_of(said: Message) -> str:
    """Indenting further lines keeps a member from writing a line in another's name."""
    return f"{said.name}: " + "\n  ".join((said.text or "(a picture)").splitlines())


def transcript(turn: Turn, prompt: str = "", said: Sequence[Message] | None = None) -> list[dict[str, Any]]:
    """A system message, and the recent messages or those in `said`, as a chat model takes them.

    Others' lines carry their names, and are joined, since some models need the roles to alternate.
    """
    name = turn.app.bots[turn.handle].name
    others = ", ".join(each.name for each in turn.members if each.id != turn.handle)
    system = (
        f"You are {name}, in a group chat with {others}. "
        "Each of their messages starts with its sender's name. Reply with your own message alone. "
        f"If you have nothing to add, reply with exactly PASS. {prompt}"
    )
    messages = [{"role": "system", "content": system.strip()}]
    for each in _recent(turn) if said is None else said:
        role, line = ("assistant", each.text) if each.sender == turn.handle else ("user", line_of(each))
        if messages[-1]["role"] == role:
            messages[-1]["content"] += f"\n{line}"
        elif role == "user" or len(messages) > 1:
            messages.append({"role": role, "content": line})
    return messages


async def pictures_of(turn: Turn) -> list[dict[str, Any]]:
    """Those of the message that is being answered, as parts of a model's message."""
    parts = []
    for attachment in turn.attachments:
        try:
            content = base64.b64encode(await turn.download(attachment)).decode()
        except SabiaError:
            continue
        parts.append({"type": "image_url", "image_url": {"url": f"data:{attachment.type};base64,{content}"}})
    return parts


def _recent(turn: Turn) -> list[Message]:
    earlier = [each for each in turn.recent if not turn.message or each.seq < turn.message.seq]
    return [*earlier, turn.message] if turn.message else earlier
