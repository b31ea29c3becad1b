"""Draws norms, as Mermaid or as Graphviz's DOT: what sets each off, what follows it, and what it overrides."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from sabia.norms.model import Norm, Norms, Verdict

_FILL = {Verdict.OBLIGED: "#d7ecd9", Verdict.PERMITTED: "#dbe7f7", Verdict.FORBIDDEN: "#f6d9d6"}


class _Edge(NamedTuple):
    start: str
    end: str
    label: str
    overrides: bool = False


def as_mermaid(norms: Norms) -> str:
    lines = ["flowchart LR"]
    lines += [f"  event_{event}([{event}])" for event in _events(norms)]
    lines += [f'  {_node(norms, n.id)}["{"<br>".join(_label(n))}"]:::{n.verdict}' for n in norms.norms]
    for edge in _edges(norms):
        label = f"|{edge.label}|" if edge.label else ""
        lines.append(f"  {edge.start} {'-.->' if edge.overrides else '-->'}{label} {edge.end}")
    lines += [f"  classDef {verdict} fill:{fill},color:#000" for verdict, fill in _FILL.items()]
    return "\n".join(lines)


def as_dot(norms: Norms) -> str:
    lines = ["digraph norms {", "  rankdir=LR; node [shape=box, style=filled, fontname=Helvetica];"]
    lines += [f'  event_{event} [label="{event}", shape=oval];' for event in _events(norms)]
    for norm in norms.norms:
        label = "\\n".join(_label(norm))
        lines.append(f'  {_node(norms, norm.id)} [label="{label}", fillcolor="{_FILL[norm.verdict]}"];')
    for edge in _edges(norms):
        style = "dashed" if edge.overrides else "solid"
        lines.append(f'  {edge.start} -> {edge.end} [label="{edge.label}", style={style}];')
    return "\n".join([*lines, "}"])


def _events(norms: Norms) -> list[str]:
    return list(dict.fromkeys(norm.event for norm in norms.norms if norm.event))


def _node(norms: Norms, norm_id: str) -> str:
    return f"n{list(norms.by_id).index(norm_id)}"


def _label(norm: Norm) -> list[str]:
    moves = f": {', '.join(norm.moves)}" if norm.moves else ""
    conditions = [f"{fact} = {' / '.join(sorted(values))}" for fact, values in norm.when.items()]
    lines = (norm.id, f"{norm.who} {norm.verdict}{moves}", *conditions)
    return [line.replace('"', "'").replace("\\", "/").replace("<", "‹") for line in lines]


def _edges(norms: Norms) -> Iterator[_Edge]:
    for norm in norms.norms:
        node = _node(norms, norm.id)
        if norm.event:
            yield _Edge(f"event_{norm.event}", node, "")
        for earlier, outcomes in norm.after.items():
            yield _Edge(_node(norms, earlier), node, f"{' or '.join(sorted(outcomes))} replied")
        for loser in sorted(norm.overrides):
            yield _Edge(node, _node(norms, loser), "overrides", overrides=True)
