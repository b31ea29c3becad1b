"""spaCy's dependency parser. spaCy is slow to import and large, so nothing here loads before it is needed."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from sabia_parser.grammar_file import ModelSpec
from sabia_parser.models import model_folder

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc, Token

_UNUSED = ["ner", "lemmatizer", "senter"]
# Readers of JSON limit its nesting. Words below this depth are listed under their ancestor at it.
_MAX_DEPTH = 40

Branches = dict[str, "Branches"]


def load_model(model: ModelSpec) -> Language:
    import spacy

    return spacy.load(model_folder(model), exclude=_UNUSED)


def tree_json(tree: Doc) -> str:
    """Nested objects keyed "word POS dep". A key that repeats among siblings gets a number: "very ADV advmod 2"."""
    roots = [token for token in tree if token.head.i == token.i]
    return json.dumps(_branches(roots, depth=1), ensure_ascii=False)


def _branches(tokens: list[Token], depth: int) -> Branches:
    branches: Branches = {}
    seen: dict[str, int] = {}
    for token in tokens:
        if depth > _MAX_DEPTH:
            below = []
        elif depth == _MAX_DEPTH:
            below = [each for each in token.subtree if each.i != token.i]
        else:
            below = list(token.children)
        if token.is_space and not below:
            continue
        key = f"{token.text} {token.pos_} {token.dep_}"
        seen[key] = seen.get(key, 0) + 1
        branches[key if seen[key] == 1 else f"{key} {seen[key]}"] = _branches(below, depth + 1)
    return branches
