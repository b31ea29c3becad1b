"""The parser as a library: the grammar for every utterance, then spaCy for those that need it."""

from __future__ import annotations

import time
import traceback
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, date, datetime
from pathlib import Path
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

import structlog

from sabia.apps import App
from sabia.common.text import words
from sabia.v1.understanding_pb2 import Parse, Utterance
from sabia_parser import metrics
from sabia_parser.analysis import MAX_CHARACTERS, Analysis
from sabia_parser.declared import Declared
from sabia_parser.grammar import Grammar
from sabia_parser.grammar_file import GrammarFile, ModelSpec, built_in_files, files_of, read_grammar
from sabia_parser.syntax import load_model, parse_tree
from sabia_parser.tree import Tree

if TYPE_CHECKING:
    from spacy.language import Language

log = structlog.get_logger()

DEFAULT_LANGUAGE = "en"
_READ_FOR_LANGUAGE = 300


@dataclass
class Draft:
    """An utterance between the grammar and spaCy."""

    utterance: Utterance
    analysis: Analysis | None
    """None when the grammar failed on it."""
    model: ModelSpec | None = None
    """The model to ask for its tree, when it needs one."""
    text_for_tree: str = ""
    language: str = ""
    """The language that it was read in, if that is not the room's."""


class Pipeline:
    """`parse` does everything. The service calls its three steps apart, to keep spaCy off its event loop."""

    def __init__(self, apps: Mapping[str, App]) -> None:
        self._topics = {(app.name, language): app.topics[language] for app in apps.values() for language in app.topics}
        self._languages = {app.name: app.languages for app in apps.values()}
        self._declared = {app.name: Declared(app.manifest.slots) for app in apps.values()}
        files = {("", language): paths for language, paths in built_in_files().items()}
        files |= {
            (app.name, language): files_of(app, language)
            for app in apps.values()
            for language in app.understood_languages
        }
        compiled: dict[tuple[Path, ...], Grammar] = {}
        self._grammars: dict[tuple[str, str], Grammar] = {}
        for (app, language), paths in files.items():
            if paths not in compiled:
                compiled[paths] = Grammar(language, read_grammar(paths))
            self._grammars[app, language] = compiled[paths]
            self._grammars.setdefault(("", language), compiled[paths])
        self._digits_only = Grammar(DEFAULT_LANGUAGE, GrammarFile())
        self._models: dict[ModelSpec, Language] = {}

    def adopt(self, apps: Mapping[str, App]) -> None:
        """Serves these apps in place of those of the same names. The models that are loaded stay."""
        other = Pipeline(apps)
        self._topics |= other._topics
        self._languages |= other._languages
        self._declared |= other._declared
        self._grammars |= {key: grammar for key, grammar in other._grammars.items() if key[0]}

    def parse(self, utterances: Iterable[Utterance]) -> list[Parse]:
        drafts = [self.draft(utterance) for utterance in utterances]
        return [self.finish(draft, self.tree(draft)) for draft in drafts]

    def parse_without_trees(self, utterances: Iterable[Utterance]) -> list[Parse]:
        """By the grammar alone, for training: spaCy would only tell a count or an age from a bare number."""
        return [self.finish(self.draft(utterance), None) for utterance in utterances]

    def grammar(self, app: str, language: str) -> Grammar:
        return self._grammars.get((app, language)) or self._grammars.get(("", language), self._digits_only)

    def draft(self, utterance: Utterance) -> Draft:
        app, language = utterance.app, utterance.language or DEFAULT_LANGUAGE
        try:
            other = self._other_language(utterance.text, app, language)
            grammar, topics = self.grammar(app, other or language), self._topics.get((app, other or language))
            analysis = Analysis(utterance.text, grammar, topics, _today(utterance), self._declared.get(app))
            if grammar.model and (utterance.with_tree or analysis.has_doubts):
                return Draft(utterance, analysis, grammar.model, analysis.draft.text[:MAX_CHARACTERS], other)
            return Draft(utterance, analysis, language=other)
        except Exception as error:
            _report_failure("grammar", error)
            return Draft(utterance, None)

    def _other_language(self, text: str, app: str, language: str) -> str:
        """Another of the app's languages, if the text has far more of that one's commonest words."""
        own = self.grammar(app, language).common_words
        for other in self._languages.get(app, ()):
            if other != language:
                said, theirs = set(words(text[:_READ_FOR_LANGUAGE])), self.grammar(app, other).common_words
                if len(said & theirs - own) >= 2 + 2 * len(said & own - theirs):
                    return other
        return ""

    def load(self, model: ModelSpec) -> Language:
        """Blocks for seconds the first time."""
        if model not in self._models:
            self._models[model] = load_model(model)
            metrics.MODELS_LOADED.set(len(self._models))
        return self._models[model]

    def tree(self, draft: Draft) -> Tree | None:
        """Runs spaCy if the draft needs it. A model that cannot be loaded raises; a text that it fails on does not."""
        if not draft.model:
            return None
        nlp = self.load(draft.model)
        try:
            return parse_tree(nlp, draft.text_for_tree)
        except Exception as error:
            _report_failure("tree", error)
            return None

    def finish(self, draft: Draft, tree: Tree | None) -> Parse:
        """Without the tree, a doubtful number keeps the grammar's own reading."""
        if draft.analysis:
            try:
                if tree:
                    draft.analysis.consult(tree)
                parse = draft.analysis.finish()
                parse.tree = tree.to_json() if tree and draft.utterance.with_tree else ""
                parse.language = draft.language
                return parse
            except Exception as error:
                _report_failure("grammar", error)
        text = draft.utterance.text[:MAX_CHARACTERS]
        return Parse(converted=text, template=text)


def _report_failure(step: str, error: BaseException) -> None:
    """Logs only the error's type and place, because its message may quote the text."""
    metrics.FAILURES.labels(step).inc()
    frame = traceback.extract_tb(error.__traceback__)[-1]
    log.error(
        "utterance_failed", step=step, error=type(error).__name__, at=f"{Path(frame.filename).name}:{frame.lineno}"
    )


def _today(utterance: Utterance) -> date:
    """The speaker's date. An unknown zone counts as UTC, and a missing or impossible `now` as the present."""
    try:
        zone = ZoneInfo(utterance.time_zone) if utterance.time_zone else UTC
    except (KeyError, ValueError, OSError):
        zone = UTC
    try:
        return datetime.fromtimestamp(utterance.now / 1000 or time.time(), zone).date()
    except (ValueError, OverflowError, OSError):
        return datetime.now(zone).date()
