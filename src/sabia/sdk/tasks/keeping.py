"""Keeps each person's stacks in the bot's durable data, so that two quick messages never act on the same old state."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from typing import Any

from pydantic import BaseModel

from sabia.sdk.data import Data, transact
from sabia.sdk.reply import Reply
from sabia.sdk.tasks.stack import Stack, Task
from sabia.sdk.turn import Turn

COLLECTION = "sabia.tasks"
"""One record for each person, with a stack for each room."""


class Step(BaseModel):
    """What one change of a stack came to."""

    notes: list[str] = []
    """Sentences that lead into whatever is said next."""
    replies: list[Reply] = []
    ready: Task | None = None
    """It has left the stack, and its handler is to run."""
    asking: str = ""
    """The task whose question is the last of `replies`."""
    aside: bool = False
    """The message is for a handler outside any task."""
    unused: list[tuple[str, str]] = []


Change = Callable[[Stack], Awaitable[Step]]


class Keeper:
    def __init__(self, turn: Turn, stack: Stack | None, name: str = "task") -> None:
        """A `stack` that is given is changed in place, and its owner stores it."""
        self._turn, self._stack, self._name, self._count = turn, stack, name, 0

    async def is_idle(self) -> bool:
        """Whether nothing is open. A grant that is tried again cannot tell, since its first try may have closed it."""
        turn = self._turn
        if self._stack is not None:
            return not (self._stack.tasks or self._stack.offer)
        kept = await turn.look_up(COLLECTION, [turn.speaker.id])
        return turn.room not in kept.get(turn.speaker.id, {}) and not turn.grant.attempt

    async def change(self, change: Change) -> Step:
        turn = self._turn
        if self._stack is not None:
            return await _dated(change, self._stack, turn)

        async def work(data: Data) -> Any:
            kept = {room: Stack(**each) for room, each in (await data.get(COLLECTION, turn.speaker.id, {})).items()}
            step = await _dated(change, kept.setdefault(turn.room, Stack()), turn)
            live = {
                room: stack.model_dump(mode="json", exclude_defaults=True)
                for room, stack in kept.items()
                if (stack.tasks or stack.offer) and not stack.is_forgotten(turn.now)
            }
            if live:
                data.put(COLLECTION, turn.speaker.id, live, people=[turn.speaker.id])
            else:
                data.delete(COLLECTION, turn.speaker.id)
            return step.model_dump(mode="json")

        self._count += 1
        return Step(**await transact(turn.backend, turn.grant, f"{turn.key}.{self._name}{self._count}", work))


async def _dated(change: Change, stack: Stack, turn: Turn) -> Step:
    if stack.is_forgotten(turn.now):
        stack.tasks, stack.offer = [], {}
    step = await change(stack)
    stack.at = turn.now if stack.tasks or stack.offer else None
    return step
