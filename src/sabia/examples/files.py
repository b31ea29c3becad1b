"""Reads examples from a file of any supported format."""

from __future__ import annotations

from pathlib import Path

from sabia import yamlfile
from sabia.apps import App
from sabia.errors import FileError
from sabia.examples.csvfile import read_csv
from sabia.examples.rasa import is_rasa, read_rasa
from sabia.examples.record import Example, tidy

_YAML = (".yaml", ".yml")
_CSV = (".csv", ".tsv", ".txt")


def load_examples(path: Path) -> list[Example]:
    """The examples in a CSV file, in Sabiá's YAML or in Rasa's NLU YAML."""
    if path.suffix.lower() in _CSV:
        return read_csv(path)
    if path.suffix.lower() not in _YAML:
        raise FileError(str(path), None, "examples are read from .yaml, .yml, .csv and .tsv files")
    document = yamlfile.load(path, text_only=True)
    return read_rasa(document) if is_rasa(document) else _read_lists(document)


def app_examples(app: App, language: str) -> list[Example]:
    """What `LANGUAGE/examples*` holds. A folder of that name is read too; editors' backups are not."""
    examples = []
    for found in app.files(f"{language}/examples*"):
        for path in sorted(found.rglob("[!.]*")) if found.is_dir() else [found]:
            if path.suffix.lower() in _YAML + _CSV:
                examples += load_examples(path)
    return examples


def _read_lists(document: yamlfile.Document) -> list[Example]:
    if document.data and not isinstance(document.data, dict):
        raise document.error((), "expected each intent's name, with a list of its examples below it")
    examples = []
    for intent, texts in (document.data or {}).items():
        if not tidy(intent):
            raise document.error([intent], "an intent needs a name")
        if texts and not isinstance(texts, list):
            raise document.error([intent], f"{intent}: expected a list of examples, each on a line after '- '")
        for position, text in enumerate(texts):
            if not isinstance(text, str):
                problem = "an example must be text; put quotes around one that has ': ' or starts with [ or {"
                raise document.error([intent, position], problem)
            if tidy(text):
                examples.append(Example(tidy(text), tidy(intent)))
    return examples
