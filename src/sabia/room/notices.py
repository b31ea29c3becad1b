"""A notice arrives: a backend's, a reminder that a bot set, or its word from another room."""

from __future__ import annotations

import hashlib

from sabia.norms.judge import Cast
from sabia.norms.model import Facts
from sabia.room import rounds
from sabia.room.change import Change
from sabia.room.facts import cast_of, facts_of
from sabia.room.refusals import Code, no_such_room, refuse
from sabia.room.speech import forbidding, is_json_object, text_fault
from sabia.v1.bus_pb2 import Actor, Effect, Post, Refusal
from sabia.v1.room_pb2 import Event, Frame, Notice

_DEFERRED_MS = 15_000


def receive(change: Change, _: Actor, effect: Effect) -> Refusal | None:
    """Opens a turn in the name of the room's owner, in which the norms may let the bot speak."""
    room, notice = change.room, effect.notice
    if (effect.app, effect.organisation) != (room.app, room.organisation):
        return no_such_room()
    if notice.bot in room.dismissed and notice.bot not in change.roster.members:
        return refuse(Code.FORBIDDEN, "This room has removed that bot.")
    cast, facts = _see(change, notice)
    if room.handoff.state and forbidding(rounds.decide(change, "notice", facts, cast), notice.bot):
        # The bot could not act on it now, so it comes again until the room has been handed back.
        again = Effect()
        again.CopyFrom(effect)
        again.id = f"{room.id}.{hashlib.sha256(effect.id.encode()).hexdigest()[:24]}"
        again.due = change.now + _DEFERRED_MS
        change.effects.append(again)
        return None
    return _open_turn(change, notice, room.owner or next((person.id for person in change.roster.people), ""))


def post(change: Change, actor: Actor, posted: Post) -> Refusal | None:
    """A backend's notice, which people see and norms read."""
    notice, (app, _, limits) = posted.notice, change.rules
    if fault := text_fault(notice.text, limits):
        return fault
    if notice.data and not is_json_object(notice.data, limits.max_data):
        return refuse(Code.TOO_LARGE, f"data: it must be a JSON object of at most {limits.max_data:,} characters.")
    if notice.bot and notice.bot not in app.bots:
        return refuse(Code.NOT_FOUND, f"This app has no such bot. It has: {', '.join(app.bots)}.")
    if refusal := _open_turn(change, notice, ""):
        return refusal
    change.room.notice.CopyFrom(Event(seq=change.seq, at=change.now, notice=Notice(text=notice.text, name=notice.name)))
    return None


def _see(change: Change, notice: Notice) -> tuple[Cast, Facts]:
    cast = cast_of(change, expert=notice.bot)
    return cast, facts_of(change, cast, intent=notice.intent, act="inform", to="bots", understood="true")


def _open_turn(change: Change, notice: Notice, speaker: str) -> Refusal | None:
    # The other half is kept for people. A notice that does not fit is tried again.
    if 2 * len(change.room.turns) >= change.rules.limits.max_open_turns:
        return refuse(Code.BUSY, "The room has too many turns open.")
    event = change.append(notice=notice)
    change.seq = event.seq
    frame = Frame(intent=notice.intent, speech_act="inform", expert=notice.bot, text=notice.text)
    turn = change.open_turn(event, speaker=speaker, frame=frame)
    cast, facts = _see(change, notice)
    rounds.enforce(change, turn, rounds.JudgedEvent(event, facts, cast), rounds.decide(change, "notice", facts, cast))
    return None
