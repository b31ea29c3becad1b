"""Runs the tools that a model asks for, as far as the norms allow.

Only the norms and a press of a button decide whether a call is made. What a model, a tool or a person writes has no say
in that: an approved call is the one in the button's own message, whatever the model wants by then.
"""

from __future__ import annotations

import hashlib
import re
import secrets
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import orjson
import structlog

from sabia.bridges.mcp import MOST_TOOLS, McpServer, Tool, call_tool, list_tools
from sabia.norms.tools import NEVER, NOBODY, SENDER, rule_for
from sabia.outside.completion import ToolCall
from sabia.outside.http import Failed
from sabia.sdk import Action, Data, Reply, Turn
from sabia.sdk.data import transact
from sabia.v1.bus_pb2 import ToolNorm

log = structlog.get_logger()

_APPROVE, _DECLINE = "tool.approve", "tool.decline"
_LONGEST_SHOWN = 2500
_MOST_CALLS = 16
_LISTING_SECONDS = 10
_UNKNOWN = ("unknown", "The call was started, and its outcome is unknown. Do not repeat it. Say so.")
_SKIPPED = ("skipped", "The call was not made: the tool is unavailable, or the approval has lapsed.")


@dataclass(frozen=True)
class _Offered:
    server: str
    tool: Tool
    norm: ToolNorm


class Toolbox:
    def __init__(self, turn: Turn, servers: Mapping[str, McpServer], deadline: float) -> None:
        self._turn, self._servers, self._deadline = turn, servers, deadline
        self._tools: dict[str, _Offered] = {}
        self._account: list[dict[str, Any]] = []
        self._approved: dict[str, Any] | None = None

    @classmethod
    async def open(cls, turn: Turn, servers: Mapping[str, McpServer], deadline: float) -> Toolbox:
        """A server that is down leaves the bot without its tools, and no more."""
        box = cls(turn, servers, deadline)
        for server, settings in servers.items():
            try:
                tools = await list_tools(settings, min(_LISTING_SECONDS, box._seconds / 2))
            except Failed as failure:
                log.warning("tools_unavailable", bot=turn.handle, server=server, reason=str(failure))
                box._note({"server": server, "outcome": str(failure)})
                continue
            for tool in tools:
                name = f"{server}_{tool.name}" if tool.name in box._tools else tool.name
                norm = rule_for(turn.grant.tools, server, tool.name)
                box._tools[re.sub(r"[^\w-]", "_", name, flags=re.ASCII)[:64]] = _Offered(server, tool, norm)
        return box

    def offered(self) -> list[dict[str, Any]]:
        allowed = [(name, each.tool) for name, each in self._tools.items() if NEVER not in each.norm.approval]
        return [
            {"type": "function", "function": {"name": name, "description": t.description, "parameters": t.parameters}}
            for name, t in allowed[:MOST_TOOLS]
        ]

    async def run(self, text: str, calls: Sequence[ToolCall]) -> tuple[list[dict[str, Any]], Reply | None]:
        """The messages that tell the model what came of its calls, or else the question that one of them needs."""
        outputs = []
        for call in calls[:_MOST_CALLS]:
            offered, arguments = self._tools.get(call.name), _arguments(call)
            if offered is None or NEVER in offered.norm.approval:
                self._note({"tool": call.name[:64], "norm": offered and offered.norm.id, "outcome": "forbidden"})
                outputs.append("There is no such tool, or it is not allowed.")
            elif arguments is None:
                outputs.append("The arguments are not a JSON object.")
            elif NOBODY in offered.norm.approval:
                outcome, output = await self._call(offered, arguments)
                self._note(_about(offered, outcome))
                outputs.append(output)
            elif question := self._question(call.name, offered, arguments):
                self._note(_about(offered, "awaits approval"))
                return [], question
            else:
                outputs.append("This call needs approval, and is too long to show, or nobody can approve it.")
        return _exchange(text, calls, outputs), None

    async def after_press(self) -> list[dict[str, Any]]:
        """Makes the call that has just been approved, and gives the messages that tell the model of it."""
        turn = self._turn
        if not (turn.press and turn.pressed and turn.press.id in (_APPROVE, _DECLINE)):
            return []
        if turn.message and turn.message.bot:
            # The turn still has its press, but this grant is for a bot's message that followed it.
            return []
        name, arguments = turn.pressed.data["tool"], turn.pressed.data["arguments"]
        # Which server's tool has this name depends on which servers are up.
        offered = self._tools.get(name)
        if offered and offered.server != turn.pressed.data.get("server"):
            offered = None
        # The norms may have changed since the question, and a deletion may have blanked some of its words.
        stands = offered and _may_approve(offered.norm, turn) and turn.pressed.data["digest"] == _digest(arguments)
        if turn.press.id == _DECLINE:
            outcome, output = "declined", "A person declined this call. Do not ask for it again."
        else:
            outcome, output = await self._once(offered if stands else None, arguments)
        self._approved = {"tool": name, "norm": offered and offered.norm.id, "outcome": outcome}
        self._note(self._approved | {"decided_by": turn.speaker.name})
        return _exchange("", [ToolCall(f"call{turn.pressed.seq}", name, orjson.dumps(arguments).decode())], [output])

    def report_of_approved(self) -> Reply | None:
        """Says in the platform's own words what came of a press."""
        done = self._approved
        return Reply(self._turn.phrase(f"tool.{done['outcome']}", tool=done["tool"])) if done else None

    async def _once(self, offered: _Offered | None, arguments: dict[str, Any]) -> tuple[str, str]:
        """A transaction of the same name gets the first one's result. So only the first try finds its own mark."""
        mark = secrets.token_hex(8)
        if await self._recorded("mark", mark) != mark:
            result = _UNKNOWN
        else:
            result = await self._call(offered, arguments) if offered else _SKIPPED
        outcome, output = await self._recorded("result", result)
        return outcome, output

    async def _recorded(self, step: str, value: object) -> Any:
        """It is named for the question and not for the grant, since norms may give one press several grants."""
        turn = self._turn
        assert turn.pressed

        async def work(data: Data) -> object:
            # Only a transaction that writes has its result kept.
            data.put("sabia.tools", turn.speaker.id, turn.key, people=[turn.speaker.id])
            return value

        name = f"{turn.room}.tool.{turn.pressed.seq}.{turn.grant.frame.pressed.at}.{step}"
        return await transact(turn.backend, turn.grant, name, work)

    async def _call(self, offered: _Offered, arguments: dict[str, Any]) -> tuple[str, str]:
        await self._turn.activity(self._turn.phrase("tool.using", tool=offered.tool.name[:64]))
        try:
            worked, output = await call_tool(self._servers[offered.server], offered.tool.name, arguments, self._seconds)
        except Failed as failure:
            log.warning("tool_failed", bot=self._turn.handle, server=offered.server, reason=str(failure))
            return _UNKNOWN
        return "done" if worked else "failed", output

    def _question(self, name: str, offered: _Offered, arguments: dict[str, Any]) -> Reply | None:
        turn, approval = self._turn, offered.norm.approval
        shown = orjson.dumps(arguments, option=orjson.OPT_INDENT_2).decode()
        if len(shown) > _LONGEST_SHOWN or (SENDER in approval and not turn.speaker.id):
            return None
        who: dict[str, Any] = {"members": [turn.speaker.id]} if SENDER in approval else {"roles": list(approval)}
        by = turn.speaker.name if SENDER in approval else turn.formats.any_of(list(approval))
        text = f"{turn.phrase('tool.ask', tool=name, who=by)} {turn.translate(offered.norm.because)}".strip()
        return Reply(
            f"{text}\n\n```json\n{shown}\n```",
            {"tool": name, "server": offered.server, "arguments": arguments, "digest": _digest(arguments)},
            intent="approval",
            actions=[Action(id, turn.phrase(id), **who) for id in (_APPROVE, _DECLINE)],
            format="markdown",
        )

    def _note(self, entry: dict[str, Any]) -> None:
        self._account.append(entry)
        self._turn.explain(tools=self._account)

    @property
    def _seconds(self) -> float:
        return self._deadline - time.monotonic()


def _may_approve(norm: ToolNorm, turn: Turn) -> bool:
    assert turn.pressed
    was_the_senders = any(action.members for action in turn.pressed.actions)
    return (
        NOBODY in norm.approval or turn.speaker.role in norm.approval or (SENDER in norm.approval and was_the_senders)
    )


def _arguments(call: ToolCall) -> dict[str, Any] | None:
    try:
        arguments = orjson.loads(call.arguments or "{}")
    except orjson.JSONDecodeError:
        return None
    return arguments if isinstance(arguments, dict) else None


def _digest(arguments: Mapping[str, Any]) -> str:
    return hashlib.sha256(orjson.dumps(arguments, option=orjson.OPT_SORT_KEYS)).hexdigest()[:16]


def _about(offered: _Offered, outcome: str) -> dict[str, Any]:
    return {"tool": offered.tool.name[:64], "norm": offered.norm.id, "outcome": outcome}


def _exchange(text: str, calls: Sequence[ToolCall], outputs: Sequence[str]) -> list[dict[str, Any]]:
    asked = [
        {
            "id": call.id or f"call{number}",
            "type": "function",
            "function": {"name": call.name, "arguments": call.arguments},
        }
        for number, call in enumerate(calls[: len(outputs)])
    ]
    results = [{"role": "tool", "tool_call_id": a["id"], "content": b} for a, b in zip(asked, outputs, strict=True)]
    return [{"role": "assistant", "content": text or None, "tool_calls": asked}, *results]
