"""A message's actions as suggested actions and Adaptive Cards, and the press that an activity stands for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from sabia.room.refusals import Code
from sabia_hub.problems import Problem

Json = dict[str, Any]

PRESS_KEY = "sabia:action"
"""In an activity's `value`, this holds the `seq` and `id` of a button. A form's values lie beside it."""
_INPUTS = {"text": "Input.Text", "number": "Input.Number", "date": "Input.Date", "choice": "Input.ChoiceSet"}


def offered(message: Json, reader: str, role: str) -> Json:
    """The fields of a bot's activity that carry its suggestions, and the actions that this reader may still press."""
    actions = [] if "answered" in message else message.get("actions", [])
    actions = [each for each in actions if _admits(each["roles"], role) and _admits(each["members"], reader)]
    buttons = [each for each in actions if not each["fields"]]
    suggested = [_message_back(message["seq"], each) for each in buttons]
    suggested += _suggestions(message["data"].get("suggestions"))
    cards = [_card(message["seq"], [each]) for each in actions if each["fields"]]
    # Web Chat drops suggested actions at the next message, and a button for a role often waits while others talk.
    if reserved := [each for each in buttons if each["roles"]]:
        cards.append(_card(message["seq"], reserved))
    fields: Json = {"suggestedActions": {"actions": suggested}} if suggested else {}
    return fields | ({"attachments": cards} if cards else {})


def exact_press(value: object) -> Json | None:
    """The press in a value that `offered` gave out."""
    if not isinstance(value, dict) or PRESS_KEY not in value:
        return None
    if not isinstance(value[PRESS_KEY], dict):
        raise Problem(422, Code.INVALID, f"value: {PRESS_KEY} must be an object with a seq and an id.")
    return {**value[PRESS_KEY], "values": _values(value)}


def named_press(value: object, events: Sequence[Json]) -> Json | None:
    """The press of the newest button whose id is the value, or is one of the values in it."""
    names = list(value.values()) if isinstance(value, dict) else [value]
    found = [(event, each) for event in reversed(events) for each in event.get("actions", ()) if each["id"] in names]
    if not found:
        return None
    (message, action), *others = found
    # A button for a role approves something, so it is never guessed which of two open requests was meant.
    if any(event is message or (action["roles"] and "answered" not in event) for event, _ in others):
        raise Problem(422, Code.INVALID, "value: it names several buttons. Send the value that the button came with.")
    values = _values(value) if isinstance(value, dict) else {}
    asked = {each["id"]: values[each["id"]] for each in action["fields"] if each["id"] in values}
    return {"seq": message["seq"], "id": action["id"], "values": asked}


def _admits(allowed: Sequence[str], name: str) -> bool:
    return not allowed or name in allowed


def _values(value: Json) -> Json:
    """A card may give null for an empty input."""
    return {name: each for name, each in value.items() if name != PRESS_KEY and each is not None}


def _naming(seq: int, action: Json) -> Json:
    return {PRESS_KEY: {"seq": seq, "id": action["id"]}}


def _message_back(seq: int, action: Json) -> Json:
    label = action["label"]
    return {"type": "messageBack", "title": label, "text": label, "displayText": label, "value": _naming(seq, action)}


def _suggestions(suggestions: object) -> list[Json]:
    texts = [text for text in suggestions if isinstance(text, str)] if isinstance(suggestions, list) else []
    return [{"type": "imBack", "title": text, "value": text} for text in texts]


def _card(seq: int, actions: Sequence[Json]) -> Json:
    body = [_input(field) for action in actions for field in action["fields"]]
    submits = [{"type": "Action.Submit", "title": each["label"], "data": _naming(seq, each)} for each in actions]
    content = {"type": "AdaptiveCard", "version": "1.3", "body": body, "actions": submits}
    return {"contentType": "application/vnd.microsoft.card.adaptive", "content": content}


def _input(field: Json) -> Json:
    entry = {"type": _INPUTS[field["type"]], "id": field["id"], "label": field["label"]}
    if field["required"]:
        # Web Chat draws no card at all if a required input lacks an error message. This one suits any language.
        entry |= {"isRequired": True, "errorMessage": f"⚠ {field['label']}"}
    choices = [{"title": option, "value": option} for option in field["options"]]
    return entry | ({"choices": choices} if choices else {})
