"""Each room's events, in order and with no gap, for the sockets and requests that follow it on this hub.

A follower is only a position. It takes the latest events from memory, and any others from Redis, so a gap in
what NATS delivered, a slow reader and a reconnecting one are all the same case, and none of them holds a buffer.
"""

from __future__ import annotations

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Sequence
from typing import NamedTuple

import nats.errors
import orjson
from nats.aio.msg import Msg
from nats.aio.subscription import Subscription

from sabia.bus import Bus, events_subject
from sabia.errors import Unavailable
from sabia.room.events import event_json, hidden_json
from sabia.store import Rooms
from sabia.v1.bus_pb2 import Events
from sabia.v1.room_pb2 import Event
from sabia_hub.socket_protocol import text_frame

_KEPT = 32
_PAGE = 200
_POLL_SECONDS = 1.0
_POLL_BATCH = 1000
_RETRY_SECONDS = 0.25
# A turn that lasts longer is waiting for a slow bot, or its close was not published. Neither is load on the system.
_WATCHED_POLLS = 5


class Entry(NamedTuple):
    """An event, written as JSON once for all its readers."""

    seq: int
    type: str
    turn: int
    by_bot: bool
    """A bot's message."""
    left: str
    """The member who left, for an event of that type."""
    json: bytes
    frame: bytes
    """The JSON, ready for a WebSocket."""
    at: int
    oldest: int = 0
    """The `seq` from which a reader must see the log, to see this."""

    def seen_from(self, first_seq: int) -> Entry:
        if self.oldest >= first_seq:
            return self
        json = orjson.dumps(hidden_json(self.seq, self.at))
        return Entry(self.seq, "hidden", 0, False, "", json, text_frame(json), self.at)


def entry_of(event: Event) -> Entry:
    fields = event_json(event)
    kind = fields["type"]
    by_bot, left = kind == "message" and fields["bot"], fields["member"] if kind == "left" else ""
    # orjson's result keeps a buffer of several times its size.
    json = bytes(memoryview(orjson.dumps(fields)))
    oldest = fields.get("target", event.seq)
    return Entry(fields["seq"], kind, fields.get("turn", 0), by_bot, left, json, text_frame(json), event.at, oldest)


class Reset(Exception):
    """The log is not the one that was read: an older backup has been restored, or the room is gone."""


class Feed:
    def __init__(self, room: str, rooms: Rooms) -> None:
        self.room = room
        self.head = 0
        self.followers = 0
        self.subscription: Subscription | None = None
        self.resets = 0
        self.on_events: Callable[[Sequence[Event]], None] | None = None
        """Is told of events before any follower has them. It may be told of one again."""
        self._rooms = rooms
        self._latest: list[Entry] = []
        self._waiting: list[asyncio.Future[None]] = []
        # The `seq` and time of the furthest event seen. A restored log that has grown as long again lacks it.
        self._tip = (0, 0)
        self._turns: dict[int, tuple[int, Callable[[], None]]] = {}
        self._polls = 0
        self._polled_head = 0

    @property
    def wanted(self) -> bool:
        return bool(self.followers or self._turns)

    def when_closed(self, turn: int, callback: Callable[[], None]) -> None:
        """Calls back once the turn closes, or after a few seconds."""
        if turn in self._turns or (self.head > turn and any(_closes(entry) == turn for entry in self._latest)):
            callback()
        else:
            self._turns[turn] = (self._polls + _WATCHED_POLLS, callback)

    def stop_watching(self, turn: int) -> None:
        """Calls back now, for a turn that is known to be waiting for a slow bot."""
        if watched := self._turns.pop(turn, None):
            watched[1]()

    def age(self) -> None:
        """Call this at every poll. An event is dropped at the second poll after it came, so an erased one soon goes."""
        self._latest = [entry for entry in self._latest if entry.seq > self._polled_head]
        self._polled_head = self.head
        self._polls += 1
        for turn in [turn for turn, (until, _) in self._turns.items() if until <= self._polls]:
            self._turns.pop(turn)[1]()

    async def verify(self) -> None:
        """Resets the followers if the log no longer has the furthest event seen."""
        tip = self._tip
        stored = await self._rooms.event(self.room, tip[0] or self.head)
        if not tip[0]:
            self._tip = max(self._tip, (stored.seq, stored.at) if stored else tip)
        elif stored is None or stored.at != tip[1]:
            self.rewind(await self._rooms.head(self.room))

    @property
    def anchored(self) -> bool:
        return self._tip[0] > 0

    async def after(self, seq: int) -> Sequence[Entry]:
        """The next events after `seq`, once there are any. It waits out an outage of Redis."""
        resets = self.resets
        while True:
            while self.head <= seq and resets == self.resets:
                await self._changed()
            if resets != self.resets:
                raise Reset
            latest = self._latest
            if latest and latest[0].seq <= seq + 1 <= latest[-1].seq:
                return latest[seq + 1 - latest[0].seq :]
            with contextlib.suppress(Unavailable):
                if events := await self._rooms.events(self.room, seq, _PAGE):
                    return self._seen(events)
            await asyncio.sleep(_RETRY_SECONDS)

    def advance(self, head: int) -> None:
        if head > self.head:
            self.head = head
            self._wake()

    def rewind(self, head: int) -> None:
        self.head = head
        self.resets += 1
        self._tip = (0, 0)
        self._latest = []
        self._wake()

    async def receive(self, message: Msg) -> None:
        events = Events.FromString(message.data).events[:]
        if events[0].seq <= self._tip[0]:
            # Two enforcers' publications crossed, or the log has started again from an earlier point.
            with contextlib.suppress(Unavailable):
                await self.verify()
        entries = self._seen(events)
        follows_on = self._latest and self._latest[-1].seq + 1 == entries[0].seq
        self._latest = (self._latest[-_KEPT:] + entries) if follows_on else entries
        if any(entry.type == "deleted" for entry in entries):
            # The deleted text may be among those in memory. Redis no longer has it.
            self._latest = []
        self.advance(entries[-1].seq)

    def _seen(self, events: Sequence[Event]) -> list[Entry]:
        if self.on_events:
            self.on_events(events)
        entries = [entry_of(event) for event in events]
        self._tip = max(self._tip, (entries[-1].seq, entries[-1].at))
        for entry in entries if self._turns else ():
            if watched := self._turns.pop(_closes(entry), None):
                watched[1]()
        return entries

    async def _changed(self) -> None:
        waiter = asyncio.get_running_loop().create_future()
        self._waiting.append(waiter)
        try:
            await waiter
        except asyncio.CancelledError:
            with contextlib.suppress(ValueError):
                self._waiting.remove(waiter)
            raise

    def _wake(self) -> None:
        waiting, self._waiting = self._waiting, []
        for waiter in waiting:
            if not waiter.done():
                waiter.set_result(None)


def _closes(entry: Entry) -> int:
    return entry.turn if entry.type == "turn_closed" else 0


class Feeds:
    def __init__(self, bus: Bus, rooms: Rooms) -> None:
        self._bus = bus
        self._rooms = rooms
        self._feeds: dict[str, Feed] = {}

    @contextlib.asynccontextmanager
    async def follow(self, room: str) -> AsyncIterator[Feed]:
        """A feed outlives its last follower until the room goes quiet, which saves subscribing for each message."""
        feed = self._feeds.get(room)
        is_new = feed is None
        if feed is None:
            feed = self._feeds[room] = Feed(room, self._rooms)
        feed.followers += 1
        try:
            if is_new:
                feed.subscription = await self._bus.client.subscribe(events_subject(room), cb=feed.receive)
            yield feed
        finally:
            feed.followers -= 1

    async def poll_forever(self) -> None:
        """Finds the events that were committed and never published, because an enforcer died in between."""
        heads: dict[Feed, int] = {}
        while True:
            await asyncio.sleep(_POLL_SECONDS)
            before, heads = heads, {feed: feed.head for feed in self._feeds.values()}
            for feed in heads:
                feed.age()
            quiet = [feed for feed, head in heads.items() if before.get(feed, head) == head]
            for feed in quiet:
                if not feed.wanted:
                    await self._drop(feed)
            quiet = [feed for feed in quiet if feed.wanted]
            with contextlib.suppress(Unavailable):
                for start in range(0, len(quiet), _POLL_BATCH):
                    await self._poll(quiet[start : start + _POLL_BATCH])

    async def _drop(self, feed: Feed) -> None:
        del self._feeds[feed.room]
        with contextlib.suppress(nats.errors.Error):
            if feed.subscription:
                await feed.subscription.unsubscribe()

    async def _poll(self, feeds: Sequence[Feed]) -> None:
        known = [feed.head for feed in feeds]
        heads = await self._rooms.heads([feed.room for feed in feeds])
        doubted = [feed for feed, head in zip(feeds, heads, strict=True) if head > feed.head or not feed.anchored]
        await asyncio.gather(*(feed.verify() for feed in doubted))
        for feed, was, head in zip(feeds, known, heads, strict=True):
            if head < was:
                feed.rewind(head)
            else:
                feed.advance(head)
