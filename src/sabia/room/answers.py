"""Whether a message answers the question that a bot is waiting on, and with which values."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from sabia.apps import App
from sabia.apps.manifest import IntentSpec
from sabia.apps.topics import Topics
from sabia.common.text import fold, without_quotes, words
from sabia.norms.vocabulary import COURTESY
from sabia.room.addressing import FOLLOW_UP_WITHIN
from sabia.room.choices import is_only, leanings, yes_or_no
from sabia.room.reader import Reader
from sabia.room.slots import Reading
from sabia.v1.room_pb2 import Awaiting, Context, Doubt, Frame, Room
from sabia.v1.understanding_pb2 import Entity

TASK_QUESTION = "(task)"
"""Awaited in place of a slot by a bot that reads the answer itself, for a task."""
# People's messages after which a bot's question has lapsed.
AWAIT_WITHIN = 20
# Among several people, words beside its value that an unrecognised answer may have: "make it 5000".
_ANSWER_WORDS = 2
_CODE_WORDS = 4
_DECLARED = ("pattern", "values", "email")


class Heard(NamedTuple):
    """A message, before the open question is taken into account."""

    frame: Frame
    intent: IntentSpec | None
    reader: Reader
    clear: bool
    direct: bool
    """The speaker is alone with the bots, or named one."""


def awaited(room: Room, own: Context, since_bot: int | None) -> Awaiting | None:
    """A question put to the speaker, or one just put to someone else, which anyone may answer."""
    if own.awaiting.slot:
        return own.awaiting if room.said - own.awaiting.said <= AWAIT_WITHIN else None
    question = open_question(room)
    just_asked = since_bot is not None and room.said - question.said <= FOLLOW_UP_WITHIN
    return question if question.slot and just_asked else None


def open_question(room: Room) -> Awaiting:
    """The last question that a bot asked, empty once it is settled. With nobody to ask, it is the room's own."""
    return room.speakers.get(room.asked_of, room.shared).awaiting


def answer_to(awaiting: Awaiting, app: App, language: str, heard: Heard, own: Context) -> Reading | None:
    """The slots that the message gives, if it is an answer and not a change of subject."""
    frame, intent, slot = heard.frame, heard.intent, awaiting.slot
    kind = app.manifest.slots[slot].entity if slot in app.manifest.slots else "text"
    is_theirs = bool(own.awaiting.slot)
    lists = app.words[language]
    if slot == TASK_QUESTION:
        return Reading(whole=True) if is_theirs and _is_for_the_task(awaiting, heard, lists) else None
    if kind == "yes_no" and (said := _said(awaiting, frame, own, app, language)):
        # Nobody agrees on another's behalf.
        used = [(slot, Entity(kind=kind, value=said)), *(("", entity) for entity in frame.entities)]
        return Reading({slot: [said]}, used=used) if is_theirs else None
    is_asked_directly = is_theirs and heard.direct and slot in app.manifest.slots
    is_unsure = is_only("maybe", frame.text, lists)
    if is_asked_directly and kind == "yes_no" and (is_unsure or _is_hedged(heard, lists)):
        return _unread(slot)
    if frame.speech_act == "cancel":
        return None
    asked = app.intents.get(awaiting.intent)
    needs = asked.needs if asked else ()
    # Someone else's bare number is more likely their own amount than the period that another was asked for.
    reading = heard.reader.read(needs, slot if is_theirs or not needs else "", known=own.slots)
    # The classifier finds some intent for a number alone, but a number alone changes no subject.
    is_bare = bool(frame.text.strip()) and not any(map(str.isalpha, without_quotes(frame.text)))
    moved_on = intent is not None and heard.clear and not intent.follow_up and not is_bare
    if is_asked_directly and is_bare and kind in (*_DECLARED, "yes_no") and slot not in reading.touched:
        return _unread(slot)
    if kind == "text":
        if is_unsure and slot in app.manifest.slots:
            return _unread(slot) if is_asked_directly else None
        if slot in reading.values and (not moved_on or frame.intent == awaiting.intent):
            return reading
        whole = _trimmed(frame.text, lists) if slot in app.manifest.slots else frame.text.strip()
        return Reading({slot: [whole]}, whole=True) if is_theirs and frame.text and not moved_on else None
    if not reading.touched:
        return None
    if intent is None:
        is_unmistakable = kind in ("pattern", "email") and slot in reading.touched
        return reading if heard.direct or is_unmistakable or heard.reader.other_words <= _ANSWER_WORDS else None
    is_its_value = kind in _DECLARED and slot in reading.touched and not moved_on
    return reading if intent.follow_up or frame.intent == awaiting.intent or is_its_value else None


def _is_for_the_task(awaiting: Awaiting, heard: Heard, lists: Mapping[str, Topics]) -> bool:
    """Anything is, but another request, or a question that may be for another person."""
    frame, intent = heard.frame, heard.intent
    if intent is None:
        return heard.direct or frame.speech_act != "question" or bool(frame.entities)
    is_its_own = frame.intent == awaiting.intent or intent.act in ("cancel", "acknowledge")
    return is_its_own or bool(yes_or_no(frame.text, lists))


def _said(awaiting: Awaiting, frame: Frame, own: Context, app: App, language: str) -> str:
    """The yes or the no. It may repeat the request and its values, as "yes refund A-10293" does, but not alter them."""
    held = {value for slot in own.slots.values() for value in slot.values}
    if any(entity.value not in held for entity in frame.entities):
        return ""
    lists = app.words[language]
    plain = [fold(app.phrases[language].templates[key]) for key in ("yes", "no")]
    said = yes_or_no(frame.text, lists, plain)
    # The "ok" of "ok, forget it" only leads in to another request.
    asks_other = frame.intent not in ("", awaiting.intent) and frame.speech_act not in (*COURTESY, "acknowledge")
    leads_in = asks_other and plain[0] not in words(frame.text) and not is_only("yes", frame.text, lists)
    return "" if said == "yes" and leads_in else said


def _is_hedged(heard: Heard, lists: Mapping[str, Topics]) -> bool:
    """It has the words of an answer that settle nothing, and it asks for nothing else."""
    leans = leanings(heard.frame.text, lists)
    if heard.frame.speech_act == "cancel":
        return bool(leans) and "no" not in leans
    return bool(leans) and (heard.intent is None or (heard.intent.act in COURTESY and not heard.clear))


def _unread(slot: str) -> Reading:
    """An attempt at an answer, which gets the question again."""
    return Reading(doubts=[Doubt(slot=slot, kind="unread")])


def _trimmed(text: str, lists: Mapping[str, Topics]) -> str:
    """The code or the name in "sure, it is A-10293 I think". Any other answer stays whole."""
    start, end = 0, len(text)
    spans = lists["around_answer"].spans(text.replace("’", "'"))
    for span in spans:
        if not text[start : span.start].strip(" ,.:!"):
            start = span.end
    for span in reversed(spans):
        if span.start >= start and not text[span.end : end].strip(" ,.:!?"):
            end = span.start
    rest = text[start:end].strip(" ,.:!?")
    is_code = len(rest.split()) <= _CODE_WORDS and all(
        word != word.lower() or not word.isalpha() for word in rest.split()
    )
    return rest if rest and is_code and (start, end) != (0, len(text)) else text.strip()
