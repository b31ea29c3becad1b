"""The values that `step` takes and returns."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sabia.apps import App
from sabia.norms.model import Norms
from sabia.room.limits import Limits
from sabia.room.roster import Roster
from sabia.v1.bus_pb2 import Effect, Grant
from sabia.v1.room_pb2 import Event, Mark, Room, Turn


class Rules(NamedTuple):
    app: App
    norms: Norms
    limits: Limits


class Snapshot(NamedTuple):
    """A room between two commits. One that does not exist yet has a `seq` of zero."""

    room: Room
    roster: Roster


@dataclass
class Change:
    """What one proposal does to a room. It works on its own copy of the state."""

    rules: Rules
    room: Room
    roster: Roster
    now: int
    traceparent: str = ""
    events: list[Event] = field(default_factory=list)
    grants: list[Grant] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    closed: list[Turn] = field(default_factory=list)
    seq: int = 0
    """What the sender is told."""

    @property
    def snapshot(self) -> Snapshot:
        return Snapshot(self.room, self.roster)

    def append(self, turn: int = 0, **kind: Any) -> Event:
        self.room.seq += 1
        event = Event(seq=self.room.seq, at=self.now, turn=turn, **kind)
        self.events.append(event)
        return event

    def close_turn(self, index: int) -> None:
        turn = self.room.turns.pop(index)
        self.append(turn.seq, turn_closed=Mark())
        self.closed.append(turn)

    def open_turn(self, event: Event, **fields: Any) -> Turn:
        event.turn = event.seq
        return self.room.turns.add(seq=event.seq, opened_at=self.now, traceparent=self.traceparent, **fields)
