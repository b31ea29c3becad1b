"""A Rasa bot, through its REST channel. `url` ends in /webhooks/rest/webhook."""

from __future__ import annotations

import hashlib
import re
from typing import Any

from sabia.bridges.bridge import bridge
from sabia.outside.http import Endpoint, Failed, post_json
from sabia.sdk import Turn


async def _ask(turn: Turn, endpoint: Endpoint, seconds: float) -> list[str]:
    said = turn.message
    if said is None:
        return []
    body = {
        # Rasa keeps one set of slots for a sender, so each member of each room is one.
        "sender": f"{turn.room}-{hashlib.sha256(said.sender.encode()).hexdigest()[:16]}",
        "message": _as_plain_text(said.text if said.bot else turn.text or said.text),
        "metadata": {"room": turn.room, "sender": said.sender, "name": said.name, "bot": said.bot},
    }
    replies = await post_json(str(endpoint.url), body, seconds, endpoint.key)
    if not isinstance(replies, list) or not all(isinstance(reply, dict) for reply in replies):
        raise Failed("the reply is not a list of messages")
    texts = [text for reply in replies if (text := _text_of(reply))]
    if not texts:
        raise Failed("the reply is empty")
    return texts


def _as_plain_text(text: str) -> str:
    """Rasa takes a leading slash as a command, and `/restart` would wipe the conversation."""
    return f'"{text.strip()}"' if re.match(r"[\s\x00-\x1f]*/", text) else text


def _text_of(reply: dict[str, Any]) -> str:
    buttons = reply.get("buttons")
    titles = [each.get("title") for each in buttons if isinstance(each, dict)] if isinstance(buttons, list) else []
    parts = (reply.get("text"), reply.get("image"), *(f"- {title}" for title in titles if title))
    return "\n".join(part.strip() for part in parts if isinstance(part, str) and part.strip())


bot = bridge(Endpoint, _ask)
