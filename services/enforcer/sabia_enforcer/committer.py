"""Runs proposals through the rules and commits them: one commit at a time for a room, with all that is waiting."""

from __future__ import annotations

import asyncio
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import structlog

from sabia.bus import Bus, events_subject, grants_queue
from sabia.bus.queues import drafts_subject, recalls_subject
from sabia.common.clock import now_ms
from sabia.errors import HistoryUnavailable, SabiaError, Unavailable
from sabia.room.change import Change, Snapshot
from sabia.room.earlier import REWRITING
from sabia.room.refusals import Code, no_such_room, refuse
from sabia.room.step import step
from sabia.store import Rooms, keys
from sabia.store.commit import Committed, Conflict, Damaged, Duplicates, commit
from sabia.store.rooms import NO_ROOM, Stored
from sabia.v1.bus_pb2 import Ack, Delta, Events, GrantName, Proposal, Recall, Refusal
from sabia_enforcer import metrics
from sabia_enforcer.earlier import read_earlier
from sabia_enforcer.rulebook import Rulebook
from sabia_enforcer.tally import TALLY

log = structlog.get_logger()

_FAILED = "The enforcer failed on this message; its log has the cause."
_PER_COMMIT = 32
_CACHED_SECONDS = 60
_UNDOING = frozenset({"join", "add_bot", "remove", "set_role", "new_invite", "put_member", "describe"}) | {
    "edit",
    "react",
    "ask_human",
    "claim",
    "hand_back",
}
# NATS refuses a payload over 1 MB. Hubs read what is not published from Redis.
_PUBLISHED_BYTES = 512 * 1024


def message_id(proposal: Proposal) -> str | None:
    """What makes a second copy of this proposal a duplicate. Other kinds are harmless to repeat."""
    if proposal.HasField("say"):
        return keys.digest(proposal.actor.id, proposal.say.id)
    if proposal.HasField("press"):
        return keys.digest(proposal.actor.id, proposal.press.id)
    if proposal.HasField("post"):
        return keys.digest("notice", proposal.actor.id, proposal.post.id)
    if proposal.HasField("effect"):
        return keys.digest(proposal.effect.id)
    # A late copy would undo what came after it. Every copy of one request has the same `reply_to`.
    return keys.digest(proposal.reply_to) if proposal.reply_to and proposal.WhichOneof("kind") in _UNDOING else None


@dataclass
class _Entry:
    proposal: Proposal
    id: str | None
    ack: asyncio.Future[Ack | None]

    def finish(self, ack: Ack | None) -> None:
        if not self.ack.done():
            self.ack.set_result(ack)


class Committer:
    def __init__(
        self,
        rooms: Rooms,
        bus: Bus,
        rulebook: Rulebook,
        cached_rooms: int,
        on_held: Callable[[GrantName, str], object] = lambda name, holder: None,
    ) -> None:
        self._on_held = on_held
        self._rooms = rooms
        self._bus = bus
        self._rulebook = rulebook
        self._cached_rooms = cached_rooms
        # Only a guess at each room's state: the commit checks its version, so any replica may serve any room.
        self._cache: OrderedDict[str, tuple[Stored, float]] = OrderedDict()
        self._queues: dict[str, list[_Entry]] = {}
        self._workers: set[asyncio.Task[None]] = set()

    async def guess(self, room: str, *, fresh: bool = False) -> Stored:
        """The room as this replica last saw it."""
        if not fresh and (cached := self._cache.get(room)):
            return cached[0]
        stored = await self._rooms.load(room)
        self._keep(room, stored)
        return stored

    def submit(self, proposal: Proposal) -> asyncio.Future[Ack | None]:
        """The acknowledgement, or None when Redis is unavailable and the sender must try again."""
        entry = _Entry(proposal, message_id(proposal), asyncio.get_running_loop().create_future())
        if proposal.room not in self._queues:
            self._queues[proposal.room] = []
            worker = asyncio.create_task(self._work(proposal.room))
            self._workers.add(worker)
            worker.add_done_callback(self._workers.discard)
        self._queues[proposal.room].append(entry)
        return entry.ack

    async def _work(self, room: str) -> None:
        queue = self._queues[room]
        try:
            while queue:
                entries = _take(queue)
                try:
                    await self._commit(room, entries)
                except HistoryUnavailable as error:
                    for entry in entries:
                        entry.finish(Ack(refusal=refuse(Code.UNAVAILABLE, str(error))))
                except Unavailable:
                    metrics.COMMITS.labels("unavailable").inc()
                except SabiaError as error:
                    if isinstance(error, Damaged):
                        metrics.COMMITS.labels("damaged").inc()
                        log.error("room_damaged", room=room)
                    for entry in entries:
                        entry.finish(Ack(refusal=refuse(Code.UNAVAILABLE, str(error))))
                except Exception:
                    log.exception("commit_failed", room=room, traceparent=entries[0].proposal.traceparent)
                    # This is one room's trouble, and must not pass for an outage of Redis.
                    for entry in entries:
                        entry.finish(Ack(refusal=refuse(Code.UNAVAILABLE, _FAILED)))
                for entry in entries:
                    entry.finish(None)
        finally:
            del self._queues[room]

    async def _commit(self, room: str, entries: list[_Entry]) -> None:
        is_new = entries[0].proposal.HasField("create")
        stored = NO_ROOM if is_new else await self.guess(room)
        while entries:
            if _rewrites(entries[0]):
                # It is read after the state, so the version check also covers this.
                await read_earlier(self._rooms, entries[0].proposal)
            outcomes = self._run_rules(stored.snapshot, entries)
            changes = [outcome for outcome in outcomes if isinstance(outcome, Change) and not outcome.is_empty]
            ids = {
                entry.id: outcome.seq if isinstance(outcome, Change) else None
                for entry, outcome in zip(entries, outcomes, strict=True)
                if entry.id
            }
            match await commit(self._rooms.redis, room, stored, changes, ids):
                case Committed(after):
                    self._keep(room, after)
                    await self._publish(room, changes)
                    for entry, outcome in zip(entries, outcomes, strict=True):
                        entry.finish(_acknowledgement(outcome))
                    metrics.committed(stored.snapshot.room, changes)
                    TALLY.committed(stored.snapshot.room, outcomes)
                    return
                case Conflict(stored):
                    self._keep(room, stored)
                    metrics.COMMITS.labels("conflict").inc()
                case Duplicates(seqs):
                    metrics.COMMITS.labels("duplicate").inc()
                    for entry in entries:
                        if entry.id and entry.id in seqs:
                            entry.finish(Ack(seq=seqs[entry.id], duplicate=True))
                    entries = [entry for entry in entries if entry.id not in seqs]

    def _run_rules(self, snapshot: Snapshot, entries: Sequence[_Entry]) -> list[Change | Refusal]:
        outcomes = []
        now = now_ms()
        for entry in entries:
            outcome = self._step(snapshot, entry.proposal, now)
            if isinstance(outcome, Change):
                snapshot = outcome.snapshot
            outcomes.append(outcome)
        return outcomes

    def _step(self, snapshot: Snapshot, proposal: Proposal, now: int) -> Change | Refusal:
        app = snapshot.room.app or proposal.create.app or proposal.open.app
        rules = self._rulebook.get(app)
        if not app:
            return no_such_room()
        if rules is None or snapshot.room.language not in ("", *rules.app.languages):
            return refuse(Code.UNAVAILABLE, f"This room's app, {app}, is not being served in its language.")
        try:
            return step(rules, snapshot, proposal, now)
        except Exception:
            # A fault in the rules costs the proposal that met it, not those committed with it.
            kind = proposal.WhichOneof("kind")
            log.exception("rules_failed", room=proposal.room, kind=kind, traceparent=proposal.traceparent)
            return refuse(Code.UNAVAILABLE, _FAILED)

    async def _publish(self, room: str, changes: Sequence[Change]) -> None:
        for change in changes:
            if change.held:
                self._on_held(*change.held)
            for bot, name in change.ended:
                await self._bus.publish(recalls_subject(change.room.app, bot), Recall(ended=[name]).SerializeToString())
            for grant in change.grants:
                if grant.attempt and grant.streams:
                    await self._bus.publish(drafts_subject(room), Delta(grant=grant.id).SerializeToString())
                grant.store = self._rooms.redis.store_id
                await self._bus.publish(grants_queue(grant.app, grant.bot).subject, grant.SerializeToString())
        if events := [event for change in changes for event in change.events]:
            # Encoded messages that are joined read as one, with all their events.
            payload = b"".join([change.batch.SerializeToString() for change in changes])
            if len(payload) > _PUBLISHED_BYTES:
                payload = Events(events=events[-1:]).SerializeToString()
            await self._bus.publish(events_subject(room), payload)

    def _keep(self, room: str, stored: Stored) -> None:
        if not stored.version:
            self._cache.pop(room, None)
            return
        now = time.monotonic()
        self._cache[room] = (stored, now)
        self._cache.move_to_end(room)
        while len(self._cache) > self._cached_rooms or next(iter(self._cache.values()))[1] < now - _CACHED_SECONDS:
            self._cache.popitem(last=False)


def _rewrites(entry: _Entry) -> bool:
    return entry.proposal.WhichOneof("kind") in REWRITING


def _take(queue: list[_Entry]) -> list[_Entry]:
    """The next commit's entries. A second copy of a message waits for the commit after, and is a duplicate there."""
    seen: set[str | None] = set()
    count = 0
    for entry in queue[:_PER_COMMIT]:
        # What rewrites a stored message comes first in its commit, so that it reads the message as it is stored.
        if (entry.id and entry.id in seen) or (count and _rewrites(entry)):
            break
        seen.add(entry.id)
        count += 1
    entries = queue[:count]
    del queue[:count]
    return entries


def _acknowledgement(outcome: Change | Refusal) -> Ack:
    if isinstance(outcome, Refusal):
        return Ack(refusal=outcome)
    silent = any(turn.seq == outcome.seq for turn in outcome.closed)
    return Ack(seq=outcome.seq, silent=silent, held=outcome.held is not None)
