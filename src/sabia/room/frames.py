"""Puts a person's message in its context: whose question it answers, and whose slots it uses."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sabia.apps import App
from sabia.apps.manifest import MEASURES, IntentSpec
from sabia.norms.vocabulary import COURTESY
from sabia.room import answers, choices, picking
from sabia.room.addressing import FOLLOW_UP_WITHIN, Address, Signs, address
from sabia.room.answers import AWAIT_WITHIN as AWAIT_WITHIN
from sabia.room.mentions import Mentions, calls_the_bots
from sabia.room.reader import Reader
from sabia.room.slots import Reading
from sabia.room.talk import signs_of
from sabia.v1.room_pb2 import Action, Context, Frame, Heard, Room, Unsure
from sabia.v1.understanding_pb2 import Classification, Clause, Entity, Parse, Part, Understanding

_MAX_ENTITIES = 32
_SHORT = 4
_SURELY_ADDRESSED = 0.99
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
    further: Sequence[Frame] = ()
    """What else the message asks, after `frame`."""
    first_part: str = ""
    """The words of `frame` alone, when there are further frames."""
    unsure: Unsure | None = None
    """What to keep of a close call, for the reply to "did you mean ...?"."""


def interpret(
    app: App, room: Room, sender: str, alone: bool, mentions: Mentions, understanding: Understanding, now: int = 0
) -> Meaning:
    own = room.speakers.get(sender, _NO_CONTEXT)
    words = app.words[room.language]
    since_bot = room.said + 1 - room.bot_spoke if room.bot_spoke else None
    is_recent = room.said - own.said <= FOLLOW_UP_WITHIN
    text, heard = mentions.rest, understanding
    was_asked = own.answer == choices.DID_YOU_MEAN and own.HasField("unsure") and is_recent
    picked = choices.chosen(own.unsure, text, understanding, words) if was_asked else None
    if picked:
        text, heard = own.unsure.text, picked
    parts = heard.classification.parts[:] or [Part(end=len(text), classification=heard.classification)]

    first = _Reading(app, room, own, mentions, text, heard.parse, parts[0])
    frame, awaiting = first.frame, answers.awaited(room, own, since_bot)
    frame.heard.extend(map(_heard, parts))
    declines = was_asked and not picked and choices.is_only("no", text, words)
    # "I don't want to", to a bot that is asking for the details of that very thing.
    withdraws = awaiting and frame.negation and frame.choices and frame.choices[0].intent == awaiting.intent
    if (declines or withdraws) and "cancel" in app.intents:
        first.take_intent("cancel", "cancel")
    elif frame.speech_act == "cancel" and choices.is_only("yes", text, words):
        first.take_intent("", "other")
    intent = first.intent
    direct = alone or bool(mentions.bots)
    as_heard = answers.Heard(frame, intent, first.reader, heard.classification.clear, direct)
    reading = answers.answer_to(awaiting, app, room.language, as_heard, own) if awaiting and not picked else None
    resumes = reading is not None
    if awaiting and resumes:
        first.take_intent(awaiting.intent, awaiting.speech_act, awaiting.bot)
    takes_up_offer = own.called and is_recent
    keeps_slots = first.finish(reading, offered_by=room.talk.bot if takes_up_offer else "")
    frame.misunderstood = 0 if frame.intent or mentions.bare else own.misunderstood + 1

    drops_question = bool(own.awaiting.slot and awaiting and frame.speech_act == "cancel")
    # Once the talk has moved on, a whole sentence that happens to hold the awaited value is weighed like any other.
    is_prompt = bool(awaiting and room.said == awaiting.said) or first.reader.other_words <= _SHORT
    agrees = frame.speech_act != "question" and first.reader.wording.has("agreement")
    holding = [] if direct else signs_of(room.talk, sender, now)
    owes_person = room.asker not in ("", sender) and room.asked >= room.bot_spoke
    if owes_person or (awaiting and not resumes and frame.entities and not intent):
        # A person has asked something since, or its values were tried as the bot's answer and are not that.
        holding = [sign for sign in holding if not sign.startswith("bot_asked")]
    signs = Signs(
        alone=alone,
        answers_bot=(resumes and is_prompt) or drops_question or takes_up_offer or declines or bool(picked),
        intent=intent,
        clear=understanding.classification.clear and not agrees,
        gives_slot=keeps_slots and bool(frame.given),
        since_bot=since_bot,
        people_asked=room.asked >= room.bot_spoke,
        owes_person=owes_person,
        leans_back=heard.parse.question and len(text.split()) <= _SHORT,
        agrees=agrees,
        calls_bots=calls_the_bots(text, words),
        holding=holding,
        weights=understanding.classification.addressing,
        eagerness=app.manifest.eagerness,
    )
    meaning = Meaning(frame, address(mentions, signs), keeps_slots, resumes, mentions.bare, heard.parse.question)
    frame.overheard = meaning.address.probability < _SURELY_ADDRESSED
    if app.descriptions:
        frame.fits.update(heard.classification.fits or picking.fits_by_words(app, room.language, text))
        is_open = not (frame.expert or mentions.bots or resumes or (intent and intent.general))
        if is_open and frame.speech_act != "cancel":
            frame.by_description = True
    elif not (frame.intent or frame.expert or mentions.bots) and since_bot is not None:
        frame.expert = _last_bot(app, room, meaning.address.cue, since_bot)
    if frame.close_call:
        meaning.unsure = _to_keep(text, heard)
    if len(parts) > 1 and not resumes and meaning.address.to == "bots":
        meaning.first_part = text[parts[0].start : parts[0].end].strip()
        meaning.further = [first.next(part) for part in parts[1:]]
    return meaning


def of_press(app: App, room: Room, sender: str, bot: str, action: Action) -> Meaning:
    """A press needs no reading: its intent is the button's id, and it is for the bot that offered the button."""
    intent = app.intents.get(action.id)
    frame = Frame(intent=action.id, speech_act=intent.act if intent else "request", text=action.label, expert=bot)
    frame.resumes = True
    _fill_slots(frame, app, Reading(), room.speakers.get(sender, _NO_CONTEXT), room.shared, resumes=True)
    return Meaning(frame, Address("bots", "mention", 1, ["press"]), False, resumes=True, bare=False, question=False)


class _Reading:
    """The frame of one thing that a message asks, in the making."""

    def __init__(
        self, app: App, room: Room, own: Context, mentions: Mentions, text: str, parse: Parse, part: Part
    ) -> None:
        self._app, self._room, self._own, self._mentions, self._parse = app, room, own, mentions, parse
        self._found = found = part.classification
        entities = parse.entities[:_MAX_ENTITIES]
        self.frame = frame = Frame(intent=found.intent, speech_act=found.speech_act or "other", text=text)
        frame.previous_answer, frame.expert, frame.answer = own.answer, found.bot, found.answer
        frame.entities.extend(entities)
        for clause in parse.clauses:
            frame.clauses.append(clause)
            frame.clauses[-1].ClearField("converted")
        if mentioned := [each for each in parse.topic_mentions[:_MAX_ENTITIES] if part.start <= each.start < part.end]:
            frame.topic_mentions.extend(mentioned)
        frame.topics.extend(dict.fromkeys(each.topic for each in mentioned) if parse.topic_mentions else parse.topics)
        # Marks and pictographs alone are no close call for any request.
        if not found.intent and any(map(str.isalnum, text)):
            frame.choices.extend(found.choices)
            frame.close_call, frame.negation = found.close_call, found.negation
        own_entities = [each for each in entities if part.start <= each.start < part.end]
        wanted = _without_refused(own_entities, parse.clauses, text)
        self.reader = Reader(app.manifest.slots, app.words[room.language], text, wanted, found)

    @property
    def intent(self) -> IntentSpec | None:
        frame = self.frame
        declared = self._app.intents.get(frame.intent)
        return declared or (IntentSpec.model_construct(act=frame.speech_act) if frame.intent else None)

    def take_intent(self, intent: str, act: str, expert: str = "") -> None:
        frame = self.frame
        frame.intent, frame.speech_act, frame.expert = intent, act, expert
        frame.close_call, frame.negation = False, ""
        del frame.choices[:]

    def finish(self, answer: Reading | None = None, offered_by: str = "", topics: Sequence[str] = ()) -> bool:
        """Fills the slots and the topics. Returns whether the slots are to be kept for later messages."""
        app, frame, own, shared = self._app, self.frame, self._own, self._room.shared
        last = own.intent or shared.intent
        if answer is None and (intent := self.intent) and intent.continues and last in app.intents:
            self.take_intent(last, app.intents[last].act, frame.expert)
        intent, by_bot = self.intent, bool(self._found.bot)
        needs = intent.needs if intent else ()
        # The slots that a bot's own intent needs are in its code, so a bare number is offered to it as an amount.
        wanted = needs or [name for name, slot in app.manifest.slots.items() if by_bot and slot.entity == "money"]
        reading = self.reader.read(wanted, known=_known(own, self._room)) if answer is None else answer
        self.reader.doubt_the_unread(reading, needs)
        keeps_slots = answer is not None or bool(needs) or by_bot
        if keeps_slots:
            frame.doubts.extend(reading.doubts)
        frame.resumes = answer is not None
        _fill_slots(frame, app, reading, own, shared, frame.resumes)
        refresh_missing(frame, needs, intent.instead if intent else {})
        if frame.intent and frame.speech_act not in (*COURTESY, "cancel"):
            frame.unused.extend([*self.reader.unused(reading), *(self._found.unused if answer is None else ())])
        if intent and intent.topical and not frame.topics:
            addressed = self._mentions.bots or [bot for bot in (offered_by,) if bot in app.bots]
            of_addressed = [topic for bot in addressed for topic in app.bots[bot].topics[:1]]
            frame.topics.extend(topics or of_addressed or own.topics or shared.topics)
        if not (intent and intent.general):
            frame.expert = _expert(app, frame) or (offered_by if not frame.topics and offered_by in app.bots else "")
        return keeps_slots

    def next(self, part: Part) -> Frame:
        """A further thing that the same message asks. With no topic of its own, it keeps this one's."""
        text = self.frame.text
        further = _Reading(self._app, self._room, self._own, self._mentions, text, self._parse, part)
        further.finish(topics=self.frame.topics)
        further.frame.text = text[part.start : part.end].strip()
        return further.frame


def refresh_missing(frame: Frame, needs: tuple[str, ...], instead: Mapping[str, Sequence[str]] = {}) -> None:
    doubted = [doubt.slot for doubt in frame.doubts]
    filled = {name for name, slot in frame.slots.items() if slot.values}
    lacking = (slot for slot in needs if filled.isdisjoint((slot, *instead.get(slot, ()))))
    frame.missing[:] = dict.fromkeys((*doubted, *lacking))


def is_free_text(app: App, slot: str) -> bool:
    return slot not in app.manifest.slots or app.manifest.slots[slot].entity == "text"


def carries_over(app: App, slot: str) -> bool:
    """An amount or a date may stand in for one that a later request lacks. A name, a code or a yes may not."""
    spec = app.manifest.slots.get(slot)
    return spec is not None and (spec.entity in MEASURES or spec.by_bots)


def _heard(part: Part) -> Heard:
    found = part.classification
    heard = Heard(intent=found.intent, confidence=found.confidence, start=part.start, end=part.end)
    heard.negation, heard.consulted = found.negation, found.consulted
    if found.close_call and found.choices:
        heard.nearest = found.choices[0].intent
    if found.taggings:
        heard.taggings.extend(found.taggings)
    if found.unused:
        heard.unused.extend(found.unused)
    return heard


def _without_refused(entities: Sequence[Entity], clauses: Sequence[Clause], text: str) -> list[Entity]:
    """In "not the red one, the blue one", a listed value or a code gives way to the other one of its slot."""
    starts = [
        (text.find(words, clause.start), len(words))
        for clause in clauses
        for words in (clause.negation, clause.exclusion)
        if words
    ]
    refused = [each for each in entities if any(0 <= start <= each.start < start + size for start, size in starts)]
    wanted = {slot for each in entities if each not in refused for slot in each.slots}
    return [each for each in entities if each not in refused or wanted.isdisjoint(each.slots)]


def _known(own: Context, room: Room) -> set[str]:
    """Slots with a value to fall back on. The room's count only once they are complete."""
    contexts = [own] if answers.open_question(room).slot else [own, room.shared]
    return {name for context in contexts for name, slot in context.slots.items() if slot.values}


def _fill_slots(frame: Frame, app: App, reading: Reading, own: Context, shared: Context, resumes: bool) -> None:
    doubted = {doubt.slot for doubt in reading.doubts}
    for name, slot in {**shared.slots, **own.slots}.items():
        applies = (resumes and name in own.slots) or carries_over(app, name)
        if slot.values and name not in doubted and applies:
            frame.slots[name].CopyFrom(slot)
    for name, values in reading.values.items():
        frame.slots[name].values[:] = values
    frame.given.extend(reading.values)
    frame.guessed.extend(reading.guessed)
    for name, entity in reading.used:
        if name in reading.values:
            frame.sources.add(slot=name, start=entity.start, end=entity.end, value=entity.value, text=entity.text)


def _expert(app: App, frame: Frame) -> str:
    if frame.expert:
        return frame.expert if frame.expert in app.bots else ""
    experts = [handle for handle, bot in app.bots.items() if any(topic in bot.topics for topic in frame.topics)]
    # Of the experts on one topic, a regular one comes before one on call.
    experts = [each for each in experts if not app.bots[each].on_call or len(frame.topics) > 1] or experts
    return experts[0] if len(experts) == 1 else ""


def _last_bot(app: App, room: Room, cue: str, since_bot: int) -> str:
    """A message with no intent goes on with the bot that spoke last, unless that one keeps to its topics."""
    bot = app.bots.get(room.talk.bot)
    goes_on = cue in ("answer", "follow_up") or (cue == "alone" and room.talk.bot_asked and not since_bot)
    return room.talk.bot if bot and not bot.topics and goes_on else ""


def _to_keep(text: str, understanding: Understanding) -> Unsure:
    unsure = Unsure(text=text, understanding=understanding)
    classification: Classification = unsure.understanding.classification
    classification.ClearField("addressing")
    return unsure
