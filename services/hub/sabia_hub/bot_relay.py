"""One remote bot's socket: grants and cancellations out; renewals, deltas and replies in.

The hub holds the bot's grants for it, for as long as the bot renews them, and joins its deltas.
"""

from __future__ import annotations

import asyncio
import contextlib
import secrets
from collections.abc import Coroutine
from dataclasses import dataclass
from typing import Any, TypeVar

from fastapi import WebSocket
from google.protobuf import json_format

from sabia.bus import Puller, grants_queue
from sabia.bus.drafts import Draft, Drafts
from sabia.bus.holder import Holder, Name
from sabia.common.clock import now_ms
from sabia.errors import Unavailable
from sabia.room.refusals import Code
from sabia.room.rounds import open_grants
from sabia.room.speech import grant_spent, within_size
from sabia.store import keys
from sabia.v1.bus_pb2 import Actor, Delta, Grant, Proposal, Renew, Reply
from sabia_hub.auth import Identity
from sabia_hub.confined_grants import only_for
from sabia_hub.frames import GONE, error_frame, receive, send
from sabia_hub.hub import Hub, require_room_id
from sabia_hub.problems import Problem, as_problem

_GRANTS_AT_ONCE = 32
_REPLIES_AT_ONCE = 64
_SHAPE = 'A frame is {"type": "reply", "room", "reply": {...}}, or likewise "renew" or "delta".'

Body = TypeVar("Body", Reply, Renew, Delta)


@dataclass
class _InHand:
    grant: Grant
    """Only what names it, and its terms."""
    draft: Draft
    expiry: asyncio.TimerHandle


class Relay:
    def __init__(self, hub: Hub, socket: WebSocket, who: Identity, hello: dict[str, Any]) -> None:
        self._hub = hub
        self._socket = socket
        self._who = who
        self._wants_signals = hello.get("signals") is True
        self._actor = Actor()
        self._actor.CopyFrom(who.actor)
        self._actor.confined = who.confined
        # A replica that names itself keeps its grants when it connects again, to any hub.
        replica = str(hello.get("replica") or secrets.token_hex(8))[:64]
        self._holder = Holder(hub.bus, hub.proposer, self._actor, keys.digest(who.actor.app, who.account, replica))
        self._drafts = Drafts(self._holder.publish)
        self._in_hand: dict[tuple[str, int], _InHand] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def run(self) -> None:
        queue = grants_queue(self._actor.app, self._actor.id)
        async with only_for(self._who.only_in, self._hub.bus, queue, self._forward) as handle:
            await self._holder.open(self._cancel, self._drafts.repeat)
            puller = Puller(self._hub.bus, queue, handle, _GRANTS_AT_ONCE)
            loops = [asyncio.create_task(puller.run()), asyncio.create_task(self._holder.beat_forever())]
            try:
                while True:
                    await self._take(await receive(self._socket))
                    if len(self._tasks) >= _REPLIES_AT_ONCE:
                        await asyncio.wait(self._tasks, return_when=asyncio.FIRST_COMPLETED)
            finally:
                for task in loops:
                    task.cancel()
                for key in list(self._in_hand):
                    self._forget(key)
                await self._holder.close()
                await asyncio.gather(*self._tasks)

    async def _forward(self, payload: bytes) -> None:
        grant = Grant.FromString(payload)
        if not await self._hub.redis.is_same_store(grant.store):
            return
        grant.ClearField("store")
        if (grant.room, grant.id) in self._in_hand:
            self._holder.keep(grant, _vouched(grant), resent=True)
        elif not await self._holder.admit(grant, _vouched(grant)):
            return
        self._note(grant)
        body = json_format.MessageToDict(grant, preserving_proto_field_name=True)
        await self._send({"type": "grant", "ms_left": grant.deadline - now_ms(), "grant": body})

    async def _take(self, frame: dict[str, Any]) -> None:
        """Deltas and renewals are taken in order. A reply waits for its commit on its own."""
        kind, room = frame.get("type"), frame.get("room")
        try:
            if kind not in ("reply", "renew", "delta") or not isinstance(room, str):
                raise Problem(422, Code.INVALID, _SHAPE)
            require_room_id(room)
            if kind == "reply":
                reply = within_size(_parsed(frame.get(kind), Reply()))
                self._spawn(self._reply(room, reply, str(frame.get("traceparent", ""))[:55]))
            elif kind == "renew":
                if in_hand := await self._find(room, _parsed(frame.get(kind), Renew()).grant):
                    self._holder.keep(in_hand.grant, _vouched(in_hand.grant))
            else:
                await self._draft(room, _parsed(frame.get(kind), Delta()))
        except Unavailable:
            # The next renewal tries again, and the reply makes up for a delta.
            return
        except Problem as problem:
            await self._refuse(room, problem)

    async def _reply(self, room: str, reply: Reply, traceparent: str) -> None:
        if in_hand := self._in_hand.get((room, reply.grant)):
            await self._drafts.flush(in_hand.draft)
        proposal = Proposal(room=room, actor=self._actor, traceparent=traceparent, reply=reply)
        try:
            ack = await self._hub.proposer.propose(proposal, self._hub.settings.commit_seconds)
            if ack.HasField("refusal"):
                raise Problem.of(ack.refusal)
        except (Problem, Unavailable) as error:
            await self._refuse(room, as_problem(error))
        finally:
            self._forget((room, reply.grant))

    async def _draft(self, room: str, delta: Delta) -> None:
        if delta.format not in ("", "markdown"):
            raise Problem(422, Code.INVALID, "format: it is `markdown`, or none.")
        if (in_hand := await self._find(room, delta.grant)) is None:
            return await self._refuse(room, Problem.of(grant_spent()), grant=delta.grant)
        if not in_hand.grant.streams:
            raise Problem(403, Code.FORBIDDEN, "A norm could refuse this bot's message, so its draft is not shown.")
        if delta.restart:
            in_hand.draft.withdraw()
        in_hand.draft.write(delta.text, delta.format)
        return in_hand.draft.show(delta.activity)

    async def _find(self, room: str, id: int) -> _InHand | None:
        """A grant that came over another socket is looked up, and must be this bot's, within its token's reach."""
        if in_hand := self._in_hand.get((room, id)):
            return in_hand
        state = await self._hub.rooms.state(room)
        if state.app == self._actor.app and self._who.reaches(state.organisation):
            for turn, _, grant in open_grants(state):
                if (grant.id, grant.member, grant.person) == (id, self._actor.id, False):
                    found = Grant(room=room, id=id, opened_at=turn.opened_at, deadline=grant.deadline)
                    found.streams, found.lease_ms = grant.streams, self._hub.limits.lease_ms
                    return self._note(found)
        await self._tell_cancelled(room, id)
        return None

    def _note(self, grant: Grant) -> _InHand:
        key = grant.room, grant.id
        terms = Grant(**Name.of(grant)._asdict(), lease_ms=grant.lease_ms, streams=grant.streams)
        terms.since, terms.turn, terms.bot, terms.app = grant.since, grant.turn, grant.bot, grant.app
        seconds = max(grant.deadline - now_ms(), grant.lease_ms) / 1000
        expiry = asyncio.get_running_loop().call_later(seconds, self._forget, key)
        if earlier := self._in_hand.get(key):
            earlier.expiry.cancel()
            # A bot that starts again starts a new draft, and one that goes on sends its own whole.
            earlier.draft.withdraw()
        in_hand = self._in_hand[key] = _InHand(terms, earlier.draft if earlier else self._drafts.open(terms), expiry)
        return in_hand

    def _forget(self, key: tuple[str, int]) -> None:
        if in_hand := self._in_hand.pop(key, None):
            in_hand.expiry.cancel()
            self._drafts.close(in_hand.draft)
            self._holder.drop(Name.of(in_hand.grant))

    def _cancel(self, name: Name) -> None:
        if (in_hand := self._in_hand.get(name[:2])) and Name.of(in_hand.grant) == name:
            self._forget(name[:2])
            self._spawn(self._tell_cancelled(name.room, name.id))

    async def _tell_cancelled(self, room: str, grant: int) -> None:
        if self._wants_signals:
            await self._send({"type": "cancel", "room": room, "grant": grant})

    async def _refuse(self, room: object, problem: Problem, **about: int) -> None:
        await self._send(error_frame(problem) | {"room": str(room)[:64]} | about)

    async def _send(self, frame: dict[str, Any]) -> None:
        with contextlib.suppress(*GONE):
            await send(self._socket, frame)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def _vouched(grant: Grant) -> float:
    """The seconds for which one renewal counts: until two more were due. The enforcers then wait a lease."""
    return 2 * grant.lease_ms / 3000


def _parsed(fields: object, body: Body) -> Body:
    if not isinstance(fields, dict):
        raise Problem(422, Code.INVALID, _SHAPE)
    try:
        return json_format.ParseDict(fields, body)
    except json_format.ParseError as error:
        raise Problem(422, Code.INVALID, str(error)[:300]) from None
