"""Comparing text the way people type it."""

import re
import unicodedata

_WORD = re.compile(r"\w+")


def fold(text: str) -> str:
    """Lower case without accents, one character for each of the original, so that positions carry over."""
    if text.isascii():
        return text.lower()
    return "".join(unicodedata.normalize("NFKD", character)[0].lower()[0] for character in text)


def words(text: str) -> list[str]:
    return _WORD.findall(fold(unicodedata.normalize("NFC", text)))
