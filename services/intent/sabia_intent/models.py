"""Models in the user's cache, each named by the digest of its data."""

from __future__ import annotations

from pathlib import Path

import structlog

from sabia.apps import App
from sabia.assets import cached
from sabia.errors import SabiaError
from sabia.examples import Example
from sabia_intent.arrays import Arrays, from_bytes, to_bytes
from sabia_intent.classifiers import CLASSIFIERS, DEFAULT
from sabia_intent.corpus import Corpus
from sabia_intent.encoder import shared_encoder

log = structlog.get_logger()

SETTING = "intent_classifier"


def corpus_of(app: App, language: str, examples: list[Example]) -> Corpus:
    classifier = app.manifest.settings.get(SETTING, DEFAULT)
    if not isinstance(classifier, str) or classifier not in CLASSIFIERS:
        raise SabiaError(f"{app.name}: settings.{SETTING} is {classifier!r}; it can be {', '.join(CLASSIFIERS)}")
    return Corpus.of(classifier, language, examples, app.topics[language])


def bake(corpus: Corpus) -> Path:
    """The model's file, trained now if it is absent."""

    def write(path: Path) -> None:
        path.write_bytes(to_bytes(_fit(corpus)))

    return cached(f"intent/{corpus.digest}.npz", write)


def load_model(corpus: Corpus) -> Arrays:
    """From the cache. Where that is read-only or its file is damaged, the model is trained in memory."""
    if not corpus.texts:
        return {}
    try:
        return from_bytes(bake(corpus).read_bytes())
    except (SabiaError, OSError, ValueError) as error:
        log.warning("model_not_cached", digest=corpus.digest, cause=str(error))
        return _fit(corpus)


def _fit(corpus: Corpus) -> Arrays:
    from sabia_intent.training import Trainer

    return Trainer(shared_encoder()).fit(corpus)
