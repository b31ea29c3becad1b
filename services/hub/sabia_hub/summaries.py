"""A room as one caller sees it in a list: its state, their rights in it, and what they have not read.

A message writes nothing for the room's members. Unread messages are counted when someone asks, and a hub remembers each
count, so that the next time it reads only the events that have come since.
"""

from __future__ import annotations

import itertools
from collections import OrderedDict
from collections.abc import Mapping
from typing import Any, NamedTuple

import orjson

from sabia.apps import App
from sabia.common.clock import as_datetime
from sabia.errors import HistoryUnavailable
from sabia.model import Handoff, Member, RoomInfo, parse_event
from sabia.room import powers
from sabia.room.change import Snapshot
from sabia.room.events import event_json, handoff_json, member_json
from sabia.store import Rooms
from sabia.store.marks import marks_of
from sabia.v1 import room_pb2 as pb
from sabia_hub.auth import Identity

_COUNTED_EVENTS = 2000
_PAGE = 250
_COUNTS_KEPT = 100_000


class _Count(NamedTuple):
    read: int
    deletions: int
    upto: int
    unread: int


class Summaries:
    def __init__(self, apps: Mapping[str, App], rooms: Rooms) -> None:
        self._apps = apps
        self._rooms = rooms
        self._counts: OrderedDict[tuple[str, str], _Count] = OrderedDict()

    async def of(self, snapshot: Snapshot, who: Identity, most_members: int | None = None) -> RoomInfo:
        room, roster = snapshot
        is_theirs = room.organisation == who.actor.organisation
        person = roster.person(who.id) if is_theirs and not who.actor.service else None
        own: dict[str, Any] = {"manages": who.actor.service and is_theirs}
        own["controls"] = own["manages"]
        if person and (app := self._apps.get(room.app)):
            own["manages"], own["controls"] = powers.manages(app, room, person), powers.controls(app, room, person)
            own["first_seq"] = powers.first_seq(app, person)
        last = max((*room.recent[-1:], room.notice), key=lambda event: event.seq)
        if person:
            marks = await marks_of(self._rooms.redis, room.id, person.id)
            own |= {"read": marks.read, "archived": marks.archived >= max(last.seq, 1)}
            own["unread"] = await self._unread(room, person, max(marks.read, person.since), last.seq)
        return RoomInfo(
            id=room.id,
            app=room.app,
            language=room.language,
            owner=room.owner,
            invite=room.invite if own["manages"] else None,
            seq=room.seq,
            created_at=as_datetime(room.created_at),
            ended_at=as_datetime(room.ended_at) if room.ended_at else None,
            members=[Member(**member_json(each)) for each in itertools.islice(roster.members.values(), most_members)],
            title=room.title or None,
            metadata=orjson.loads(room.metadata or "{}"),
            external_id=room.external_id or None,
            handoff=Handoff(**handoff_json(room.handoff)) if room.handoff.state else None,
            last_message=parse_event(event_json(last)) if last.seq >= own.get("first_seq", 1) else None,
            **own,
        )

    async def _unread(self, room: pb.Room, person: pb.Member, read: int, last_said: int) -> int:
        if 0 < last_said <= read:
            return 0
        count = self._counts.pop((room.id, person.id), None)
        if count is None or count[:2] != (read, room.deletions) or count.upto > room.seq:
            count = _Count(read, room.deletions, read, 0)
        unread, is_whole = count.unread, True
        for after in range(max(count.upto, room.seq - _COUNTED_EVENTS), room.seq, _PAGE):
            try:
                events = await self._rooms.events(room.id, after, min(_PAGE, room.seq - after))
            except HistoryUnavailable:
                # A room in use must open while the database is down. Its count is then too low, and is not kept.
                is_whole = False
                continue
            unread += sum(_is_news(event, person.id) for event in events)
        if is_whole:
            self._counts[room.id, person.id] = count._replace(upto=max(room.seq, count.upto), unread=unread)
        if len(self._counts) > _COUNTS_KEPT:
            self._counts.popitem(last=False)
        return unread


def _is_news(event: pb.Event, reader: str) -> bool:
    return bool(event.notice.text) or (event.message.sender not in ("", reader) and not event.message.deleted)
