"""The optional language model. The task engine has it read what stays unsure; here it rewords reports of success."""

from __future__ import annotations

import os
import re

import structlog

from sabia.bridges import ChatEndpoint, Failed, complete
from sabia_assistant.directory import Directory, name_words
from sabia_assistant.settings import AssistantSettings

log = structlog.get_logger()

_KEY = "SABIA_ASSISTANT_LLM_KEY"
_PARAPHRASE = (
    "Reword this reply of an office assistant, keeping its meaning. Keep each {{placeholder}} as it is and in its "
    "order. Add no name, number, time or fact. Respond only with the new wording.\n\n{template}"
)
_PLACEHOLDER = re.compile(r"\{[a-z_]+\}")
_PLAIN = re.compile(r"[A-Za-z ,.!?:;'’\"()-]*")
_INNER_CAPITAL = re.compile(r"(?<![.!?] )(?<!^)\b(?!I\b)[A-Z]\w*")
_LOADED = re.compile(
    r"\b(?:zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|(?:twen|thir|for|fif|six|seven"
    r"|eigh|nine)ty|hundred|thousand|dozen|half|twice|first|second|third|next|last|\w*days?|tomorrow|tonight|noon"
    r"|midnight|morning|afternoon|evening|pm|hours?|minutes?|weeks?|weekend|months?|years?|january|february|march|april"
    r"|june|july|august|september|october|november|december|not|no|never|cannot|\w+n['’]t|unable|failed"
    r"|anonymous\w*|cancel\w*|confirmed|declined|deleted)\b"
)


def endpoint_of(settings: AssistantSettings) -> ChatEndpoint | None:
    if not settings.assistant_llm_url:
        return None
    return ChatEndpoint(
        url=settings.assistant_llm_url,
        model=settings.assistant_llm_model,
        timeout=settings.assistant_llm_timeout,
        key_env=_KEY if os.environ.get(_KEY) else None,
    )


async def paraphrase(endpoint: ChatEndpoint, template: str, directory: Directory, seconds: float) -> str:
    """The model sees the template alone, so it can neither read nor change a value."""
    messages = [{"role": "user", "content": _PARAPHRASE.format(template=template)}]
    try:
        wording = await complete(endpoint, messages, min(seconds, endpoint.timeout))
    except Failed as failure:
        log.warning("llm_failed", reason=str(failure))
        return template
    return wording if is_faithful(wording, template, directory) else template


def is_faithful(wording: str, template: str, directory: Directory) -> bool:
    if (
        _PLACEHOLDER.findall(wording) != _PLACEHOLDER.findall(template)
        or not 0 < len(wording) <= 2 * len(template) + 40
    ):
        return False
    new, old = _PLACEHOLDER.sub("x", wording), _PLACEHOLDER.sub("x", template)
    added = set(name_words(new)) - set(name_words(old))
    return (
        bool(_PLAIN.fullmatch(new))
        and not re.search(r"\w\.\w", new)
        and set(_INNER_CAPITAL.findall(new)) <= set(_INNER_CAPITAL.findall(old))
        and set(_LOADED.findall(new.lower())) == set(_LOADED.findall(old.lower()))
        and not any(map(directory.knows, added))
    )
