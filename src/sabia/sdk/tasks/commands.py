"""What a message can do to a stack of tasks, and the pure reducer that does it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sabia.sdk.tasks.said import Found
from sabia.sdk.tasks.stack import MOST_TASKS, Stack, Task


@dataclass(frozen=True)
class Start:
    task: str
    found: Found = field(default_factory=Found)
    exact: bool = False
    asked_for: bool = True
    """False if the message only spoke of the task. It is then offered, and not started."""


@dataclass(frozen=True)
class Fill:
    """Gives the current task values, or corrects those that it has."""

    found: Found


@dataclass(frozen=True)
class Pick:
    option: int


@dataclass(frozen=True)
class Yes:
    """Confirms the current task's preview."""


@dataclass(frozen=True)
class Edit:
    slot: str = ""


@dataclass(frozen=True)
class Hold:
    """Changes nothing, and has the question asked again."""


@dataclass(frozen=True)
class Cancel:
    id: str = ""
    """The task's. By default, it is the current one."""


@dataclass(frozen=True)
class Resume:
    id: str = ""


Command = Start | Fill | Pick | Yes | Edit | Hold | Cancel | Resume


def reduce(before: Stack, commands: Sequence[Command], key: str) -> tuple[Stack, list[Task]]:
    """The stack after the commands, and the tasks that they cancelled. `key` makes the ids of new tasks unique."""
    stack, cancelled = before.model_copy(deep=True), []
    started: list[Task] = []
    for command in commands:
        if isinstance(command, Start):
            started.append(Task(id=f"{key}.{len(started)}", name=command.task, exact=command.exact))
            _fill(started[-1], command.found)
        elif task := _target(stack, command):
            _apply(stack, task, command)
            cancelled += [task] if isinstance(command, Cancel) else []
    for task in stack.tasks if started else ():
        task.paused = True
    # Of several requests, the first is taken up first.
    stack.tasks = [*stack.tasks, *reversed(started)][-MOST_TASKS:]
    return stack, cancelled


def _target(stack: Stack, command: Command) -> Task | None:
    if isinstance(command, Cancel | Resume) and command.id:
        return next((task for task in stack.tasks if task.id == command.id), None)
    return stack.top


def _apply(stack: Stack, task: Task, command: Command) -> None:
    question = task.question
    match command:
        case Fill(found):
            _fill(task, found)
        case Pick(option) if question and question.kind == "edit":
            task.editing = question.options[option].values["slot"]
        case Pick(option) if question:
            _set(task, question.options[option].values)
            task.doubts.pop(question.slot, None)
        case Yes() if question and question.kind == "confirm" and not task.paused:
            task.agreed = question.id
        case Edit(slot):
            task.editing, task.agreed = slot, ""
        case Cancel():
            stack.tasks.remove(task)
        case Resume():
            stack.tasks.remove(task)
            for other in stack.tasks:
                other.paused = True
            stack.tasks.append(task)
    if not isinstance(command, Yes | Hold):
        task.paused = False


def _fill(task: Task, found: Found) -> None:
    _set(task, {**dict.fromkeys(found.doubts), **found.values})
    task.doubts |= found.doubts
    task.sure = task.sure and found.sure
    task.exact = task.exact and found.sure


def _set(task: Task, values: Mapping[str, Any]) -> None:
    task.values = {slot: value for slot, value in {**task.values, **values}.items() if value is not None}
    task.doubts = {slot: each for slot, each in task.doubts.items() if slot not in values}
    task.agreed, task.editing = "", None
