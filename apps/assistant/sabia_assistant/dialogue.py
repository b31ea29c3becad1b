"""What is kept of one person's talk between turns, and how the first release's record of it is read."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel

from sabia.sdk.tasks import Stack
from sabia_assistant.records import tag_of

Topic = Literal["", "appointment", "invitation", "message", "anonymous", "poll", "sent", "other"]
_SAME_IN_RELEASE = ("place", "purpose", "text", "name", "poll", "shift", "extension", "fold", "weekday", "vague", "day")
_RENAMED = {"clock": "time", "minutes": "length", "old_clock": "clock", "appointment": "id", "group": "group_id"}


class Dialogue(BaseModel):
    stack: Stack = Stack()
    topic: Topic = ""
    """What the assistant spoke of last, which "it" and a bare answer are about."""
    is_crowded: bool = False
    """That was news on top of something else, so a bare answer may be about either."""
    appointment: str = ""
    poll: str = ""
    people: list[str] = []
    """Who "him", "her" and "them" are."""
    at: datetime | None = None


def read_dialogue(stored: Mapping[str, Any]) -> Dialogue:
    dialogue = Dialogue.model_validate(stored)
    if stored.get("invited"):
        dialogue.topic = "invitation"
    if "tasks" in stored:
        tasks = [_released_task(number, each) for number, each in enumerate(stored["tasks"])]
        dialogue.stack = Stack.model_validate({"tasks": tasks, "at": dialogue.at})
    return dialogue


def _released_task(number: int, task: Mapping[str, Any]) -> dict[str, Any]:
    name, slot = task["kind"], task.get("awaiting", "")
    options = [{"label": e["label"], "values": _released_values(name, e["slots"])} for e in task.get("choices", ())]
    question = {
        "id": "released",
        "kind": "confirm" if slot == "agreement" else "slot",
        "slot": slot,
        "options": options,
    }
    return {
        "id": f"released.{number}",
        "name": name,
        "values": _released_values(name, task.get("slots", {})),
        "question": question if slot else None,
        "paused": task.get("interrupted", False),
    }


def _released_values(task: str, slots: Mapping[str, Any]) -> dict[str, Any]:
    values = {name: slots[name] for name in (*_SAME_IN_RELEASE, "anonymous", "recurs", "every") if name in slots}
    values |= {new: slots[old] for old, new in _RENAMED.items() if old in slots}
    picks = task.endswith("_appointment") and task != "make_appointment"
    if "people" in slots or slots.get("alone"):
        slot = {"add": "joining", "remove": "leaving"}.get(slots.get("guests", ""), "with" if picks else "person")
        values[slot] = [tag_of(each["id"]) if each.get("id") else each["said"] for each in slots.get("people", ())]
    if "group_name" in slots:
        values["group_name" if task == "make_group" else "group"] = slots["group_name"]
    if "first_day" in slots:
        values["days"] = [slots["first_day"], slots["last_day"]]
    if "words" in slots:
        values["appointment"] = " ".join(slots["words"])
    if "spared" in slots:
        values["spared"] = _released_values(task, slots["spared"])
    if slots.get("may_hide"):
        values["wish"] = slots.get("text", "")
    return values
