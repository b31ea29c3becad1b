"""One transaction on behalf of one person: their data, and what is said to them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar
from zoneinfo import ZoneInfo

from pydantic import BaseModel

from sabia.sdk import Data, Reply, Turn
from sabia.sdk.tasks import Ask as Question
from sabia.sdk.tasks import Option
from sabia.sdk.tasks import Refuse as Refusal
from sabia_assistant import records
from sabia_assistant.dialogue import Dialogue, Topic
from sabia_assistant.directory import Directory
from sabia_assistant.records import Appointment, Group, Item, Kind, Person

Record = TypeVar("Record", bound=BaseModel)


class Desk:
    def __init__(self, turn: Turn, data: Data, directory: Directory, me: Person, dialogue: Dialogue) -> None:
        self.turn = turn
        self.data = data
        self.directory = directory
        self.me = me
        self.dialogue = dialogue
        self.now = turn.now
        self.zone = ZoneInfo(me.zone)
        self.before = dialogue.model_copy(deep=True, update={"stack": None})
        """What was being spoken of when this turn began."""

    def say(self, key: str, data: dict[str, Any] | None = None, listed: Sequence[str] = (), /, **values: str) -> Reply:
        """`listed` is shown under it, one on each line. A report of success keeps its values, for a paraphrase."""
        wording = {"wording": [key, values]} if key.startswith("done.") else {}
        return Reply(
            "\n".join([self.turn.phrase(key, **values), *listed]),
            (data or {}) | wording,
            key.split(".")[0] if key.startswith(("item", "welcome")) else None,
        )

    def ask(self, slot: str, key: str, options: Sequence[Option] = (), /, **values: str) -> Question:
        return Question(slot, self.turn.phrase(key, **values), options)

    def refusal(self, key: str, /, **values: str) -> Refusal:
        return Refusal(self.turn.phrase(key, **values))

    def has_said(self, kind: str) -> bool:
        """Whether the message has a phrase of that list of `words.yaml`."""
        return bool(self.turn.app.words[self.turn.language][kind].spans(self.turn.text.replace("’", "'")))

    def turn_to(self, topic: Topic, people: Iterable[str] = (), appointment: str = "") -> None:
        dialogue = self.dialogue
        dialogue.topic, dialogue.is_crowded = topic, False
        dialogue.people = [person for person in people if person != self.me.id]
        dialogue.appointment = appointment or dialogue.appointment

    def keep_topic(self) -> None:
        """After an aside, "it" and a bare answer are still about the same thing."""
        self.dialogue.topic, self.dialogue.is_crowded = self.before.topic, self.before.is_crowded

    def names(self, people: Iterable[str]) -> str:
        labels = [self.directory.label(person) for person in people]
        return self.turn.formats.all_of(labels) if labels else self.turn.phrase("nobody")

    async def all(self, collection: str, model: type[Record]) -> list[Record]:
        return [model.model_validate(value) for value in (await self.data.all(collection)).values()]

    def put(self, collection: str, key: str, record: BaseModel, people: Iterable[str]) -> None:
        self.data.put(
            collection, key, record.model_dump(mode="json", exclude_defaults=True), people=sorted(set(people))
        )

    async def calendar(self, person: str = "") -> list[Appointment]:
        found = await self.all(records.calendar_of(person or self.me.id), Appointment)
        return sorted(found, key=lambda each: each.start)

    async def groups(self, *, left_too: bool = False) -> list[Group]:
        found = await self.all(records.groups_of(self.me.id), Group)
        return sorted((each for each in found if left_too or not each.left), key=lambda each: (each.name, each.id))

    async def members(self, group: Group) -> list[str]:
        """Without the leader."""
        return sorted(await self.data.all(records.members_of(group.id)), key=self.directory.label)

    async def inbox(self) -> list[Item]:
        return sorted(await self.all(records.inbox_of(self.me.id), Item), key=lambda each: each.at)

    def post(self, to: Iterable[str], kind: Kind, *, anonymous: bool = False, **fields: Any) -> None:
        """Puts an item in each inbox, and has it said in each room.

        An anonymous item does not hold its sender. Only the store's index for erasure does, which no bot can read.
        """
        for person in to:
            if recipient := self.directory.people.get(person):
                item = Item(kind=kind, at=self.now, sender="" if anonymous else self.me.id, **fields)
                about = item.appointment.people if item.appointment else []
                self.put(records.inbox_of(person), item.id, item, [person, self.me.id, *about])
                self.data.notify("deliver", {"item": item.id}, room=recipient.room)

    async def unread(self) -> list[Item]:
        read = await self.data.get(records.READ, self.me.id, [])
        return [item for item in await self.inbox() if item.id not in read]

    async def mark_read(self, items: Iterable[Item]) -> None:
        """Apart from the items, since writing one again would lose whom it is about."""
        read = {*await self.data.get(records.READ, self.me.id, []), *(item.id for item in items)}
        kept = [item.id for item in await self.inbox() if item.id in read]
        self.data.put(records.READ, self.me.id, kept, people=[self.me.id])
