"""Puts a person's message in its context: whose question it answers, and whose slots it uses."""

from __future__ import annotations

from dataclasses import dataclass

from sabia.apps import App
from sabia.apps.manifest import IntentSpec
from sabia.norms.vocabulary import COURTESY
from sabia.room.addressing import FOLLOW_UP_WITHIN, Address, Signs, address
from sabia.room.mentions import Mentions
from sabia.room.slots import Reading, read_slots
from sabia.v1.room_pb2 import Awaiting, Context, Frame, Room
from sabia.v1.understanding_pb2 import Understanding

# People's messages after which a bot's question has lapsed.
AWAIT_WITHIN = 20
# Among several people, words beside its value that an unrecognised answer may have: "make it 5000".
_ANSWER_WORDS = 2
_NO_CONTEXT = Context()


@dataclass
class Meaning:
    frame: Frame
    address: Address
    keeps_slots: bool
    """False where a number is incidental, as in "is the minimum 100 reais?"."""


def interpret(
    app: App, room: Room, sender: str, alone: bool, mentions: Mentions, understanding: Understanding
) -> Meaning:
    own = room.speakers.get(sender, _NO_CONTEXT)
    parse, found = understanding.parse, understanding.classification
    since_bot = room.said + 1 - room.bot_spoke if room.bot_spoke else None
    intent = app.intents.get(found.intent) or (IntentSpec(act=found.speech_act) if found.intent else None)
    frame = Frame(
        intent=found.intent,
        speech_act=found.speech_act or "other",
        topics=parse.topics,
        text=mentions.rest,
        entities=parse.entities[:32],
        previous_answer=own.answer,
        expert=found.bot,
        answer=found.answer,
    )
    direct = alone or bool(mentions.bots)
    awaiting = _awaited(room, own, since_bot)
    reading = _answer_to(awaiting, app, frame, intent, own, direct, found.clear) if awaiting else None
    answers_bot = reading is not None or bool(own.awaiting.slot and awaiting and frame.speech_act == "cancel")
    meant = intent
    if awaiting and reading is not None:
        frame.intent, frame.speech_act, frame.expert = awaiting.intent, awaiting.speech_act, awaiting.bot
        meant = app.intents.get(awaiting.intent) or IntentSpec(act=awaiting.speech_act)
    elif intent and intent.continues and (last := own.intent or room.shared.intent) in app.intents:
        meant = app.intents[last]
        frame.intent, frame.speech_act = last, meant.act
    needs = meant.needs if meant else ()
    if reading is None:
        reading = read_slots(app.manifest.slots, parse.entities, needs, known=_known(own, room))
    keeps_slots = answers_bot or bool(needs) or bool(found.bot)
    if keeps_slots:
        frame.doubts.extend(reading.doubts)
    _fill_slots(frame, reading, own, room.shared)
    refresh_missing(frame, needs)
    _fill_topics(frame, app, meant, mentions, own, room.shared)
    frame.misunderstood = 0 if frame.intent or mentions.bare else own.misunderstood + 1
    signs = Signs(alone, answers_bot, intent, found.clear, bool(reading.touched), since_bot)
    return Meaning(frame, address(mentions, signs), keeps_slots)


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
    awaiting: Awaiting, app: App, frame: Frame, intent: IntentSpec | None, own: Context, direct: bool, clear: bool
) -> Reading | None:
    """The slots that the message gives, if it is an answer and not a change of subject."""
    specs = app.manifest.slots
    if frame.speech_act == "cancel":
        return None
    if awaiting.slot not in specs or specs[awaiting.slot].entity == "text":
        is_theirs = bool(own.awaiting.slot)
        moved_on = intent is not None and clear and not intent.follow_up
        return Reading({awaiting.slot: [frame.text.strip()]}) if is_theirs and frame.text and not moved_on else None
    asked = app.intents.get(awaiting.intent)
    needs = asked.needs if asked else ()
    # Someone else's bare number is more likely their own amount than the period that another was asked for.
    awaited = awaiting.slot if own.awaiting.slot or not needs else ""
    reading = read_slots(specs, frame.entities, needs, awaited, known=own.slots)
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


def _fill_slots(frame: Frame, reading: Reading, own: Context, shared: Context) -> None:
    doubted = {doubt.slot for doubt in reading.doubts}
    for name, slot in {**shared.slots, **own.slots}.items():
        if slot.values and name not in doubted:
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


def remember(room: Room, sender: str, meaning: Meaning, max_speakers: int) -> None:
    """Writes what a message to the bots leaves behind, for its speaker and for the room."""
    frame = meaning.frame
    own = room.speakers[sender]
    own.said = room.said
    own.misunderstood = frame.misunderstood
    if frame.intent and frame.speech_act not in COURTESY:
        _drop_question(own, room.shared, frame)
        for context in (own, room.shared):
            context.intent = frame.intent
            if frame.topics:
                context.topics[:] = frame.topics
            for name in frame.given if meaning.keeps_slots else ():
                context.slots[name].CopyFrom(frame.slots[name])
        # A doubted value hides the earlier one, unless it may have been meant for another slot.
        for doubt in frame.doubts:
            if doubt.kind != "which_slot":
                own.slots[doubt.slot].ClearField("values")
    if len(room.speakers) > max_speakers:
        del room.speakers[min(room.speakers, key=lambda speaker: room.speakers[speaker].said)]


def _drop_question(own: Context, shared: Context, frame: Frame) -> None:
    """An answer settles the open question; a change of topic or "never mind" drops it."""
    if frame.speech_act == "acknowledge":
        return
    if own.awaiting.slot and frame.intent != own.awaiting.intent:
        # A value that was in doubt no longer hides the room's.
        for name in [name for name, slot in own.slots.items() if not slot.values]:
            del own.slots[name]
    own.ClearField("awaiting")
    shared.ClearField("awaiting")
