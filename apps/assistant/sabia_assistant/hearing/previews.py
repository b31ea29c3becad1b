"""Reads an answer to a preview. A wrong yes cannot be undone, so the classifier's word is never enough for one."""

from __future__ import annotations

import re
from dataclasses import replace

from sabia.sdk import Entity, words
from sabia.sdk.tasks import Said, Span, Task
from sabia_assistant.hearing.names import overlap

_REMOVALS = ("cancel_appointment", "decline_appointment", "delete_group", "remove_member", "leave_group")
_ASSENT = ("yes", "approves", "no_objection", "assent", "filler", "courtesy")
_PAUSE = re.compile(r"[,.;!…–—]|\s-\s|$")


def as_a_verdict(said: Said, task: Task) -> Said | None:
    """The message as a yes, or as what it is if it only looks like one. None leaves it to other readings."""
    is_removal = task.name in _REMOVALS
    kinds = (*_ASSENT, f"yes_{task.name}", "discarding" if is_removal else "releasing")
    is_against = said.find("keeping" if is_removal else "discarding")
    has_values = said.known or any(not _is_a_word(said, each) for each in said.entities)
    is_led_by_yes = said.intent in ("agree", "thank") or said.opens_with("yes") or said.opens_with("approves")
    if is_against and is_led_by_yes and said.intent in ("agree", "thank", "") and not has_values:
        # "Ok, delete it" is no yes to sending.
        return _as(said, "cancel")
    if said.find("altering") and said.intent == "agree" and not has_values:
        return _as(said, "edit")
    # "Is it ok" asks, with or without its mark, and "is ok" does not.
    is_asking = said.asks or (said.is_question and not (said.find("subjectless") or said.opens_with("polite")))
    is_doubtful = is_against or is_asking or said.find("altering") or said.find("otherwise")
    if not (is_doubtful or has_values) and _is_a_yes(said, task, kinds):
        return _as(said, "agree")
    # To the classifier, "sure, toss it" is as good as "sure, do it".
    is_unaccounted = said.intent in ("agree", "thank") and (is_doubtful or not _is_only(said, kinds))
    is_contrary = said.intent == task.name and is_led_by_yes and is_doubtful
    return replace(said, intent="") if is_unaccounted or is_contrary else None


def _is_a_yes(said: Said, task: Task, kinds: tuple[str, ...]) -> bool:
    is_told_to = said.find("no_objection") or ("releasing" in kinds and said.find("releasing"))
    if _is_only(said, kinds):
        is_assent = is_told_to or said.find("yes") or said.find("approves") or said.intent == "agree"
        return bool(is_assent) and said.intent not in ("cancel", "hold", "edit", "disagree")
    # A remark on someone may follow a firm yes.
    first = said.part(said.start, next(_PAUSE.finditer(said.text, said.start, said.end)).start())
    rest = said.part(first.end, said.end)
    is_remark = rest.opens_with("remarking") or rest.opens_with("no_objection")
    is_firm = first.find("releasing") or first.find("no_objection") or first.find("firm_yes")
    is_meant = said.intent == "agree" or (is_told_to and said.intent in ("thank", "remark", "", task.name))
    return bool(is_meant and is_firm and is_remark) and _is_only(first, kinds)


def _is_only(said: Said, kinds: tuple[str, ...]) -> bool:
    """Whether every word is a value, is of those lists, or is one of theirs with its letters swapped."""
    spans: list[Span | Entity] = [*said.known, *said.entities, *(each for kind in kinds for each in said.find(kind))]
    left = (" " if any(e.start <= at < e.end for e in spans) else said.text[at] for at in range(said.start, said.end))
    listed = [word for kind in kinds if kind in said.words for each in said.words[kind].phrases for word in words(each)]
    return all(
        len(word) > 3 and sorted(word) in map(sorted, listed) and word not in listed for word in words("".join(left))
    )


def _is_a_word(said: Said, value: Entity) -> bool:
    """The numbers in "that's the one" and "go 4 it" are none."""
    return any(overlap(value, each) for kind in ("filler", "releasing") for each in said.find(kind))


def _as(said: Said, intent: str) -> Said:
    return replace(said, intent=intent, confidence=1, spans=(), entities=(), negation="", unused=())
