"""A room in memory, for testing bots: the real rules and understanding, with no server and a clock that you move.

chat = Chat("path/to/app")
replies = await chat.say("hello")
"""

from __future__ import annotations

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

from sabia.apps import App, load_app, load_apps
from sabia.common.clock import now_ms
from sabia.errors import SabiaError
from sabia.language.examples.added import Additions
from sabia.model import Event, Message, Why, parse_event
from sabia.norms.app_check import check_app
from sabia.room.change import Change, Rules, Snapshot
from sabia.room.earlier import as_reply, seq_wanted
from sabia.room.events import event_json, why_json
from sabia.room.limits import Limits
from sabia.room.mentions import mentions_by_bot, mentions_by_person
from sabia.room.overhearing import is_worth_consulting
from sabia.room.quotations import Traces
from sabia.room.roster import Roster
from sabia.room.speech import text_fault, within_size
from sabia.room.step import step
from sabia.room.timers import next_due
from sabia.sdk.bot import Bot
from sabia.sdk.loading import load_bot
from sabia.sdk.memory import InMemoryBackend
from sabia.sdk.turn import Turn, to_json
from sabia.v1 import bus_pb2 as pb
from sabia.v1 import room_pb2, understanding_pb2

__all__ = ["BACKEND", "Chat", "Draft", "Refused"]

_INVITE = "invite"
BACKEND = "(backend)"
"""As `by`, it makes a proposal with a backend's rights."""


class Refused(SabiaError):
    """A norm or a limit refused a message. `code` says which kind, and `norm` names the norm."""

    def __init__(self, refusal: pb.Refusal) -> None:
        super().__init__(refusal.detail)
        self.code = refusal.code
        self.norm = refusal.norm or None


@dataclass
class Draft:
    """What a bot showed while it worked on one grant."""

    member: str
    turn: int
    pieces: list[str] = field(default_factory=list)
    """All the text that it yielded, also what it then withdrew."""
    text: str = ""
    """What was on the screen when the handler ended."""
    format: str = ""
    activities: list[str] = field(default_factory=list)

    def write(self, text: str, format: str) -> None:
        self.pieces.append(text)
        self.text, self.format = self.text + text, format

    def withdraw(self) -> None:
        self.text = ""

    def show(self, activity: str) -> None:
        self.activities.append(activity)


class Chat:
    """`app` is a built-in app's name, a folder or an `App`. People's names are also their user ids.

    `bots` replaces some of the app's bots; one that is None never answers. Its grants wait in `held`.
    `drafts` collects what bots showed while they worked.
    `roles` gives people their roles, by name.
    A room `beside` another shares its clock and its bots' data, and the two can send each other notices.
    """

    def __init__(
        self,
        app: str | Path | App,
        *,
        people: Sequence[str] = ("Ana",),
        language: str | None = None,
        bots: Mapping[str, Bot | None] | None = None,
        now: datetime | None = None,
        time_zone: str = "America/Sao_Paulo",
        beside: Chat | None = None,
        roles: Mapping[str, str] | None = None,
    ) -> None:
        self.app = app if isinstance(app, App) else _find_app(app)
        self.bots: dict[str, Bot | None] = {
            handle: load_bot(self.app, handle) if spec.run else None
            for handle, spec in self.app.bots.items()
            if handle not in (bots or {})
        } | dict(bots or {})
        # What a bot has declared stays learnt, as it does in the running system, if a test then mutes the bot.
        self._declared = {handle: bot for handle, bot in self.bots.items() if bot and bot.declaration().examples}
        self.memory: InMemoryBackend = (
            beside.memory if beside else InMemoryBackend(round(now.timestamp() * 1000) if now else now_ms())
        )
        self.rooms: dict[str, Chat] = beside.rooms if beside else {}
        self.id = f"room{len(self.rooms) + 1}"
        self.rooms[self.id] = self
        self.held: list[pb.Grant] = []
        self.drafts: list[Draft] = []
        self.snapshot = Snapshot(room_pb2.Room(), Roster())
        self.log = self.memory.logs.setdefault(self.id, [])
        self.rules = _rules(self.app)
        self._owner = people[0]
        self._time_zone = time_zone
        create = pb.Create(app=self.app.name, language=language or self.app.languages[0], invite=_INVITE)
        self.propose(people[0], create=create)
        for name in people[1:]:
            self.join(name)
        for name, role in (roles or {}).items():
            self.propose(BACKEND, set_role=pb.SetRole(member=name, role=role))

    @property
    def now(self) -> int:
        """In Unix milliseconds."""
        return self.memory.now

    @now.setter
    def now(self, now: int) -> None:
        self.memory.now = now

    @property
    def events(self) -> list[Event]:
        return [parse_event(event_json(event)) for event in self.log]

    @property
    def members(self) -> list[str]:
        return list(self.snapshot.roster.members)

    def why(self, seq: int | None = None) -> Why:
        """By default, for the last thing that a person said."""
        said = (event.seq for event in reversed(self.log) if event.message.id)
        return Why(**why_json(self.log[(seq or next(said)) - 1], self.app.phrases[self.snapshot.room.language]))

    def join(self, name: str) -> None:
        self.propose(name, join=pb.Join(invite=_INVITE))

    async def say(
        self,
        text: str,
        *,
        by: str | None = None,
        pictures: Sequence[bytes] = (),
        senses: Mapping[str, Any] | None = None,
        reply_to: int = 0,
    ) -> list[Message]:
        """The bots' replies. Raises `Refused` when a norm or a limit refuses the message."""
        await self.run_bots()
        sender = by or self._owner
        said = pb.Say(
            id=str(len(self.log)),
            text=text,
            understanding=await self._understand(text, sender, reply_to),
            attachments=[self.memory.add_picture(self.id, picture, sender) for picture in pictures],
            senses=to_json(senses),
            reply_to=reply_to,
        )
        return await self._answers(self.propose(sender, say=said).seq)

    async def press(
        self, id: str, values: Mapping[str, str] | None = None, *, by: str | None = None, seq: int = 0
    ) -> list[Message]:
        """Presses a button, by default on the last message that has one of that id. Returns the bots' replies."""
        offers = (event.seq for event in reversed(self.log) if any(each.id == id for each in event.message.actions))
        press = room_pb2.Press(seq=seq or next(offers, 0), id=id, values=values)
        return await self._answers(
            self.propose(by or self._owner, press=pb.Say(id=str(len(self.log)), press=press)).seq
        )

    async def notice(self, text: str, intent: str = "", data: Mapping[str, Any] | None = None) -> list[Message]:
        """Posts a notice, as a backend would. Returns the bots' replies."""
        notice = room_pb2.Notice(text=text, intent=intent, data=to_json(data))
        return await self._answers(self.propose(BACKEND, post=pb.Post(notice=notice)).seq)

    def stop(self, turn: int, *, by: str | None = None) -> None:
        """Stops the turn that this `seq` opened, as its button does."""
        self.propose(by or self._owner, stop=pb.Stop(turn=turn))

    async def _answers(self, seq: int) -> list[Message]:
        await self.run_bots()
        return [reply for reply in self._replies(seq) if reply.turn == seq]

    async def wait(self, seconds: float) -> list[Message]:
        """Moves the clock, so that deadlines pass and reminders arrive. Returns what bots said meanwhile."""
        start, end = len(self.log), self.now + round(seconds * 1000)
        while True:
            dues = [next_due(room.snapshot.room) for room in self.rooms.values()]
            dues += [effect.due for effect in self.memory.effects]
            due = min((each for each in dues if each is not None), default=None)
            if due is None or due > end:
                self.now = end
                return self._replies(start)
            self.now = max(self.now, due)
            for room in self.rooms.values():
                room.propose("", tick=pb.Tick())
            await self.run_bots()

    def propose(self, by: str, **kind: Any) -> Change:
        """Applies any proposal of `proto/sabia/v1/bus.proto`, as a person or a bot."""
        actor = pb.Actor(id=by, name=by, bot=by in self.app.bots, app=self.app.name, time_zone=self._time_zone)
        actor.service = by == BACKEND
        proposal = pb.Proposal(room=self.id, actor=actor, **kind)
        if budgets := self.app.manifest.budgets:
            rooms = [chat.snapshot.room for chat in self.rooms.values()]
            proposal.organisation_tokens = sum(r.tokens for r in rooms if r.tokens_period == budgets.period(self.now))
        seq = seq_wanted(proposal)
        for about in self.log[seq - 1 : seq] if seq else ():
            proposal.earlier.extend([about, *(self.log[edit - 1] for edit in about.message.edits)])
        for opening in proposal.earlier[:] if proposal.HasField("delete") else ():
            proposal.earlier.extend(filter(Traces(opening).includes, self.log[opening.seq :]))
        outcome = step(self.rules, self.snapshot, proposal, self.now)
        if isinstance(outcome, pb.Refusal):
            raise Refused(outcome)
        self.snapshot = outcome.snapshot
        self.log += outcome.events
        for event in outcome.rewritten:
            self.log[event.seq - 1] = event
        self.memory.effects += outcome.effects
        still_open = {grant.id for turn in outcome.room.turns for each in turn.rounds for grant in each.grants}
        latest = {grant.id: grant for grant in (*self.held, *outcome.grants)}
        self.held = [grant for grant in latest.values() if grant.id in still_open]
        return outcome

    async def run_bots(self) -> None:
        """Lets every bot answer its grants, and delivers the notices that are due, until nothing is left to do."""
        while True:
            waiting = ((room, grant) for room in self.rooms.values() for grant in room.held if room.bots.get(grant.bot))
            room, grant = next(waiting, (self, None))
            effect = next((each for each in self.memory.effects if each.due <= self.now), None)
            if grant and (bot := room.bots[grant.bot]):
                turn, draft = Turn(room.app, grant, self.memory), Draft(grant.bot, grant.turn)
                turn.outlet = draft if grant.streams else None
                reply = within_size(await bot.respond(turn))
                if draft.pieces or draft.activities:
                    room.drafts.append(draft)
                room.propose(grant.bot, reply=room._classify_drafts(reply))
            elif effect:
                self.memory.effects.remove(effect)
                # As in the running system, a notice for a room that is gone or has ended is dropped.
                with contextlib.suppress(Refused, KeyError):
                    self.rooms[effect.room].propose("", effect=effect)
            else:
                return

    def _replies(self, after: int) -> list[Message]:
        return [
            Message(**event_json(event))
            for event in self.log[after:]
            if event.message.bot and not event.message.deleted
        ]

    async def _understand(self, text: str, sender: str, reply_to: int = 0) -> understanding_pb2.Understanding:
        room, roster = self.snapshot
        mentions = mentions_by_person(text, sender, roster, self.app, room.language)
        for answered in self.log[reply_to - 1 : reply_to] if reply_to else ():
            mentions = as_reply(mentions, sender, answered.message)
        if mentions.bare or not self.app.manifest.understanding or text_fault(text, self.rules.limits):
            return understanding_pb2.Understanding()
        query, found = self._classify(mentions.rest)
        understanding = understanding_pb2.Understanding(parse=query.parse, classification=found)
        if is_worth_consulting(self.app, self.snapshot, sender, mentions, understanding, self.now):
            understanding.classification.CopyFrom(await self._pipelines[1].consult(query, found))
        return understanding

    def _classify(self, text: str) -> tuple[understanding_pb2.Query, understanding_pb2.Classification]:
        parser, intent = self._pipelines
        about: dict[str, Any] = {"app": self.app.name, "language": self.snapshot.room.language, "text": text}
        (parse,) = parser.parse([understanding_pb2.Utterance(now=self.now, time_zone=self._time_zone, **about)])
        query = understanding_pb2.Query(parse=parse, **about)
        return query, intent.classify([query])[0]

    def _classify_drafts(self, reply: pb.Reply) -> pb.Reply:
        """As the enforcer does, for a message whose bot stated no speech act."""
        for draft in reply.messages:
            if not self.app.manifest.understanding:
                draft.speech_act = draft.speech_act or "other"
            elif not draft.speech_act and not text_fault(draft.text, self.rules.limits):
                _, found = self._classify(mentions_by_bot(draft.text, self.snapshot.roster, self.app).rest)
                draft.intent, draft.speech_act = draft.intent or found.intent, found.speech_act or "other"
        return reply

    @property
    def _pipelines(self) -> tuple[Any, Any]:
        self._declared |= {handle: bot for handle, bot in self.bots.items() if bot and bot.declaration().examples}
        return _pipelines(self.app, tuple(self._declared.items()))


@cache
def _find_app(name_or_folder: str | Path) -> App:
    apps = load_apps()
    is_name = isinstance(name_or_folder, str) and name_or_folder in apps
    return apps[str(name_or_folder)] if is_name else load_app(Path(name_or_folder), apps)


@cache
def _rules(app: App) -> Rules:
    return Rules(app, check_app(app), Limits.read())


@cache
def _pipelines(app: App, bots: tuple[tuple[str, Bot], ...]) -> tuple[Any, Any]:
    """The code that the parser and intent services serve, which this package knows only by its entry points."""
    found = entry_points(group="sabia.pipelines")
    parser, intent = (found[name].load()({app.name: app}) for name in ("parser", "intent"))
    declarations = {handle: bot.declaration() for handle, bot in bots}
    for language in app.languages if bots else ():
        additions = Additions(
            declared={handle: list(each.in_language(language)) for handle, each in declarations.items()},
            declared_acts={handle: each.acts for handle, each in declarations.items()},
        )
        taught = intent.interpreters[app.name, language].with_additions(additions)
        intent.interpreters[app.name, language] = taught.with_model()
    return parser, intent
