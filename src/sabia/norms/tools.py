"""Norms on tools: whose approval a call needs."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from sabia.apps import App
from sabia.common.yamlfile import Document
from sabia.norms.schema import ToolNormSpec
from sabia.v1.bus_pb2 import ToolNorm

NOBODY, SENDER, NEVER = "nobody", "sender", "never"
_DEFAULT = ToolNorm(approval=[SENDER])


def check_tool_norms(app: App, specs: Sequence[ToolNormSpec], document: Document) -> None:
    roles, words = app.manifest.roles, (NOBODY, SENDER, NEVER)
    for index, spec in enumerate(specs):
        is_a_word = len(spec.approval) == 1 and spec.approval[0] in words
        if not (is_a_word or set(spec.approval) <= set(roles.people) - set(words)):
            problem = f"give one of {', '.join(words)}, or some of the roles {', '.join(roles.people)}"
            raise document.error(("tools", index, "approval"), f"{spec.id}: {problem}")
        if spec.who not in ("bots", *roles.bots, *app.bots):
            raise document.error(("tools", index, "who"), f"{spec.id}: {spec.who!r} is not a bot, or a role of bots")


def norms_for(app: App, bot: str, specs: Iterable[ToolNormSpec]) -> list[ToolNorm]:
    """Those that bind one bot, as its grants carry them."""
    own = (spec for spec in specs if spec.who in ("bots", bot, app.bots[bot].role))
    return [ToolNorm(id=spec.id, because=spec.because, match=spec.match, approval=spec.approval) for spec in own]


def rule_for(norms: Iterable[ToolNorm], server: str, tool: str) -> ToolNorm:
    """A pattern is for a tool's name or for `SERVER.TOOL`. One with no wildcard wins, and then the strictest norm."""
    names = (tool, f"{server}.{tool}")
    matching = [
        (pattern in names, _strictness(norm), norm.id, norm)
        for norm in norms
        for pattern in norm.match
        if any(fnmatchcase(name, pattern) for name in names)
    ]
    return max(matching, key=lambda each: each[:3])[3] if matching else _DEFAULT


def _strictness(norm: ToolNorm) -> tuple[int, int]:
    return {NOBODY: 0, SENDER: 1, NEVER: 3}.get(norm.approval[0], 2), -len(norm.approval)
