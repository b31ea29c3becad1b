"""Stopping a turn, by a call or by a word. Whatever the turn would still have set off ends with it."""

from __future__ import annotations

from sabia.common.text import words
from sabia.room import rounds
from sabia.room.change import Change
from sabia.room.mentions import Mentions
from sabia.room.powers import controls
from sabia.room.refusals import Code, not_a_member, refuse
from sabia.v1.bus_pb2 import Actor, Refusal, Stop
from sabia.v1.room_pb2 import Turn

INTENT = "stop"
SILENCE = "The message stopped the bots."
_LONGEST = 60


def stop(change: Change, actor: Actor, stopping: Stop) -> Refusal | None:
    """A turn that has already closed is as good as stopped, so the call is safe to repeat."""
    person = change.roster.person(actor.id)
    if person is None and not actor.service:
        return not_a_member()
    if not 0 < stopping.turn <= change.room.seq:
        return refuse(Code.NOT_FOUND, "This room has no such turn.")
    turn = next((each for each in change.room.turns if each.seq == stopping.turn), None)
    if turn is None:
        return None
    if person and not (actor.service or _is_theirs(turn, person.id) or controls(change.rules.app, change.room, person)):
        return refuse(Code.FORBIDDEN, "Only the person who opened this turn, or one who manages the room, may stop it.")
    end_turn(change, turn.seq)
    return None


def stopped_by_word(change: Change, sender: str, mentions: Mentions) -> list[int]:
    """The sender's open turns, if their message is nothing but a word for "stop"."""
    turns = [turn.seq for turn in change.room.turns if turn.speaker == sender]
    if not turns or mentions.people or len(mentions.rest) > _LONGEST:
        return []
    phrases, said = change.rules.app.words[change.room.language][INTENT].phrases, words(mentions.rest)
    return turns if any(said == words(phrase) for group in phrases.values() for phrase in group) else []


def end_turn(change: Change, seq: int) -> None:
    """The turn closes before its rounds can settle, so no follow-up fires and no untried bot gets the floor."""
    while held := next((each for each in rounds.open_grants(change.room) if each.turn.seq == seq), None):
        rounds.release(change, held, reason="stopped")
    change.close_turn([turn.seq for turn in change.room.turns].index(seq))


def _is_theirs(turn: Turn, person: str) -> bool:
    """A turn that no person opened is everyone's, unless it holds a person's duty to speak."""
    if turn.speaker:
        return turn.speaker == person
    return not any(grant.person for each in turn.rounds for grant in each.grants)
