"""Scores how well a text fits each bot's description, with the sentence encoder and no training."""

from __future__ import annotations

import re
from collections.abc import Mapping

import numpy as np

from sabia_intent.arrays import Floats
from sabia_intent.encoder import Encode

_PHRASE = re.compile(r"[^,;:.\n]*\w[^,;:.\n]*")
_WHOLE_SHARE = 0.5


class Relevance:
    """A description often lists several subjects, so a text is compared with each of them and with the whole."""

    def __init__(self, descriptions: Mapping[str, str], encode: Encode) -> None:
        self._vectors = {
            bot: np.array([encode(text.strip()).sentence for text in (about, *(_PHRASE.findall(about) or [about]))])
            for bot, about in descriptions.items()
        }

    def fits(self, sentence: Floats) -> dict[str, float]:
        likeness = {bot: vectors @ sentence for bot, vectors in self._vectors.items()}
        return {
            bot: float(_WHOLE_SHARE * each[0] + (1 - _WHOLE_SHARE) * each[1:].max()) for bot, each in likeness.items()
        }
