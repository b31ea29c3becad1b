"""A person's message, and a bot's reply: the filters before and after acting."""

from __future__ import annotations

import orjson

from sabia.common.text import ends_in_question
from sabia.norms.judge import Cast
from sabia.norms.model import Facts, Norm, Verdict
from sabia.norms.vocabulary import COURTESY, DISTRESS, INVITE, NOTIFY, UNSURE
from sabia.room import budgets, buttons, context, earlier, frames, handoff, picking, rounds, stopping, talk
from sabia.room.change import Change
from sabia.room.distress import tells_of_distress
from sabia.room.facts import cast_of, facts_of
from sabia.room.frames import Meaning
from sabia.room.limits import ATTACHMENT_ID, MAX_ATTACHMENTS, MAX_REPLY_BYTES, MAX_SENSES, ROOM_ID, Limits
from sabia.room.mentions import Mentions, mentions_by_bot, mentions_by_person, people_called_by_bot
from sabia.room.refusals import Code, no_longer_alone, no_such_message, not_a_member, refuse
from sabia.room.rounds import GrantInTurn, JudgedEvent
from sabia.v1.bus_pb2 import Actor, Draft, Patch, Refusal, Reply, Say
from sabia.v1.room_pb2 import Awaiting, Event, Frame, Mark, Member, Message, Press

RECENT = 8
MAX_EFFECTS = 200
_MAX_WORD = 80
_SURELY_SHALLOW = 100
_TOO_LONG = f"an intent, speech act or slot has at most {_MAX_WORD} characters"


def text_fault(text: str, limits: Limits) -> Refusal | None:
    if len(text) > limits.max_text:
        return refuse(Code.TOO_LARGE, f"The text has {len(text):,} characters; the limit is {limits.max_text:,}.")
    if not text.strip(" \t\r\n\0\u200b\u2060\ufeff").strip():
        return refuse(Code.INVALID, "The text is blank.")
    return None


def message_fault(message: Say | Draft, limits: Limits) -> Refusal | None:
    """Beside a picture, the text may be blank."""
    fault = text_fault(message.text, limits)
    if not message.attachments:
        return fault
    if len(message.attachments) > MAX_ATTACHMENTS:
        return refuse(Code.TOO_LARGE, f"A message has at most {MAX_ATTACHMENTS} attachments.")
    if not all(ATTACHMENT_ID.fullmatch(each.id) and len(each.type) <= _MAX_WORD for each in message.attachments):
        return refuse(Code.INVALID, "An attachment is not one that was uploaded.")
    return fault if fault and fault.code == Code.TOO_LARGE else None


def within_size(replied: Reply) -> Reply:
    """The reply, or a pass that says why it cannot be carried. Whoever puts a reply on the bus calls this first."""
    if replied.ByteSize() <= MAX_REPLY_BYTES:
        return replied
    return Reply(grant=replied.grant, pass_reason=f"refused: all of a reply is at most {MAX_REPLY_BYTES:,} bytes")


def say(change: Change, actor: Actor, said: Say) -> Refusal | None:
    app, room = change.rules.app, change.room
    person = change.roster.person(actor.id)
    if person is None:
        return not_a_member()
    if fault := message_fault(said, change.rules.limits):
        return fault
    mentions = mentions_by_person(said.text, person.id, change.roster, app, room.language)
    if said.reply_to:
        if (answered := earlier.target(change, person)) is None:
            return no_such_message()
        mentions = earlier.as_reply(mentions, person.id, answered.message)
    alone = len(change.roster.people) == 1
    if not alone and said.understanding.classification.alone:
        return no_longer_alone()
    meaning = frames.interpret(app, room, person.id, alone, mentions, said.understanding, change.now)
    if not said.attachments and (turns := stopping.stopped_by_word(change, person.id, mentions)):
        return _hear_stop(change, person, said, mentions, meaning, turns)
    if meaning.frame.by_description:
        meaning.frame.expert = next(iter(_described(change, meaning.frame)), "")
    return _hear(change, person, said, mentions, meaning)


def _hear_stop(
    change: Change, person: Member, said: Say, mentions: Mentions, meaning: Meaning, turns: list[int]
) -> Refusal | None:
    """The word is a message like any other, except that no norm gives anyone the floor for it."""
    frame = Frame(intent=stopping.INTENT, speech_act="request")
    cast, facts = see_message(change, person, mentions, meaning, frame)
    if norm := forbidding(rounds.decide(change, "message", facts, cast), person.id):
        return refuse(Code.NORM, norm.because, norm.id)
    event = change.append()
    message = _write_message(event, person, said.text, frame.intent, frame.speech_act, [*mentions.bots])
    message.id, message.reply_to, change.seq = said.id, said.reply_to, event.seq
    change.room.said += 1
    turn = change.open_turn(event, speaker=person.id)
    _keep_recent(change, event)
    rounds.enforce(change, turn, JudgedEvent(event, facts, cast), {})
    for decision in event.why.decisions:
        decision.reason = stopping.SILENCE
    for seq in turns:
        stopping.end_turn(change, seq)
    return None


def _described(change: Change, frame: Frame) -> list[str]:
    """The bots here that have a description, the best fit first."""
    return picking.by_relevance(change.room, (bot for bot in change.roster.bots if bot in frame.fits), frame.fits)


def press(change: Change, actor: Actor, said: Say) -> Refusal | None:
    """A press is a message to the bot whose button it is. The first one answers that bot's message for good."""
    person = change.roster.person(actor.id)
    if person is None:
        return not_a_member()
    if (offer := earlier.target(change, person)) is None:
        return no_such_message()
    action = buttons.pressed_action(offer.message, said.press, person)
    if isinstance(action, Refusal):
        return action
    bot = offer.message.sender
    pressed = Press(seq=offer.seq, id=action.id, values=buttons.values_of(action, said.press))
    meaning = frames.of_press(change.rules.app, change.room, person.id, bot, action)
    meaning.frame.press.CopyFrom(pressed)
    rounds.copy_without_why(offer, meaning.frame.pressed)
    mentions = Mentions([bot], (), action.label, by_reply=True)
    as_text = Say(id=said.id, text=action.label, senses=said.senses, press=pressed)
    if refusal := _hear(change, person, as_text, mentions, meaning):
        return refusal
    offer.message.answered.CopyFrom(Press(seq=change.seq, id=action.id, member=person.id))
    change.rewritten.append(offer)
    return None


def _hear(change: Change, person: Member, said: Say, mentions: Mentions, meaning: Meaning) -> Refusal | None:
    app, _, limits = change.rules
    room, frame, mentioned = change.room, meaning.frame, [*mentions.bots, *mentions.people]
    if said.senses and not is_json_object(said.senses, MAX_SENSES):
        return refuse(Code.TOO_LARGE, f"senses: it must be a JSON object of at most {MAX_SENSES:,} characters.")
    if len(room.turns) >= limits.max_open_turns:
        return refuse(Code.BUSY, f"This room has {limits.max_open_turns} turns open, which is the limit.")
    cast, facts = see_message(change, person, mentions, meaning, frame, said.understanding.degraded)
    bound = rounds.decide(change, "message", facts, cast)
    # A press that its bot may not answer is refused, so that the button is not used up.
    if norm := forbidding(bound, person.id) or (said.press.seq and forbidding(bound, frame.expert)):
        return refuse(Code.NORM, norm.because, norm.id)
    if cared_for := _as_distress(change, person, said, mentions, meaning):
        meaning, cast, facts, bound = cared_for
        frame = meaning.frame

    event = change.append()
    message = _write_message(event, person, said.text, frame.intent, frame.speech_act, mentioned)
    message.id, message.reply_to = said.id, said.reply_to
    if said.attachments:
        message.attachments.extend(said.attachments)
    if said.press.seq:
        message.press.CopyFrom(said.press)
    frame.senses = said.senses
    change.seq = event.seq
    described = _described(change, frame) if frame.by_description and meaning.address.to == "bots" else ()
    room.said += 1
    if not (said.understanding.degraded or cared_for):
        context.remember(app, room, person.id, meaning, limits.max_speakers)
    talk.hear_person(room.talk, person.id, bool(mentions.bots), mentions.people, meaning.question, change.now)
    turn = change.open_turn(event, speaker=person.id, frame=frame)
    for further in meaning.further:
        further_cast, further_facts = see_message(change, person, mentions, meaning, further)
        if rounds.decide(change, "message", further_facts, further_cast) == bound:
            turn.frame.also.append(further)
        else:
            turn.frame.text = meaning.first_part
            turn.waiting.add(frame=further, facts=further_facts, trigger=event)
    _keep_recent(change, event)
    for held in rounds.open_grants(room):
        if held.grant.person and held.grant.member == person.id:
            rounds.release(change, held, [event])
    rounds.enforce(change, turn, JudgedEvent(event, facts, cast), bound)
    for bot in () if event.why.ranking else described:
        event.why.ranking.add(member=bot, fit=frame.fits[bot])
    if frame.intent and frame.intent != facts["intent"]:
        # No norm names this intent, so to the norms it was `other`.
        event.why.facts["intent"] = frame.intent
    if len(change.roster.people) > 1:
        event.why.addressing.probability = meaning.address.probability
        event.why.addressing.signs.extend(meaning.address.signs)
    return None


def _as_distress(
    change: Change, person: Member, said: Say, mentions: Mentions, meaning: Meaning
) -> tuple[Meaning, Cast, Facts, dict[str, Norm]] | None:
    """A statement of self-harm is nothing else: it asks for nothing and fills no slot, if a norm takes it up."""
    if meaning.address.to != "bots" or not tells_of_distress(mentions.rest, said.understanding):
        return None
    frame = Frame(intent=DISTRESS, speech_act="inform", text=mentions.rest)
    meant = Meaning(frame, meaning.address, keeps_slots=False, resumes=False, bare=False, question=False)
    cast, facts = see_message(change, person, mentions, meant, frame)
    bound = rounds.decide(change, DISTRESS, facts, cast)
    return (meant, cast, facts, bound) if bound else None


def see_message(
    change: Change, person: Member, mentions: Mentions, meaning: Meaning, frame: Frame, degraded: bool = False
) -> tuple[Cast, Facts]:
    mentioned = [*mentions.bots, *mentions.people]
    cast = cast_of(change, person.id, mentioned, frame.expert)
    stated = {
        "from": person.role,
        "to": meaning.address.to,
        "cue": meaning.address.cue,
        "act": frame.speech_act,
        "intent": frame.intent,
        "bare": _flag(mentions.bare),
        "understood": _flag(bool(frame.intent)),
        "degraded": _flag(degraded),
    }
    if UNSURE not in change.rules.norms.own_facts:
        stated[UNSURE] = _flag(bool(frame.close_call or frame.unused or frame.guessed))
    if frame.press.seq and change.rules.app.manifest.handoff:
        is_reserved = any(each.roles for each in frame.pressed.message.actions if each.id == frame.press.id)
        stated["button"] = "reserved" if is_reserved else "open"
    everyone = change.rules.app.words[change.room.language]["everyone"]
    if frame.speech_act in COURTESY and not mentioned and everyone.find(mentions.rest):
        stated["mentions"] = "everyone"
    return cast, facts_of(change, cast, frame, **stated)


def reply(change: Change, actor: Actor, replied: Reply) -> Refusal | None:
    """Spends a grant. A reply that breaks a rule costs the grant, and is recorded as a pass with the reason."""
    held = find_grant(change, actor, replied.grant)
    if held is None:
        return grant_spent()
    budgets.spend(change, replied)
    if fault := _reply_fault(change, held, replied):
        rounds.release(change, held, reason=f"refused: {fault}")
        return None
    bot = change.roster.bots[actor.id]
    for draft in replied.messages if change.rules.norms.judge_senders else ():
        cast, facts = _see_draft(change, held, bot, draft)
        if norm := forbidding(rounds.decide(change, "message", facts, cast), bot.id):
            rounds.release(change, held, reason=f"refused: the norm {norm.id} forbids it")
            return None

    for handle in replied.invites[:]:
        rounds.seat_bot(change, handle, held.turn.seq, by=bot.id)
    if replied.HasField("patch"):
        _apply_patch(change, held, bot, replied.patch)
    for index, effect in enumerate(replied.effects[:]):
        change.effects.append(effect)
        effect.id = f"{change.room.id}.{held.grant.id}.{index}"
        effect.room, effect.due = effect.room or change.room.id, effect.due or change.now
        effect.app, effect.organisation, effect.notice.bot = change.room.app, change.room.organisation, bot.id
    events = [_post(change, held, bot, draft, replied.explanation) for draft in replied.messages[:]]
    rounds.release(change, held, events, replied.pass_reason[:200] or "passed")
    if replied.handoff.state == handoff.RETURNED:
        if handoff.is_queued(change.room):
            handoff.hand_back(change, actor, Mark())
    elif replied.HasField("handoff"):
        handoff.ask(change, actor, replied.handoff)
    change.seq = change.room.seq
    return None


def find_grant(change: Change, actor: Actor, grant_id: int) -> GrantInTurn | None:
    for held in rounds.open_grants(change.room):
        if held.grant.id == grant_id:
            is_theirs = held.grant.member == actor.id and not held.grant.person and actor.app == change.room.app
            return held if is_theirs else None
    return None


def grant_spent() -> Refusal:
    return refuse(Code.SPENT, "That grant is not open: it was spent, it ran out, or it is not yours.")


def _flag(value: bool) -> str:
    return "true" if value else "false"


def forbidding(bound: dict[str, Norm], member: str) -> Norm | None:
    norm = bound.get(member)
    return norm if norm and norm.verdict is Verdict.FORBIDDEN else None


def _write_message(event: Event, sender: Member, text: str, intent: str, act: str, mentions: list[str]) -> Message:
    message = event.message
    message.sender, message.name, message.bot, message.role = sender.id, sender.name, sender.bot, sender.role
    message.text, message.intent, message.speech_act = text, intent, act
    if mentions:
        message.mentions.extend(mentions)
    return message


def _keep_recent(change: Change, event: Event) -> None:
    """Call before the message gets its data and its cause."""
    recent = change.room.recent
    recent.add().CopyFrom(event)
    del recent[:-RECENT]


def _see_draft(change: Change, held: GrantInTurn, bot: Member, draft: Draft) -> tuple[Cast, Facts]:
    mentions = mentions_by_bot(draft.text, change.roster, change.rules.app)
    cast = cast_of(change, bot.id, [*mentions.bots, *mentions.people], held.turn.frame.expert)
    to = "bots" if cast.mentioned else "person" if cast.mentioned_people else "room"
    stated = {"from": bot.role, "to": to, "act": draft.speech_act, "intent": draft.intent, "understood": "true"}
    return cast, facts_of(change, cast, held.turn.frame, cue="mention" if cast.mentioned else "none", **stated)


def _post(change: Change, held: GrantInTurn, bot: Member, draft: Draft, explanation: str) -> Event:
    room, turn = change.room, held.turn
    cast, facts = _see_draft(change, held, bot, draft)
    event = change.append(turn.seq)
    mentioned = [*cast.mentioned, *cast.mentioned_people]
    message = _write_message(event, bot, draft.text, draft.intent, draft.speech_act, mentioned)
    if draft.attachments:
        message.attachments.extend(draft.attachments)
    message.format = draft.format
    _keep_recent(change, event)
    message.data = draft.data
    if draft.actions:
        message.actions.extend(draft.actions)
    message.cause.CopyFrom(held.round.cause)
    message.cause.explanation = explanation
    # Otherwise a run of people's greetings would keep the bots in the conversation for good.
    is_small_talk = turn.frame.speech_act in COURTESY and not held.round.trigger.message.mentions
    if not is_small_talk:
        room.bot_spoke = room.said + 1
    if not (is_small_talk and draft.speech_act in COURTESY):
        named = cast.mentioned_people or people_called_by_bot(draft.text, change.roster, change.rules.app)
        asks = not cast.mentioned and ends_in_question(draft.text)
        talk.hear_bot(room.talk, bot.id, turn.speaker, named, asks, change.now)
    turn.answered = True
    if draft.intent and turn.speaker in room.speakers and draft.speech_act not in COURTESY:
        room.speakers[turn.speaker].answer = draft.intent
    bound = rounds.decide(change, "message", facts, cast)
    rounds.enforce(change, turn, JudgedEvent(event, facts, cast, held.round.depth + 1), bound)
    return event


def _reply_fault(change: Change, held: GrantInTurn, replied: Reply) -> str | None:
    limits, drafts = change.rules.limits, replied.messages[:]
    if len(drafts) > limits.max_replies or len(replied.effects) > MAX_EFFECTS:
        return f"a reply has at most {limits.max_replies} messages and {MAX_EFFECTS} notices"
    documents = [replied.explanation]
    if replied.invites or replied.effects or replied.HasField("patch"):
        if fault := _changes_fault(change, held, replied):
            return fault
        documents += (replied.patch.notes, *(effect.notice.data for effect in replied.effects))
    if replied.HasField("handoff") and (refusal := handoff.request_fault(change, replied.handoff)):
        return refusal.detail
    for draft in drafts:
        if refusal := message_fault(draft, limits):
            return refusal.detail
        if draft.format not in ("", "markdown"):
            return "a message's format is `markdown`, or none"
        if draft.actions and (fault := buttons.offer_fault(change.rules.app, draft.actions)):
            return fault
        if len(draft.intent) > _MAX_WORD or len(draft.speech_act) > _MAX_WORD:
            return _TOO_LONG
        documents.append(draft.data)
    for document in documents:
        if document and not is_json_object(document, limits.max_data):
            return f"data must be a JSON object of at most {limits.max_data:,} characters"
    return None


def _changes_fault(change: Change, held: GrantInTurn, replied: Reply) -> str | None:
    """In what a reply does beside speaking."""
    app, norms, limits = change.rules
    moves, patch = held.round.moves, replied.patch
    if replied.invites and INVITE not in moves:
        return f"the norm {held.round.cause.norm} does not give the move `{INVITE}`"
    if replied.effects and NOTIFY not in moves:
        return f"the norm {held.round.cause.norm} does not give the move `{NOTIFY}`"
    if not all(ROOM_ID.fullmatch(effect.room) for effect in replied.effects if effect.room):
        return "a notice is for something that is not a room's id"
    if any(handle not in app.bots for handle in replied.invites):
        return "it invites a bot that the app does not have"
    for fact, value in patch.facts.items():
        if fact not in norms.own_facts or norms.own_facts[fact].present or value not in norms.domains[fact]:
            return "it sets a fact, or a value, that norms.yaml does not declare"
    if {*patch.slots, *patch.bots_slots} - app.manifest.slots.keys() or patch.ByteSize() > limits.max_data:
        return "it sets a slot that app.yaml does not declare, or its changes are too large"
    own = change.room.speakers.get(held.turn.speaker) if held.turn.speaker else change.room.shared
    notes = own.notes.get(held.grant.member, "{}") if own else "{}"
    if is_json_object(patch.notes, limits.max_data) and len(_merged_notes(notes, patch.notes)) > limits.max_data:
        return f"its notes on this person would have more than {limits.max_data:,} characters"
    return _TOO_LONG if max(len(patch.awaiting), len(patch.awaiting_intent)) > _MAX_WORD else None


def is_json_object(document: str, limit: int) -> bool:
    try:
        parsed = orjson.loads(document) if len(document) <= limit else None
        # The writer's limit on nesting is lower than the reader's, and hubs must write this again.
        is_shallow = document.count("[") + document.count("{") < _SURELY_SHALLOW
        return isinstance(parsed, dict) and (is_shallow or bool(orjson.dumps([[[parsed]]])))
    except (orjson.JSONDecodeError, orjson.JSONEncodeError):
        return False


def _apply_patch(change: Change, held: GrantInTurn, bot: Member, patch: Patch) -> None:
    room, frame = change.room, held.turn.frame
    room.facts.update(patch.facts)
    changed = {**patch.slots, **patch.bots_slots}
    if not (patch.awaiting or changed or patch.notes):
        return
    # A turn that no person opened writes to the room's own context.
    own = room.speakers[held.turn.speaker] if held.turn.speaker else room.shared
    own.said = room.said
    for name, slot in changed.items():
        for slots in (frame.slots, own.slots, room.shared.slots):
            slots[name].CopyFrom(slot)
        own.origins[name] = room.shared.origins[name] = held.turn.seq
    if changed:
        del frame.doubts[:]
        intent = change.rules.app.intents.get(frame.intent)
        frames.refresh_missing(frame, intent.needs if intent else (), intent.instead if intent else {})
    if patch.awaiting:
        frame = frame.also[patch.awaiting_for - 1] if 0 < patch.awaiting_for <= len(frame.also) else frame
        intent_name, act = frame.intent or "other", frame.speech_act
        if patch.awaiting_intent:
            intent_name, declared = patch.awaiting_intent, change.rules.app.intents.get(patch.awaiting_intent)
            act = declared.act if declared else "request"
        awaiting = Awaiting(bot=bot.id, intent=intent_name, speech_act=act, slot=patch.awaiting, said=room.said)
        own.awaiting.CopyFrom(awaiting)
        room.asked_of = held.turn.speaker
        for name in frame.given:
            own.slots[name].CopyFrom(frame.slots[name])
            own.origins[name] = held.turn.seq
    if patch.notes:
        own.notes[bot.id] = _merged_notes(own.notes.get(bot.id, "{}"), patch.notes)


def _merged_notes(before: str, later: str) -> str:
    merged = orjson.loads(before) | orjson.loads(later)
    return orjson.dumps({key: value for key, value in merged.items() if value is not None}).decode()
