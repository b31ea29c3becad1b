"""What a classifier learns from: masked texts with their labels."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from sabia.apps.topics import Topics
from sabia.examples import Example
from sabia_intent.arrays import Integers
from sabia_intent.masking import mask, tokens

VERSION = 2
"""Part of every digest. Raise it with any change to features, training or the stored arrays."""


@dataclass(frozen=True)
class Corpus:
    classifier: str
    language: str
    texts: tuple[str, ...]
    labels: tuple[str, ...]

    @classmethod
    def of(cls, classifier: str, language: str, examples: Iterable[Example], topics: Topics | None = None) -> Corpus:
        """Of examples with the same words the last one stands, so an addition can correct a built-in example."""
        distinct = {}
        for example in examples:
            for text in (*example.rewordings, example.text):
                masked = mask(text, topics)
                if words := tuple(tokens(masked)):
                    distinct[words] = (example.intent, masked)
        rows = sorted(distinct.values())
        return cls(classifier, language, tuple(text for _, text in rows), tuple(label for label, _ in rows))

    @cached_property
    def classes(self) -> list[str]:
        return sorted(set(self.labels))

    @cached_property
    def targets(self) -> Integers:
        """Each text's position in `classes`."""
        position = {label: index for index, label in enumerate(self.classes)}
        return np.array([position[label] for label in self.labels], dtype=np.int32)

    @cached_property
    def digest(self) -> str:
        content = json.dumps([VERSION, self.classifier, self.language, self.texts, self.labels])
        return hashlib.sha256(content.encode()).hexdigest()[:32]
