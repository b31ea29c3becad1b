"""Bots' drafts, for the sockets on this hub that asked for signals.

The hub keeps the text of each draft in a watched room, and a socket is only how much of it has been told. So a newcomer
gets the text so far, and a slow reader gets longer deltas. Redis says whether a draft's grant is open, and the room's
events end the draft.
"""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import nats.errors
import orjson
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription

from sabia.bus.queues import drafts_subject, recalls_subject
from sabia.errors import Unavailable
from sabia.room.rounds import open_grants
from sabia.room.timers import holder_of
from sabia.v1.bus_pb2 import Delta, Recall
from sabia.v1.room_pb2 import Event
from sabia_hub.feeds import Feed
from sabia_hub.frames import GONE
from sabia_hub.hub import Hub
from sabia_hub.socket_protocol import text_frame

_PAUSE_SECONDS = 0.5
_MOST_READS = 3

Write = Callable[[bytes], Awaitable[None]]


@dataclass(eq=False)
class _Draft:
    app: str
    turn: int
    member: str
    holder: str
    since: int
    """The room's `seq` when the grant was seen to be open."""
    number: int = 0
    text: str = ""
    format: str = ""
    activity: str = ""
    asked_at: float = 0
    has_message: bool = False


class Viewer:
    """One socket. It has a task only while there is something to tell."""

    __slots__ = ("_drafts", "_position", "_task", "_told", "_write")

    def __init__(self, drafts: dict[int, _Draft], position: int, write: Write) -> None:
        self._drafts = drafts
        self._position = position
        self._write = write
        self._told: dict[_Draft, tuple[str, str]] = {}
        self._task: asyncio.Task[None] | None = None

    def reached(self, position: int) -> None:
        """A draft waits for the events before it, or an older message of its bot would seem to end it."""
        self._position = position
        self.notify()

    def notify(self) -> None:
        if self._task is None and (self._drafts or self._told):
            self._task = asyncio.create_task(self._tell())

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    async def _tell(self) -> None:
        with contextlib.suppress(*GONE):
            while frames := b"".join(self._news()):
                await self._write(frames)
        self._task = None

    def _news(self) -> Iterator[bytes]:
        for draft in [each for each in self._told if each not in self._drafts.values()]:
            del self._told[draft]
            if not draft.has_message:
                yield _frame("withdrawn", draft)
        for draft in self._drafts.values():
            if draft.since > self._position:
                continue
            text, activity = self._told.get(draft, ("", ""))
            if not draft.text.startswith(text):
                yield _frame("withdrawn", draft)
                text = activity = ""
            if len(draft.text) > len(text):
                yield _frame("delta", draft, text=draft.text[len(text) :], format=draft.format or None)
                activity = ""
            if draft.activity != activity:
                yield _frame("activity", draft, text=draft.activity)
            self._told[draft] = draft.text, draft.activity


def _frame(kind: str, draft: _Draft, **fields: Any) -> bytes:
    return text_frame(orjson.dumps({"type": kind, "turn": draft.turn, "member": draft.member, **fields}))


class _Board:
    """One room's drafts, by grant."""

    def __init__(self, hub: Hub, feed: Feed) -> None:
        self._hub = hub
        self._feed = feed
        self.drafts: dict[int, _Draft] = {}
        self.viewers: list[Viewer] = []
        self._subscription: Subscription | None = None
        self._ignored: dict[tuple[int, str], float] = {}

    async def open(self) -> None:
        self._feed.on_events = self._see
        self._subscription = await self._hub.bus.client.subscribe(drafts_subject(self._feed.room), cb=self._receive)
        with contextlib.suppress(Unavailable):
            room = await self._hub.rooms.state(self._feed.room)
            for bot in {each.grant.member for each in open_grants(room) if each.grant.streams}:
                await self._ask_for_whole(room.app, bot)

    async def close(self) -> None:
        self._feed.on_events = None
        with contextlib.suppress(nats.errors.Error):
            if self._subscription:
                await self._subscription.unsubscribe()

    async def _receive(self, message: Msg) -> None:
        delta = Delta.FromString(message.data)
        draft = self.drafts.get(delta.grant)
        if not delta.holder:
            self.drafts.pop(delta.grant, None)
        elif draft := draft if draft and draft.holder == delta.holder else await self._admit(delta):
            if delta.restart or (draft.number and delta.number == draft.number + 1):
                draft.text = delta.text if delta.restart else draft.text + delta.text
                draft.number, draft.format, draft.activity = delta.number, delta.format, delta.activity
            elif time.monotonic() - draft.asked_at > _PAUSE_SECONDS:
                draft.asked_at = time.monotonic()
                await self._ask_for_whole(draft.app, draft.member)
        self._notify()

    async def _admit(self, delta: Delta) -> _Draft | None:
        """A delta may still be on its way when its grant ends, or when another replica has taken the grant over."""
        if delta.since >= self._feed.head > 0 and not self.drafts:
            return self._add(delta, _Draft(delta.app, delta.turn, delta.bot, delta.holder, delta.since))
        now = time.monotonic()
        self._ignored = {key: until for key, until in self._ignored.items() if until > now}
        for _ in range(0 if (delta.grant, delta.holder) in self._ignored else _MOST_READS):
            try:
                room = await self._hub.rooms.state(self._feed.room)
            except Unavailable:
                break
            held = next((each for each in open_grants(room) if each.grant.id == delta.grant), None)
            if held is None or holder_of(held.grant) not in ("", delta.holder):
                break
            # An event that came during the read may have ended the grant.
            if room.seq < self._feed.head:
                continue
            place = held.turn.seq, held.grant.member
            if any((each.turn, each.member) == place for grant, each in self.drafts.items() if grant != delta.grant):
                break
            return self._add(delta, _Draft(room.app, *place, delta.holder, room.seq))
        self._ignored.setdefault((delta.grant, delta.holder), now + _PAUSE_SECONDS)
        return None

    def _add(self, delta: Delta, draft: _Draft) -> _Draft:
        # A turn that streams is waiting for its bot, and is no load on the system.
        self._feed.stop_watching(draft.turn)
        self.drafts[delta.grant] = draft
        return draft

    async def _ask_for_whole(self, app: str, bot: str) -> None:
        await self._hub.bus.publish(recalls_subject(app, bot), Recall(repeat=self._feed.room).SerializeToString())

    def _see(self, events: Sequence[Event]) -> None:
        for grant, draft in list(self.drafts.items()):
            if last := next((each for each in events if _ends(each, draft)), None):
                draft.has_message = last.HasField("message") and not last.message.deleted
                del self.drafts[grant]
                self._notify()

    def _notify(self) -> None:
        for viewer in self.viewers:
            viewer.notify()


def _ends(event: Event, draft: _Draft) -> bool:
    if event.seq <= draft.since or event.turn != draft.turn:
        return False
    by_it = event.message.bot and event.message.sender == draft.member
    return by_it or event.passed.member == draft.member or event.HasField("turn_closed")


class RoomDrafts:
    def __init__(self, hub: Hub) -> None:
        self._hub = hub
        self._boards: dict[str, _Board] = {}

    @contextlib.asynccontextmanager
    async def watch(self, feed: Feed, position: int, write: Write) -> AsyncIterator[Viewer]:
        is_new = feed.room not in self._boards
        board = self._boards.setdefault(feed.room, _Board(self._hub, feed))
        viewer = Viewer(board.drafts, position, write)
        board.viewers.append(viewer)
        try:
            if is_new:
                await board.open()
            viewer.notify()
            yield viewer
        finally:
            viewer.stop()
            board.viewers.remove(viewer)
            if not board.viewers:
                del self._boards[feed.room]
                await board.close()
