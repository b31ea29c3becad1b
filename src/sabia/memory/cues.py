"""What a question or a remark gives to search by."""

from __future__ import annotations

from datetime import datetime

from sabia.memory.language import significant
from sabia.memory.meaning import meaning_of
from sabia.memory.ranking import Cue


def read_cue(text: str, language: str, now: datetime) -> Cue:
    """Blocks while the encoder runs."""
    return Cue(list(significant(text, language)), meaning_of(text))
