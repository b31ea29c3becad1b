"""The intent service as a library."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from sabia.apps import App
from sabia.language.places import add_places
from sabia.outside.chat import ModelSettings
from sabia.v1.understanding_pb2 import Classification, Query
from sabia_intent import metrics
from sabia_intent.consulting import consult
from sabia_intent.interpreter import Interpreter, out_of_scope


class Pipeline:
    def __init__(self, apps: Mapping[str, App]) -> None:
        self._model = ModelSettings.read()
        self.interpreters: dict[tuple[str, str], Interpreter] = {}
        for app in apps.values():
            self.add(app)

    def add(self, app: App) -> None:
        self.interpreters |= {(app.name, each): Interpreter.load(app, each) for each in app.understood_languages}

    def classify(self, queries: Iterable[Query]) -> list[Classification]:
        """For an unknown app or language, every text is out of scope."""
        return [self._classify(query) for query in queries]

    async def consult(self, query: Query, unsure: Classification) -> Classification:
        interpreter = self.interpreter_for(query)
        return await consult(interpreter, query, unsure, self._model) if interpreter else unsure

    def interpreter_for(self, query: Query) -> Interpreter | None:
        return self.interpreters.get((query.app, query.parse.language or query.language))

    def _classify(self, query: Query) -> Classification:
        add_places(query.parse, query.text)
        interpreter = self.interpreter_for(query)
        found, step = interpreter.classify(query) if interpreter else (out_of_scope(query), "none")
        if self._model.llm_url and interpreter and found.choices:
            found.consultable = True
        metrics.QUERIES.labels(step, "accepted" if found.intent else "out_of_scope").inc()
        return found
