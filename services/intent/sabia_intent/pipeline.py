"""From a query to its classification."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from sabia.apps import App
from sabia.examples import OUT_OF_SCOPE, app_examples
from sabia.v1.understanding_pb2 import Classification, Query
from sabia_intent.lexical import Postings, Vocabulary
from sabia_intent.masking import TOPIC, mask


class _Nearest:
    def __init__(self, app: App, language: str) -> None:
        self.examples = app_examples(app, language)
        texts = [mask(example.text, app.topics[language]) for example in self.examples]
        self.vocabulary = Vocabulary.of(texts)
        vectors = [self.vocabulary.vector(text) for text in texts or [""]]
        self.postings = Postings.of(vectors, len(self.vocabulary.names))
        self.intents = sorted({example.intent for example in self.examples})
        if self.examples:
            kernel = np.array([self.postings.similarities(vector, len(texts)) for vector in vectors]) ** 2
            targets = np.array([[example.intent == each for each in self.intents] for example in self.examples])
            self.weights = np.linalg.solve(kernel + 0.1 * np.eye(len(texts)), targets).astype(np.float32)

    def nearest(self, masked: str) -> tuple[str, float]:
        if not self.examples:
            return OUT_OF_SCOPE, 0
        similarities = self.postings.similarities(self.vocabulary.vector(masked), len(self.examples))
        return self.intents[int(np.argmax(similarities**2 @ self.weights))], float(similarities.max())


class Pipeline:
    def __init__(self, apps: Mapping[str, App]) -> None:
        self._apps = apps
        self._models = {(app.name, each): _Nearest(app, each) for app in apps.values() for each in app.languages}

    def classify(self, queries: Sequence[Query]) -> list[Classification]:
        return [self._classify(query) for query in queries]

    def _classify(self, query: Query) -> Classification:
        if model := self._models.get((query.app, query.language)):
            app = self._apps[query.app]
            masked = mask(query.parse.converted or query.text, app.topics[query.language])
            intent, similarity = model.nearest(masked)
            if intent != OUT_OF_SCOPE and similarity > 0.3:
                spec = app.intents.get(intent)
                clear = similarity > (0.4 if TOPIC in masked or "invest" in masked else 0.8)
                clear = clear and not (spec and spec.follow_up)
                act = spec.act if spec else "question"
                return Classification(intent=intent, speech_act=act, confidence=similarity, clear=clear)
        return Classification(speech_act="question" if query.parse.question else "other")
