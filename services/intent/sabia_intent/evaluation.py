"""Measures a classifier through the code that serves: the same masking, stored arrays, cascade and rejection."""

from __future__ import annotations

import random
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from threadpoolctl import threadpool_limits

from sabia.apps.topics import Topics
from sabia.examples import OUT_OF_SCOPE, Example
from sabia_intent.arrays import from_bytes, to_bytes
from sabia_intent.classifiers import Classifier, Prediction, load_classifier
from sabia_intent.corpus import Corpus
from sabia_intent.encoder import shared_encoder
from sabia_intent.masking import mask
from sabia_intent.training import Trainer

_CONFUSED_PAIRS = 10


@dataclass
class Results:
    """Each test text's true intent, with its prediction."""

    rows: list[tuple[str, Prediction]] = field(default_factory=list)
    seconds: float = 0
    training_seconds: float = 0

    def add(self, classifier: Classifier, intent: str, masked: str) -> None:
        start = time.process_time()
        prediction = classifier(masked)
        self.seconds += time.process_time() - start
        self.rows.append((intent, prediction))

    def report(self) -> dict[str, Any]:
        inside = [(intent, found) for intent, found in self.rows if intent != OUT_OF_SCOPE]
        outside = [found for intent, found in self.rows if intent == OUT_OF_SCOPE]
        confused = Counter((intent, found.label) for intent, found in inside if found.label != intent)
        return {
            "accuracy": _share([found.label == intent for intent, found in inside]),
            "accuracy_with_rejection": _share([found.accepted and found.label == intent for intent, found in inside]),
            "oos_recall": _share([not found.accepted for found in outside]),
            "in_scope_rows": len(inside),
            "oos_rows": len(outside),
            "encoder_share": _share([found.step == "encoder" for _, found in self.rows]),
            "cpu_ms_per_message": round(1000 * self.seconds / len(self.rows), 3),
            "training_cpu_seconds": round(self.training_seconds, 1),
            "most_confused": [
                {"intent": intent, "taken_for": other, "count": count}
                for (intent, other), count in confused.most_common(_CONFUSED_PAIRS)
            ],
        }


def hold_out(corpus: Corpus, tests: Sequence[Example], topics: Topics | None = None) -> Results:
    encode = shared_encoder()
    start = time.process_time()
    arrays = Trainer(encode).fit(corpus)
    results = Results(training_seconds=time.process_time() - start)
    classifier = load_classifier(corpus.classifier, from_bytes(to_bytes(arrays)), encode)
    with threadpool_limits(1):
        for example in tests:
            results.add(classifier, example.intent, mask(example.text, topics))
    return results


def leave_one_out(corpus: Corpus, sample: int | None = None) -> Results:
    """Trains without each example in turn, or each of a fixed random sample, and classifies that one."""
    encode = shared_encoder()
    trainer, results = Trainer(encode), Results()
    count = len(corpus.texts)
    with threadpool_limits(1):
        for left in random.Random(0).sample(range(count), min(sample or count, count)):
            texts, labels = (rows[:left] + rows[left + 1 :] for rows in (corpus.texts, corpus.labels))
            start = time.process_time()
            arrays = trainer.fit(replace(corpus, texts=texts, labels=labels))
            results.training_seconds += time.process_time() - start
            classifier = load_classifier(corpus.classifier, arrays, encode)
            results.add(classifier, corpus.labels[left], corpus.texts[left])
    return results


def _share(outcomes: Sequence[bool]) -> float | None:
    return round(sum(outcomes) / len(outcomes), 4) if outcomes else None
