"""Lengths of time, and their ISO 8601 form."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from sabia_parser.cardinals import Numeral
from sabia_parser.digits import decimal_text
from sabia_parser.findings import Part, Quantity
from sabia_parser.grammar import Grammar, Unit
from sabia_parser.numerals import read_fraction, read_numeral
from sabia_parser.sentence import Sentence

_DAY = 86_400
_DAYS_IN_MONTH = 30
_MONTHS = {"Y": 12, "M": 1}
_SECONDS = {"W": 7 * _DAY, "D": _DAY, "TH": 3600, "TM": 60, "TS": 1}
_MINUTE = Unit("TM", 1)


class Length(NamedTuple):
    months: int
    days: int
    seconds: int


def read_period(sentence: Sentence, numeral: Numeral, grammar: Grammar) -> Quantity | None:
    """ "six months", "half a year", "2 anos e meio", "1 year and 6 months", "1h30"."""
    found = _unit_after(sentence, numeral, grammar)
    if not found:
        return None
    unit, unit_start, end = found
    if numeral.grouped and unit.symbol == "D":
        numeral = replace(numeral, value=numeral.grouped, grouped=None)  # Nobody counts thousandths of a day.
    parts = (Part(numeral.value, unit),)
    period = Quantity(
        "duration", numeral.start, end, (numeral,), numeral.value, parts=parts, unit_span=(unit_start, end)
    )
    while _add_part(sentence, period, grammar):
        pass
    return period


def read_whole_period(sentence: Sentence, start: int, grammar: Grammar) -> Quantity | None:
    """ "all week", "another month", "todo o ano"."""
    whole = grammar.whole.at(sentence, start)
    if not whole or not grammar.units.at(sentence, whole[1] + (sentence.word(whole[1]) == "-")):
        return None
    return read_period(sentence, Numeral(Fraction(1), start, whole[1], doubtful=True), grammar)


def length_of(parts: Sequence[Part]) -> Length:
    """The parts in whole numbers, without their sign. What is left of a month counts 30 days to the month."""
    months = seconds = Fraction(0)
    for amount, unit in parts:
        months += abs(amount) * unit.size * _MONTHS.get(unit.symbol, 0)
        seconds += abs(amount) * unit.size * _SECONDS.get(unit.symbol, 0)
    whole_months, rest = divmod(months, 1)
    days = 0
    if any(unit.symbol in ("W", "D") for _, unit in parts):
        days, seconds = divmod(seconds, _DAY)
    return Length(whole_months, days + round(rest * _DAYS_IN_MONTH), round(seconds))


def iso_period(parts: Sequence[Part]) -> str:
    """In the speaker's own unit when that takes a whole number, and otherwise in the next smaller one."""
    amount, unit = parts[0]
    sign = "-" if amount < 0 else ""
    count = abs(amount) * unit.size
    if len(parts) == 1 and count.denominator == 1:
        return f"{sign}P{unit.symbol[:-1]}{decimal_text(count)}{unit.symbol[-1]}"
    months, days, seconds = length_of(parts)
    in_years = unit.symbol == "Y" and months % 12 == 0
    date = (_term(months // 12, "Y") if in_years else _term(months, "M")) + _term(days, "D")
    size, symbol = next((size, symbol) for size, symbol in ((3600, "H"), (60, "M"), (1, "S")) if seconds % size == 0)
    time = f"T{_term(seconds // size, symbol)}" if seconds else ""
    return f"{sign}P{date + time or '0D'}"


def _term(count: int, symbol: str) -> str:
    return decimal_text(Fraction(count)) + symbol if count else ""


def _unit_after(sentence: Sentence, numeral: Numeral, grammar: Grammar) -> tuple[Unit, int, int] | None:
    index = numeral.end
    if sentence.is_digits(index - 1) and (short := grammar.short_units.at(sentence, index)) and sentence.glued(index):
        return short[0], index, short[1]
    if sentence.word(index) == "-":
        index += 1
    elif 0 < numeral.value < 1 and sentence.is_letters(index - 1):
        index = grammar.articles.skip(sentence, grammar.of.skip(sentence, index))
    index = grammar.unit_adjectives.skip(sentence, index)
    found = grammar.units.at(sentence, index)
    if not found:
        return None
    unit, end = found
    if numeral.doubtful and (unit.symbol == "TS" or (sentence.word(index - 1) == "-" and sentence.gap(index))):
        return None  # "a second option"
    return unit, index, end


def _add_part(sentence: Sentence, period: Quantity, grammar: Grammar) -> bool:
    """Takes in a following part, if it is less than one of the last unit: "1 year and 18 months" is two periods."""
    last = period.parts[-1]
    if last.amount.denominator != 1:
        return False
    after_comma = sentence.word(period.end) == ","
    index = grammar.plus.skip(sentence, period.end + after_comma)
    numeral = read_numeral(sentence, index, grammar)
    if not numeral or numeral.value <= 0:
        return False
    if following := _unit_after(sentence, numeral, grammar):
        part, end = Part(numeral.value, following[0]), following[2]
        if _roughly(Part(Fraction(1), part.unit)) >= _roughly(Part(Fraction(1), last.unit)):
            return False
        if after_comma and grammar.choices.at(sentence, end):
            return False  # "1 year, 6 months or 3 months"
    elif after_comma:
        return False
    elif index > period.end and numeral.value < 1 and read_fraction(sentence, index, grammar):
        period.parts += (Part(numeral.value, last.unit),)
        period.end = numeral.end
        return True
    elif last.unit.symbol == "TH" and sentence.is_digits(index) and sentence.glued(index):
        part, end = Part(numeral.value, _MINUTE), numeral.end
    else:
        return False
    if _roughly(part) >= _roughly(Part(Fraction(1), last.unit)):
        return False
    period.parts += (part,)
    period.numerals += (numeral,)
    period.end = end
    return True


def _roughly(part: Part) -> Fraction:
    """Seconds, near enough to compare parts."""
    symbol = part.unit.symbol
    return part.amount * part.unit.size * (_SECONDS.get(symbol) or _MONTHS[symbol] * _DAYS_IN_MONTH * _DAY)
