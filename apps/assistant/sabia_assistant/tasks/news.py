"""Tells a person of an inbox item, with buttons to answer it."""

from __future__ import annotations

from dataclasses import replace

from sabia.sdk import Reply
from sabia.sdk.tasks import Request
from sabia_assistant.desk import Desk
from sabia_assistant.dialogue import Topic
from sabia_assistant.records import Item, tag_of
from sabia_assistant.tasks.engine import tasks
from sabia_assistant.tasks.finding import terms_of
from sabia_assistant.views import Json, appointment_json, describe, item_json

_AWAITS_CONSENT = ("appointment_request", "appointment_moved")


def tell(desk: Desk, item: Item, *, is_new: bool = False) -> Reply:
    """The item becomes what "it", "him" and a bare answer are about."""
    values = {"sender": desk.directory.label(item.sender), "text": item.text, "group": item.group}
    data: Json = {"item": item_json(desk, item), **({"notification": True} if is_new else {})}
    key: str = "anonymous" if item.kind == "message" and not item.sender else item.kind
    if item.appointment:
        if key == "appointment_declined" and item.sender in item.appointment.people:
            key = "appointment_refused"
        is_off = key in ("appointment_cancelled", "appointment_refused")
        values["appointment"] = describe(desk, item.appointment)
        data["appointment"] = appointment_json(desk, item.appointment, "cancelled" if is_off else "")

    dialogue, requests = desk.dialogue, _requests(desk, item)
    about = item.appointment.id if item.appointment else ""
    is_same = about == dialogue.appointment and dialogue.topic in ("appointment", "invitation")
    is_crowded = dialogue.is_crowded if is_same else dialogue.topic not in ("", "other")
    desk.turn_to(_topic(item, key), filter(None, [item.sender]), about)
    dialogue.is_crowded, dialogue.poll = is_crowded, item.poll or dialogue.poll
    # A typed yes or no may be a mere nod, or meant for earlier news, so unlike a button it is shown first.
    answers = (requests.get(name) for name in ("accept", "decline"))
    dialogue.stack.interrupt(*(each and each.model_copy(update={"exact": False}) for each in answers))
    reply = replace(desk.say(f"item.{key}", data, **values), intent="item")
    return (
        tasks.offer(desk.turn, reply, {desk.turn.phrase(f"button.{name}"): e for name, e in requests.items()})
        if requests
        else reply
    )


def _topic(item: Item, key: str) -> Topic:
    if key in ("message", "anonymous"):
        return "message" if item.sender else "anonymous"
    if item.appointment and key not in ("appointment_cancelled", "appointment_refused"):
        return "invitation" if key in _AWAITS_CONSENT else "appointment"
    return "poll" if item.poll else "other"


def _requests(desk: Desk, item: Item) -> dict[str, Request]:
    sender = (
        {"person": [f"{desk.directory.people[item.sender].name} {tag_of(item.sender)}"]}
        if item.sender in desk.directory.people
        else {}
    )
    if item.appointment and item.kind in _AWAITS_CONSENT:
        shown = {"id": item.appointment.id, "seen": terms_of(item.appointment)}
        return {
            "accept": Request(task="confirm_appointment", values=shown, exact=True),
            "decline": Request(task="decline_appointment", values=shown, exact=True),
            "reschedule": Request(task="reschedule_appointment", values=shown),
        }
    if item.poll:
        return {"answer": Request(task="send_feedback", values={"poll": item.poll})}
    if sender and item.kind == "join_request":
        return {"admit": Request(task="add_member", values={**sender, "group": item.group})}
    return (
        {"reply": Request(task="send_message", values=sender)}
        if sender and item.kind in ("message", "announcement")
        else {}
    )
