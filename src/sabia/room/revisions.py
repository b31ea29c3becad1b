"""Editing, deleting and reacting. Each rewrites the stored message, and adds an event that tells live readers."""

from __future__ import annotations

import unicodedata
from collections.abc import Sequence

from sabia.room import earlier, frames, quotations, rounds, speech
from sabia.room.change import Change
from sabia.room.limits import MAX_EDITS, MAX_EMOJI
from sabia.room.mentions import mentions_by_person
from sabia.room.powers import unless_allowed
from sabia.room.refusals import Code, no_such_message, not_a_member, refuse
from sabia.v1.bus_pb2 import Actor, Delete, Edit, React, Refusal, Say
from sabia.v1.room_pb2 import Context, Event, Message, Revision

_LONGEST_EMOJI = 16
_KEYCAP = "\u20e3"
# These emoji are punctuation or letters to Unicode.
_OTHER_EMOJI = {*"\u203c\u2049\u2139\u3030\u303d\u00a9\u00ae"}


def edit(change: Change, actor: Actor, editing: Edit) -> Refusal | None:
    """The new text must be one that the norms would let the person say now."""
    app, room, person = change.rules.app, change.room, change.roster.person(actor.id)
    if person is None:
        return not_a_member()
    if (stored := earlier.target(change, person)) is None:
        return no_such_message()
    message = stored.message
    if message.sender != person.id or message.press.seq:
        return refuse(Code.FORBIDDEN, "You can edit only a message that you wrote.")
    if fault := speech.message_fault(Say(text=editing.text, attachments=message.attachments), change.rules.limits):
        return fault
    if editing.text == message.text:
        return None
    if len(message.edits) >= MAX_EDITS:
        return refuse(Code.LIMIT, f"This message has been edited {MAX_EDITS} times, which is the limit.")

    mentions = mentions_by_person(editing.text, person.id, change.roster, app, room.language)
    alone = len(change.roster.people) == 1
    meaning = frames.interpret(app, room, person.id, alone, mentions, editing.understanding, change.now)
    cast, facts = speech.see_message(change, person, mentions, meaning, meaning.frame, editing.understanding.degraded)
    if norm := speech.forbidding(rounds.decide(change, "message", facts, cast), person.id):
        return refuse(Code.NORM, norm.because, norm.id)
    bound = rounds.decide(change, "message_edited", facts, cast)
    if bound and len(room.turns) >= change.rules.limits.max_open_turns:
        return refuse(Code.BUSY, "The room has too many turns open.")

    mentioned = [*mentions.bots, *mentions.people]
    event = change.append(edited=Revision(target=stored.seq, member=person.id, text=editing.text, mentions=mentioned))
    change.seq = event.seq
    original = "" if message.edits else message.text
    message.edits.append(event.seq)
    for copy in (stored, *(each for each in room.recent if each.seq == stored.seq)):
        copy.message.text, copy.message.edited_at = editing.text, change.now
    change.rewritten.append(stored)
    turn = change.open_turn(event, speaker=person.id, frame=meaning.frame) if bound else None
    rounds.enforce(change, turn, rounds.JudgedEvent(event, facts, cast), bound)
    # This comes last, so that the copy which bots are given lacks it.
    event.edited.original = original
    return None


def delete(change: Change, actor: Actor, deleting: Delete) -> Refusal | None:
    """Only the sender and the time are left. Replies to the message stay, though bots' lose their quotations."""
    room, person = change.room, None if actor.service else change.roster.person(actor.id)
    if person is None and not actor.service:
        return not_a_member()
    if (stored := earlier.target(change, person)) is None:
        is_gone = any(each.message.deleted for each in change.earlier)
        return None if is_gone else no_such_message()
    message = stored.message
    is_own = person is not None and message.sender == person.id
    if not is_own and (refusal := unless_allowed(change, actor, "delete another's message")):
        return refusal

    edits = [each for each in change.earlier[1:] if each.HasField("edited")]
    original = edits[0].edited.original if edits else message.text
    # A press's text is its button's label, which is the bot's own.
    sent = [*message.press.values.values()] if message.press.seq else _as_read(change, message, [original])
    later = _as_read(change, message, [each.edited.text for each in edits])
    _forget(change, {stored.seq, *message.edits}, [*sent, *later])
    if not message.bot:
        # An edit that no bot answered is left out, or a person could blank any of a bot's words by editing to them.
        _unquote(change, [*sent, *_as_read(change, message, [each.edited.text for each in edits if each.turn])])
    left = Message(id=message.id, sender=message.sender, name=message.name, bot=message.bot, deleted=True)
    change.rewritten.append(Event(seq=stored.seq, at=stored.at, turn=stored.turn, message=left))
    for each in edits:
        emptied = Revision(target=stored.seq, member=each.edited.member)
        change.rewritten.append(Event(seq=each.seq, at=each.at, turn=each.turn, edited=emptied))
    change.dropped_pictures += {each.id for each in message.attachments} - {*deleting.shared_pictures}
    room.deletions += 1
    if not room.ended_at:
        change.seq = change.append(deleted=Revision(target=stored.seq, member=actor.id)).seq
    return None


def react(change: Change, actor: Actor, reacting: React) -> Refusal | None:
    """Doing it twice is the same as doing it once."""
    person = change.roster.person(actor.id)
    if person is None:
        return not_a_member()
    if not _is_emoji(reacting.emoji):
        return refuse(Code.INVALID, "A reaction is one emoji.")
    if (stored := earlier.target(change, person)) is None:
        return no_such_message()
    reactions = stored.message.reactions
    reaction = next((each for each in reactions if each.emoji == reacting.emoji), None)
    if (reaction is not None and person.id in reaction.members) != reacting.remove:
        return None
    if reaction is None:
        if len(reactions) >= MAX_EMOJI:
            return refuse(Code.LIMIT, f"This message has {MAX_EMOJI} different reactions, which is the limit.")
        reaction = reactions.add(emoji=reacting.emoji)
    if not reacting.remove:
        reaction.members.append(person.id)
    elif len(reaction.members) > 1:
        reaction.members.remove(person.id)
    else:
        reactions.remove(reaction)
    change.rewritten.append(stored)
    change.append(reacted=Revision(target=stored.seq, member=person.id, text=reacting.emoji, removed=reacting.remove))
    return None


def _is_emoji(text: str) -> bool:
    """Pictographs with their joiners, tones and tags. One that is newer than this Python's tables counts too."""
    if text.removesuffix("\ufe0f") in _OTHER_EMOJI:
        return True
    kinds = [unicodedata.category(character) for character in text]
    has_picture = any(kind in ("So", "Sm", "Cn") and each > "\u2100" for kind, each in zip(kinds, text, strict=True))
    has_words = any(kind[0] in "LZ" or kind == "Cc" or each in "<>&" for kind, each in zip(kinds, text, strict=True))
    return len(text) <= _LONGEST_EMOJI and (has_picture or _KEYCAP in text) and not has_words


def _as_read(change: Change, message: Message, texts: Sequence[str]) -> list[str]:
    """Bots read a text both with its mentions and without."""
    app, language = change.rules.app, change.room.language
    return [*texts, *(mentions_by_person(text, message.sender, change.roster, app, language).rest for text in texts)]


def _forget(change: Change, seqs: set[int], texts: Sequence[str]) -> None:
    """Takes a message out of the room's state. The turns that hold a copy of it close."""
    room = change.room
    for index in reversed(range(len(room.turns))):
        turn = room.turns[index]
        if turn.seq in seqs or any(each.seq in seqs for each in rounds.events_of(turn)):
            change.close_turn(index)
    for index in reversed([index for index, each in enumerate(room.recent) if each.seq in seqs]):
        del room.recent[index]
    for context in (room.shared, *room.speakers.values()):
        _forget_in(context, seqs, texts)


def _unquote(change: Change, texts: Sequence[str]) -> None:
    """Live readers are told of a bot's changed text as of any edit."""
    room = change.room
    if room.handoff.reason:
        room.handoff.reason = quotations.without(room.handoff.reason, texts)
    for trace in {each.seq: each for each in change.earlier[1:] if not each.HasField("edited")}.values():
        if (event := quotations.unquoted(trace, texts)) == trace:
            continue
        message = event.message
        if message.text != trace.message.text:
            message.edited_at = change.now
            for copy in (each for each in room.recent if each.seq == event.seq):
                copy.message.text, copy.message.edited_at = message.text, change.now
            if not room.ended_at:
                revision = Revision(target=event.seq, member=message.sender, text=message.text)
                message.edits.append(change.append(edited=revision).seq)
        change.rewritten.append(event)


def _forget_in(context: Context, seqs: set[int], texts: Sequence[str]) -> None:
    for name, slot in list(context.slots.items()):
        # The first release recorded no origins.
        is_quoted = name not in context.origins and any(value in text for value in slot.values for text in texts)
        if is_quoted or context.origins.get(name) in seqs:
            del context.slots[name]
            context.origins.pop(name, None)
    if context.unsure.text and any(context.unsure.text in text for text in texts):
        context.ClearField("unsure")
    for bot, notes in list(context.notes.items()):
        context.notes[bot] = quotations.json_without(notes, texts)
