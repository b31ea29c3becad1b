"""Values that the speaker takes back: "not 300, 3000" and "300, sorry, 3000"."""

from collections.abc import Sequence
from fractions import Fraction

from sabia_parser.cardinals import THOUSAND
from sabia_parser.findings import Finding, Quantity
from sabia_parser.grammar import Grammar
from sabia_parser.lists import give_multiplier
from sabia_parser.money import read_currency
from sabia_parser.patterns import Phrases
from sabia_parser.sentence import Sentence

_MAX_WORDS_BETWEEN = 8
_MAX_FINDINGS_AWAY = 4
_STOPS = ("", ".", "!")


def withdraw_corrected(sentence: Sentence, findings: Sequence[Finding], grammar: Grammar) -> None:
    """Marks what was taken back. A bare number that replaces a value measures the same thing."""
    replaceable: list[Finding] = []
    for position, finding in enumerate(findings):
        earlier = findings[max(position - _MAX_FINDINGS_AWAY, 0) : position]
        floor = earlier[-1].end if earlier else 0
        denial = _cue_before(sentence, finding.start, floor, grammar.denials, grammar, across_marks=False)
        if denial is not None:
            others = [*earlier, *findings[position + 1 : position + 1 + _MAX_FINDINGS_AWAY]]
            replacement = _counterpart(finding, others)
            if replacement:
                _replace(finding, replacement)
            elif not grammar.repairs.at(sentence, denial) and "?" not in sentence.words[finding.end : finding.end + 3]:
                # "not 300" withdraws it even so. "isn't 300 enough?" does not, nor "não 300", which is also "no, 300".
                finding.withdrawn = grammar.denials.skip(sentence, denial) == finding.start
            continue
        if earlier and _is_repair(sentence, finding, floor, grammar):
            replaceable = list(earlier)
        elif finding.start - floor > 1:
            replaceable = []
        if mistake := _counterpart(finding, replaceable):
            _replace(mistake, finding)


def correct_currencies(sentence: Sentence, findings: Sequence[Finding], grammar: Grammar) -> None:
    """Applies a correction of the currency alone: "5000 reais, sorry, dollars"."""
    amount = None
    for position, finding in enumerate(findings):
        if isinstance(finding, Quantity) and finding.kind == "money":
            amount = finding
        following = findings[position + 1].start if position + 1 < len(findings) else sentence.length
        for index in range(finding.end + 1, following):
            named = None if grammar.denials.before(sentence, index) else read_currency(sentence, index, grammar)
            if amount and named and _has_repair_before(sentence, index, finding.end, grammar):
                amount.currency = named[0]


def _has_repair_before(sentence: Sentence, index: int, floor: int, grammar: Grammar) -> bool:
    return _cue_before(sentence, index, floor, grammar.repairs, grammar, across_marks=True) is not None


def _is_repair(sentence: Sentence, finding: Finding, floor: int, grammar: Grammar) -> bool:
    if _has_repair_before(sentence, finding.start, floor, grammar):
        return True
    # The cue may also come last: "300... 3000, actually".
    after = finding.end + (sentence.word(finding.end) == ",")
    cue = grammar.repairs.at(sentence, after)
    if not cue or sentence.word(cue[1]) not in _STOPS or grammar.denials.at(sentence, after):
        return False
    return all(sentence.is_mark(index) for index in range(floor, finding.start))


def _cue_before(
    sentence: Sentence, index: int, floor: int, cues: Phrases[bool], grammar: Grammar, *, across_marks: bool
) -> int | None:
    """Where a cue starts, if only words of no weight stand between it and `index`."""
    for _ in range(_MAX_WORDS_BETWEEN):
        if index <= floor:
            break
        if cue := cues.before(sentence, index):
            idiom = grammar.idioms.before(sentence, index)
            return None if idiom and idiom[1] < cue[1] else cue[1]
        light = grammar.fillers.before(sentence, index) or grammar.lead_ins.before(sentence, index)
        if skipped := light or grammar.money_cues.before(sentence, index):
            index = skipped[1]
        elif across_marks and sentence.is_mark(index - 1):
            index -= 1
        else:
            break
    return None


def _counterpart(finding: Finding, others: Sequence[Finding]) -> Finding | None:
    """The last finding of the same kind or, where a number is bare, the one that is nearest in size."""
    standing = [other for other in reversed(others) if not other.withdrawn]
    if finding.kind != "number" and (same := [other for other in standing if other.kind == finding.kind]):
        return same[0]
    if not isinstance(finding, Quantity):
        return None
    quantities = [other for other in standing if isinstance(other, Quantity) and _may_match(finding, other)]
    return min(quantities, key=lambda other: _distance(finding, other), default=None)


def _may_match(one: Quantity, other: Quantity) -> bool:
    bare, explained = (one, other) if one.is_bare else (other, one)
    return bare.is_bare and (explained.kind in ("number", "money") or _distance(bare, explained) <= 12)


def _distance(one: Quantity, other: Quantity) -> Fraction:
    low, high = sorted((abs(one.value) + 1, abs(other.value) + 1))
    return high / low


def _replace(mistake: Finding, replacement: Finding) -> None:
    mistake.withdrawn = True
    if not (isinstance(mistake, Quantity) and isinstance(replacement, Quantity)):
        return
    if replacement.is_bare:
        if mistake.numeral.scale >= THOUSAND and replacement.numeral.scale == 1 and replacement.value < 100:
            give_multiplier(replacement, mistake.numeral.scale)  # "10 mil, aliás, 20"
        replacement.take_kind(mistake)
    elif mistake.is_bare:
        mistake.take_kind(replacement)
    replacement.currency = replacement.currency or mistake.currency
