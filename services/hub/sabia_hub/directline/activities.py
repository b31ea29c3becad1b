"""A room's events as activities, for one reader."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from sabia.apps.translations import Translations
from sabia.room.captions import handoff_caption
from sabia.room.events import plain_text
from sabia.room.refusals import Code
from sabia_hub.directline.buttons import offered
from sabia_hub.directline.markup import as_markdown, escaped, safe_markdown
from sabia_hub.hub import Hub
from sabia_hub.languages import ENGLISH
from sabia_hub.problems import Problem

Json = dict[str, Any]

_CHANNEL = "directline"
_MAX_DIGITS = 15


def read_watermark(watermark: str | None) -> int:
    """Clients write "from the start" in several ways."""
    if watermark is None or watermark in ("", "-"):
        return 0
    if not _is_number(watermark):
        raise Problem(400, Code.INVALID, "watermark: it must be one that this conversation gave, or empty.")
    return int(watermark)


def activity_id(room: str, seq: int) -> str:
    return f"{room}|{seq:07}"


def seq_of(activity: object, room: str) -> int:
    """The `seq` in the id of one of this room's activities, and zero for anything else."""
    prefix, _, digits = activity.partition("|") if isinstance(activity, str) else ("", "", "")
    return int(digits) if prefix == room and _is_number(digits) else 0


async def read_activities(hub: Hub, events: Iterable[Json], room: str, reader: str) -> list[Json]:
    """Looks up the reader's role and the room's language, but only for events that need them."""
    events, role, translations = list(events), "", ENGLISH
    if any(action["roles"] for event in events for action in event.get("actions", ())):
        member = (await hub.rooms.load(room)).snapshot.roster.person(reader)
        role = member.role if member else ""
    if any(event["type"] == "handoff" for event in events):
        _, translations = await hub.languages.of_room(room)
    return activities(events, room, reader, role, translations)


def activities(
    events: Iterable[Json], room: str, reader: str, role: str = "", translations: Translations = ENGLISH
) -> list[Json]:
    """Only messages, a backend's notices, handoffs and the room's end have an activity."""
    found = []
    for event in events:
        if event["type"] == "message":
            found.append(_message(event, room, reader, role))
        elif event["type"] == "notice" and event.get("text"):
            name = f"**{escaped(event['name'])}:** " if event.get("name") else ""
            found.append(_announcement(event, room, name + as_markdown(event["text"])))
        elif event["type"] == "handoff":
            caption = translations.of(handoff_caption(event["state"], event["name"]))
            found.append(_announcement(event, room, f"*{escaped(caption)}*"))
        elif event["type"] == "ended":
            found.append(_logged(event, room) | {"type": "endOfConversation", "from": {"id": room, "role": "channel"}})
    return found


def typing_activity(room: str, member: str, name: str) -> Json:
    sender = {"id": member, "name": name}
    return {"type": "typing", "channelId": _CHANNEL, "conversation": {"id": room}, "from": sender}


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) <= _MAX_DIGITS


def _logged(event: Json, room: str) -> Json:
    return {
        "id": activity_id(room, event["seq"]),
        "timestamp": event["at"],
        "channelId": _CHANNEL,
        "conversation": {"id": room},
        "channelData": {"webchat:sequence-id": event["seq"], "sabia": event},
    }


def _announcement(event: Json, room: str, markdown: str) -> Json:
    sender = {"id": room, "role": "channel"}
    return _logged(event, room) | {"type": "message", "from": sender, "text": markdown, "textFormat": "markdown"}


def _message(event: Json, room: str, reader: str, role: str) -> Json:
    """Web Chat shows no names, so the text starts with one. It draws the role `user` as the reader's own bubble."""
    name, text = event["name"], plain_text(event["text"], len(event.get("attachments", ())))
    sender = {"id": event["sender"], "name": name}
    activity: Json = _logged(event, room) | {"type": "message", "from": sender, "textFormat": "plain"}
    if event["bot"]:
        sender["role"] = "bot"
        # A list or a table must start on its own line.
        body = f"\n\n{safe_markdown(text)}" if event.get("format") == "markdown" else f" {as_markdown(text)}"
        activity |= {"text": f"**{escaped(name)}:**{body}", "textFormat": "markdown"} | offered(event, reader, role)
    elif event["sender"] == reader:
        sender["role"] = "user"
        activity["text"] = text
        activity["channelData"]["clientActivityID"] = event["id"]
    else:
        # Further lines are indented, so that none can pass for another member's.
        activity["text"] = f"{name}: " + "\n\u00a0\u00a0".join(text.splitlines())
    return activity
