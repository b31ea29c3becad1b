"""A person's `message` activity, as something said or as the press of a button."""

from __future__ import annotations

import secrets

from pydantic import ValidationError

from sabia.room.events import seen_json
from sabia.room.refusals import Code
from sabia.v1 import bus_pb2 as pb
from sabia_hub.auth import Identity
from sabia_hub.directline.activities import seq_of
from sabia_hub.directline.bodies import Activity, ChannelData
from sabia_hub.directline.buttons import Json, exact_press, named_press
from sabia_hub.hub import Hub
from sabia_hub.problems import Problem
from sabia_hub.routes.messages import NewMessage

# How many of the newest events are searched for a button that is named by its id alone.
_SEARCHED = 200


async def send_message(hub: Hub, who: Identity, room: str, activity: Activity) -> int:
    if activity.attachments:
        raise Problem(415, Code.INVALID, "attachments: Direct Line carries only text here.")
    channel = activity.channel_data or ChannelData()
    message_id = channel.client_id or secrets.token_urlsafe(12)
    reply_to = seq_of(activity.reply_to_id, room)
    press = exact_press(activity.value)
    is_from_button = channel.post_back or channel.message_back is not None
    if press is None and (is_from_button or (activity.value is not None and not activity.text)):
        press = await _find_press(hub, who, room, activity, reply_to)
    if press:
        await hub.require_member(who, room)
    try:
        if press:
            return (await hub.say(who, room, _pressing(message_id, press))).seq
        return await _say(hub, who, room, pb.Say(id=message_id, text=activity.text or "", reply_to=reply_to))
    except Problem as problem:
        if problem.code == Code.NORM or (press and problem.code == Code.FORBIDDEN):
            # On 403, Web Chat would take its token for expired and stop.
            problem.status = 400
        raise


async def _say(hub: Hub, who: Identity, room: str, said: pb.Say) -> int:
    """Clients may put any id in `replyToId`, so a message whose target is not found is sent as an ordinary one."""
    try:
        return (await hub.say(who, room, said)).seq
    except Problem as problem:
        if not said.reply_to or problem.code != Code.NOT_FOUND:
            raise
    return (await hub.say(who, room, pb.Say(id=said.id, text=said.text))).seq


async def _find_press(hub: Hub, who: Identity, room: str, activity: Activity, reply_to: int) -> Json | None:
    """None if the activity names no button but has a text, which is then said."""
    first = await hub.first_seq(who, room)
    if reply_to:
        events = await hub.rooms.events(room, reply_to - 1, 1)
    else:
        events = await hub.rooms.events(room, max(0, await hub.rooms.head(room) - _SEARCHED), _SEARCHED)
    offers = [seen_json(event, first) for event in events if event.message.actions]
    press = named_press(activity.text if activity.value is None else activity.value, offers)
    if press is None and not activity.text:
        raise Problem(422, Code.INVALID, "value: it names no button of this conversation, and there is no text.")
    return press


def _pressing(message_id: str, press: Json) -> pb.Say:
    try:
        return NewMessage.model_validate({"id": message_id, "action": press}).said
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(ascii(part)[:80].strip("'") for part in fault["loc"][1:])
        raise Problem(422, Code.INVALID, f"value: {place}: {fault['msg']}.") from None
