"""The words by which a message is found."""

from __future__ import annotations

import re
import threading

import Stemmer

from sabia.common.text import fold, tidy
from sabia.v1.room_pb2 import Event

# Chinese and Japanese have no spaces, so each of their characters is a word.
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]+")
_LONGEST = 40
_stemmers = threading.local()


def searchable(event: Event) -> str:
    return event.message.text or event.notice.text


def stems_of(text: str, language: str) -> list[str]:
    """Each once, whatever its case and accents. A language with no stemmer keeps its words whole."""
    found = _WORD.findall(fold(tidy(text)))
    if found and language not in _stemmers.__dict__:
        try:
            _stemmers.__dict__[language] = Stemmer.Stemmer(language).stemWords
        except KeyError:
            _stemmers.__dict__[language] = list
    return list(dict.fromkeys(stem[:_LONGEST] for stem in _stemmers.__dict__[language](found))) if found else []
