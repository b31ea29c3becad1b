"""Any OpenAI-compatible chat endpoint, as a bot."""

from __future__ import annotations

import re

from sabia.bridges.bridge import bridge
from sabia.outside.chat import ChatEndpoint, complete
from sabia.sdk import Turn

__all__ = ["ChatEndpoint", "bot", "complete", "transcript"]

_PASS = re.compile(r"\W*PASS\W*")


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
