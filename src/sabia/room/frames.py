"""Puts a person's message in its context: whose question it answers, and whose slots it uses."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sabia.apps import App
from sabia.apps.manifest import IntentSpec
from sabia.norms.vocabulary import COURTESY
from sabia.room.addressing import FOLLOW_UP_WITHIN, Address, Signs, address
from sabia.room.mentions import Mentions
from sabia.room.slots import Reading, doubt_the_unread, read_slots
from sabia.room.wording import Wording
from sabia.v1.room_pb2 import Awaiting, Context, Frame, Room
from sabia.v1.understanding_pb2 import Entity, Understanding

# People's messages after which a bot's question has lapsed.
AWAIT_WITHIN = 20
# Among several people, words beside its value that an unrecognised answer may have: "make it 5000".
_ANSWER_WORDS = 2
_SHORT_QUESTION = 4
# The confidence that a question with no word of the app's domain needs, to count as a follow-up.
_SURE = 0.7
_MAX_ENTITIES = 32
_SECOND_CLAUSE = re.compile(r"[,;.] +\w")
_NO_CONTEXT = Context()


@dataclass
class Meaning:
    frame: Frame
    address: Address
    keeps_slots: bool
    """False where a number is incidental, as in "is the minimum 100 reais?"."""
    resumes: bool
    """It answers a bot's question."""
    bare: bool
    question: bool


def interpret(
    app: App, room: Room, sender: str, alone: bool, mentions: Mentions, understanding: Understanding
) -> Meaning:
    own = room.speakers.get(sender, _NO_CONTEXT)
    parse, found = understanding.parse, understanding.classification
    wording = Wording(app.words[room.language], mentions.rest, entities := list(parse.entities[:_MAX_ENTITIES]))
    frame = Frame(
        intent=found.intent,
        speech_act=found.speech_act or "other",
        topics=parse.topics,
        text=mentions.rest,
        entities=entities,
        previous_answer=own.answer,
        expert=found.bot,
        answer=found.answer,
    )
    if _is_refusal(frame, wording) and "cancel" in app.intents:
        frame.intent, frame.speech_act, frame.expert = "cancel", "cancel", ""
    intent = _spec(app, frame)
    since_bot = room.said + 1 - room.bot_spoke if room.bot_spoke else None
    values = wording.meant()

    awaiting = _awaited(room, own, since_bot)
    direct = alone or bool(mentions.bots)
    reading = _answer_to(awaiting, app, frame, values, intent, own, direct, found.clear) if awaiting else None
    resumes = reading is not None
    if awaiting and resumes:
        frame.intent, frame.speech_act, frame.expert = awaiting.intent, awaiting.speech_act, awaiting.bot
    elif intent and intent.continues and (last := own.intent or room.shared.intent) in app.intents:
        frame.intent, frame.speech_act = last, app.intents[last].act
    meant = _spec(app, frame)
    needs = meant.needs if meant else ()
    # The slots that a bot's own intent needs are in its code, so a bare number is offered to it as an amount.
    wanted = needs or [name for name, slot in app.manifest.slots.items() if found.bot and slot.entity == "money"]
    if reading is None:
        reading = read_slots(app.manifest.slots, values, wanted, known=_known(own, room))
    gives_slot = bool(reading.touched)
    doubt_the_unread(reading, app.manifest.slots, wording, values, needs)
    keeps_slots = resumes or bool(needs) or bool(found.bot)
    if keeps_slots:
        frame.doubts.extend(reading.doubts)
    _fill_slots(frame, app, reading, own, room.shared, resumes)
    refresh_missing(frame, needs)
    _fill_topics(frame, app, meant, mentions, own, room.shared)
    frame.misunderstood = 0 if frame.intent or mentions.bare else own.misunderstood + 1

    drops_question = bool(own.awaiting.slot and awaiting and frame.speech_act == "cancel")
    takes_up_offer = own.called and room.said - own.said <= FOLLOW_UP_WITHIN
    signs = Signs(
        alone=alone,
        answers_bot=resumes or drops_question or takes_up_offer,
        intent=intent,
        clear=found.clear and not (frame.speech_act != "question" and wording.has("agreement")),
        gives_slot=gives_slot,
        since_bot=since_bot,
        people_asked=room.asked >= room.bot_spoke,
        owes_person=room.asker not in ("", sender) and room.asked >= room.bot_spoke,
        leans_back=_leans_back(frame, wording, parse.question, found.confidence),
    )
    return Meaning(frame, address(mentions, signs), keeps_slots, resumes, mentions.bare, parse.question)


def _spec(app: App, frame: Frame) -> IntentSpec | None:
    return app.intents.get(frame.intent) or (IntentSpec.model_construct(act=frame.speech_act) if frame.intent else None)


def _is_refusal(frame: Frame, wording: Wording) -> bool:
    """A classifier takes "I won't go with the CDB" for a decision. With a second clause, it may well be one."""
    is_wish = bool(frame.intent) and frame.speech_act not in ("question", *COURTESY)
    return is_wish and wording.has("refusal") and not _SECOND_CLAUSE.search(frame.text)


def _leans_back(frame: Frame, wording: Wording, is_question: bool, confidence: float) -> bool:
    is_short = len(frame.text.split()) <= _SHORT_QUESTION
    is_sure = frame.speech_act == "question" and is_question and confidence >= _SURE
    return is_sure and (is_short or wording.has("reference"))


def refresh_missing(frame: Frame, needs: tuple[str, ...]) -> None:
    doubted = [doubt.slot for doubt in frame.doubts]
    frame.missing[:] = dict.fromkeys((*doubted, *(slot for slot in needs if slot not in frame.slots)))


def _awaited(room: Room, own: Context, since_bot: int | None) -> Awaiting | None:
    """A question put to the speaker, or one just put to someone else, which anyone may answer."""
    if own.awaiting.slot:
        return own.awaiting if room.said - own.awaiting.said <= AWAIT_WITHIN else None
    just_asked = since_bot is not None and room.said - room.shared.awaiting.said <= FOLLOW_UP_WITHIN
    return room.shared.awaiting if room.shared.awaiting.slot and just_asked else None


def _answer_to(
    awaiting: Awaiting,
    app: App,
    frame: Frame,
    values: Sequence[Entity],
    intent: IntentSpec | None,
    own: Context,
    direct: bool,
    clear: bool,
) -> Reading | None:
    """The slots that the message gives, if it is an answer and not a change of subject."""
    specs = app.manifest.slots
    if frame.speech_act == "cancel":
        return None
    if is_free_text(app, awaiting.slot):
        is_theirs = bool(own.awaiting.slot)
        moved_on = intent is not None and clear and not intent.follow_up
        return Reading({awaiting.slot: [frame.text.strip()]}) if is_theirs and frame.text and not moved_on else None
    asked = app.intents.get(awaiting.intent)
    needs = asked.needs if asked else ()
    # Someone else's bare number is more likely their own amount than the period that another was asked for.
    awaited = awaiting.slot if own.awaiting.slot or not needs else ""
    reading = read_slots(specs, values, needs, awaited, known=own.slots)
    if not reading.touched:
        return None
    if intent is None:
        other_words = len(frame.text.split()) - sum(len(entity.text.split()) for entity in frame.entities)
        return reading if direct or other_words <= _ANSWER_WORDS else None
    return reading if intent.follow_up or frame.intent == awaiting.intent else None


def _known(own: Context, room: Room) -> set[str]:
    """Slots with a value to fall back on. The room's count only once they are complete."""
    contexts = [own] if room.shared.awaiting.slot else [own, room.shared]
    return {name for context in contexts for name, slot in context.slots.items() if slot.values}


def is_free_text(app: App, slot: str) -> bool:
    return slot not in app.manifest.slots or app.manifest.slots[slot].entity == "text"


def _fill_slots(frame: Frame, app: App, reading: Reading, own: Context, shared: Context, resumes: bool) -> None:
    """Free text cannot be seen in a new request, so its last value holds only within the request that asked."""
    doubted = {doubt.slot for doubt in reading.doubts}
    for name, slot in {**shared.slots, **own.slots}.items():
        applies = (resumes and name in own.slots) or not is_free_text(app, name)
        if slot.values and name not in doubted and applies:
            frame.slots[name].CopyFrom(slot)
    for name, values in reading.values.items():
        frame.slots[name].values[:] = values
    frame.given.extend(reading.values)


def _fill_topics(
    frame: Frame, app: App, intent: IntentSpec | None, mentions: Mentions, own: Context, shared: Context
) -> None:
    if intent and intent.topical and not frame.topics:
        of_mentioned = [topic for bot in mentions.bots for topic in app.bots[bot].topics[:1]]
        frame.topics.extend(of_mentioned or own.topics or shared.topics)
    if frame.topics and not frame.expert:
        experts = [handle for handle, bot in app.bots.items() if any(topic in bot.topics for topic in frame.topics)]
        frame.expert = experts[0] if len(experts) == 1 else ""
    if frame.expert not in app.bots:
        frame.expert = ""
