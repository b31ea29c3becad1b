"""Turns what a model wrote into what a room may see: no reasoning, no PASS, and no lines in others' names."""

from __future__ import annotations

import re
from collections.abc import Collection

from sabia.outside.completion import without_reasoning

_PASS = re.compile(r"\W*pass\W*", re.IGNORECASE)
# "Pass the salt" and "pass-through" are answers. In capitals, it is a pass before any mark that ends a clause.
_STARTS_WITH_PASS = re.compile(r"\W*(?:(?i:pass)\.(?:\W*\s|$)|PASS[*_]*(?:[,;:!]|\s*[(\u2013\u2014]|\s+-))")
_ENDS_WITH_PASS = re.compile(r"[.!?]\s+[*_]*PASS\W*$")
_MAY_BECOME_PASS = re.compile(r"\W*(?:p(?:a(?:s(?:s\W*)?)?)?)?", re.IGNORECASE)
_FENCE = re.compile(r"^ {0,3}```.*$", re.MULTILINE)


def final_text(content: str, own: str, others: Collection[str]) -> str | None:
    """None for a pass. `own` is the bot's name, and `others` those of the other members."""
    text = without_reasoning(content).strip().removeprefix(f"{own}:").strip()
    lines = _own_lines(text.splitlines(), own, others)
    said = [line for line in lines if line.strip()]
    if said and (_PASS.fullmatch(said[0]) or _STARTS_WITH_PASS.match(said[0])):
        return None
    if said and (_PASS.fullmatch(said[-1]) or _ENDS_WITH_PASS.search(said[-1])):
        return None
    return "\n".join(lines).strip()


def draft_text(content: str, own: str) -> str:
    """What may be shown so far. An end that could yet turn out to be a tag, the bot's name or PASS is held back."""
    text = without_reasoning(content).lstrip()
    if f"{own}:".startswith(text) or "<think>".startswith(text):
        return ""
    text = text.removeprefix(f"{own}:").lstrip()
    if _PASS.fullmatch(text.partition("\n")[0]) or _STARTS_WITH_PASS.match(text):
        return ""
    before, _, last = text.rstrip().rpartition("\n")
    if _MAY_BECOME_PASS.fullmatch(last):
        return before.rstrip()
    tag = text.rfind("<", -len("</think>"))
    return text[:tag].rstrip() if tag >= 0 and "</think>".startswith(text[tag:]) else text.rstrip()


def _own_lines(lines: list[str], own: str, others: Collection[str]) -> list[str]:
    """A small model may go on to write the others' lines. A list by name, such as "Ana: design", is not that."""
    speakers = [
        name if colon and name in (own, *others) else "" for name, colon, _ in (e.partition(":") for e in lines)
    ]
    first = next((number for number, name in enumerate(speakers) if name in others), None)
    if not first:
        return lines
    before = next((line for line in reversed(lines[:first]) if line.strip()), "")
    later = [name for name in speakers[first:] if name]
    is_introduced = before.rstrip(" *_").endswith(":") or len(_FENCE.findall("\n".join(lines[:first]))) % 2
    is_one_each = len(later) > 1 and len(set(later)) == len(later) and own not in later
    is_speech = lines[first].rstrip().endswith((".", "!", "?")) or own in later
    return lines[:first] if is_speech and not (is_introduced or is_one_each) else lines
