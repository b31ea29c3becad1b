"""The steps from a message to its parse. They do no I/O; the caller supplies the tree when one is wanted."""

from __future__ import annotations

import unicodedata
from datetime import date
from typing import TYPE_CHECKING

from sabia.apps.topics import Topics
from sabia.v1.understanding_pb2 import Parse
from sabia_parser import amounts, frame, lists
from sabia_parser.corrections import withdraw_corrected
from sabia_parser.doubts import find_doubts, settle_doubt
from sabia_parser.findings import Quantity
from sabia_parser.grammar import Grammar
from sabia_parser.questions import is_question
from sabia_parser.scan import scan
from sabia_parser.sentence import Sentence

if TYPE_CHECKING:
    from spacy.tokens import Doc

MAX_CHARACTERS = 4_000


class Analysis:
    """A message after the cheap steps. `finish` completes it, once."""

    def __init__(self, text: str, grammar: Grammar, topics: Topics | None, today: date) -> None:
        self.grammar = grammar
        self._sentence = sentence = Sentence(unicodedata.normalize("NFC", text[:MAX_CHARACTERS])[:MAX_CHARACTERS])
        self._topics = topics.spans(sentence.text) if topics else []
        self._findings = scan(sentence, grammar, today)
        self._quantities = [finding for finding in self._findings if isinstance(finding, Quantity)]
        lists.share_backwards(sentence, self._quantities, grammar)
        self._doubts = find_doubts(sentence, self._quantities, grammar, self._topic_words())
        self._drafted: frame.Converted | None = None

    @property
    def has_doubts(self) -> bool:
        return bool(self._doubts)

    def text_for_tree(self) -> str:
        self._drafted = frame.convert(self._sentence, self._findings)
        return self._drafted.text

    def consult(self, tree: Doc) -> None:
        """Settles the doubts with the tree of `text_for_tree`."""
        for quantity in self._doubts:
            offset = self._drafted.offsets[quantity.numeral.start] if self._drafted else 0
            if tokens := tree.char_span(offset, offset + 1, alignment_mode="expand"):
                settle_doubt(self._sentence, quantity, tokens[0], self.grammar)

    def finish(self) -> Parse:
        sentence, grammar, quantities = self._sentence, self.grammar, self._quantities
        amounts.mark_plain_amounts(sentence, quantities, grammar)
        withdraw_corrected(sentence, self._findings, grammar)
        lists.share_forwards(sentence, quantities, grammar)
        amounts.mark_implied_amounts(sentence, quantities, grammar)
        lists.share_among_amounts(sentence, quantities, grammar)
        amounts.settle_amounts(sentence, quantities, grammar)
        converted = frame.convert(sentence, self._findings)
        return Parse(
            converted=converted.text,
            numbers=converted.numbers,
            template=frame.template(sentence, self._findings),
            entities=frame.entities(sentence, self._findings),
            topics=dict.fromkeys(span.topic for span in self._topics),
            question=is_question(sentence, grammar),
        )

    def _topic_words(self) -> set[int]:
        if not (self._topics and self._quantities):
            return set()
        characters = {place for span in self._topics for place in range(span.start, span.end)}
        return {index for index, (first, _) in enumerate(self._sentence.spans) if first in characters}
