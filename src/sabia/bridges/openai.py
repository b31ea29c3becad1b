"""Any OpenAI-compatible chat endpoint, as a bot that streams its replies and may use tools."""

from __future__ import annotations

import time
from collections.abc import Mapping
from typing import Any

from pydantic import Field

from sabia.apps import App
from sabia.apps.manifest import Name
from sabia.bridges.bridge import Show, markdown_replies, streaming_bridge
from sabia.bridges.history import last_messages, pictures_of, transcript
from sabia.bridges.mcp import McpServer, require_library
from sabia.bridges.tools import Toolbox
from sabia.bridges.wording import draft_text, final_text
from sabia.outside.chat import ChatEndpoint, ModelSettings, complete, load_library, request
from sabia.outside.completion import BrokeOff, Completion
from sabia.outside.http import Failed
from sabia.sdk import Answer, Turn
from sabia.sdk.markdown import CUT

__all__ = ["AgentSettings", "ChatEndpoint", "bot", "complete", "transcript"]

_MOST_STEPS = 8


class AgentSettings(ChatEndpoint):
    retries: int = Field(default=2, ge=0, le=10)
    history: int = Field(default=8, ge=1, le=100, description="How many of the room's messages the model sees.")
    pictures: bool = Field(default=False, description="Whether it gets the pictures of the message that it answers.")
    mcp: dict[Name, McpServer] = Field(default={}, max_length=20, description="The servers whose tools it may use.")


def _defaults(given: Mapping[str, Any]) -> dict[str, Any]:
    """A bot with no `url` of its own uses SABIA_LLM_URL. That one's key never goes to another address."""
    shared = None if "url" in given else ModelSettings.read().endpoint()
    return shared.model_dump(include={"url", "model", "key_env"}) if shared else {}


async def _ask(turn: Turn, agent: AgentSettings, seconds: float, show: Show) -> Answer:
    deadline = time.monotonic() + seconds
    messages = transcript(turn, agent.prompt, await last_messages(turn, agent.history))
    if agent.pictures and turn.attachments and messages[-1]["role"] == "user":
        messages[-1]["content"] = [{"type": "text", "text": messages[-1]["content"]}, *await pictures_of(turn)]
    toolbox = await Toolbox.open(turn, agent.mcp, deadline)
    messages += await toolbox.after_press()
    name = turn.app.bots[turn.handle].name
    for _ in range(_MOST_STEPS):
        try:
            said = await _next(turn, agent, messages, toolbox, deadline, show)
        except Failed:
            # A person who approved a call must hear that it was made, whatever the model then does.
            if report := toolbox.report_of_approved():
                return report
            raise
        text = final_text(said.content, name, [each.name for each in turn.members if each.id != turn.handle])
        if not said.tool_calls:
            return _ending(said, text, toolbox)
        if not agent.mcp:
            raise Failed("the model asked for a tool, and the bot has none")
        more, question = await toolbox.run(text or "", list(said.tool_calls.values()))
        if question:
            return [*(markdown_replies(text) if text else ()), question]
        messages += more
    if report := toolbox.report_of_approved():
        return report
    raise Failed(f"the model was still calling tools after {_MOST_STEPS} steps")


async def _next(
    turn: Turn, agent: AgentSettings, messages: list[dict[str, Any]], toolbox: Toolbox, deadline: float, show: Show
) -> Completion:
    """One reply of the model. One that breaks off is withdrawn, and asked for again."""
    name, tries = turn.app.bots[turn.handle].name, 0
    options = {"tools": offered} if (offered := toolbox.offered()) else {}
    while True:
        show("")
        try:
            seconds = deadline - time.monotonic()
            said = await request(
                agent, messages, seconds, lambda so_far: show(draft_text(so_far.content, name)), **options
            )
        except BrokeOff:
            if (tries := tries + 1) > agent.retries:
                raise
        else:
            # An endpoint that reports no usage must not slip past the budgets. A token has about four characters.
            guess = sum(len(each["content"]) for each in messages if isinstance(each.get("content"), str)) // 4
            turn.used(said.prompt_tokens or guess, said.completion_tokens or len(said.content) // 4)
            return said


def _ending(said: Completion, text: str | None, toolbox: Toolbox) -> Answer:
    if text:
        return markdown_replies(text + CUT if said.finish_reason == "length" else text)
    if said.refusal:
        return markdown_replies(said.refusal)
    if (report := toolbox.report_of_approved()) or text is None:
        return report
    reasons = {"length": "the model ran out of tokens before it answered", "content_filter": "a filter held it back"}
    raise Failed(reasons.get(said.finish_reason, "the reply is empty"))


def _load_libraries(app: App, handle: str) -> None:
    load_library()
    if app.bots[handle].settings.get("mcp"):
        require_library("mcp")


bot = streaming_bridge(AgentSettings, _ask, _defaults)
bot.checks.append(_load_libraries)
