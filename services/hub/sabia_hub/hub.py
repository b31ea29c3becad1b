"""What the routes share, and the one way in which they change a room."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Mapping, Sequence
from typing import Any
from weakref import WeakValueDictionary

from sabia.apps import App
from sabia.bus import Bus, Proposer
from sabia.bus.queues import PREFIX
from sabia.language.cost import text_cost
from sabia.language.understanding import Understander
from sabia.room.limits import MAX_ATTACHMENTS, Limits
from sabia.room.powers import first_seq
from sabia.room.refusals import Code, no_such_room, not_a_member
from sabia.room.speech import message_fault
from sabia.runtime import Service, tracing
from sabia.store import Redis, Rooms, keys
from sabia.store.attachments import Attachments
from sabia.store.pictures import PictureLimits
from sabia.store.tallies import count_again, note_seating
from sabia.v1.bus_pb2 import Ack, Proposal, Say
from sabia.v1.room_pb2 import Attachment
from sabia_hub import metrics
from sabia_hub.admission import Admission
from sabia_hub.audit import AuditLog
from sabia_hub.auth import Authenticator, Identity
from sabia_hub.feeds import Feeds
from sabia_hub.languages import Languages
from sabia_hub.problems import Problem
from sabia_hub.quota import Quota
from sabia_hub.rates import Pace, RateLimit
from sabia_hub.settings import HubSettings
from sabia_hub.summaries import Summaries
from sabia_hub.trace_header import callers_trace
from sabia_hub.web_files import WebFiles

_HELD_SECONDS = 2
# Someone who speaks this seldom is not counted against their room's rate, so a flood there does not silence them.
_OCCASIONAL_PER_SECOND = 0.2


class Hub:
    def __init__(self, service: Service, settings: HubSettings) -> None:
        self.service = service
        self.apps: Mapping[str, App] = service.apps
        self._hides_history = any(app.manifest.history != "all" for app in self.apps.values())
        self.settings = settings
        self.limits = Limits.read()
        self.auth = Authenticator(settings)
        self.redis = Redis(service.settings.redis_url)
        self.rooms = Rooms(self.redis)
        self.audit = AuditLog(self.rooms, settings.audit_entries)
        self.web = WebFiles(self.apps)
        self.languages = Languages(self.apps, self.rooms)
        self.bus = Bus(service.settings.nats_url)
        self.proposer = Proposer(self.bus, lambda: self.redis.store_id)
        self.feeds = Feeds(self.bus, self.rooms)
        self.summaries = Summaries(self.apps, self.rooms)
        self.understander = Understander(service.settings)
        limited = settings.rate_limit
        self._request_rate = RateLimit(
            "requests", settings.requests_per_second, settings.requests_burst, enabled=limited
        )
        rate = settings.service_requests_per_second
        self._service_rate = RateLimit("requests", rate, max(round(4 * rate), 1), enabled=limited)
        # Refusing costs CPU too, so a client that goes on regardless gets its answers slowly.
        self.pace = Pace(2 * settings.requests_per_second, 2 * settings.requests_burst, _HELD_SECONDS, enabled=limited)
        self._room_rate = RateLimit(
            "messages in this room", settings.room_messages_per_second, settings.room_messages_burst, enabled=limited
        )
        self._occasional = RateLimit("messages", _OCCASIONAL_PER_SECOND, 1, enabled=limited)
        self._message_rate = RateLimit(
            "messages", settings.messages_per_second, settings.messages_burst, enabled=limited
        )
        self._senders: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()
        self.sockets = Quota("sockets", settings.max_sockets)
        self.attachments = Attachments(self.redis)
        self.picture_limits = PictureLimits.read()
        self.picture_rate = RateLimit(
            "pictures", settings.pictures_per_second, settings.pictures_burst, enabled=limited
        )
        self.uploads = Quota("uploads", MAX_ATTACHMENTS)
        # Decoding a large picture takes about 200 MB and a core, so they go one at a time.
        self.decoding = asyncio.Lock()
        self._admission = Admission(settings.max_in_flight)

    async def adopt(self, changed: Mapping[str, App]) -> None:
        """Renews what was worked out from `apps`, which already has the changed ones."""
        self._hides_history |= any(app.manifest.history != "all" for app in changed.values())
        self.languages = Languages(self.apps, self.rooms)
        self.web = await asyncio.to_thread(WebFiles, self.apps)
        # They are read now, while the files are known to be sound.
        _ = [(app.phrases, app.translations, app.intents) for app in changed.values()]

    async def count_request(self, client: str, *, service: bool = False) -> None:
        if service:
            return self._service_rate.spend(client)
        await self.pace.wait(client)
        return self._request_rate.spend(client)

    def count_text(self, who: Identity, text: str) -> None:
        """A text counts against its sender's rate by what it costs to understand."""
        self._message_rate.spend(who.account, text_cost(text))

    async def propose(self, who: Identity, room: str, **kind: Any) -> Ack:
        """Returns once the proposal is committed, and raises a `Problem` if it is refused."""
        require_room_id(room)
        place = self._admission.admit(who.account, room)
        try:
            proposal = Proposal(room=room, actor=who.actor, **kind)
            if "create" in kind or "join" in kind:
                await self._require_room_to_spare(who, room)
            else:
                await asyncio.gather(*(note_seating(self.redis, person) for person in _newcomers(proposal)))
            with tracing.entry_span("propose", callers_trace.get()) as span:
                proposal.traceparent = span.traceparent
                ack = await self._commit(proposal, self.settings.commit_seconds)
        finally:
            place.release()
        for person in _newcomers(proposal):
            await self.tell_lists(who.actor.organisation, person, room)
        return ack

    async def tell_lists(self, organisation: str, user_id: str, room: str) -> None:
        """Tells the person's open lists of rooms, on any hub, about a change that no event of theirs carries."""
        await self.bus.publish(list_subject(organisation, user_id), room.encode())

    async def _require_room_to_spare(self, who: Identity, room: str) -> None:
        limit = self.settings.max_rooms
        bound = await note_seating(self.redis, who.id)
        if (bound is not None and bound <= limit) or await count_again(self.redis, who.id) <= limit:
            return
        # The quick count includes rooms of the same user id in other organisations.
        states = await asyncio.gather(*map(self.rooms.state, await self.rooms.of_person(who.id)))
        theirs = [each.id for each in states if each.organisation == who.actor.organisation and not each.ended_at]
        if len(theirs) >= limit and not await self.rooms.has_person(room, who.id, who.actor.organisation):
            raise Problem(409, Code.LIMIT, f"You are in {limit:,} rooms, which is the limit. Leave or end one.")

    async def _commit(self, proposal: Proposal, seconds: float) -> Ack:
        ack = await self.proposer.propose(proposal, seconds)
        if ack.HasField("refusal"):
            raise Problem.of(ack.refusal)
        return ack

    async def say(self, who: Identity, room: str, said: Say, attachments: Sequence[str] = ()) -> Ack:
        """Returns once the message is committed, and raises a `Problem` if it is refused."""
        started = time.perf_counter()
        with tracing.entry_span("say", callers_trace.get()) as span:
            try:
                ack = await self._say(who, room, said, attachments, span.traceparent)
            except Exception as error:
                is_senders = isinstance(error, Problem) and error.status < 500
                (metrics.REFUSED if is_senders else metrics.FAILED).inc()
                if isinstance(error, Problem) and error.status == 429:
                    await self.pace.wait(f"refused in {room}")
                raise
            if span.recording:
                span.set(room=room, seq=ack.seq)
        metrics.ACCEPTED.inc()
        metrics.ACCEPT_SECONDS.observe(time.perf_counter() - started)
        return ack

    async def _say(self, who: Identity, room: str, said: Say, attachments: Sequence[str], traceparent: str) -> Ack:
        """One sender's messages go one at a time, which keeps their order."""
        if not attachments and not said.HasField("press") and (fault := message_fault(said, self.limits)):
            raise Problem.of(fault)
        require_room_id(room)
        self.count_text(who, said.text)
        if not self._occasional.allows(who.account):
            # An outsider must not use up the room's allowance.
            await self.require_member(who, room)
            self._room_rate.spend(room)
        place = self._admission.admit(who.account, room)
        give_up = time.monotonic() + self.settings.commit_seconds
        proposal = Proposal(room=room, actor=who.actor, traceparent=traceparent)
        (proposal.press if said.HasField("press") else proposal.say).CopyFrom(said)
        try:
            async with self._senders.setdefault((room, who.id), asyncio.Lock()), self.feeds.follow(room) as feed:
                await place.enter_room()
                if attachments and proposal.HasField("say"):
                    proposal.say.attachments.extend(await self._uploaded(who, room, attachments))
                ack = await self._commit(proposal, give_up - time.monotonic())
        except BaseException:
            place.release()
            raise
        if ack.silent or ack.duplicate:
            place.release()
        else:
            feed.when_closed(ack.seq, place.release)
        return ack

    async def _uploaded(self, who: Identity, room: str, ids: Sequence[str]) -> list[Attachment]:
        """People send their own pictures only, so that erasing a person reaches every picture that they sent."""
        await self.require_member(who, room)
        found = await self.attachments.find(room, ids)
        theirs = [each.about for each in found if each and each.owner == who.id]
        if len(theirs) < len(ids):
            raise Problem(422, Code.INVALID, "attachments: each must be a picture that you uploaded to this room.")
        return theirs

    async def require_member(self, who: Identity, room: str) -> None:
        """Guards reading, which a backend may do in its organisation, and an operator wherever their token reaches."""
        require_room_id(room)
        if not who.actor.service and await self.rooms.has_person(room, who.id, who.actor.organisation):
            return
        if not await self.rooms.head(room):
            raise Problem.of(no_such_room())
        if not who.oversees((await self.rooms.state(room)).organisation):
            raise Problem.of(not_a_member())

    async def first_seq(self, who: Identity, room: str) -> int:
        """Guards reading as `require_member` does, and gives the first event that the caller may see."""
        await self.require_member(who, room)
        if not self._hides_history:
            return 1
        state, roster = (await self.rooms.load(room)).snapshot
        if who.oversees(state.organisation) or state.app not in self.apps:
            return 1
        if (person := roster.person(who.id)) is None:
            raise Problem.of(not_a_member())
        return first_seq(self.apps[state.app], person)

    def app(self, name: str, language: str | None = None) -> App:
        if name not in self.apps:
            raise Problem(404, Code.NOT_FOUND, f"There is no app {name[:40]!r}. There are: {', '.join(self.apps)}.")
        app = self.apps[name]
        if language is not None and language not in app.languages:
            detail = f"{name} has no language {language[:40]!r}. It has: {', '.join(app.languages)}."
            raise Problem(422, Code.INVALID, detail)
        return app


def require_room_id(room: str) -> None:
    """Only a well-formed id may become part of a key or a subject."""
    if not keys.ROOM_ID.fullmatch(room):
        raise Problem.of(no_such_room())


def list_subject(organisation: str, user_id: str) -> str:
    return f"{PREFIX}.lists.{keys.digest(organisation, user_id)}"


def _newcomers(proposal: Proposal) -> list[str]:
    if proposal.WhichOneof("kind") in ("create", "join"):
        return [proposal.actor.id]
    return [member.id for member in (*proposal.open.members, proposal.put_member, proposal.claim.agent) if member.id]
