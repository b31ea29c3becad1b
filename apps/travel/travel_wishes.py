"""Reads what a traveller wants done with a trip that they already have."""

from __future__ import annotations

import re
from enum import Enum, auto


class Wish(Enum):
    KEEP = auto()
    CANCEL = auto()
    ASK_ABOUT_CANCELLING = auto()
    SHOW = auto()
    CHANGE = auto()
    YES = auto()
    NO = auto()


_CANCEL = r"(?:cancel|call off|delete|scrap)"
_DOUBT = r"\b(?:if|unless|later|might|maybe|perhaps|when|after|before|or|not|seat)\b"
# The first that fits wins.
_WORDINGS = {
    Wish.KEEP: rf"(?:n['’]t|\b(?:dont|not|never|no need to)) (?:\w+ ){{0,3}}?(?:{_CANCEL}|change|changes)\b"
    r"|\b(?:keep|leave) (?:it|my booking|the booking|my flight)\b|\bno changes?\b",
    Wish.CANCEL: r"^(?:(?:please|just|actually|no|yes|ok|sorry|then|(?:can|could|would) you|"
    rf"i (?:want|need|have|would like) to|i['’]?d like to)\W+)*{_CANCEL}\b(?!.*{_DOUBT})",
    Wish.ASK_ABOUT_CANCELLING: r"\bcancel",
    Wish.SHOW: r"\b(?:what|which|where|when)\b.*\b(?:did i|have i|do i have|am i|did you book|my)\b"
    r"|\b(?:show|check|see|remind me|repeat)\b.*\b(?:booking|booked|flight|trip|ticket)\b",
    Wish.YES: r"^(?:yes|yeah|yep|sure|ok|okay)(?:\W+(?:please|do it))?\W*$",
    Wish.NO: r"^(?:no|nope|nah|not that one|wrong seat)(?:\W+(?:thanks|thank you))?\W*$",
    Wish.CHANGE: r"^(?!.*\b(?:another (?:flight|trip|ticket)|also|return|new (?:flight|trip|booking))\b)"
    r"(?:no\b|.*\b(?:change|move|switch|reschedule|postpone|make (?:it|that)|actually|instead|i meant?)\b)",
}
_DETAILS = {"date": r"\b(?:date|day|reschedule|postpone|later|earlier)\b", "destination": r"\b(?:destination|city)\b"}


def read_wish(text: str) -> Wish | None:
    return next((wish for wish, wording in _WORDINGS.items() if re.search(wording, text.strip(), re.IGNORECASE)), None)


def read_detail(text: str) -> str | None:
    """The slot that "change the date" is about."""
    return next((slot for slot, wording in _DETAILS.items() if re.search(wording, text, re.IGNORECASE)), None)
