"""What a handler is given."""

from __future__ import annotations

import itertools
from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import cached_property
from typing import Any, Literal
from zoneinfo import ZoneInfo

import orjson

from sabia.apps import App
from sabia.apps.locale import Formats, formats_for
from sabia.apps.phrases import Phrases
from sabia.common.clock import as_datetime, now_ms
from sabia.errors import SabiaError
from sabia.model import Attachment, Member, Message, Press
from sabia.room.events import attachment_json, event_json, member_json, press_json
from sabia.sdk.accounting import Slots, unread_alternatives, unread_values
from sabia.sdk.backend import Backend
from sabia.sdk.data import Data, transact
from sabia.sdk.drafts import Outlet
from sabia.sdk.reply import Reply
from sabia.v1 import bus_pb2
from sabia.v1.room_pb2 import Doubt, Event, Handoff, Notice, Source
from sabia.v1.understanding_pb2 import Choice, Clause, Entity, TopicMention, Unused

_MOST_SUGGESTED = 6
_MOST_TOKENS = 2**31


def to_json(value: Mapping[str, Any] | None) -> str:
    return orjson.dumps(dict(value), default=str).decode() if value else ""


def _message(event: Event) -> Message:
    """The empty lists are given, since pydantic would make a deep copy of each default."""
    return Message.model_validate({"attachments": [], "actions": [], "reactions": []} | event_json(event))


class Turn:
    """One grant to speak, with its context. What a handler changes here is committed with its reply, or not at all.

    A handler may run again for the same grant, if its process dies. `key` is the same each time.
    """

    def __init__(self, app: App, grant: bus_pb2.Grant, backend: Backend) -> None:
        self.app = app
        self.backend = backend
        self.grant = grant
        self.proposed = bus_pb2.Reply(grant=grant.id)
        self._frame = grant.frame
        self._transactions = itertools.count(1)
        self._notes: dict[str, Any] = {}
        self._reads_text = False
        self._number = 0
        self.defaults: App | None = None
        """The app whose replies and settings stand in for any that this one lacks."""
        self.draft_format: Literal["markdown"] | None = None
        """The format of the text that the handler yields, and of the message that is made of it."""
        self.outlet: Outlet | None = None

    def further(self) -> Iterator[Turn]:
        """A turn for each further thing that the message asks of this bot. All are committed together."""
        for number, frame in enumerate(self._frame.also, 1):
            grant = bus_pb2.Grant()
            grant.CopyFrom(self.grant)
            grant.frame.CopyFrom(frame)
            other = Turn(self.app, grant, self.backend)
            other.proposed, other._notes, other._transactions = self.proposed, self._notes, self._transactions
            other._number, other.defaults, other.outlet = number, self.defaults, self.outlet
            yield other

    # Where and when

    @property
    def room(self) -> str:
        return self.grant.room

    @property
    def key(self) -> str:
        """Names this grant among all rooms', to make outside effects idempotent."""
        return f"{self.grant.room}.{self.grant.id}.{self.grant.opened_at}"

    @property
    def language(self) -> str:
        return self.grant.language

    @property
    def organisation(self) -> str:
        """The organisation that the room belongs to. It is empty for guests' rooms."""
        return self.grant.organisation

    @property
    def title(self) -> str:
        return self.grant.title

    @cached_property
    def metadata(self) -> Mapping[str, Any]:
        """The room's. Trust it only in a room with an `external_id`: elsewhere, a person may have written it."""
        metadata: dict[str, Any] = orjson.loads(self.grant.metadata or "{}")
        return metadata

    @property
    def external_id(self) -> str:
        """The id that a backend gave the room. Nobody else can set it."""
        return self.grant.external_id

    @property
    def handoff(self) -> str:
        """`waiting`, `overdue` or `claimed` while the room has asked for a human; else empty."""
        return self.grant.handoff

    @property
    def handle(self) -> str:
        """The handle that `app.yaml` gives this bot."""
        return self.grant.bot

    @property
    def obliged(self) -> bool:
        return self.grant.cause.verdict == "obliged"

    @property
    def moves(self) -> Sequence[str]:
        """What the norm lets this bot do."""
        return self.grant.moves

    @cached_property
    def now(self) -> datetime:
        """When the turn opened, in the speaker's time zone."""
        return as_datetime(self.grant.opened_at).astimezone(ZoneInfo(self.grant.speaker.time_zone or "UTC"))

    @property
    def seconds_left(self) -> float:
        """Until the grant's deadline, when the handler is cancelled."""
        return (self.grant.deadline - now_ms()) / 1000

    @cached_property
    def settings(self) -> Mapping[str, Any]:
        """The app's `settings`, under this bot's own."""
        bot = self.app.bots.get(self.handle)
        return (
            (self.defaults or self.app).manifest.settings | self.app.manifest.settings | (bot.settings if bot else {})
        )

    # What was said

    @property
    def text(self) -> str:
        """What the person who opened the turn wrote, without mentions."""
        self._reads_text = True
        return self._frame.text

    @cached_property
    def speaker(self) -> Member:
        """The person who opened the turn. Its fields are empty if they have left."""
        return Member(**member_json(self.grant.speaker))

    @cached_property
    def message(self) -> Message | None:
        """The message that this grant is for, which may be another bot's. None for a system event."""
        trigger, self._reads_text = self.grant.trigger, True
        return _message(trigger) if trigger.HasField("message") else None

    @cached_property
    def press(self) -> Press | None:
        """The button that was pressed, with its form's values. The platform has checked the role and the values."""
        return Press(**press_json(self._frame.press)) if self._frame.press.seq else None

    @cached_property
    def pressed(self) -> Message | None:
        """The message that has that button, with its data."""
        return _message(self._frame.pressed) if self._frame.press.seq else None

    @cached_property
    def attachments(self) -> Sequence[Attachment]:
        """The pictures of that message."""
        return [Attachment(**attachment_json(each)) for each in self.grant.trigger.message.attachments]

    async def download(self, attachment: Attachment) -> bytes:
        """A picture of this room, as WebP of at most 300 kB. Raises `SabiaError` if it has been erased."""
        if content := await self.backend.download(self.grant, attachment.id):
            return content
        raise SabiaError("This room has no such picture. It may have been erased.")

    @cached_property
    def senses(self) -> Mapping[str, Any]:
        """What the speaker's client perceived, such as their emotion. It is their word, and is in no event."""
        senses: dict[str, Any] = orjson.loads(self._frame.senses or "{}")
        return senses

    @cached_property
    def notice(self) -> Mapping[str, Any] | None:
        """The data of the notice that opened the turn, if one did."""
        trigger = self.grant.trigger
        return orjson.loads(trigger.notice.data or "{}") if trigger.HasField("notice") else None

    @property
    def intent(self) -> str:
        """Empty when the message was not understood."""
        return self._frame.intent

    @property
    def speech_act(self) -> str:
        return self._frame.speech_act

    @property
    def topics(self) -> Sequence[str]:
        return self._frame.topics

    @property
    def entities(self) -> Sequence[Entity]:
        """The values that the parser found, each with its place in `text`."""
        self._reads_text = True
        return self._frame.entities

    @property
    def clauses(self) -> Sequence[Clause]:
        """The clauses of `text`, each with its place, its form and its negation."""
        self._reads_text = True
        return self._frame.clauses

    @property
    def expert(self) -> str:
        """The handle of the bot that knows the topic, if just one does."""
        return self._frame.expert

    @property
    def topic_mentions(self) -> Sequence[TopicMention]:
        """Each place in `text` where a topic is named."""
        return self._frame.topic_mentions

    @property
    def sources(self) -> Sequence[Source]:
        """The slots' values that this very message gave, each with its words and their place in `text`."""
        frame = self._frame
        # The first release's enforcer, which may still be running during an upgrade, names only the slots.
        return frame.sources or [
            Source(slot=name, value=value, text=value) for name in frame.given for value in self.values(name)
        ]

    @property
    def given(self) -> Sequence[str]:
        """The slots that this very message filled. The others' values come from earlier messages."""
        return self._frame.given

    @property
    def taught_answer(self) -> str:
        """The answer that an operator wrote for the message's intent, if they added that intent."""
        return self._frame.answer

    @property
    def guessed(self) -> Sequence[str]:
        """The slots whose value, or lack of one, rests on a role that the platform was not sure of."""
        return self._frame.guessed

    @property
    def resumes(self) -> bool:
        """Whether the message is the answer to a question that a bot asked with `ask`."""
        return self._frame.resumes

    @property
    def choices(self) -> Sequence[Choice]:
        """For a close call, the one or two intents that may be meant."""
        return self._frame.choices if self._frame.close_call else ()

    @property
    def unused(self) -> Sequence[Unused]:
        """The numbers, negations and clauses that neither the intent nor a slot accounts for."""
        return self._frame.unused

    def left_out(self, needs: Sequence[str] | None = None) -> Sequence[Unused]:
        """What this turn's handlers have not used so far. One that reads the text is taken to have used it all.

        With `needs`, so are a slot's numbers that the handler neither needs nor has looked up.
        """
        if self._reads_text:
            return ()
        frame = self._frame
        read = {*self._slots.read, *(needs or ())}
        # Slots that were fetched and never looked up by name went somewhere whole.
        is_known = needs is not None and ("slots" not in self.__dict__ or self._slots.read)
        unread = [*unread_values(frame, read), *unread_alternatives(frame, self._slots)] if is_known else []
        return [*frame.unused, *unread]

    @cached_property
    def slots(self) -> Mapping[str, str]:
        """Each slot's value, frozen when the turn opened. Of alternatives, the first."""
        return self._slots

    @cached_property
    def _slots(self) -> Slots:
        return Slots({name: slot.values[0] for name, slot in self._frame.slots.items() if slot.values})

    def has(self, slot: str) -> bool:
        """Whether a slot has a value."""
        return slot in self._slots

    def values(self, slot: str) -> Sequence[str]:
        """All of a slot's alternatives: two for "1 or 2 years"."""
        self._slots.read_whole.add(slot)
        return self._frame.slots[slot].values if self._slots.get(slot) is not None else ()

    def scenarios(self, *slots: str) -> list[tuple[str, ...]]:
        """Every combination of those slots' alternatives."""
        return list(itertools.product(*map(self.values, slots)))

    @property
    def missing(self) -> Sequence[str]:
        return self._frame.missing

    @property
    def doubts(self) -> Sequence[Doubt]:
        return self._frame.doubts

    @cached_property
    def answer(self) -> str | None:
        """The answer's intent, by the app's flow."""
        return self.app.flow.answer(self.intent, self.topics, self._frame.previous_answer)

    # The room

    @cached_property
    def recent(self) -> Sequence[Message]:
        """The room's last few messages, oldest first, without their data."""
        return [_message(event) for event in self.grant.recent]

    async def history(self, before: int, events: int = 100) -> list[Message]:
        """Further back than `recent`: the messages among the `events` events before that `seq`, oldest first."""
        after = max(before - 1 - events, 0)
        page = await self.backend.events(self.room, after, before - 1 - after) if before > 1 else []
        return [event for event in page if isinstance(event, Message)]

    @cached_property
    def members(self) -> Sequence[Member]:
        """The room's bots, and up to 30 of its people."""
        return [Member(**member_json(member)) for member in self.grant.members]

    @cached_property
    def replies(self) -> Sequence[Message]:
        """Under a follow-up norm: what was said in the round that it follows."""
        return [_message(event) for event in self.grant.follows.replies]

    @cached_property
    def silent(self) -> Mapping[str, str]:
        """Under a follow-up norm: who said nothing in that round, and why."""
        return {absence.member: absence.reason for absence in self.grant.follows.absences}

    @property
    def facts(self) -> Mapping[str, str]:
        """Those of the app's own facts that a bot has set."""
        return self.grant.facts

    @cached_property
    def notes(self) -> Mapping[str, Any]:
        """What this bot asked to `remember` about this speaker, in this room."""
        notes: dict[str, Any] = orjson.loads(self.grant.notes or "{}")
        return notes

    # Words

    @cached_property
    def formats(self) -> Formats:
        return formats_for(self.phrase("locale"))

    def phrase(self, key: str, /, **values: object) -> str:
        """One of the app's replies in the room's language. `KEY.HANDLE` wins over `KEY`."""
        phrases = self._phrases_with(key)
        own = f"{key}.{self.grant.bot}"
        return phrases.render(own if own in phrases else key, values)

    def _phrases_with(self, key: str) -> Phrases:
        phrases = self.app.phrases[self.language]
        if self.defaults and key not in phrases and f"{key}.{self.grant.bot}" not in phrases:
            return self.defaults.phrases.get(self.language) or self.defaults.phrases[self.defaults.languages[0]]
        return phrases

    def translate(self, english: str) -> str:
        """A bot's name, or another of the texts in the app's `translations.yaml`, in the room's language."""
        return self.app.translations[self.language].of(english)

    def has_phrase(self, key: str) -> bool:
        phrases = self._phrases_with(key)
        return key in phrases or f"{key}.{self.grant.bot}" in phrases

    # Changes

    def ask(self, slot: str, text: str | None = None) -> Reply:
        """A question to return. The speaker's answer comes back as the same intent, with `slot` filled."""
        self.proposed.patch.awaiting = slot
        self.proposed.patch.awaiting_for = self._number
        if text is None:
            text = self.phrase(f"ask.{slot}" if self.has_phrase(f"ask.{slot}") else "ask", slot=slot.replace("_", " "))
        data: dict[str, Any] = {"awaiting": slot}
        if (spec := self.app.manifest.slots.get(slot)) and spec.entity == "yes_no":
            data["suggestions"] = [self.phrase("yes"), self.phrase("no")]
        elif spec and 0 < len(spec.values) <= _MOST_SUGGESTED:
            data["suggestions"] = list(spec.values)
        return Reply(text, data, intent="ask_more", speech_act="request")

    def invite(self, *handles: str) -> None:
        """Brings bots of this app into the room. The grant needs the move `invite`."""
        self.proposed.invites.extend(handles)

    def hand_off(self, role: str = "", reason: str = "") -> None:
        """Asks for a human, after this reply's messages. The app needs `handoff`, which has the default role."""
        self.proposed.handoff.CopyFrom(Handoff(role=role, reason=reason))

    def remember(self, **notes: Any) -> None:
        """Adds JSON values to `notes`. None removes one."""
        self._notes.update(notes)
        self.proposed.patch.notes = to_json(self._notes)

    def set_slot(self, slot: str, *values: str) -> None:
        patch, spec = self.proposed.patch, self.app.manifest.slots.get(slot)
        (patch.bots_slots if spec and spec.by_bots else patch.slots)[slot].values[:] = values

    def set_fact(self, fact: str, value: str | bool) -> None:
        """Sets one of the facts that the app's `norms.yaml` declares."""
        self.proposed.patch.facts[fact] = str(value).lower() if isinstance(value, bool) else value

    def notify(
        self, intent: str, data: Mapping[str, Any] | None = None, *, room: str = "", at: datetime | None = None
    ) -> None:
        """Has this bot's handler for `intent` called once, in this room or another of the app, now or later.

        The grant needs the move `notify`.
        """
        due = round(at.timestamp() * 1000) if at else 0
        self.proposed.effects.add(room=room, due=due, notice=Notice(intent=intent, data=to_json(data)))

    async def transact(self, work: Callable[[Data], Awaitable[Any]]) -> Any:
        """Runs `work` on this bot's durable data, and commits it at once, ahead of the reply.

        `work` runs again if what it read has changed meanwhile, so it should do nothing else. Its result comes
        back through JSON. If the handler itself runs again, it gets the first result, and nothing is repeated.
        """
        return await transact(self.backend, self.grant, f"{self.key}.{next(self._transactions)}", work)

    async def look_up(self, collection: str, keys: Iterable[str]) -> dict[str, Any]:
        """Those of this bot's durable records that exist, read outside any transaction."""
        return await Data(self.backend, self.grant).get_many(collection, keys)

    async def attach(self, content: bytes, owner: str | None = None) -> Attachment:
        """Puts a PNG, JPEG or WebP picture in this room, for a `Reply`. Erasing `owner`, or the speaker, deletes it."""
        return await self.backend.attach(self.grant, content, owner or self.grant.speaker.id)

    async def erase_speaker(self) -> None:
        """Deletes at once this bot's records that list the speaker, and their pictures in this app's rooms."""
        if self.grant.speaker.id:
            await self.backend.erase(self.grant, self.grant.speaker.id)

    async def activity(self, text: str) -> None:
        """Shows a brief line, such as "Searching the web", until the next piece of text. It is never stored."""
        if self.outlet:
            self.outlet.show(text)

    def used(self, prompt_tokens: int, completion_tokens: int) -> None:
        """Reports a call to a language model, for the app's budgets and the metrics. It counts after a pass too."""
        self.proposed.prompt_tokens = min(self.proposed.prompt_tokens + max(prompt_tokens, 0), _MOST_TOKENS)
        self.proposed.completion_tokens = min(self.proposed.completion_tokens + max(completion_tokens, 0), _MOST_TOKENS)

    def explain(self, **account: Any) -> None:
        """Gives `why` this bot's own account of its choice. Every member can read it."""
        self.proposed.explanation = to_json(account)
