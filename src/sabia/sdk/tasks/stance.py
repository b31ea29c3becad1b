"""Tells a request from a message that only speaks of one.

A classifier finds a message's subject, and "did Bo cancel?" has the same subject as "cancel Bo". A few small
words set them apart, and are the same in every app. They are lists in `words.yaml`.
"""

from __future__ import annotations

from sabia.common.text import words
from sabia.sdk.tasks.said import Said


def only_speaks_of(said: Said, draft_start: int | None = None) -> bool:
    """Whether it supposes, asks after, forbids, recounts, hesitates over or takes back what it names."""
    own = said if draft_start is None else said.part(said.start, draft_start)
    if draft_start is None and takes_back(said):
        return True
    is_supposed = own.opens_with("supposes") or (own.find("supposes") and said.is_question)
    if (is_supposed and not own.find("proposes")) or _forbids(own) or own.opens_with("asks_after"):
        return True
    is_wanted = own.find("wants") or any(clause.form == "request" for clause in own.clauses)
    return bool(own.find("recounts") or own.find("hesitates")) and not is_wanted


def takes_back(said: Said) -> bool:
    """Some words after the first few withdraw them, and no value or fresh wish follows."""
    return any(
        len(words(said.text[said.start : each.start])) > 1
        and not said.text[: each.start].rstrip()[-1:].isalnum()
        and not any(value.start >= each.end for value in said.entities)
        and not said.find("wants", each.end)
        for each in said.find("takes_back")
    )


def is_hesitant(said: Said) -> bool:
    """An answer that gives a value, and yet may not be meant to settle anything."""
    is_asking = said.enquires or (said.find("asks_after") and said.asks)
    return bool(is_asking or said.find("hesitates") or said.find("supposes"))


def _forbids(said: Said) -> bool:
    """ "Don't cancel it" forbids. "I don't need it" and "don't want it" do not."""
    first_value = min([said.end, *(each.start for each in said.entities), *(each.start for each in said.spans)])
    return any(
        not said.follows("speaker", each.start)
        and not any(w.start <= each.end + 1 for w in said.find("feels", each.end))
        for each in said.find("forbids", said.start, first_value)
    )
