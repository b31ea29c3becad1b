"""What the two models of slots have in common."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import accumulate, chain, repeat

import numpy as np

from sabia.v1.understanding_pb2 import Parse, Span, Tagging
from sabia_intent.arrays import Arrays, Floats, unpack_texts


class SlotModel(ABC):
    def __init__(self, arrays: Arrays) -> None:
        self.slots = unpack_texts(arrays["slots"])
        self.intents = unpack_texts(arrays["intents"])
        self._askable = unpack_texts(arrays["askable"])
        self._background = set(unpack_texts(arrays["background"]))
        self._column = {name: column for column, name in enumerate(unpack_texts(arrays["features"]))}
        # One more row, of zeros, for features never seen.
        self._weights = np.pad(arrays["weights"], ((0, 1), (0, 0)))

    def taggings(self, text: str, parse: Parse, intent: str) -> list[Tagging]:
        """With no slot asked for, and then for each slot whose being asked for would change the spans."""
        plain, *others = self.tag(text, parse, intent, [(), *((slot,) for slot in self._askable)])
        asked = zip(self._askable, others, strict=True)
        differing = (Tagging(asked=slot, spans=spans) for slot, spans in asked if _places(spans) != _places(plain))
        return [Tagging(spans=plain), *differing]

    def support(self, text: str, parse: Parse, intents: Sequence[str]) -> Sequence[float]:
        """For each intent, the log of how much likelier the message's values make it."""
        return [0] * len(intents)

    @abstractmethod
    def tag(self, text: str, parse: Parse, intent: str, askings: Sequence[Sequence[str]]) -> list[list[Span]]:
        """The spans for each of `askings`. `intent` is the likeliest label."""

    def _scores(self, features: Sequence[Sequence[str]]) -> Floats:
        """A row for each list of features."""
        columns = np.fromiter(map(self._column.get, chain.from_iterable(features), repeat(-1)), np.intp)
        return np.add.reduceat(self._weights.take(columns, axis=0), [0, *accumulate(map(len, features[:-1]))])


def _places(spans: Sequence[Span]) -> list[tuple[str, int, int]]:
    return [(span.slot, span.start, span.end) for span in spans]
