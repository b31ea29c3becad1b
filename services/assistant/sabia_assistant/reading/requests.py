"""Finds the tasks that a message asks for, in order."""

from __future__ import annotations

import re
from datetime import datetime

from sabia_assistant.reading import cues
from sabia_assistant.reading.sketch import Sketch
from sabia_assistant.reading.slots import read_slots
from sabia_assistant.task import Task

MOST_REQUESTS = 3
_MOST_JOINTS = 12
_JOINT = re.compile(r"(?<= )(?:(?:[,.;?!]|and|then|also|plus|after that|afterwards) )+")
_POLITE = re.compile(r"(?:(?:please|(?:can|could|would) you|i (?:also )?(?:want|need|would like) to|id like to|now) )*")
_PLAINLY_ANOTHER = re.compile(r"\b(?:also|after that|afterwards)\b")


def cued_requests(words: Sketch, now: datetime) -> list[Task]:
    tasks: list[Task] = []
    for clause in _clauses(words):
        if not (found := cues.find_cue(clause)):
            continue
        kind, cue = found
        if cues.is_negated(clause, cue):
            tasks.append(Task(kind="nothing"))
            continue
        is_question = cues.is_question_about(clause, cue) and kind not in cues.READ_ONLY
        if is_question and kind.endswith("_appointment"):
            kind = "check_calendar"
        tasks.append(Task(kind=kind, slots=read_slots(kind, clause, now, cue.start()), sure=not is_question))
    return tasks


def guessed_request(words: Sketch, intent: str, now: datetime) -> Task | None:
    """By the intent service, for wording that has no cue."""
    if intent not in cues.TASKS:
        if not (words.marked("PERSON") and words.marked("DATE") and words.marked("TIME")):
            return None
        intent = "make_appointment"
    if intent == "send_message" and words.marked("GROUP") and not words.marked("PERSON"):
        intent = "send_announcement"
    return Task(kind=intent, slots=read_slots(intent, words, now), sure=False)


def _clauses(words: Sketch) -> list[Sketch]:
    for joint in list(_JOINT.finditer(words.line))[:_MOST_JOINTS]:
        first, rest = words.part(0, joint.start()), words.part(joint.end())
        earlier, later = cues.find_cue(first), cues.find_cue(rest)
        if (
            not earlier
            or not later
            or not _POLITE.fullmatch(rest.line[: later[1].start()].removeprefix("anonymously "))
        ):
            continue
        if earlier[0] not in cues.CARRY_TEXT or _ends_the_text(first, joint[0], rest, later[0]):
            return [first, *_clauses(rest)][:MOST_REQUESTS]
    return [words]


def _ends_the_text(first: Sketch, joint: str, rest: Sketch, kind: str) -> bool:
    """In "tell Ana to call me and cancel the meeting", all of it is for Ana."""
    if first.search("QUOTE(?: anonymously| to PERSON)?$"):
        return True
    if first.search(":"):
        return False
    is_own_lookup = kind in cues.READ_ONLY and bool(rest.search("my|me|i|roster"))
    is_another_message = kind == "send_message" and bool(rest.search("^(?:tell|message|let|send) PERSON"))
    return is_own_lookup or is_another_message or bool(_PLAINLY_ANOTHER.search(joint))
