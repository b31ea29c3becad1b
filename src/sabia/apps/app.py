"""An app: a folder of data, possibly laid over the folder of the app that it extends."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from sabia import yamlfile
from sabia.apps.manifest import BotSpec, IntentSpec, Manifest, Name
from sabia.apps.topics import Topics


@dataclass(frozen=True, eq=False)
class App:
    manifest: Manifest
    folders: tuple[Path, ...]
    """The extended app's folders first; a later folder adds to the earlier ones, and wins."""

    @property
    def name(self) -> str:
        return self.manifest.name

    @property
    def languages(self) -> tuple[str, ...]:
        return self.manifest.languages

    @property
    def bots(self) -> Mapping[str, BotSpec]:
        return self.manifest.bots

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
                if unknown := set(intent.needs) - self.manifest.slots.keys():
                    raise document.error((name, "needs"), f"app.yaml declares no slot named {min(unknown)!r}")
                merged[name] = intent
        return merged

    @cached_property
    def topics(self) -> Mapping[str, Topics]:
        """Each language's topic dictionary, from `LANGUAGE/topics.yaml`."""
        return {language: self._read_topics(language) for language in self.languages}

    def _read_topics(self, language: str) -> Topics:
        phrases: dict[str, list[str]] = {}
        for path in self.files(f"{language}/topics.yaml"):
            for topic, more in yamlfile.load(path, text_only=True).validate(dict[Name, list[str]]).items():
                phrases.setdefault(topic, []).extend(more)
        return Topics(phrases)
