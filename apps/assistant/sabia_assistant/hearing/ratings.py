"""The rating in an answer such as "I'd give it a 4" or "5 - loved it"."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from sabia.sdk import fold, words

_NUMBER = re.compile(r"(?<![\w:/.,$])(\d{1,3}(?:[.,]\d{1,2})?)(?![\w%]|[:.,]\d)")
_OUT_OF = re.compile(r"\s*/\s*(?:5|10|100)\b")
_PAUSE = re.compile(r"\s*(?:$|[^\w\s/])")


def rating_in(text: str, languages: Iterable[Mapping[str, Any]]) -> float | None:
    """A member may answer in any of the app's languages. The 2 of "2 hours was too long" is no rating."""
    for lists in languages:
        plain = fold(text).replace("’", "'")
        for value, word in enumerate(lists["numbers"].phrases):
            plain = re.sub(rf"\b{fold(word)}\b", str(value), plain)
        for found in _NUMBER.finditer(plain):
            before, after = plain[: found.start()], plain[found.end() :]
            is_led_in = any(not words(before[each.end :]) for each in lists["before_rating"].spans(before))
            opens = {
                kind: any(not words(after[: e.start]) for e in lists[kind].spans(after))
                for kind in ("stars", "after_rating")
            }
            stands_alone = _PAUSE.match(after) or opens["after_rating"]
            is_apart = not words(before) or before.rstrip()[-1] in ",.;:!-–—("
            if _OUT_OF.match(after) or opens["stars"] or (stands_alone and (is_led_in or is_apart)):
                return float(found[1].replace(",", "."))
    return None
