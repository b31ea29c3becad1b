"""Reads a destination and a seat from a traveller's words."""

from __future__ import annotations

import re
from collections.abc import Iterable

OTHER_SEAT = {"window": "aisle", "aisle": "window"}

_LONGEST_PLACE = 60
_MOST_WORDS = 5
_SEAT = re.compile(r"\b(window|aisle|isle)s?\b", re.IGNORECASE)
_CLAUSE = re.compile(r"[,;.!?]|\bbut\b", re.IGNORECASE)
_REFUSAL = re.compile(r"\b(not|never|hate|dislike|dont|instead of|from|over|than)\b|n['’]t\b", re.IGNORECASE)
# After a refusal, these turn it round: "I wouldn't mind the aisle", "from there to the aisle".
_AFTER_ALL = re.compile(r"\bmind\b|\bfrom\b.*\bto\b", re.IGNORECASE)
_INDIFFERENT = re.compile(
    r"\b(either|any|whichever|whatever|no preference)\b|(n['’]?t|not) (mind|care|matter)", re.IGNORECASE
)
_SWAP = re.compile(r"\b(other|change|switch|swap|different)\b", re.IGNORECASE)
_LEADS_TO_PLACE = re.compile(
    r"\b(?:to|for|visit|visiting|be in|destination is|make it|make that|i meant)\s+", re.IGNORECASE
)
_WORD = re.compile(r"St\.|[^\W\d_][\w'’-]*|\S")
_NOT_A_PLACE = re.compile(
    r"a|an|and|or|at|on|in|by|to|for|from|with|next|this|that|it|there|somewhere|anywhere|please|thanks|instead|"
    r"i|i['’]\w+|me|my|we|us|you|be|go|get|fly|book|travel|take|have|make|buy|reserve|leave|sit|change|visit|know|"
    r"window|aisle|seats?|flights?|tickets?|trip|plane|not|no|yes|ok|one|two|what|where|how|why|can|hmm+|"
    r"later|earlier|another|other|different|something|anything|cancel",
    re.IGNORECASE,
)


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


def read_destination(text: str, dates: Iterable[str], *, bare: bool) -> str | None:
    """The place after "to". With `bare`, as in an answer to "where?", the text may start with it."""
    for date in dates:
        text = text.replace(date, ",")
    starts = [found.end() for found in _LEADS_TO_PLACE.finditer(text)] + ([0] if bare else [])
    return next(filter(None, (_place(text[start:]) for start in starts)), None)


def _place(text: str) -> str | None:
    words = []
    for word in _WORD.findall(text):
        if not word[0].isalpha() or _NOT_A_PLACE.fullmatch(word):
            break
        words.append(word)
    if words and words[-1].lower() == "the":
        words.pop()
    place = " ".join(words)
    if len(words) > _MOST_WORDS or len(place) > _LONGEST_PLACE:
        return None
    return (place.title() if place.islower() else place) or None
