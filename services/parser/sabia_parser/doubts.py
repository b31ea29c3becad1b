"""Numbers that only the dependency tree can place: "3 cats" is a count, and "Maria is 35" an age."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

from sabia_parser.findings import Quantity
from sabia_parser.grammar import Grammar
from sabia_parser.sentence import Sentence
from sabia_parser.slots import MAX_AGE

if TYPE_CHECKING:
    from spacy.tokens import Token

_MAX_COUNT = 100
_MAX_WORDS_TO_NOUN = 3
_SUBJECTS = ("nsubj", "nsubjpass", "nsubj:pass")


def find_doubts(
    sentence: Sentence, quantities: Sequence[Quantity], grammar: Grammar, topic_words: Collection[int]
) -> list[Quantity]:
    """The quantities whose kind the tree could change."""
    return [
        quantity
        for quantity in quantities
        if _may_be_age(sentence, quantity, grammar, topic_words)
        or (quantity.end not in topic_words and _may_be_count(sentence, quantity, grammar))
    ]


def settle_doubt(sentence: Sentence, quantity: Quantity, token: Token, grammar: Grammar) -> None:
    """`token` is the quantity's numeral in the tree."""
    if quantity.is_bare and _counts_a_noun(token):
        quantity.kind = "count"
    elif grammar.age_verbs.before(sentence, quantity.start) and _is_said_of_a_person(token, grammar):
        quantity.kind = "age"


def _may_be_count(sentence: Sentence, quantity: Quantity, grammar: Grammar) -> bool:
    if not quantity.is_bare or quantity.value.denominator != 1 or not 0 < quantity.value < _MAX_COUNT:
        return False
    is_known = grammar.money_nouns.at(sentence, quantity.end) or grammar.repairs.at(sentence, quantity.end)
    return not is_known and not grammar.ends_phrase(sentence, quantity.end)


def _may_be_age(sentence: Sentence, quantity: Quantity, grammar: Grammar, topic_words: Collection[int]) -> bool:
    is_in_years = quantity.kind == "duration" and quantity.parts[0].unit.symbol == "Y"
    verb = grammar.age_verbs.before(sentence, quantity.start)
    if not verb or not (quantity.is_bare or is_in_years) or not 0 < quantity.value <= MAX_AGE:
        return False
    subject = verb[1] - 1
    if subject in topic_words or grammar.money_cues.before(sentence, verb[1]):
        return False
    return not grammar.ends_phrase(sentence, subject)


def _counts_a_noun(token: Token) -> bool:
    is_near = 0 < token.head.i - token.i <= _MAX_WORDS_TO_NOUN
    return token.dep_ == "nummod" and token.head.pos_ in ("NOUN", "PROPN") and is_near


def _is_said_of_a_person(token: Token, grammar: Grammar) -> bool:
    for node in (token, *token.ancestors):
        for subject in (child for child in node.children if child.dep_ in _SUBJECTS):
            is_name = subject.pos_ == "PROPN" and subject.text.istitle()
            return is_name or grammar.people.at(Sentence(subject.text), 0) is not None
    return False
