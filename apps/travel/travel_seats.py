"""Reads a wish for a seat. There are only two kinds, so turning one down asks for the other."""

from __future__ import annotations

import re

OTHER_SEAT = {"window": "aisle", "aisle": "window"}

_SEAT = re.compile(r"\b(window|aisle|isle)s?\b", re.IGNORECASE)
_CLAUSE = re.compile(r"[,;.!?]|\bbut\b", re.IGNORECASE)
_REFUSAL = re.compile(r"\b(not|never|hate|dislike|dont|instead of|from|over|than)\b|n['’]t\b", re.IGNORECASE)
# After a refusal, these turn it round: "I wouldn't mind the aisle", "from there to the aisle".
_AFTER_ALL = re.compile(r"\bmind\b|\bfrom\b.*\bto\b", re.IGNORECASE)
_INDIFFERENT = re.compile(
    r"\b(either|any|whichever|whatever|no preference)\b|(n['’]?t|not) (mind|care|matter)", re.IGNORECASE
)
_SWAP = re.compile(r"\b(other|change|switch|swap|different)\b", re.IGNORECASE)


def read_seat(text: str) -> str | None:
    """The seat that is wanted: the one named, or the opposite of the one refused. None if that is unclear."""
    wanted: set[str] = set()
    refused: set[str] = set()
    for clause in _CLAUSE.split(re.sub(r"\banything but\b", "not", text, flags=re.IGNORECASE)):
        start = 0
        for found in _SEAT.finditer(clause):
            seat = "window" if found[1].lower() == "window" else "aisle"
            before = clause[start : found.start()]
            is_refused = _REFUSAL.search(before) and not _AFTER_ALL.search(before)
            (refused if is_refused else wanted).add(seat)
            start = found.end()
    seats = wanted or {OTHER_SEAT[seat] for seat in refused}
    return seats.pop() if len(seats) == 1 else None


def is_indifferent(text: str) -> bool:
    return bool(_INDIFFERENT.search(text))


def wants_other_seat(text: str) -> bool:
    return bool(_SWAP.search(text))
