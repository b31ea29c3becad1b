"""The atomic commit: deduplicate, check the version, append the events, and write the state and the timers."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from sabia.room.change import Change, Snapshot
from sabia.room.roster import Roster
from sabia.room.timers import next_due
from sabia.store import keys
from sabia.store.commands import Commands
from sabia.store.connection import Argument, Redis, Script
from sabia.store.rooms import Stored, decode_room
from sabia.v1.room_pb2 import Event

_COMMIT = Script(Path(__file__).with_name("commit.lua").read_text())
_UNCLEAR_KEPT = 50


class Committed(NamedTuple):
    stored: Stored


class Conflict(NamedTuple):
    """Another commit came first. Nothing was written."""

    stored: Stored


class Duplicates(NamedTuple):
    """These message ids were committed before, with these `seq`s. Nothing was written."""

    seqs: Mapping[str, int]


async def commit(
    redis: Redis, room: str, before: Stored, changes: Sequence[Change], ids: Mapping[str, int | None]
) -> Committed | Conflict | Duplicates:
    """Writes `changes`, made one after the other from `before`.

    `ids` maps message ids to their `seq`, or to None for a refused message. With no changes, this only
    confirms that `before` is current and that the ids are new, which is what makes a refusal right.
    """
    commands = Commands(keys.room(room), keys.ids(room))
    after = _write(commands, room, before, changes) if changes else before
    if accepted := [part for id_, seq in ids.items() if seq is not None for part in (id_, seq)]:
        commands.add("HSET", keys.ids(room), *accepted)
    header: list[Argument] = [before.version, after.version, before.roster_version, len(ids), *ids]
    outcome, *details = await redis.run(_COMMIT, list(commands.keys), (*header, *commands.arguments))
    if outcome == b"committed":
        return Committed(after)
    if outcome == b"duplicates":
        return Duplicates({id_.decode(): int(seq) for id_, seq in zip(details[::2], details[1::2], strict=True)})
    return Conflict(decode_room(details, before))


async def create_with(redis: Redis, version: str, commands: Commands) -> bool:
    """Runs `commands`, which write a whole room at `version`, unless that room exists."""
    outcome, *_ = await redis.run(_COMMIT, list(commands.keys), ("", version, "", 0, *commands.arguments))
    return bool(outcome == b"committed")


def _write(commands: Commands, room: str, before: Stored, changes: Sequence[Change]) -> Stored:
    snapshot = changes[-1].snapshot
    state, earlier = snapshot.room, before.snapshot.room
    partition = keys.partition(room)
    # Random, not a counter: after a backup is restored, a counter would come round to a cached value again.
    version = os.urandom(8).hex()
    roster_version = before.roster_version
    fields: list[Argument] = ["version", version, "state", state.SerializeToString()]
    if snapshot.roster is not before.snapshot.roster:
        roster_version = version
        fields += ("format", keys.FORMAT, "roster_version", version, "roster", snapshot.roster.encode())
        _index_people(commands, room, before.snapshot.roster, snapshot.roster)
    commands.add("HSET", keys.room(room), *fields)
    for change in changes:
        if change.events:
            commands.add("RPUSH", keys.log(room), *map(Event.SerializeToString, change.events))
            if change.rules.app.manifest.list_not_understood:
                _note_unclear(commands, snapshot, change.events[0])
        for effect in change.effects:
            commands.post(effect)
    if state.ended_at and not earlier.ended_at:
        for person in snapshot.roster.people:
            commands.add("HSET", keys.person(partition, person.id), room, 2)
    if state.seq != earlier.seq:
        commands.add("ZADD", keys.rooms(partition), changes[-1].now, room)
    if (due := next_due(state)) is not None:
        commands.add("ZADD", keys.due(partition), due, room)
    else:
        commands.add("ZREM", keys.due(partition), room)
    return Stored(snapshot, version, roster_version)


def _index_people(commands: Commands, room: str, before: Roster, after: Roster) -> None:
    were, are = ({person.id for person in roster.people} for roster in (before, after))
    for user_id in were ^ are:
        commands.add("SADD" if user_id in are else "SREM", keys.people(room), user_id)
        commands.add("HSET", keys.person(keys.partition(room), user_id), room, int(user_id in are))


def _note_unclear(commands: Commands, snapshot: Snapshot, event: Event) -> None:
    message = event.message
    if message.intent or not message.id or not message.text.strip():
        return
    facts = event.why.facts
    if (facts.get("to"), facts.get("bare"), facts.get("degraded")) == ("bots", "false", "false"):
        key = keys.unclear(keys.partition(snapshot.room.id), snapshot.room.app)
        commands.add("LPUSH", key, f"{snapshot.room.id} {event.seq}")
        commands.add("LTRIM", key, 0, _UNCLEAR_KEPT - 1)
