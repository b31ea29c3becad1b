"""An app: a folder of data, possibly laid over the folder of the app that it extends."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from sabia.apps.flow import Flow, read_flow
from sabia.apps.manifest import BotSpec, IntentSpec, Manifest, Name
from sabia.apps.phrases import Phrases, read_phrases
from sabia.apps.topics import Topics
from sabia.apps.translations import Translations, read_translations
from sabia.common import yamlfile

BASE = Path(__file__).with_name("base")
"""What every app starts with: stock replies, the words of address, and default norms."""
HANDOFF = Path(__file__).with_name("handoff")
"""What `handoff` in `app.yaml` adds beneath the app's own folder: norms, an intent and replies."""
TASKS = Path(__file__).with_name("tasks")
"""What `tasks: true` adds in the same way: intents and examples."""


@dataclass(frozen=True, eq=False)
class App:
    """A loaded app. Its files are read on first use, and then kept."""

    manifest: Manifest
    folders: tuple[Path, ...]
    """The extended app's folders first; a later folder adds to the earlier ones, and wins."""

    @cached_property
    def name(self) -> str:
        return self.manifest.name

    @property
    def languages(self) -> tuple[str, ...]:
        return self.manifest.languages

    @property
    def understood_languages(self) -> tuple[str, ...]:
        """The languages for which the parser and the intent service load grammars and models."""
        return self.languages if self.manifest.understanding else ()

    @cached_property
    def bots(self) -> Mapping[str, BotSpec]:
        return self.manifest.bots

    @cached_property
    def host(self) -> str | None:
        """The first bot of the first role: it answers when no other is named."""
        return next((handle for handle, bot in self.bots.items() if bot.role == self.manifest.roles.bots[0]), None)

    @cached_property
    def experts(self) -> tuple[str, ...]:
        """The bots that `topic_expert` can stand for: any but the host, unless it has topics of its own."""
        return tuple(handle for handle, bot in self.bots.items() if bot.topics or handle != self.host)

    @cached_property
    def descriptions(self) -> Mapping[str, str]:
        """Those of the bots that have one."""
        return {handle: bot.description for handle, bot in self.bots.items() if bot.description}

    def files(self, pattern: str) -> Iterator[Path]:
        """The files matching a glob such as `en/examples*`, in the order in which they apply."""
        for folder in self.folders:
            yield from sorted(folder.glob(pattern))

    @cached_property
    def intents(self) -> Mapping[str, IntentSpec]:
        merged: dict[str, IntentSpec] = {}
        for path in self.files("intents.yaml"):
            document = yamlfile.load(path)
            for name, intent in document.validate(dict[str, IntentSpec]).items():
                if unknown := set(intent.needs).union(*intent.instead.values()) - self.manifest.slots.keys():
                    raise document.error((name, "needs"), f"app.yaml declares no slot named {min(unknown)!r}")
                merged[name] = intent
        return merged

    @cached_property
    def topics(self) -> Mapping[str, Topics]:
        """Each language's topic dictionary, from `LANGUAGE/topics.yaml`."""
        return {language: self._read_topics(language) for language in self.languages}

    @cached_property
    def words(self) -> Mapping[str, Mapping[str, Topics]]:
        """Each language's words of address and courtesy, by kind, from `LANGUAGE/words.yaml`."""
        return {language: self._read_words(language) for language in self.languages}

    @cached_property
    def phrases(self) -> Mapping[str, Phrases]:
        """Each language's replies, from `LANGUAGE/replies.yaml` and `LANGUAGE/replies/`."""
        return {
            language: read_phrases(
                [
                    _base_file(language, "replies.yaml"),
                    *(path for folder in self.folders for path in _reply_files(folder / language)),
                ]
            )
            for language in self.languages
        }

    @cached_property
    def translations(self) -> Mapping[str, Translations]:
        """Each language's bots' names, norms' reasons and errors, from `LANGUAGE/translations.yaml`."""
        return {
            language: read_translations([*BASE.glob(name), *self.files(name)])
            for language in self.languages
            for name in [f"{language}/translations.yaml"]
        }

    @cached_property
    def flow(self) -> Flow:
        return read_flow([*self.files("flow.yaml"), *self.files("actions.yaml")])

    def _read_topics(self, language: str) -> Topics:
        return Topics(_merge_lists(self.files(f"{language}/topics.yaml")))

    def _read_words(self, language: str) -> dict[str, Topics]:
        lists = _merge_lists([_base_file(language, "words.yaml"), *self.files(f"{language}/words.yaml")])
        return {kind: Topics({phrase: [phrase] for phrase in phrases}) for kind, phrases in lists.items()}


def _base_file(language: str, name: str) -> Path:
    return BASE / (language if (BASE / language).is_dir() else "en") / name


def _reply_files(folder: Path) -> list[Path]:
    return [*folder.glob("replies.yaml"), *sorted(folder.glob("replies/*.yaml"))]


def _merge_lists(paths: Iterable[Path]) -> dict[str, list[str]]:
    merged: dict[str, list[str]] = {}
    for path in paths:
        for key, more in yamlfile.load(path, text_only=True).validate(dict[Name, list[str]]).items():
            merged.setdefault(key, []).extend(more)
    return merged
