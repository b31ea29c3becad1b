"""spaCy's dependency parser. spaCy is slow to import and large, so nothing here loads before it is needed."""

from __future__ import annotations

import threading
from typing import TYPE_CHECKING

from sabia_parser.grammar_file import ModelSpec
from sabia_parser.models import model_folder
from sabia_parser.tree import Tree, Word

if TYPE_CHECKING:
    from spacy.language import Language

# "strings" spells out each word that has a vector. The vectors are found by hash, so it would only take up memory.
# deploy/slim_image.py leaves these parts out of the image.
_UNUSED = ["ner", "lemmatizer", "senter", "strings"]
# spaCy's circular imports and lazily filled registries are not safe to run from two threads at once.
_LOADING = threading.Lock()


def load_model(model: ModelSpec) -> Language:
    folder = model_folder(model)
    with _LOADING:
        import spacy

        return spacy.load(folder, exclude=_UNUSED)


def parse_tree(nlp: Language, text: str) -> Tree:
    # Outside a memory zone, spaCy keeps every new word for good.
    with nlp.memory_zone():
        return Tree([Word(token.text, token.idx, token.pos_, token.dep_, token.head.i) for token in nlp(text)])
