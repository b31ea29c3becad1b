"""An app's replies in one language: text with `{placeholders}`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import Path

from sabia.common import yamlfile
from sabia.errors import SabiaError

_PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")


class Phrases:
    """One language's replies, by key, each a text with `{placeholders}`."""

    def __init__(self, templates: Mapping[str, str]) -> None:
        self.templates = templates

    def __contains__(self, key: str) -> bool:
        return key in self.templates

    def render(self, key: str, values: Mapping[str, object]) -> str:
        """Fills the placeholders in one pass, so a brace in what a person wrote stays a brace."""
        if key not in self.templates:
            raise SabiaError(f"There is no reply {key!r}. Add it to the app's LANGUAGE/replies.yaml.")
        pieces = [*_pieces(self.templates[key])]
        for index in range(1, len(pieces), 2):
            name = pieces[index]
            pieces[index] = str(values[name]) if name in values else f"{{{name}}}"
        return "".join(pieces)


@lru_cache(maxsize=4096)
def _pieces(template: str) -> tuple[str, ...]:
    """Text and the names of placeholders, by turns."""
    return tuple(_PLACEHOLDER.split(template))


def read_phrases(paths: Iterable[Path]) -> Phrases:
    templates: dict[str, str] = {}
    for path in paths:
        templates |= yamlfile.load(path, text_only=True).validate(dict[str, str])
    return Phrases({key: text.strip() for key, text in templates.items()})
