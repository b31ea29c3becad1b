"""Picks a role for each value that the parser found: a slot, or background (role 0).

Each value is scored alone, and then all are settled together, since an intent seldom has two values for one slot.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence

import numpy as np

from sabia.v1.understanding_pb2 import Entity, Parse, Span
from sabia_intent.arrays import Arrays, Floats, Integers, unpack_texts
from sabia_intent.slots.features import around_entities, group_of, role_features, tokens_of
from sabia_intent.slots.model import SlotModel

MOST_COUNTED = 2
"""An intent's examples are counted by whether they have none of a slot, one, or more."""
_JOINTLY = 7
_ROLES_TRIED = 3
_PRIOR_SHARE = 0.6


class RolePicker(SlotModel):
    def __init__(self, arrays: Arrays) -> None:
        super().__init__(arrays)
        self._priors = dict(zip(self.intents, arrays["priors"], strict=True))
        self._usual = np.log(np.exp(arrays["priors"]).mean(axis=0))
        self._allowed = dict(zip(unpack_texts(arrays["groups"]), arrays["allowed"], strict=True))

    def tag(self, text: str, parse: Parse, intent: str, askings: Sequence[Sequence[str]]) -> list[list[Span]]:
        values = self._values(text, parse)
        taggings = []
        for asked in askings if values else ():
            roles = self._settle(self._alone(values, intent, asked), intent)
            spans = [
                Span(slot=["", *self.slots][role], start=each.start, end=each.end, value=each.text, confidence=chance)
                for (each, _), (role, chance) in zip(values, roles, strict=True)
                if role or each.kind in self._background
            ]
            taggings.append(spans)
        return taggings or [[] for _ in askings]

    def support(self, text: str, parse: Parse, intents: Sequence[str]) -> Sequence[float]:
        """A message with a goal and no period, say, is more like one intent's examples than another's."""
        values = self._values(text, parse)[:_JOINTLY]
        ways, totals = _ways(self._alone(values, "", ()) if values else np.empty((0, 0), dtype=np.float32))
        usual = self._prior(ways, self._usual)
        lifted = (totals + self._prior(ways, self._priors[intent]) - usual for intent in intents)
        return [float(np.logaddexp.reduce(each) - np.logaddexp.reduce(totals)) for each in lifted]

    def _values(self, text: str, parse: Parse) -> list[tuple[Entity, list[str]]]:
        known = [each for each in parse.entities if not each.slots and group_of(each) in self._allowed]
        around = around_entities(tokens_of(text, parse)) if known else {}
        return [(each, around[each.start]) for each in known if each.start in around]

    def _alone(self, values: Sequence[tuple[Entity, list[str]]], intent: str, asked: Sequence[str]) -> Floats:
        scores = self._scores([role_features(each, around, intent, asked) for each, around in values])
        return np.where([self._allowed[group_of(each)] for each, _ in values], scores, -np.inf)

    def _prior(self, ways: Integers, priors: Floats) -> Floats:
        """The log of how often examples have as many of each slot as each way gives it."""
        counts = (ways[:, :, None] == np.arange(1, len(self.slots) + 1)).sum(axis=1)
        return np.asarray(priors[np.arange(len(self.slots)), np.minimum(counts, MOST_COUNTED)].sum(axis=1))

    def _settle(self, scores: Floats, intent: str) -> list[tuple[int, float]]:
        """Each value's role in the best way to give them all one, with the chance that it has that role."""
        if len(scores) > _JOINTLY:
            return [*self._settle(scores[:_JOINTLY], intent), *self._settle(scores[_JOINTLY:], "")]
        ways, totals = _ways(scores)
        totals += _PRIOR_SHARE * self._prior(ways, self._priors.get(intent, self._usual))
        chances = np.exp(totals - totals.max())
        best = ways[totals.argmax()]
        return list(zip(best.tolist(), (chances @ (ways == best) / chances.sum()).tolist(), strict=True))


def _ways(scores: Floats) -> tuple[Integers, Floats]:
    """The likelier ways to give every value a role, each with the sum of its scores."""
    choices = itertools.product(*(np.argsort(-row)[:_ROLES_TRIED] for row in scores))
    ways = np.array(list(choices), dtype=np.int32)
    return ways, scores[np.arange(len(scores)), ways].sum(axis=1)
