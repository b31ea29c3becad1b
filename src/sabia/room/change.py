"""The values that `step` takes and returns."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from sabia.apps import App
from sabia.norms.model import Norms
from sabia.room.limits import Limits
from sabia.room.roster import Roster
from sabia.v1.bus_pb2 import Effect, Events, Grant, GrantName
from sabia.v1.room_pb2 import Event, Room, Turn


class Rules(NamedTuple):
    app: App
    norms: Norms
    limits: Limits


class Snapshot(NamedTuple):
    """A room between two commits. One that does not exist yet has a `seq` of zero."""

    room: Room
    roster: Roster


class Change:
    """What one proposal does to a room. It works on its own copy of the state."""

    def __init__(self, rules: Rules, room: Room, roster: Roster, now: int, traceparent: str = "") -> None:
        self.rules = rules
        self.room = room
        self.roster = roster
        self.now = now
        self.traceparent = traceparent
        self.batch = Events()
        """The events, in the message that publishes them."""
        self.events = self.batch.events
        self.grants: list[Grant] = []
        self.ended: list[tuple[str, GrantName]] = []
        """The grants that ended while a handler may still be working on them, each with its bot."""
        self.held: tuple[GrantName, str] | None = None
        """The grant that a renewal gave to a replica, and that holder."""
        self.is_empty = False
        """Nothing changed, so nothing need be written."""
        self.effects: list[Effect] = []
        self.closed: list[Turn] = []
        self.earlier: Sequence[Event] = ()
        """The stored message that the proposal is about, and for a deletion its edits and what may quote it."""
        self.rewritten: list[Event] = []
        """Stored events, as they are to read from now on."""
        self.dropped_pictures: list[str] = []
        self.organisation_tokens = 0
        """What the organisation has used of its budget. It is counted outside the room."""
        self.seq = 0
        """What the sender is told."""

    @property
    def snapshot(self) -> Snapshot:
        return Snapshot(self.room, self.roster)

    def append(self, turn: int = 0, **kind: Any) -> Event:
        event = self.events.add(**kind)
        event.seq = self.room.seq = self.room.seq + 1
        event.at = self.now
        event.turn = turn
        return event

    def close_turn(self, index: int) -> None:
        turn = self.room.turns.pop(index)
        self.append(turn.seq).turn_closed.SetInParent()
        self.closed.append(turn)

    def open_turn(self, event: Event, **fields: Any) -> Turn:
        event.turn = event.seq
        return self.room.turns.add(seq=event.seq, opened_at=self.now, traceparent=self.traceparent, **fields)
