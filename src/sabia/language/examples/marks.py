"""Slots marked in an example: `fly to [Lisbon](destination)`, and Rasa's longer forms."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence

from sabia.errors import warn
from sabia.language.examples.record import Example, Mark, tidy

# [words](slot), [words](slot:value), [words]{"entity": ...} and [words][{"entity": ...}, ...]
_ANNOTATION = re.compile(
    r"\[(?P<words>[^\[\]]+)\]"
    r"(?:\( ?(?P<slot>[\w.-]+) ?(?::(?!//)(?P<value>[^()]*))?\)|(?P<json>\{[^{}]*\}|\[\s*\{[^\[\]]*\]))"
)
_UNCLOSED = re.compile(r"\[(?P<words>[^\[\]]+)\](?:\([\w.-]*+(?!://)\)?|\{[^{}]*$|\[\s*\{.*$)")


def read_marks(annotated: str, intent: str, asked: Sequence[str] = (), where: tuple[str, int] | None = None) -> Example:
    """A broken annotation leaves its words, with a warning if `where` gives the file and the line."""
    annotated = tidy(annotated)
    faults: list[str] = []
    text, marks, position = "", [], 0
    for found in _ANNOTATION.finditer(annotated) if "[" in annotated else ():
        text += _plain(annotated[position : found.start()], faults)
        words, position = found["words"], found.end()
        start = len(text) + len(words) - len(words.lstrip())
        text += words
        try:
            slot, value = _slot_of(found)
            marks.append(Mark(start, len(text.rstrip()), slot, "" if value == words else value))
        except (ValueError, LookupError, TypeError, AttributeError):
            faults.append('an annotation is not JSON with the key "entity"')
    text += _plain(annotated[position:], faults)
    if faults and where:
        warn(*where, f"{faults[0]}, so only its words are learnt: {annotated!r}")
    return Example(text, intent, marks=tuple(mark for mark in marks if mark.start < mark.end), asked=tuple(asked))


def unmarked(text: str) -> str:
    """A person's text, with a space after each bracket that would otherwise start an annotation."""
    return re.sub(r"\](?=[({\[])", "] ", text)


def _plain(text: str, faults: list[str]) -> str:
    text, count = _UNCLOSED.subn(r"\g<words>", text)
    faults += ["an annotation is not closed"] * count
    return text


def _slot_of(found: re.Match[str]) -> tuple[str, str]:
    """In Rasa's terms, the role is the slot if there is one, and otherwise the entity."""
    if found["slot"]:
        return found["slot"], tidy(found["value"] or "")
    given = json.loads(found["json"])
    entity = given[0] if isinstance(given, list) else given
    return str(entity.get("role") or entity["entity"]), tidy(str(entity.get("value", "")))
