"""What is left of a room once a person's data is erased."""

from __future__ import annotations

from collections.abc import MutableSequence

import orjson

from sabia.room import membership
from sabia.room.change import Change
from sabia.room.roster import Roster
from sabia.room.rounds import events_of
from sabia.v1.bus_pb2 import Actor, Refusal, Remove
from sabia.v1.room_pb2 import Event, Mark, Notice, Turn


def forget(change: Change, _: Actor, removing: Remove) -> Refusal | None:
    """Takes the person out of the room, and out of its state. The open turns that they take part in close."""
    room, person = change.room, removing.member
    for index in reversed(range(len(room.turns))):
        turn = room.turns[index]
        if _takes_part(turn, person):
            change.close_turn(index)
        else:
            for event in events_of(turn):
                _unname(event, person)
    if change.roster.person(person) and not room.ended_at:
        membership.remove(change, Actor(id=person), removing)
    others = (member for member in change.roster.members.values() if member.id != person or member.bot)
    change.roster = Roster(others, change.roster.removed - {person})
    room.speakers.pop(person, None)
    room.ClearField("shared")
    room.ClearField("recent")
    room.ClearField("talk")
    room.ClearField("notice")
    room.deletions += 1
    if room.handoff.state:
        room.handoff.reason = ""
        room.handoff.by = "" if room.handoff.by == person else room.handoff.by
    room.asker = room.asked_of = ""
    if room.owner == person:
        room.owner = ""
    return None


def _takes_part(turn: Turn, person: str) -> bool:
    members = {turn.speaker}
    for each in turn.rounds:
        members.update(grant.member for grant in each.grants)
        members.update(absence.member for absence in (*each.outcome.absences, *each.follows.absences))
    return person in members or any(_is_erased(event, person) for event in events_of(turn))


def _is_erased(event: Event, person: str) -> bool:
    is_reply = event.message.bot and person in event.message.mentions
    return _is_theirs(event, person) or is_reply or is_about(event.notice, person)


def _is_theirs(event: Event, person: str) -> bool:
    changes = (event.joined, event.left, event.role_changed)
    revisers = (event.edited.member, event.reacted.member, event.deleted.member)
    helped = (event.handoff.by, event.handoff.agent)
    return person in (event.message.sender, event.passed.member, *revisers, *helped, *(c.member.id for c in changes))


def _unname(event: Event, person: str) -> None:
    _drop(event.message.mentions, person)
    _drop(event.called.members, person)
    _drop(event.edited.mentions, person)
    message = event.message
    for reaction in message.reactions[:]:
        _drop(reaction.members, person)
        if not reaction.members:
            message.reactions.remove(reaction)
    for action in message.actions:
        # An empty list would open the button to everyone.
        action.members[:] = ["" if member == person else member for member in action.members]
    if message.answered.member == person:
        message.answered.member = ""
    for index in reversed([n for n, decision in enumerate(event.why.decisions) if decision.member == person]):
        del event.why.decisions[index]
    for each in (event.joined, event.left, event.role_changed, event.renamed):
        if each.by == person:
            each.by = ""


def is_about(notice: Notice, person: str) -> bool:
    """Whether the person's user id is one of the values, or keys, in its data."""
    return _holds(orjson.loads(notice.data or "{}"), person)


def _holds(value: object, person: str) -> bool:
    if isinstance(value, dict):
        return person in value or any(_holds(each, person) for each in value.values())
    return any(_holds(each, person) for each in value) if isinstance(value, list) else value == person


class Redactor:
    """Goes through a log in order. It erases what a person did, and what bots said to them or in their turns."""

    def __init__(self, person: str) -> None:
        self._person = person
        self._turns: set[int] = set()
        self._erased: set[int] = set()
        self._people: set[str] = set()

    def redact(self, event: Event) -> Event | None:
        """The event that replaces this one, or None to keep it."""
        person = self._person
        if event.HasField("joined") and not event.joined.member.bot:
            self._people.add(event.joined.member.id)
        is_theirs = _is_theirs(event, person)
        is_their_notice = event.HasField("notice") and (self._people <= {person} or is_about(event.notice, person))
        # An erasure that stopped half way left tombstones, whose turns may still hold replies.
        opens_theirs = is_theirs or event.HasField("erased") or is_their_notice
        if opens_theirs and event.turn == event.seq:
            self._turns.add(event.turn)
        is_reply = event.message.bot and (event.turn in self._turns or person in event.message.mentions)
        # A bot words the reason for a handoff from what the room's people told it.
        tells_reason = bool(event.handoff.reason) and person in self._people
        if is_reply or event.HasField("erased"):
            self._erased.add(event.seq)
        if is_theirs or is_reply or is_their_notice or event.edited.target in self._erased:
            return Event(seq=event.seq, at=event.at, turn=event.turn, erased=Mark())

        kept = Event()
        kept.CopyFrom(event)
        _unname(kept, person)
        if tells_reason:
            kept.handoff.reason = ""
        return None if kept == event else kept


def _drop(ids: MutableSequence[str], person: str) -> None:
    if person in ids:
        ids.remove(person)
