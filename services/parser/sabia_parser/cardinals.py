"""Numbers built from words, digits and multipliers: "two hundred and five", "10 mil e 500", "1.5k"."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from sabia_parser.digits import read_digits
from sabia_parser.grammar import Grammar
from sabia_parser.sentence import Sentence

_MAX_WORDS = 40
THOUSAND = 1000


@dataclass(frozen=True, slots=True)
class Numeral:
    """A number, and the tokens that spell it."""

    value: Fraction
    start: int
    end: int
    scale: int = 1
    """The last multiplier in it: 1000 for "3k"."""
    grouped: Fraction | None = None
    """Its value if its decimal mark is meant to separate thousands."""
    doubtful: bool = False
    """It is a number only beside a unit or the like: "a", "one", "um", "half"."""


class _Term(NamedTuple):
    value: Fraction
    scale: int
    room: int
    """What is added next must be below this: after "twenty", 10."""


def read_cardinal(sentence: Sentence, start: int, grammar: Grammar) -> Numeral | None:
    if digits := read_digits(sentence, start, grammar):
        first = Numeral(digits.value, start, digits.end, grouped=digits.grouped)
        return extend(sentence, first, grammar)
    if word := grammar.number_words.at(sentence, start):
        value, end = word
        first = Numeral(Fraction(value), start, end, doubtful=grammar.doubtful.at(sentence, start) is not None)
        return extend(sentence, first, grammar, _room_after(value))
    if grammar.multipliers.at(sentence, start):
        return extend(sentence, Numeral(Fraction(1), start, start), grammar)
    return None


def extend(sentence: Sentence, first: Numeral, grammar: Grammar, room: int = 0) -> Numeral:
    """Takes in the multipliers and the smaller numbers that follow `first`."""
    terms = [_Term(first.value, 1, room)]
    numeral = multiplied = first
    for _ in range(_MAX_WORDS):
        index = numeral.end + _hyphen(sentence, numeral.end)
        suffix = _suffix(sentence, numeral, grammar)
        if multiplier := grammar.multipliers.at(sentence, index) or suffix:
            scale, end = multiplier
            if not _multiply(terms, scale, room=0 if suffix else scale):
                return multiplied  # Two numbers, as in "5 thousand and 10 thousand".
            numeral = multiplied = Numeral(_total(terms), first.start, end, scale)
        elif addend := _addend(sentence, grammar.plus.skip(sentence, index), terms[-1], grammar):
            term, end = addend
            terms.append(term)
            numeral = Numeral(_total(terms), first.start, end, multiplied.scale)
        else:
            break
    if multiplied.scale >= THOUSAND and numeral is not multiplied:
        return (
            multiplied if _stands_apart(sentence, numeral.value - multiplied.value, numeral.end, grammar) else numeral
        )
    return numeral


def _stands_apart(sentence: Sentence, tail: Fraction, end: int, grammar: Grammar) -> bool:
    """Whether what follows the thousands is a number of its own, as in "10 mil e 2 anos" and "5 mil e 2 filhos"."""
    in_digits = sentence.is_digits(end - 1)
    if grammar.measure_at(sentence, end) or grammar.people.at(sentence, end):
        return in_digits or tail < 100
    return in_digits and tail < 100 and not grammar.currency_names.at(sentence, end)


def with_decimals(sentence: Sentence, whole: Numeral, grammar: Grammar) -> Numeral:
    """ "two point five", "nine point oh four", "dois vírgula vinte e cinco milhões"."""
    point = grammar.point.at(sentence, whole.end)
    if not point or whole.value.denominator != 1:
        return whole
    places, end = "", point[1]
    while len(places) < _MAX_WORDS and (part := _plain(sentence, end, grammar)):
        places += str(part[0])
        end = part[1]
    if not places:
        return whole
    value = whole.value + Fraction(int(places), 10 ** len(places))
    return extend(sentence, replace(whole, value=value, end=end, doubtful=False), grammar)


def read_small(sentence: Sentence, start: int, grammar: Grammar) -> tuple[int, int] | None:
    """A whole number in words with no multiplier: "twenty-one", "vinte e um"."""
    word = grammar.number_words.at(sentence, start)
    if not word:
        return None
    total, end = word
    room = _room_after(total)
    while more := grammar.number_words.at(sentence, grammar.plus.skip(sentence, end + _hyphen(sentence, end))):
        if not 0 < more[0] < room:
            break
        total, end, room = total + more[0], more[1], _room_after(more[0])
    return total, end


def read_ordinal(sentence: Sentence, start: int, grammar: Grammar) -> tuple[int, int] | None:
    """ "3rd", "third", "twenty-first", "1º"."""
    if sentence.is_digits(start):
        suffix = grammar.ordinal_suffixes.at(sentence, start + 1)
        return (int(sentence.word(start)), suffix[1]) if suffix and sentence.glued(start + 1) else None
    tens = grammar.number_words.at(sentence, start)
    if tens and (unit := grammar.ordinals.at(sentence, tens[1] + _hyphen(sentence, tens[1]))):
        return (tens[0] + unit[0], unit[1]) if unit[0] < _room_after(tens[0]) else None
    return grammar.ordinals.at(sentence, start)


def _plain(sentence: Sentence, start: int, grammar: Grammar) -> tuple[int | str, int] | None:
    if sentence.is_digits(start) and len(sentence.word(start)) < _MAX_WORDS:
        return sentence.word(start), start + 1
    return read_small(sentence, start, grammar)


def _hyphen(sentence: Sentence, index: int) -> int:
    """1 when a hyphen joins two words here."""
    return int(sentence.word(index) == "-" and sentence.is_letters(index - 1) and sentence.is_letters(index + 1))


def _suffix(sentence: Sentence, numeral: Numeral, grammar: Grammar) -> tuple[int, int] | None:
    """A short multiplier. After "for", the "m" of "6m" is a unit of time instead."""
    suffix = grammar.suffixes.at(sentence, numeral.end)
    if not suffix or numeral.doubtful or (sentence.glued(suffix[1]) and sentence.word(suffix[1]).isalnum()):
        return None
    is_unit = grammar.short_units.at(sentence, numeral.end) and (
        grammar.lead_ins.before(sentence, numeral.start) or grammar.short_units.before(sentence, numeral.start)
    )
    return None if is_unit else suffix


def _multiply(terms: list[_Term], scale: int, room: int) -> bool:
    """Multiplies the trailing terms of a smaller scale. False when the words make no single number."""
    taken = []
    while terms and terms[-1].scale < scale:
        taken.append(terms.pop())
    value = _total(taken) * scale
    if not taken or (terms and value >= terms[-1].room):
        return False
    terms.append(_Term(value, scale, room))
    return True


def _addend(sentence: Sentence, index: int, last: _Term, grammar: Grammar) -> tuple[_Term, int] | None:
    if not last.room or (last.scale > 1 and _starts_fraction(sentence, index, grammar)):
        return None
    if word := grammar.number_words.at(sentence, index):
        term, end = _Term(Fraction(word[0]), 1, _room_after(word[0])), word[1]
    elif multiplier := grammar.multipliers.at(sentence, index):
        term, end = _Term(Fraction(multiplier[0]), multiplier[0], multiplier[0]), multiplier[1]
    elif last.scale > 1 and (digits := read_digits(sentence, index, grammar)):
        term, end = _Term(digits.value, 1, 0), digits.end
    else:
        return None
    return (term, end) if 0 < term.value < last.room else None


def _starts_fraction(sentence: Sentence, index: int, grammar: Grammar) -> bool:
    """The "three" of "a million and three quarters" is not added to the million."""
    top = read_small(sentence, index, grammar)
    if not top:
        return False
    names = grammar.fractions if top[0] == 1 else grammar.plural_fractions
    bottom = names.at(sentence, top[1] + _hyphen(sentence, top[1]))
    return bottom is not None and top[0] < bottom[0]


def _room_after(value: int) -> int:
    if value >= 100 and value % 100 == 0:
        return 100
    return 10 if value >= 20 and value % 10 == 0 else 0


def _total(terms: list[_Term]) -> Fraction:
    return sum((term.value for term in terms), Fraction(0))
