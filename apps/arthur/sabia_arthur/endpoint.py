"""Asks the configured chat endpoint. It is sent nobody's words but the speaker's, and no memory by default."""

from __future__ import annotations

import os
import re
from collections.abc import Sequence

import structlog

from sabia.bridges import ChatEndpoint, Failed, ModelSettings, complete
from sabia.sdk import Turn
from sabia_arthur.settings import settings

log = structlog.get_logger()

CHAT = "chat"
"""The intent of a reply that the endpoint wrote."""
_KEY_VARIABLE = "SABIA_ARTHUR_LLM_KEY"
_MARGIN_SECONDS = 2
_MAX_LENGTH = 2000
# The model can neither keep nor erase anything, so a reply that says it has is not posted.
_CLAIMS = re.compile(
    r"\bI(?:['’]ve|['’]ll| have| will| am going to)?(?: now| just| already| always)? "
    r"(?:(?:forgotten|deleted?|erased?|removed?|wiped?|saved?|stored?|noted|updated?)\b|forget (?:that|it|every))"
    r"|\bI(?:['’]ll| will) (?:remember|remind)\b|\b(?:has|have) been (?:forgotten|deleted|erased|removed|saved)\b",
    re.IGNORECASE,
)


def chat_endpoint() -> ChatEndpoint | None:
    """His own, or else the one that all apps share."""
    given = settings()
    if not given.arthur_llm_url:
        return ModelSettings.read().endpoint()
    key_env = _KEY_VARIABLE if os.environ.get(_KEY_VARIABLE) else None
    return ChatEndpoint(url=given.arthur_llm_url, model=given.arthur_llm_model, key_env=key_env)


async def ask_endpoint(turn: Turn, *, with_history: bool, memories: Sequence[str] = ()) -> str | None:
    """None when there is no endpoint, or it fails."""
    given, endpoint = settings(), chat_endpoint()
    if endpoint is None:
        return None
    held = (
        turn.phrase("prompt.memories", memories="\n".join(memories)) if memories else turn.phrase("prompt.no_memories")
    )
    messages = [
        {"role": "system", "content": f"{turn.phrase('prompt')} {held}"},
        *(_history(turn) if with_history else ()),
        {"role": "user", "content": turn.text},
    ]
    try:
        text = await complete(endpoint, messages, min(given.arthur_llm_timeout, turn.seconds_left - _MARGIN_SECONDS))
    except Failed as failure:
        log.warning("endpoint_failed", room=turn.room, reason=str(failure))
        return None
    return None if _CLAIMS.search(text) else text[:_MAX_LENGTH]


def _history(turn: Turn) -> list[dict[str, str]]:
    """The speaker's latest unbroken run of exchanges with the endpoint, all of which it has seen."""
    said = {message.seq: message for message in turn.recent}
    history: list[dict[str, str]] = []
    for reply in (message for message in turn.recent if message.sender == turn.handle):
        asked = said.get(reply.turn or 0)
        if reply.intent == CHAT and asked and asked.sender == turn.speaker.id:
            history += [{"role": "user", "content": asked.text}, {"role": "assistant", "content": reply.text}]
        else:
            history = []
    return history
