"""A person's unfinished tasks, as they are stored, and the ways in which a handler stops short."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, Literal

from pydantic import BaseModel, PrivateAttr

from sabia.sdk.tasks.spec import Slot

MOST_TASKS = 6
MOST_OPTIONS = 8
FORGOTTEN_AFTER = timedelta(days=1)
QuestionKind = Literal["slot", "confirm", "edit"]


class Option(BaseModel):
    """One answer that a question offers."""

    label: str
    values: dict[str, Any] = {}
    """What picking it adds to the task's values. None removes one."""
    words: list[str] = []
    """Other ways to say it."""


class Ask(Exception):
    """A handler raises this, before it changes anything, to ask for a slot. It runs again after the answer."""

    kind: QuestionKind = "slot"

    def __init__(
        self, slot: str, text: str = "", options: Sequence[Option] = (), data: Mapping[str, Any] | None = None
    ) -> None:
        """With no `text`, the slot's own question is asked. Up to 8 `options` are numbered, and get buttons."""
        self.slot, self.text, self.data = slot, text, dict(data or {})
        self.options = list(options[:MOST_OPTIONS])


class Preview(Ask):
    kind = "confirm"


class Refuse(Exception):
    """A handler raises this, before it changes anything, to end its task undone."""

    def __init__(self, text: str, data: Mapping[str, Any] | None = None) -> None:
        self.text, self.data = text, dict(data or {})


class Question(BaseModel):
    id: str
    """The same whenever the same thing is asked, so that an earlier copy's buttons still work."""
    kind: QuestionKind
    slot: str = ""
    options: list[Option] = []
    turn: int = 0
    """The turn in which it was last asked."""


class Task(BaseModel):
    """A request, with what is known of it so far. `task["date"]` is a slot's value in Python's own type, or None."""

    id: str
    name: str
    values: dict[str, Any] = {}
    """JSON, by slot. A handler may change it, and keep more of its own there."""
    doubts: dict[str, list[str]] = {}
    exact: bool = False
    """It was asked for by a button or in one of its `at_once` forms, and nothing had to be asked."""
    sure: bool = True
    """No part of its reading was in doubt."""
    question: Question | None = None
    agreed: str = ""
    """The id of the preview that the person confirmed."""
    editing: str | None = None
    """The slot that they want to change; empty if they have yet to say which."""
    paused: bool = False
    """Something else was said since its question, so a bare yes is no answer to it."""
    _slots: Mapping[str, Slot] = PrivateAttr(default={})

    def __getitem__(self, slot: str) -> Any:
        return self._slots.get(slot, Slot()).typed(self.values.get(slot))

    def confirm(self, text: str, switches: Sequence[Option] = (), data: Mapping[str, Any] | None = None) -> None:
        """Returns only once the person has confirmed this very text. Until then it raises, and the text is shown.

        Each of `switches` is one more button, which changes values and shows the result.
        """
        if not self.exact and self.agreed != self.question_id("confirm", "", text):
            raise Preview("", text, switches, data)

    def question_id(self, *what: str) -> str:
        return hashlib.blake2b("\0".join((self.id, *what)).encode(errors="replace"), digest_size=8).hexdigest()

    def _with_slots(self, slots: Mapping[str, Slot]) -> Task:
        self._slots = slots
        return self


class Request(BaseModel):
    """A task that a button, or a bare yes or no, is to start."""

    task: str
    values: dict[str, Any] = {}
    exact: bool = False
    """The person has seen all that it will do, so it needs no preview."""


class Stack(BaseModel):
    """One person's unfinished tasks, with the current one last."""

    tasks: list[Task] = []
    offer: dict[str, Request] = {}
    """What "yes" and "no" start, if they are the next thing said and no task is open."""
    aside: bool = False
    """A handler outside any task has just asked a question."""
    misses: int = 0
    """Messages in a row that were no answer."""
    at: datetime | None = None

    @property
    def top(self) -> Task | None:
        return self.tasks[-1] if self.tasks else None

    def interrupt(self, yes: Request | None = None, no: Request | None = None) -> None:
        """Call this when the bot says something unasked, so that a reply to that is not taken for an earlier thing."""
        self.offer = {word: request for word, request in (("yes", yes), ("no", no)) if request}
        for task in self.tasks:
            task.paused = True

    def is_forgotten(self, now: datetime) -> bool:
        return self.at is not None and now - self.at > FORGOTTEN_AFTER
