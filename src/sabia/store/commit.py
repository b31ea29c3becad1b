"""The atomic commit: deduplicate, check the version, append the events, and write the state and the timers."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from sabia.errors import SabiaError
from sabia.room.change import Change, Snapshot
from sabia.room.handoff import is_queued
from sabia.room.roster import Roster
from sabia.room.timers import next_due
from sabia.store import keys
from sabia.store.commands import Commands, room_commands, room_script
from sabia.store.connection import Argument, Redis
from sabia.store.copies import BLOCK
from sabia.store.database import ArchiveSettings
from sabia.store.rooms import Rooms, Stored, decode_room
from sabia.store.waking import bring_back
from sabia.store.webhooks import mark_pending
from sabia.v1.room_pb2 import Event

_COMMIT = room_script(Path(__file__).with_name("commit.lua").read_text())
_SOON_MS, _GATHER_MS = 2000, 30_000
_UNCLEAR_KEPT = 50
_LARGE_ROSTER = 200
_NEWCOMERS_BYTES = 5000


class Committed(NamedTuple):
    stored: Stored


class Conflict(NamedTuple):
    """Another commit came first. Nothing was written."""

    stored: Stored


class Duplicates(NamedTuple):
    """These message ids were committed before, with these `seq`s. Nothing was written."""

    seqs: Mapping[str, int]


class Damaged(SabiaError):
    """The log's length disagrees with the room's state. Adding to it would number two events alike."""


async def commit(
    redis: Redis, room: str, before: Stored, changes: Sequence[Change], ids: Mapping[str, int | None]
) -> Committed | Conflict | Duplicates:
    """Writes `changes`, made one after the other from `before`.

    `ids` maps message ids to their `seq`, or to None for a refused message. With no changes, this only
    confirms that `before` is current and that the ids are new, which is what makes a refusal right.
    """
    commands = room_commands(room)
    after = _write(commands, room, before, changes) if changes else before
    if changes and redis.database:
        commands.archive_at(room, changes[-1].now + _archive_within(redis.database.settings, before, changes))
    if accepted := [part for id_, seq in ids.items() if seq is not None for part in (id_, seq)]:
        commands.add("HSET", keys.ids(room), *accepted)
    header: list[Argument] = [before.version, after.version, before.roster_version, before.snapshot.room.seq]
    outcome, *details = await redis.run(_COMMIT, _names(commands), (*header, len(ids), *ids, *commands.arguments))
    if outcome == b"committed":
        return Committed(after)
    if outcome == b"away":
        await bring_back(redis, room)
        return Conflict(await Rooms(redis).load(room))
    if outcome == b"damaged":
        raise Damaged("This room's log is damaged, so it takes nothing new. An operator can run `sabia doctor`.")
    if outcome == b"duplicates":
        return Duplicates({id_.decode(): int(seq) for id_, seq in zip(details[::2], details[1::2], strict=True)})
    return Conflict(decode_room(details, before))


async def create_with(redis: Redis, version: str, commands: Commands) -> bool:
    """Runs `commands`, which write a whole room at `version`, unless that room exists."""
    return await rewrite(redis, "", version, 0, commands)


async def rewrite(redis: Redis, expected: str, version: str, length: int, commands: Commands) -> bool:
    """Runs `commands` if the room has the `expected` version, and its log that `length`. They must set `version`."""
    outcome, *_ = await redis.run(_COMMIT, _names(commands), (expected, version, "", length, 0, *commands.arguments))
    return bool(outcome == b"committed")


def _archive_within(settings: ArchiveSettings, before: Stored, changes: Sequence[Change]) -> int:
    """A pass writes the last block again, so plain talk waits for it to fill. Deletions and pictures do not."""
    fills_a_block = changes[-1].room.seq // BLOCK != before.snapshot.room.seq // BLOCK
    has_pictures = any(change.events and change.events[0].message.attachments for change in changes)
    if fills_a_block or has_pictures or any(change.rewritten for change in changes):
        return _SOON_MS
    return min(_GATHER_MS, round(1000 * settings.archive_after_seconds))


def _names(commands: Commands) -> list[str]:
    room = next(iter(commands.keys)).rpartition(":")[2]
    return [*commands.keys, keys.away(keys.partition(room))]


def _write(commands: Commands, room: str, before: Stored, changes: Sequence[Change]) -> Stored:
    snapshot = changes[-1].snapshot
    state, earlier = snapshot.room, before.snapshot.room
    partition = keys.partition(room)
    # Random, not a counter: after a backup is restored, a counter would come round to a cached value again.
    version = os.urandom(8).hex()
    roster_version, newcomers = before.roster_version, before.newcomers
    fields: list[Argument] = ["version", version, "state", state.SerializeToString()]
    if snapshot.roster is not before.snapshot.roster:
        roster_version = version
        stored, newcomers = _roster_fields(before, snapshot.roster, 0 < state.newcomers_from <= changes[-1].now)
        fields += ("roster_version", version, *stored)
        _index_people(commands, room, before.snapshot.roster, snapshot.roster)
    commands.add("HSET", keys.room(room), *fields)
    for change in changes:
        if change.events:
            commands.add("RPUSH", keys.log(room), *map(Event.SerializeToString, change.events))
            if change.rules.app.manifest.list_not_understood:
                _note_unclear(commands, snapshot, change.events[0])
            for picture in change.events[0].message.attachments:
                commands.add("HDEL", keys.unsent(room), picture.id)
                commands.add("ZREM", keys.expiring(partition), f"{room} {picture.id}")
        for event in change.rewritten:
            commands.rewrite(room, event)
        for key in (keys.attachments, keys.contents) if change.dropped_pictures else ():
            commands.add("HDEL", key(room), *change.dropped_pictures)
        for effect in change.effects:
            commands.post(effect)
    if state.ended_at and not earlier.ended_at:
        for person in snapshot.roster.people:
            commands.add("HSET", keys.person(partition, person.id), room, 2)
    if is_queued(state):
        commands.add("ZADD", keys.waiting(partition), state.handoff.since, room)
    elif earlier.handoff.state:
        commands.add("ZREM", keys.waiting(partition), room)
    if state.seq != earlier.seq:
        mark_pending(commands, room, changes)
        commands.add("ZADD", keys.rooms(partition), changes[-1].now, room)
    if (due := next_due(state)) is not None:
        commands.add("ZADD", keys.due(partition), due, room)
    else:
        commands.add("ZREM", keys.due(partition), room)
    return Stored(snapshot, version, roster_version, newcomers)


def _roster_fields(before: Stored, roster: Roster, may_split: bool) -> tuple[tuple[Argument, ...], bytes]:
    """A large roster is not written again for each join. Its newcomers are kept beside it, until they are many."""
    joined = roster.joined_since(before.snapshot.roster)
    if joined and may_split and len(roster.members) > _LARGE_ROSTER:
        newcomers = before.newcomers + Roster(joined).encode()
        if len(newcomers) <= _NEWCOMERS_BYTES:
            return ("format", keys.ROOM_FORMAT, "newcomers", newcomers), newcomers
    emptied = ("newcomers", b"") if before.newcomers else ()
    return ("format", keys.FORMAT, "roster", roster.encode(), *emptied), b""


def _index_people(commands: Commands, room: str, before: Roster, after: Roster) -> None:
    if (joined := after.joined_since(before)) is not None:
        were, are = set[str](), {person.id for person in joined}
    else:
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
