"""One pass over a sentence, from left to right, in which the longest reading at each position wins."""

from dataclasses import replace
from datetime import date
from functools import cached_property
from typing import cast

from sabia_parser.dates import resolve_date
from sabia_parser.findings import Finding, Kind, Moment, Quantity
from sabia_parser.grammar import Grammar
from sabia_parser.patterns import Match
from sabia_parser.sentence import Sentence
from sabia_parser.slots import Slots
from sabia_parser.times import resolve_times


def scan(sentence: Sentence, grammar: Grammar, today: date) -> list[Finding]:
    return _Scan(sentence, grammar, today).run()


class _Scan:
    def __init__(self, sentence: Sentence, grammar: Grammar, today: date) -> None:
        self._sentence = sentence
        self._grammar = grammar
        self._today = today
        self._slots = Slots(sentence, grammar)
        self._found: list[Finding] = []

    def run(self) -> list[Finding]:
        sentence, grammar = self._sentence, self._grammar
        index = 0
        while index < sentence.length:
            if sentence.words[index] not in grammar.starts and not sentence.is_digits(index):
                index += 1
            elif idiom := grammar.idioms.at(sentence, index):
                index = idiom[1]
            elif finding := self._read(index):
                if not self._is_frequency(finding):
                    self._found.append(finding)
                index = finding.end
            else:
                index += 1
        return self._found

    def _read(self, index: int) -> Finding | None:
        quantity = self._slots.quantity(index)
        is_led_in = quantity and quantity.parts and self._grammar.lead_ins.before(self._sentence, index)
        for match in self._grammar.patterns.matches(self._sentence, index, self._slots.read):
            if quantity and is_led_in and match.end == quantity.end:
                break  # "por 8h" is a length, though "8h" is a time.
            if not self._cuts_a_quantity(index, match.end) and (finding := self._interpret(index, match)):
                return finding
        return quantity

    def _cuts_a_quantity(self, start: int, end: int) -> bool:
        """Whether a match stops inside a quantity, as "at 5" would in "at 5%" and "in 2030" in "in 2030 days"."""
        index = start
        while index < end:
            quantity = self._slots.quantity(index)
            index = quantity.end if quantity else index + 1
        return index > end or (self._sentence.is_digits(end - 1) and self._sentence.digits_after(end, ("/", "-", ".")))

    def _interpret(self, start: int, match: Match) -> Finding | None:
        if match.label == "date":
            days = resolve_date({capture.slot: capture.value for capture in match.captures}, self._today)
            if not days:
                return None
            return Moment("date", start, match.end, (str(days.first),), str(days.last or ""))
        if match.label == "time":
            clocks = [capture.value for capture in match.captures if capture.slot != "end"]
            times = resolve_times(clocks, self._day_part, self._grammar.morning_from)
            return Moment("time", start, match.end, *times) if times else None
        for capture in match.captures:
            if capture.slot not in ("person", "end") and (quantity := self._slots.quantity(capture.start)):
                return replace(quantity, kind=cast(Kind, match.label))
        return None

    def _is_frequency(self, finding: Finding) -> bool:
        """ "500 a month" and "twice a year" name no period."""
        if not isinstance(finding, Quantity) or finding.kind != "duration":
            return False
        sentence, grammar = self._sentence, self._grammar
        if grammar.frequencies.before(sentence, finding.start):
            return True
        last = self._found[-1] if self._found else None
        follows_quantity = isinstance(last, Quantity) and last.end == finding.start
        is_article = finding.numeral.doubtful and not grammar.number_words.at(sentence, finding.start)
        return follows_quantity and is_article and finding.value == 1 and len(finding.parts) == 1

    @cached_property
    def _day_part(self) -> str | None:
        """The part of the day that the message names anywhere, as in "tomorrow morning at 8"."""
        sentence, grammar = self._sentence, self._grammar
        named = set()
        index = 0
        while index < sentence.length:
            if part := grammar.day_parts.at(sentence, index):
                named.add(part[0])
            index = max(index + 1, grammar.idioms.skip(sentence, index))
        return named.pop() if len(named) == 1 else None
