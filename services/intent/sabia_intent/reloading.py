"""Takes up an app whose files have changed: by nearest neighbour at once, and then with a model trained on them."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping

import structlog

from sabia.apps import App
from sabia.errors import SabiaError
from sabia.runtime import Service
from sabia.store import Redis
from sabia_intent.interpreter import Interpreter
from sabia_intent.learning import Learner
from sabia_intent.pipeline import Pipeline

log = structlog.get_logger()

Key = tuple[str, str]


class Learners:
    """A learner for each app and language, which is replaced when the app's own examples are."""

    def __init__(self, service: Service, pipeline: Pipeline, redis: Redis) -> None:
        self._service = service
        self._pipeline = pipeline
        self._redis = redis
        self._built_in: dict[Key, Interpreter] = {}
        self._following: dict[Key, list[asyncio.Task[None]]] = {}
        self._training: dict[Key, asyncio.Task[None]] = {}

    async def start(self, key: Key, built_in: Interpreter) -> None:
        for task in self._following.pop(key, ()):
            task.cancel()
        self._pipeline.interpreters[key] = self._built_in[key] = built_in
        learner = Learner(self._pipeline, self._redis, *key)
        await learner.refresh()
        self._following[key] = [*map(self._service.spawn, (learner.follow_examples(), learner.follow_models()))]

    async def reload(self, apps: Mapping[str, App]) -> None:
        for app in apps.values():
            for language in app.understood_languages:
                if (key := (app.name, language)) in self._training:
                    self._training.pop(key).cancel()
                if (old := self._built_in.get(key)) and old.corpus.texts:
                    await self.start(key, await asyncio.to_thread(old.revised, app))
                    self._training[key] = self._service.spawn(self._train(app, language))
                else:
                    await self.start(key, await asyncio.to_thread(Interpreter.load, app, language))

    async def _train(self, app: App, language: str) -> None:
        try:
            await self.start((app.name, language), await asyncio.to_thread(Interpreter.load, app, language))
        except SabiaError as error:
            log.error("training_failed", app=app.name, language=language, cause=str(error))
