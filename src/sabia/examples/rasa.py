"""Examples in Rasa's NLU YAML. Entity annotations give way to their words, and synonyms become rewordings."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sabia.examples.record import OUT_OF_SCOPE, Example, tidy
from sabia.yamlfile import Document, Location, read_text

_KINDS = ("intent", "synonym", "regex", "lookup")
_OUT_OF_SCOPE_NAMES = ("out_of_scope", "nlu_fallback")
_MAX_REWORDINGS = 8
# [words](entity), [words](entity:value), [words]{"entity": ...} and [words][{"entity": ...}, ...]
_ANNOTATION = re.compile(r"\[(?P<words>[^\[\]]+)\](?:\((?P<short>[^()]+)\)|(?P<json>\{[^{}]*\}|\[\s*\{[^\[\]]*\]))")
_UNCLOSED = re.compile(r"\[[^\[\]]+\](?:[({]|\[\s*\{)")

Synonyms = dict[str, list[str]]


def is_rasa(document: Document) -> bool:
    data = document.data
    return isinstance(data, dict) and ("nlu" in data or isinstance(data.get("version"), str))


def read_rasa(document: Document) -> list[Example]:
    synonyms: Synonyms = {}
    annotated = []
    for kind, name, location, block in _blocks(document):
        if kind == "synonym":
            synonyms.setdefault(name.lower(), [name]).extend(text for text, _ in _texts(document, location, block))
        elif kind == "intent":
            intent = OUT_OF_SCOPE if name in _OUT_OF_SCOPE_NAMES else name
            for text, where in _texts(document, location, block):
                try:
                    annotated.append((text, intent, _values(text)))
                except ValueError as error:
                    raise document.error(where, f"{error}, in {text!r}") from None
    return [_example(text, intent, values, synonyms) for text, intent, values in annotated]


def _blocks(document: Document) -> Iterator[tuple[str, str, Location, Any]]:
    blocks = document.data.get("nlu") or []
    if not isinstance(blocks, list):
        raise document.error(["nlu"], "nlu: expected a list, with items such as '- intent: greet'")
    for position, block in enumerate(blocks):
        kind = next((kind for kind in _KINDS if isinstance(block, dict) and kind in block), None)
        if kind is None or not isinstance(block[kind], str) or not tidy(block[kind]):
            raise document.error(["nlu", position], f"expected one of {', '.join(_KINDS)}, with its name")
        if "examples" not in block:
            raise document.error(["nlu", position], f"the {kind} {block[kind]} has no key `examples`")
        yield kind, tidy(block[kind]), ("nlu", position, "examples"), block["examples"]


def _texts(document: Document, location: Location, examples: Any) -> Iterator[tuple[str, Location]]:
    if isinstance(examples, str):
        if _is_folded(document, location, examples):
            raise document.error(location, "examples: write '|' and not '>', which joins the lines into one")
        for offset, line in enumerate(examples.split("\n"), start=1):
            where = (*location, offset)
            document.lines[where] = document.line(*location) + offset
            if tidy(line).startswith("-"):
                if text := tidy(tidy(line)[1:]):
                    yield text, where
            elif tidy(line) and not tidy(line).startswith("#"):
                raise document.error(where, "each example must be on a line that starts with '- '")
        return
    if not isinstance(examples, list):
        raise document.error(location, "examples: expected a block of lines after '|', or a list")
    for position, item in enumerate(examples):
        given = item.get("text") if isinstance(item, dict) else item
        if not isinstance(given, str):
            raise document.error((*location, position), "expected text, or an item with the key `text`")
        if text := tidy(given):
            yield text, (*location, position)


def _is_folded(document: Document, location: Location, block: str) -> bool:
    if "\n" in block.strip() or " - " not in block:
        return False
    lines = read_text(Path(document.source)).splitlines()
    return bool(re.search(r":\s*>", lines[document.line(*location) - 1]))


def _values(text: str) -> list[str]:
    """What each annotation in the text stands for: its value, or else its own words."""
    if _UNCLOSED.search(_ANNOTATION.sub("", text)):
        raise ValueError("an entity annotation is not closed")
    values = []
    for found in _ANNOTATION.finditer(text):
        if found["short"]:
            value = found["short"].partition(":")[2]
        else:
            try:
                given = json.loads(found["json"])
            except json.JSONDecodeError as error:
                raise ValueError(f"an entity annotation is not JSON ({error.msg})") from None
            value = str((given[0] if isinstance(given, list) else given).get("value", ""))
        values.append(tidy(value) or found["words"])
    return values


def _example(annotated: str, intent: str, values: list[str], synonyms: Synonyms) -> Example:
    def plain(text: str) -> str:
        return _ANNOTATION.sub(r"\g<words>", text)

    rewordings: dict[str, None] = {}
    for found, value in zip(_ANNOTATION.finditer(annotated), values, strict=True):
        groups = (group for group in synonyms.values() if value.lower() in map(str.lower, group))
        for synonym in next(groups, [value]):
            rewordings[tidy(plain(annotated[: found.start()]) + synonym + plain(annotated[found.end() :]))] = None
    text = tidy(plain(annotated))
    rewordings.pop(text, None)
    return Example(text, intent, tuple(rewordings)[:_MAX_REWORDINGS])
