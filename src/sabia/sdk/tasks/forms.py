"""Exact forms of a request, such as `tell {person} that {text}`. One that a message fits accounts for its every word.

In a form, `[at]` is optional and `(move|shift)` is either. A slot that is not text stands for a parsed value.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from sabia.common.text import fold
from sabia.errors import SabiaError
from sabia.sdk.tasks.commands import Start
from sabia.sdk.tasks.said import Found, Said
from sabia.sdk.tasks.spec import Slot, TaskSpec
from sabia.sdk.tasks.values import read_values, unquoted
from sabia.v1.understanding_pb2 import Span

_PIECE = re.compile(r"\{(\w+)\}|([\w']+)|(\S)")
_SYNTAX = {"[": "(?:", "]": ")?", "(": "(?:", ")": ")", "|": "|"}
_TEXT = r"[^\s,:;!?]+?(?: +[^\s,:;!?]+?){0,7}?"
# While a form is matched, each character of a value is one of these, by its kind.
_KINDS = ("date", "time", "number", "money", "percent", "duration", "pattern", "email")
_MASKS = {kind: chr(0xE000 + number) for number, kind in enumerate(_KINDS)}
_KNOWN_MASKS = 0xE100
# What may stand between the names of a list. The word "and" is masked as a comma.
_BETWEEN_NAMES = r"[ ,&]++"


def in_forms(specs: Mapping[str, TaskSpec], whole: Said) -> list[Start]:
    """The requests of a message that is one form, or whose every clause is one."""
    if start := _in_a_form(specs, whole):
        return [start]
    starts = []
    for clause in whole.clauses if len(whole.clauses) > 1 else ():
        opening = clause.start
        for joint in whole.find("joint", clause.start, clause.end):
            opening = opening if whole.text[opening : joint.start].strip(" ,") else joint.end
        if not (start := _in_a_form(specs, whole.part(opening, clause.end))):
            return []
        starts.append(start)
    return starts


def _in_a_form(specs: Mapping[str, TaskSpec], said: Said) -> Start | None:
    for spec in specs.values():
        if (found := match_form(spec, said)) is not None:
            # A form's text slot takes any words, so where that is in doubt, the examples' marks know better.
            has_draft = any(slot.kind == "draft" for slot in spec.slots.values())
            is_read_better = not (found.sure or has_draft) and said.intent == spec.name and said.spans
            return None if is_read_better else Start(spec.name, found, exact=found.sure)
    return None


def match_form(spec: TaskSpec, said: Said) -> Found | None:
    """The task's values, if all that was said is in one of its forms."""
    if not (forms := spec.at_once.get(said.language)):
        return None
    plain = fold(said.text).replace("’", "'")
    masked = plain
    for each in said.entities:
        if mask := _MASKS.get("number" if each.kind == "count" else each.kind):
            masked = masked[: each.start] + mask * (each.end - each.start) + masked[each.end :]
    known = [each for each in said.known if each.slot in spec.slots and spec.slots[each.slot].known]
    masked, plain = (_with_names_masked(text, known, spec, said) for text in (masked, plain))
    for form in forms:
        pattern, names = compile_form(form, _shapes(spec.slots))
        if match := pattern.fullmatch(masked, said.start, said.end) or pattern.fullmatch(plain, said.start, said.end):
            spans = [
                Span(slot=name, start=start, end=end, value=unquoted(said.text[start:end]), confidence=1)
                for name, (start, end) in zip(names, match.regs[1:], strict=True)
                if start >= 0
            ]
            spans = [each for span in spans for each in _names_in(span, known)]
            # A value in the form's own words, as in "the next one", is accounted for.
            entities = [each for each in said.entities if any(span.start <= each.start < span.end for span in spans)]
            # What the tagger set aside within a value is still there for the task's `read`.
            spans += [each for each in said.spans if not each.slot and each.value]
            exactly = {"intent": spec.name, "confidence": 1, "by_model": False, "unused": (), "awaited": ""}
            return read_values(spec, replace(said, spans=spans, entities=entities, **exactly))  # type: ignore[arg-type]
    return None


def _with_names_masked(text: str, known: Sequence[Span], spec: TaskSpec, said: Said) -> str:
    for each in known:
        text = text[: each.start] + _known_mask(each.slot, spec.slots) * (each.end - each.start) + text[each.end :]
    for one, other in pairwise(known):
        for joint in said.find("and", one.end, other.start) if one.slot == other.slot else ():
            if not (text[one.end : joint.start] + text[joint.end : other.start]).strip(" ,"):
                text = text[: joint.start] + "," * (joint.end - joint.start) + text[joint.end :]
    return text


def _known_mask(name: str, slots: Mapping[str, Slot]) -> str:
    return chr(_KNOWN_MASKS + list(slots).index(name))


def _names_in(span: Span, known: Sequence[Span]) -> list[Span]:
    return [each for each in known if each.slot == span.slot and span.start <= each.start < span.end] or [span]


def check_forms(spec: TaskSpec) -> None:
    for forms in spec.at_once.values():
        for form in forms:
            compile_form(form, _shapes(spec.slots))


def _shapes(slots: Mapping[str, Slot]) -> tuple[tuple[str, str], ...]:
    return tuple((name, _shape(slot, _known_mask(name, slots))) for name, slot in slots.items())


def _shape(slot: Slot, known: str) -> str:
    if slot.known:
        return f"{known}++(?:{_BETWEEN_NAMES}{known}++)*" if slot.several else f"{known}++"
    if slot.values:
        more = slot.values if isinstance(slot.values, Mapping) else {}
        return "|".join(re.escape(fold(word)) for value in slot.values for word in (value, *more.get(value, ())))
    return r"\S.*" if slot.kind == "draft" else f"{_MASKS[slot.kind]}+" if slot.kind in _MASKS else _TEXT


@lru_cache(maxsize=1024)
def compile_form(form: str, shapes: tuple[tuple[str, str], ...]) -> tuple[re.Pattern[str], list[str]]:
    """The pattern, and the slot of each of its groups."""
    pieces, names = [], []
    for slot, word, mark in _PIECE.findall(form):
        if slot and slot not in dict(shapes):
            raise SabiaError(f"The form {form!r} names the slot {slot}, which its task does not have.")
        if slot:
            names.append(slot)
        whole = f"({dict(shapes)[slot]})" if slot else re.escape(fold(word))
        pieces.append(_SYNTAX.get(mark, rf"\s*+{re.escape(mark)}") if mark else rf"\s*+(?<!\w){whole}(?!\w)")
    try:
        return re.compile(rf"(?:{''.join(pieces)})[\s.,!]*+", re.DOTALL), names
    except re.error:
        raise SabiaError(f"The form {form!r} has a bracket that does not close.") from None
