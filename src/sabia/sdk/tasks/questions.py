"""Words a task's questions and gives them buttons, and reads a press of one."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from sabia.apps.phrases import Phrases
from sabia.model import Action
from sabia.room.buttons import MAX_LABEL
from sabia.sdk.reply import Reply
from sabia.sdk.tasks.commands import Cancel, Command, Edit, Pick, Resume, Yes
from sabia.sdk.tasks.reading import start_of
from sabia.sdk.tasks.spec import Slot, TaskSpec
from sabia.sdk.tasks.stack import MOST_OPTIONS, Ask, Option, Question, Request, Stack, Task
from sabia.sdk.turn import Turn

BUTTON = "task."
"""What the id of each of the engine's buttons starts with."""
_PLAIN: Mapping[str, Command] = {"confirm": Yes(), "edit": Edit(), "cancel": Cancel()}


class WhatToChange(Ask):
    kind = "edit"


def label(turn: Turn, key: str) -> str:
    """The reply `task.NAME`, `slot.NAME` or `SLOT.VALUE`, or else that name itself."""
    return turn.phrase(key) if turn.has_phrase(key) else key.partition(".")[2].replace("_", " ")


def worded(turn: Turn, text: str, values: Mapping[str, str]) -> str:
    """An author gives either a text or the key of a reply."""
    return turn.phrase(text, **values) if turn.has_phrase(text) else Phrases({"": text}).render("", values)


def shown_values(turn: Turn, spec: TaskSpec, task: Task) -> dict[str, str]:
    return {name: show(turn, name, slot, task.values.get(name, "")) for name, slot in spec.slots.items()}


def show(turn: Turn, name: str, slot: Slot, value: Any) -> str:
    """A value as people write it in the room's language."""
    formats = turn.formats
    if isinstance(value, list):
        return formats.all_of([show(turn, name, slot, each) for each in value]) if value else ""
    if not (isinstance(value, str) and value):
        return str(value)
    match slot.kind:
        case "date":
            return formats.date(value)
        case "time":
            return formats.time(value)
        case "number" | "money" | "percent":
            return formats.number(value) + ("%" if slot.kind == "percent" else "")
        case "duration" if "T" not in value:
            return formats.period(value)
        case "yes_no":
            return turn.phrase(value)
    return turn.phrase(f"{name}.{value}") if slot.values and turn.has_phrase(f"{name}.{value}") else value


def summary(turn: Turn, spec: TaskSpec, task: Task) -> str:
    shown = shown_values(turn, spec, task)
    lines = [f"{_capital(label(turn, f'slot.{name}'))}: {value}" for name, value in shown.items() if value]
    return "\n".join([turn.phrase("tasks.summary", task=_capital(label(turn, f"task.{task.name}"))), *lines])


def options_for(turn: Turn, name: str, slot: Slot, values: Sequence[str]) -> list[Option]:
    return [Option(label=_capital(show(turn, name, slot, value)), values={name: value}) for value in values]


def editable(spec: TaskSpec, task: Task) -> list[str]:
    return [name for name, slot in spec.slots.items() if slot.editable and (slot.required or name in task.values)]


def edit_question(turn: Turn, spec: TaskSpec, task: Task) -> Ask | None:
    slots = [task.editing] if task.editing else editable(spec, task)
    if len(slots) < 2:
        return Ask(slots[0]) if slots else None
    options = [Option(label=_capital(label(turn, f"slot.{name}")), values={"slot": name}) for name in slots]
    return WhatToChange("", turn.phrase("tasks.what_to_change"), options)


def put_question(turn: Turn, spec: TaskSpec, task: Task, ask: Ask) -> Reply:
    """Notes the question in the task, and words it."""
    slot = spec.slots.get(ask.slot, Slot())
    text = ask.text or _question_for(turn, spec, task, ask.slot)
    listed = ("yes", "no") if slot.kind == "yes_no" else list(slot.values)
    options = ask.options or (options_for(turn, ask.slot, slot, listed) if len(listed) <= MOST_OPTIONS else [])
    labels = [option.label for option in options]
    # A preview's id is that of its text alone, which is all that `Task.confirm` knows.
    id = task.question_id(ask.kind, ask.slot, text, *(labels if ask.kind != "confirm" else ()))
    task.question = Question(id=id, kind=ask.kind, slot=ask.slot, options=options, turn=turn.grant.turn)
    task.exact = task.paused = False

    buttons = {f"option.{number}": each for number, each in enumerate(labels)}
    data = {"question": id, "awaiting": ask.slot or "change", "choices": labels}
    if ask.kind == "confirm":
        edit = {"edit": turn.phrase("tasks.edit")} if editable(spec, task) else {}
        buttons = {"confirm": turn.phrase("tasks.confirm"), **buttons, **edit}
        data |= {"awaiting": "agreement", "choices": []}
    elif ask.kind == "slot" and len(ask.options) > 1:
        text = "\n".join([text, *(f"{number}. {each}" for number, each in enumerate(labels, 1))])
    if buttons:
        buttons["cancel"] = turn.phrase("tasks.cancel")
    else:
        data["suggestions"] = [turn.phrase("tasks.never_mind")]
    actions = [_button(turn, id, words) for id, words in buttons.items()]
    data |= {"task": task.name, "status": "asking"}
    return Reply(text, data | ask.data, task.name, "question", actions=actions)


def request_buttons(turn: Turn, requests: Mapping[str, Request]) -> tuple[list[Action], dict[str, Any]]:
    actions = [_button(turn, f"start.{number}", words) for number, words in enumerate(requests)]
    return actions, {"requests": [each.model_dump(mode="json") for each in requests.values()]}


def pressed_commands(turn: Turn, stack: Stack) -> list[Command]:
    """Empty if the question that the button answers is no longer open."""
    assert turn.press and turn.pressed
    name, _, number = turn.press.id.removeprefix(BUTTON).partition(".")
    data = turn.pressed.data
    if name == "start":
        return [start_of(Request(**data["requests"][int(number)]))]
    task = next((each for each in stack.tasks if each.question and each.question.id == data.get("question")), None)
    return [Resume(task.id), _PLAIN.get(name) or Pick(int(number))] if task else []


def _question_for(turn: Turn, spec: TaskSpec, task: Task, name: str) -> str:
    keys = (f"ask.{task.name}.{name}", f"ask.{name}", "ask")
    text = spec.slots.get(name, Slot()).ask or next(filter(turn.has_phrase, keys))
    return worded(turn, text, {"slot": label(turn, f"slot.{name}"), **shown_values(turn, spec, task)})


def _button(turn: Turn, id: str, words: str) -> Action:
    short = words if len(words) <= MAX_LABEL else words[: MAX_LABEL - 1] + "…"
    return Action(BUTTON + id, short, members=[turn.speaker.id] if turn.speaker.id else ())


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
