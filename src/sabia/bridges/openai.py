"""Any OpenAI-compatible chat endpoint, as a bot."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import Field

from sabia.bridges.bridge import bridge
from sabia.bridges.http import Endpoint, Failed, post_json
from sabia.sdk import Turn

_PASS = re.compile(r"\W*PASS\W*")
_THINKING = re.compile(r"\A\s*<think>.*?(</think>|\Z)", re.DOTALL)


class ChatEndpoint(Endpoint):
    """`url` is the API's base, such as https://api.openai.com/v1."""

    model: str
    prompt: str = Field(default="", description="Added to the system message.")
    options: dict[str, Any] = Field(default={}, description="Sent with each request, such as `temperature`.")


async def complete(
    endpoint: ChatEndpoint, messages: Sequence[Mapping[str, str]], seconds: float, **options: Any
) -> str:
    """The model's reply. Raises `Failed` when there is none."""
    url = str(endpoint.url).rstrip("/").removesuffix("/chat/completions") + "/chat/completions"
    body = {**endpoint.options, **options, "model": endpoint.model, "messages": messages, "stream": False}
    answer = await post_json(url, body, seconds, endpoint.key)
    try:
        text = _THINKING.sub("", answer["choices"][0]["message"]["content"] or "").strip()
    except (LookupError, TypeError):
        raise Failed("the reply is not a chat completion") from None
    if not text:
        raise Failed("the reply is empty")
    return text


def transcript(turn: Turn, prompt: str) -> list[dict[str, str]]:
    """The recent messages with their senders. Others' lines are joined: some models need roles to alternate."""
    name = turn.app.bots[turn.handle].name
    others = ", ".join(each.name for each in turn.members if each.id != turn.handle)
    system = (
        f"You are {name}, in a group chat with {others}. "
        "Each of their messages starts with its sender's name. Reply with your own message alone. "
        f"If you have nothing to add, reply with exactly PASS. {prompt}"
    )
    messages = [{"role": "system", "content": system.strip()}]
    earlier = [each for each in turn.recent if not turn.message or each.seq < turn.message.seq]
    for said in [*earlier, turn.message] if turn.message else earlier:
        is_own = said.sender == turn.handle
        # Indenting further lines keeps a member from writing a line in another's name.
        line = said.text if is_own else f"{said.name}: " + "\n  ".join(said.text.splitlines())
        role = "assistant" if is_own else "user"
        if messages[-1]["role"] == role:
            messages[-1]["content"] += f"\n{line}"
        elif not is_own or len(messages) > 1:
            messages.append({"role": role, "content": line})
    return messages


async def _ask(turn: Turn, endpoint: ChatEndpoint, seconds: float) -> list[str]:
    text = await complete(endpoint, transcript(turn, endpoint.prompt), seconds)
    # A small model may go on to write the others' lines.
    others = "|".join(re.escape(each.name) for each in turn.members if each.id != turn.handle)
    text = re.split(rf"^(?:{others or '(?!)'}):", text, maxsplit=1, flags=re.MULTILINE)[0]
    text = text.removeprefix(f"{turn.app.bots[turn.handle].name}:").strip()
    return [] if not text or _PASS.fullmatch(text) else [text]


bot = bridge(ChatEndpoint, _ask)
