"""The example record."""

from __future__ import annotations

import unicodedata
from dataclasses import dataclass

OUT_OF_SCOPE = "oos"
"""The intent of a text that the bots should leave alone."""


@dataclass(frozen=True)
class Example:
    text: str
    intent: str
    rewordings: tuple[str, ...] = ()
    """The same text with synonyms. They are learnt, and never tested on."""


def tidy(text: str) -> str:
    """One spelling for the spaces and accents that editors write in several ways."""
    return " ".join(unicodedata.normalize("NFC", text).replace("\u200b", "").replace("\ufeff", "").split())
