"""Buttons and forms: which a bot may offer, and which presses count."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from datetime import date

from sabia.apps import App
from sabia.room.refusals import Code, refuse
from sabia.v1.bus_pb2 import Refusal
from sabia.v1.room_pb2 import Action, FormField, Member, Message, Press

MAX_ACTIONS = 12
MAX_FIELDS = 10
MAX_OPTIONS = 50
MAX_LABEL = 80
MAX_VALUE = 1000
_TYPES = ("text", "number", "date", "choice")


def offer_fault(app: App, actions: Sequence[Action]) -> str | None:
    fields = [field for action in actions for field in action.fields]
    groups: list[Sequence[Action] | Sequence[FormField]] = [actions, *(action.fields for action in actions)]
    if len(actions) > MAX_ACTIONS or len(fields) > MAX_FIELDS or any(len(f.options) > MAX_OPTIONS for f in fields):
        return f"a message has at most {MAX_ACTIONS} actions and {MAX_FIELDS} fields, of {MAX_OPTIONS} options each"
    texts = [text for group in groups for each in group for text in (each.id, each.label)]
    if not all(text.strip() and len(text) <= MAX_LABEL for text in (*texts, *(o for f in fields for o in f.options))):
        return f"an id, a label or an option has 1 to {MAX_LABEL} characters"
    if any(len({each.id for each in group}) < len(group) for group in groups):
        return "two actions, or two fields of one form, have the same id"
    if unknown := {role for action in actions for role in action.roles} - set(app.manifest.roles.people):
        return f"an action is for the role {min(unknown)[:40]}, which the app's people do not have"
    if any(field.type not in _TYPES or (field.type == "choice") != bool(field.options) for field in fields):
        return f"a field's type is one of {', '.join(_TYPES)}, and only a choice has options"
    return None


def pressed_action(message: Message, press: Press, person: Member) -> Action | Refusal:
    action = next((each for each in message.actions if each.id == press.id), None)
    if action is None:
        return refuse(Code.NOT_FOUND, "That message has no such button.")
    if action.roles and person.role not in action.roles:
        return refuse(Code.FORBIDDEN, f"That button is for these roles: {', '.join(action.roles)}.")
    if action.members and person.id not in action.members:
        return refuse(Code.FORBIDDEN, "That button is for someone else.")
    if message.HasField("answered"):
        return refuse(Code.SPENT, "That message has been answered already.")
    for field in action.fields:
        if fault := _value_fault(field, press.values.get(field.id, "").strip()):
            return refuse(Code.INVALID, f"{field.label}: {fault}.")
    return action


def values_of(action: Action, press: Press) -> Mapping[str, str]:
    """Those that the form asked for, and that were filled in."""
    return {field.id: value for field in action.fields if (value := press.values.get(field.id, "").strip())}


def _value_fault(field: FormField, value: str) -> str | None:
    if not value:
        return "this is required" if field.required else None
    if len(value) > MAX_VALUE:
        return f"the limit is {MAX_VALUE:,} characters"
    if field.type == "choice" and value not in field.options:
        return f"choose one of {', '.join(field.options)}"
    try:
        if field.type == "date":
            date.fromisoformat(value)
        elif field.type == "number" and not math.isfinite(float(value)):
            raise ValueError
    except ValueError:
        return "give a date such as 2030-01-31" if field.type == "date" else "give a number such as 12.5"
    return None
