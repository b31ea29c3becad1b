"""The drafts that one replica is writing. The first piece of each goes at once, and later pieces are joined.

A draft sends at most 20 deltas a second, and all of them together about 1,500. So under load a delta carries more text,
and nothing queues.
"""

from __future__ import annotations

import asyncio
import time
from collections.abc import Awaitable, Callable

from sabia.room.limits import MAX_ACTIVITY, MAX_DRAFT
from sabia.v1.bus_pb2 import Delta, Grant

Publish = Callable[[str, Delta], Awaitable[None]]

_LEAST_GAP_SECONDS = 0.05
_ROUND_SECONDS = 0.01
_PER_ROUND = 15


class Draft:
    def __init__(self, grant: Grant, changed: Callable[[Draft, bool], None]) -> None:
        self.room = grant.room
        self.sent_at = 0.0
        self._grant = grant
        self._changed = changed
        self._text = self._format = self._activity = ""
        self._number = 0
        self._has_text_gone = False
        # How much of the text has gone out. With None, the next delta carries all of it.
        self._sent: int | None = None

    def write(self, text: str, format: str) -> None:
        if text := _encodable(text[: MAX_DRAFT - len(self._text)]):
            is_first, self._has_text_gone = not self._has_text_gone, True
            self._text, self._format, self._activity = self._text + text, format, ""
            self._changed(self, is_first)

    def withdraw(self) -> None:
        if self._text:
            self._text, self._sent = "", None
            self._changed(self, False)

    def show(self, activity: str) -> None:
        activity = _encodable(" ".join(activity[: 4 * MAX_ACTIVITY].split())[:MAX_ACTIVITY])
        if activity != self._activity:
            self._activity = activity
            self._changed(self, False)

    def repeat(self) -> None:
        if self._number:
            self._sent = None
            self._changed(self, False)

    def next_delta(self) -> Delta:
        self._number += 1
        delta = Delta(grant=self._grant.id, number=self._number, format=self._format, activity=self._activity)
        if self._number == 1:
            grant = self._grant
            delta.since, delta.turn, delta.bot, delta.app = grant.since, grant.turn, grant.bot, grant.app
        delta.text, delta.restart = self._text[self._sent :], self._sent is None
        self._sent, self.sent_at = len(self._text), time.monotonic()
        return delta


class Drafts:
    def __init__(self, publish: Publish) -> None:
        self._publish = publish
        self._open: set[Draft] = set()
        # Those with something unsent, the longest waiting first.
        self._waiting: dict[Draft, None] = {}
        self._pacing: asyncio.Task[None] | None = None
        self._sending: set[asyncio.Task[None]] = set()

    def open(self, grant: Grant) -> Draft:
        draft = Draft(grant, self._changed)
        self._open.add(draft)
        return draft

    async def flush(self, draft: Draft) -> None:
        if draft in self._waiting:
            del self._waiting[draft]
            await self._publish(draft.room, draft.next_delta())

    def close(self, draft: Draft) -> None:
        self._open.discard(draft)
        self._waiting.pop(draft, None)

    def repeat(self, room: str | None = None) -> None:
        """Sends that room's drafts whole, or every room's."""
        for draft in self._open:
            if room in (None, draft.room):
                draft.repeat()

    def _changed(self, draft: Draft, is_urgent: bool) -> None:
        if draft not in self._open:
            return
        self._waiting[draft] = None
        if is_urgent:
            task = asyncio.create_task(self.flush(draft))
            self._sending.add(task)
            task.add_done_callback(self._sending.discard)
        if self._pacing is None or self._pacing.done():
            self._pacing = asyncio.create_task(self._pace())

    async def _pace(self) -> None:
        while self._waiting:
            latest = time.monotonic() - _LEAST_GAP_SECONDS
            for draft in [each for each in self._waiting if each.sent_at <= latest][:_PER_ROUND]:
                await self.flush(draft)
            await asyncio.sleep(_ROUND_SECONDS)


def _encodable(text: str) -> str:
    """Half of a surrogate pair cannot be sent."""
    return text if text.isascii() else text.encode(errors="replace").decode()
