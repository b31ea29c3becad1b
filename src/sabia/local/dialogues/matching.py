"""Do a turn's replies meet a step's expectations?"""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from typing import Any, Protocol

from sabia.local.dialogues.script import Expectation


class Said(Protocol):
    @property
    def sender(self) -> str: ...
    @property
    def text(self) -> str: ...
    @property
    def data(self) -> dict[str, Any]: ...
    @property
    def attachments(self) -> Sequence[object]: ...


def assign(expected: Sequence[Expectation], replies: Sequence[Said]) -> list[int] | None:
    """For each expected message in the file's order, the index of the reply that meets it. None on a mismatch."""
    if sum(len(each.group) for each in expected) != len(replies):
        return None
    indexes: list[int] = []
    for each in expected:
        window = range(len(indexes), len(indexes) + len(each.group))
        paired = _pair([[index for index in window if meets(one, replies[index])] for one in each.group])
        if paired is None:
            return None
        indexes += paired
    return indexes


def meets(expected: Expectation, reply: Said) -> bool:
    return (
        expected.sender in (None, reply.sender)
        and re.search(expected.matches or "", reply.text, re.IGNORECASE) is not None
        and _within(expected.data, reply.data)
        and (expected.pictures is None or expected.pictures == len(reply.attachments))
        and (expected.actions is None or list(expected.actions) == [each.id for each in getattr(reply, "actions", ())])
    )


def describe(expected: Expectation) -> str:
    if expected.any_order:
        return "in any order: " + " | ".join(map(describe, expected.any_order))
    parts = (
        expected.sender or "any bot",
        expected.matches and f"matching /{expected.matches}/",
        expected.data and f"with data {json.dumps(expected.data, ensure_ascii=False)}",
        expected.pictures is not None and f"with {expected.pictures} pictures",
        expected.actions is not None and f"with the buttons [{', '.join(expected.actions)}]",
    )
    return " ".join(part for part in parts if part)


def _within(expected: Any, actual: Any) -> bool:
    """The file's scalars are text, so a number, a boolean or null is compared as JSON writes it."""
    if isinstance(expected, dict):
        return isinstance(actual, dict) and all(
            key in actual and _within(it, actual[key]) for key, it in expected.items()
        )
    if isinstance(expected, list):
        return isinstance(actual, list) and len(expected) == len(actual) and all(map(_within, expected, actual))
    return bool(expected == (actual if isinstance(actual, str) else json.dumps(actual)))


def _pair(candidates: Sequence[Sequence[int]]) -> list[int] | None:
    """A distinct candidate for each row, by augmenting paths: taking the first that fits can miss a pairing."""
    row_of: dict[int, int] = {}

    def place(row: int, tried: set[int]) -> bool:
        for candidate in candidates[row]:
            if candidate not in tried:
                tried.add(candidate)
                if candidate not in row_of or place(row_of[candidate], tried):
                    row_of[candidate] = row
                    return True
        return False

    return sorted(row_of, key=row_of.__getitem__) if all(place(row, set()) for row in range(len(candidates))) else None
