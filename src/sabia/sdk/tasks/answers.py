"""Reads the short answers that mean the same in every task: yes, no, never mind, and a pick from a list."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from sabia.apps.topics import Topics
from sabia.common.text import words
from sabia.room.choices import is_only, leanings, yes_or_no
from sabia.sdk.tasks.commands import Cancel, Command, Edit, Fill, Hold, Pick, Yes
from sabia.sdk.tasks.said import Found, Said
from sabia.sdk.tasks.spec import TaskSpec
from sabia.sdk.tasks.stack import Option, Task
from sabia.sdk.tasks.values import other_words

CONFIDENT = 0.8
_ASSENT = ("yes", "approves", "no_objection", "assent", "filler")
_PLACES = ("first", "second", "third", "fourth", "fifth")


def plain_answer(said: Said, task: Task, spec: TaskSpec) -> Command | None:
    """What a message that is nothing but such an answer does to the task. It needs no learnt intent."""
    question = task.question
    if question is None:
        return None
    slot = spec.slots.get(question.slot)
    if question.kind == "confirm" and is_just(said, "yes", f"yes_{task.name}"):
        return Yes()
    if is_just(said, "never_mind") or (
        "," in said.text and is_just(said, "never_mind", "no") and not is_just(said, "no")
    ):
        return Cancel()
    if (number := picked(said, question.options, numbered=question.kind != "confirm")) is not None:
        return Pick(number)
    if slot and slot.kind == "yes_no" and (word := yes_or_no(said.text, said.words)):
        return Fill(Found({question.slot: word}))
    if question.kind == "slot" and len(question.options) == 1 and is_just(said, "yes"):
        return Hold() if task.paused else Pick(0)
    if is_just(said, "no"):
        # After news, a bare no may be about that. "Not yet" only puts it off.
        is_about_options = question.kind == "slot" and question.options and slot and not slot.values
        return Hold() if task.paused or said.find("defers") else Edit(question.slot) if is_about_options else Cancel()
    if is_just(said, "wait", "maybe"):
        return Hold()
    return Edit() if is_just(said, "edit") else None


def is_just(said: Said, *kinds: str) -> bool:
    """Whether the message is only phrases of those lists, and words such as "please". A question is never a yes."""
    phrases = {kind: list(said.words[kind].phrases) for kind in kinds if kind in said.words}
    lists = said.words if len(phrases) == 1 else {**said.words, kinds[0]: _joined(phrases)}
    return is_only(kinds[0], said.text, lists) and not (kinds[0] == "yes" and said.asks)


def agrees(said: Said, task: str, found: Found) -> bool:
    """A yes in the person's own words. Any word of doubt, denial or delay, and any value left over, makes it none."""
    leans = leanings(_less(said, "no_objection"), said.words) | ({"yes"} if said.find("no_objection") else set())
    if leans - {"yes"} or said.asks or said.is_negated or said.unused or found.unused:
        return False
    if said.find("defers"):
        return False
    if said.intent == "agree":
        return bool(leans or said.find("approves")) or said.confidence >= CONFIDENT
    if said.intent == "thank" and said.find("approves") and not (said.find("greeting") or said.find("farewell")):
        return True
    return said.intent in (task, "thank") and yes_or_no(said.text, said.words) == "yes"


def is_accounted_for(said: Said, task: str, found: Found) -> bool:
    """Whether it has only the words of a yes. To a classifier, "sure, keep it" is as good as "sure, do it"."""
    if said.by_model or said.confidence == 1 or said.intent == task:
        return True
    lists = (said.words[kind] for kind in (*_ASSENT, f"yes_{task}") if kind in said.words)
    known = {word for each in lists for phrase in each.phrases for word in words(phrase)}
    return known.issuperset(other_words(said, found))


def picked(said: Said, options: Sequence[Option], numbered: bool = True) -> int | None:
    """By its words, by its place, or by words or values that only it has."""
    if not options:
        return None
    typed = words(said.text)
    names = [[words(each) for each in (option.label, *option.words)] for option in options]
    if exact := [number for number, own in enumerate(names) if typed in own]:
        return exact[0] if len(exact) == 1 else None
    if not numbered:
        return None
    if is_only("last", said.text, said.words):
        return len(options) - 1
    for number in range(len(options)):
        if typed == [str(number + 1)] or any(is_only(p, said.text, said.words) for p in _PLACES[number : number + 1]):
            return number
    if said.is_negated or "no" in leanings(said.text, said.words):
        return None
    plain = {*common_words(said.words), *said.words["filler"].phrases, "yes"}
    telling = set(typed) - {word for phrase in plain for word in words(phrase)}
    fitting = [number for number, own in enumerate(names) if telling and any(telling <= set(each) for each in own)]
    return fitting[0] if len(fitting) == 1 else None


def common_words(lists: Mapping[str, Topics]) -> set[str]:
    return {word for phrase in lists["common"].phrases for word in words(phrase)}


def _less(said: Said, kind: str) -> str:
    text = said.text
    for each in reversed(said.find(kind)):
        text = text[: each.start] + text[each.end :]
    return text


def _joined(phrases: Mapping[str, Sequence[str]]) -> Topics:
    return Topics({phrase: [phrase] for each in phrases.values() for phrase in each})
