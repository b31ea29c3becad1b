"""Reads a wish for a seat. There are only two kinds, so turning one down asks for the other."""

from __future__ import annotations

import re

OTHER_SEAT = {"window": "aisle", "aisle": "window"}

_SEAT = re.compile(r"\b(window|windw|widnow|windwo|wndow|winow|a?isle|ais?l|ailse|asile|corridor|gangway)s?\b", re.I)
_DISLIKE = re.compile(r"\b(hated?|awful|horrible|terrible|never again|no good|sick|nervous|claustrophobic)\b", re.I)
_REASONS = {
    "window": re.compile(r"\b(views?|scenery|look(ing)? (out|at)|see (the|out)|to see|clouds|lean)\b", re.IGNORECASE),
    "aisle": re.compile(r"\b(legs?|legroom|stretch|get up|toilet|loo|bathroom|walk)\b", re.IGNORECASE),
}
_SECOND_THOUGHT = re.compile(r"\b(?:no wait|wait no|i mean|actually|no(?=[,.])|sorry)\b(?=.*\b(?:window|aisle))", re.I)
_CLAUSE = re.compile(r"[,;.!?]|\bbut\b", re.IGNORECASE)
_REFUSAL = re.compile(r"\b(not|never|hate|dislike|dont|instead of|from|over|than)\b|n['’]t\b", re.IGNORECASE)
# After a refusal, these turn it round: "I wouldn't mind the aisle", "from there to the aisle".
_AFTER_ALL = re.compile(r"\bmind\b|\bfrom\b.*\bto\b", re.IGNORECASE)
_INDIFFERENT = re.compile(
    r"\b(either|any|whichever|whatever|no preference|up to you|your choice|surprise)\b"
    r"|(n['’]?t|not) (mind|care|matter|fuss|bother)",
    re.IGNORECASE,
)
_SWAP = re.compile(r"\b(other|change|switch|swap|different)\b", re.IGNORECASE)


def read_seat(text: str) -> str | None:
    """The seat that is wanted: the one named, or the opposite of the one refused. None if that is unclear."""
    wanted: set[str] = set()
    refused: set[str] = set()
    for clause in _CLAUSE.split(
        re.sub(r"\banything but\b", "not", _SECOND_THOUGHT.split(text)[-1], flags=re.IGNORECASE)
    ):
        start = 0
        for found in _SEAT.finditer(clause):
            seat = "window" if found[1][0] in "wW" else "aisle"
            before = clause[start : found.start()]
            is_refused = _REFUSAL.search(before) and not _AFTER_ALL.search(before)
            is_refused = is_refused or (len(_SEAT.findall(clause)) == 1 and _DISLIKE.search(clause))
            (refused if is_refused else wanted).add(seat)
            start = found.end()
    seats = wanted or {OTHER_SEAT[seat] for seat in refused}
    return seats.pop() if len(seats) == 1 else None


def seat_for_reason(text: str) -> str | None:
    """The seat that suits a wish such as a view, or room for one's legs."""
    seats = [seat for seat, reason in _REASONS.items() if reason.search(text)]
    return seats[0] if len(seats) == 1 else None


def is_indifferent(text: str) -> bool:
    return bool(_INDIFFERENT.search(text))


def wants_other_seat(text: str) -> bool:
    return bool(_SWAP.search(text))
