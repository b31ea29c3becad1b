"""Takes a proposal: drops stale copies, has its text understood, commits it and acknowledges."""

from __future__ import annotations

import contextlib
import time

import structlog

from sabia.apps import App
from sabia.bus import Bus
from sabia.common.clock import now_ms
from sabia.errors import HistoryUnavailable, Unavailable
from sabia.language.understanding import Understander
from sabia.room.earlier import as_reply
from sabia.room.mentions import mentions_by_bot, mentions_by_person
from sabia.room.overhearing import is_worth_consulting
from sabia.room.refusals import Code, no_longer_alone, refuse
from sabia.room.speech import text_fault
from sabia.runtime import tracing
from sabia.store import Rooms, keys
from sabia.store.timers import forget_effect
from sabia.v1.bus_pb2 import Ack, Proposal
from sabia.v1.room_pb2 import Room
from sabia.v1.understanding_pb2 import Understanding, Utterance
from sabia_enforcer import metrics, usage
from sabia_enforcer.committer import Committer, message_id
from sabia_enforcer.earlier import read_earlier
from sabia_enforcer.outage import Outages
from sabia_enforcer.rulebook import Rulebook

log = structlog.get_logger()


class Intake:
    def __init__(
        self,
        bus: Bus,
        rooms: Rooms,
        rulebook: Rulebook,
        committer: Committer,
        understander: Understander,
        outages: Outages,
    ) -> None:
        self._bus = bus
        self._rooms = rooms
        self._rulebook = rulebook
        self._committer = committer
        self._understander = understander
        self._outages = outages
        self._in_hand: set[str] = set()

    async def handle(self, payload: bytes) -> None:
        proposal = Proposal.FromString(payload)
        reply_to = proposal.reply_to
        if 0 < proposal.expires_at < now_ms() or reply_to in self._in_hand or not keys.ROOM_ID.fullmatch(proposal.room):
            metrics.DROPPED.inc()
            return
        if not await self._rooms.redis.is_same_store(proposal.store):
            metrics.FOREIGN.inc()
            log.error("work_of_another_store", advice="Give each installation its own SABIA_NATS_PREFIX.")
            return
        if reply_to:
            self._in_hand.add(reply_to)
        try:
            # Without an answer, the sender or the lease tries again.
            with contextlib.suppress(Unavailable), tracing.span("enforce", proposal.traceparent, "consumer") as span:
                proposal.traceparent = span.traceparent
                try:
                    ack = await self._process(proposal, may_be_alone=True)
                    if ack is not None and ack.HasField("refusal") and ack.refusal == no_longer_alone():
                        ack = await self._process(Proposal.FromString(payload), may_be_alone=False)
                except HistoryUnavailable as error:
                    ack = Ack(refusal=refuse(Code.UNAVAILABLE, str(error)))
                if span.recording:
                    _describe(span, proposal, ack)
                if ack is not None and reply_to:
                    await self._bus.publish(reply_to, ack.SerializeToString())
        finally:
            self._in_hand.discard(reply_to)

    async def _process(self, proposal: Proposal, *, may_be_alone: bool) -> Ack | None:
        kind, partition = proposal.WhichOneof("kind"), keys.partition(proposal.room)
        if kind == "say":
            if proposal.attempt and (seq := await self._rooms.seq_of(proposal.room, message_id(proposal) or "")):
                return Ack(seq=seq, duplicate=True)
            if proposal.say.reply_to:
                await read_earlier(self._rooms, proposal)
            understanding = await self._understand_person(proposal, proposal.say.text, may_be_alone=may_be_alone)
            proposal.say.understanding.CopyFrom(understanding)
        elif kind == "edit":
            proposal.edit.understanding.CopyFrom(await self._understand_person(proposal, proposal.edit.text))
        elif kind == "reply":
            await self._classify_drafts(proposal)
        elif kind == "tick":
            proposal.tick.grace_until = max(proposal.tick.grace_until, self._outages.grace_until(partition))
        has_usage = kind == "reply" and (proposal.reply.prompt_tokens or proposal.reply.completion_tokens)
        owner = await self._owner(proposal) if has_usage or self._rulebook.has_budgets else None
        if owner:
            proposal.organisation_tokens = await usage.organisation_tokens(self._rooms.redis, *owner)
        started = time.perf_counter()
        with tracing.span("commit", proposal.traceparent):
            ack = await self._committer.submit(proposal)
        metrics.COMMIT_SECONDS.observe(time.perf_counter() - started)
        if ack is None:
            self._outages.failed(partition)
        if has_usage and owner and ack is not None and not ack.HasField("refusal"):
            await usage.count(self._rooms.redis, *owner, proposal.actor.id, proposal.reply)
        if kind == "effect" and ack is not None and ack.refusal.code not in (Code.BUSY, Code.UNAVAILABLE):
            await forget_effect(self._rooms.redis, proposal.effect)
        return ack

    async def _owner(self, proposal: Proposal) -> tuple[App, str] | None:
        """The room's app and organisation, for a proposal that may give a bot the floor."""
        if proposal.WhichOneof("kind") not in ("say", "press", "edit", "reply", "effect", "post"):
            return None
        room = (await self._committer.guess(proposal.room)).snapshot.room
        rules = self._rulebook.get(room.app)
        return (rules.app, room.organisation) if rules else None

    async def _understand_person(self, proposal: Proposal, text: str, *, may_be_alone: bool = False) -> Understanding:
        """Nothing is understood for a message that the rules will refuse anyway."""
        room, roster = (await self._committer.guess(proposal.room)).snapshot
        # Another replica may have seated the sender.
        if roster.person(proposal.actor.id) is None:
            room, roster = (await self._committer.guess(proposal.room, fresh=True)).snapshot
        rules = self._rulebook.get(room.app)
        person = roster.person(proposal.actor.id)
        if not rules or not person or room.language not in rules.app.languages or text_fault(text, rules.limits):
            return Understanding()
        mentions = mentions_by_person(text, person.id, roster, rules.app, room.language)
        for answered in proposal.earlier:
            mentions = as_reply(mentions, person.id, answered.message)
        if mentions.bare or not rules.app.manifest.understanding:
            return Understanding()
        utterance = _utterance(proposal, room, mentions.rest, person.time_zone)
        understanding = await self._understand(utterance, alone=may_be_alone and len(roster.people) == 1)
        if understanding.classification.consultable and proposal.HasField("say"):
            # Nothing may go to a model on the strength of a roster that has since changed.
            snapshot = (await self._committer.guess(proposal.room, fresh=True)).snapshot
            if is_worth_consulting(rules.app, snapshot, person.id, mentions, understanding, now_ms()):
                return await self._understander.consult(utterance, understanding)
        return understanding

    async def _classify_drafts(self, proposal: Proposal) -> None:
        """An outside bot may state no speech act; its text is then classified like a person's."""
        for draft in proposal.reply.messages:
            if not draft.speech_act:
                room, roster = (await self._committer.guess(proposal.room)).snapshot
                rules = self._rulebook.get(room.app)
                if rules and not rules.app.manifest.understanding:
                    draft.speech_act = "other"
                elif rules and not text_fault(draft.text, rules.limits):
                    rest = mentions_by_bot(draft.text, roster, rules.app).rest
                    found = (await self._understand(_utterance(proposal, room, rest, ""))).classification
                    draft.intent, draft.speech_act = draft.intent or found.intent, found.speech_act or "other"

    async def _understand(self, utterance: Utterance, *, alone: bool = False) -> Understanding:
        started = time.perf_counter()
        try:
            return await self._understander.understand(utterance, alone=alone)
        except Unavailable:
            return Understanding(degraded=True)
        finally:
            metrics.UNDERSTAND_SECONDS.observe(time.perf_counter() - started)


def _utterance(proposal: Proposal, room: Room, text: str, time_zone: str) -> Utterance:
    utterance = Utterance(app=room.app, language=room.language, text=text, now=now_ms(), time_zone=time_zone)
    utterance.traceparent = proposal.traceparent
    return utterance


def _describe(span: tracing.Span, proposal: Proposal, ack: Ack | None) -> None:
    span.set(room=proposal.room, proposal=proposal.WhichOneof("kind") or "", attempt=proposal.attempt)
    if ack is None:
        span.fail("not committed")
    elif ack.HasField("refusal"):
        span.set(refusal=ack.refusal.code, norm=ack.refusal.norm)
    else:
        span.set(seq=ack.seq, duplicate=ack.duplicate, degraded=proposal.say.understanding.degraded)
