"""Opens a `Desk` for a turn, and stores what it leaves."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Any

import orjson
from pydantic import TypeAdapter

from sabia.sdk import Data, Reply, Turn
from sabia_assistant import records
from sabia_assistant.desk import Desk
from sabia_assistant.dialogue import Dialogue, read_dialogue
from sabia_assistant.directories import Directories
from sabia_assistant.directory import Directory
from sabia_assistant.records import Person
from sabia_assistant.tasks.appointments import set_reminder

_FORGOTTEN_AFTER = timedelta(days=1)
# The platform's default limits on a reply. Passing one would cost the whole reply, after its work was committed.
_MOST_LINES, _LONGEST_TEXT, _LONGEST_DATA = 30, 4000, 32_000
_directories = Directories()
_REPLIES = TypeAdapter(list[Reply])
_NAMING = ("person", "with", "joining", "leaving", "settled")
_MOST_BEARERS = 8


async def at_desk(
    turn: Turn, work: Callable[[Desk], Awaitable[Sequence[Reply]]], *, alone: bool = False
) -> list[Reply]:
    """All of a turn's work is one transaction, the dialogue's state included, so a retry repeats none of it.

    Work that concerns the speaker `alone` gets a directory with nobody else in it, which saves reading the others.
    """

    async def transaction(data: Data) -> Any:
        directory = Directory(()) if alone else await read_directory(data, turn.organisation)
        desk = await _open(turn, data, directory)
        before = desk.dialogue.model_copy(deep=True)
        replies = (await work(desk))[-_MOST_LINES:]
        if desk.dialogue != before:
            desk.dialogue.at = turn.now
            desk.put(records.DIALOGUES, desk.me.id, desk.dialogue, [desk.me.id, *_named_in(desk)])
        unread = {"unread": len(await desk.unread())} if replies else {}
        return _REPLIES.dump_python([replace(e, data={**(e.data or {}), **unread}) for e in replies], mode="json")

    if not turn.speaker.id:
        return []
    return [_within_limits(each) for each in _REPLIES.validate_python(await turn.transact(transaction))]


def _within_limits(reply: Reply) -> Reply:
    text, data = reply.text, dict(reply.data or {})
    if len(orjson.dumps(data)) > _LONGEST_DATA:
        data = {key: value for key, value in data.items() if not isinstance(value, dict | list)} | {"too_large": True}
    return replace(reply, text=text if len(text) <= _LONGEST_TEXT else text[: _LONGEST_TEXT - 1] + "…", data=data)


async def read_directory(data: Data, organisation: str = "") -> Directory:
    """The people in `data`. `organisation` only chooses the cached copy that is brought up to date."""
    return await _directories.read(data, organisation)


async def _open(turn: Turn, data: Data, directory: Directory) -> Desk:
    """Enrols the speaker, and follows them to the room that they use."""
    speaker = turn.speaker
    stored = await data.get(records.PEOPLE, speaker.id)
    known = Person.model_validate(stored) if stored else None
    current = {"name": speaker.name, "zone": str(turn.now.tzinfo), "room": turn.room}
    me = known or Person(id=speaker.id, since=turn.now, **current)
    if turn.notice is None:
        me = me.model_copy(update=current)
    if directory.people.get(me.id) != me:
        directory = directory.updated({me.id: me})

    dialogue = read_dialogue(await data.get(records.DIALOGUES, me.id, {}))
    is_stale = dialogue.at is not None and turn.now - dialogue.at > _FORGOTTEN_AFTER
    desk = Desk(turn, data, directory, me, Dialogue() if is_stale else dialogue)
    if me != known:
        desk.put(records.PEOPLE, me.id, me, [me.id])
    if known and known.room != me.room:
        for appointment in await desk.calendar():
            set_reminder(desk, appointment, me.room)
    return desk


def _named_in(desk: Desk) -> set[str]:
    """A draft is erased with anyone whom it names."""
    tasks = desk.dialogue.stack.tasks
    options = [option for task in tasks if task.question for option in task.question.options]
    said = [name for each in (*tasks, *options) for slot in _NAMING for name in each.values.get(slot) or ()]  # type: ignore[attr-defined]
    named = [desk.directory.named(name)[:_MOST_BEARERS] for name in said]
    return {*desk.dialogue.people, *(person.id for bearers in named for person in bearers)}
