"""Events in the JSON of the public API."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

import orjson

from sabia.apps.phrases import Phrases
from sabia.apps.translations import Translations
from sabia.common.clock import as_datetime
from sabia.v1 import room_pb2 as pb

Json = dict[str, Any]


@lru_cache(maxsize=16)
def timestamp(ms: int) -> str:
    return as_datetime(ms).isoformat(timespec="milliseconds")[:-6] + "Z"


def member_json(member: pb.Member) -> Json:
    return {"id": member.id, "name": member.name, "role": member.role, "bot": member.bot}


def attachment_json(attachment: pb.Attachment) -> Json:
    return {"id": attachment.id, "type": attachment.type, "width": attachment.width, "height": attachment.height}


def plain_text(text: str, pictures: int) -> str:
    """A message, for a client that shows no pictures."""
    return " ".join([text] * bool(text.strip()) + ["[picture]"] * pictures) if pictures else text


def event_json(event: pb.Event) -> Json:
    kind = event.WhichOneof("kind")
    fields: Json = {"seq": event.seq, "type": kind or "unknown", "at": timestamp(event.at)}
    if turn := event.turn:
        fields["turn"] = turn
        fields["floor"] = event.floor[:]
    match kind:
        case "message" if event.message.deleted:
            message = event.message
            fields |= {"type": "erased", "deleted": True, "sender": message.sender, "name": message.name}
            fields["bot"] = message.bot
        case "message":
            fields |= _message_json(event.message)
            _add_extras(fields, event.message)
        case "edited":
            edit = event.edited
            fields |= {"target": edit.target, "member": edit.member, "text": edit.text, "mentions": edit.mentions[:]}
        case "deleted":
            fields |= {"target": event.deleted.target, "by": event.deleted.member}
        case "reacted":
            reaction = event.reacted
            fields |= {"target": reaction.target, "member": reaction.member, "emoji": reaction.text}
            fields["added"] = not reaction.removed
        case "renamed":
            fields |= {"title": event.renamed.title, "by": event.renamed.by or None}
        case "handoff":
            fields |= handoff_json(event.handoff)
        case "joined" | "left" | "role_changed":
            change: pb.Membership = getattr(event, kind)
            member = change.member
            fields |= {"member": member.id, "name": member.name, "role": member.role, "bot": member.bot}
            fields["by"] = change.by or None
        case "passed":
            fields |= {"member": event.passed.member, "reason": event.passed.reason, "norm": event.passed.cause.norm}
        case "called":
            call = event.called
            fields |= {"members": list(call.members), "deadline": timestamp(call.deadline)}
            fields |= {"norm": call.cause.norm, "reason": call.cause.reason}
        case "notice":
            notice = event.notice
            fields["member"] = notice.bot
            if notice.text:
                fields |= {"text": notice.text, "intent": notice.intent or None, "name": notice.name}
    return fields


def hidden_json(seq: int, at: int) -> Json:
    """Stands for an event that its reader may not see, so that their log has no gap."""
    return {"seq": seq, "type": "hidden", "at": timestamp(at)}


def oldest_seq(event: pb.Event) -> int:
    """A reader who may not see this far back may not see the event, for an edit tells an earlier message's text."""
    return event.edited.target or event.reacted.target or event.deleted.target or event.seq


def seen_json(event: pb.Event, first_seq: int) -> Json:
    """The event, for a reader who sees the log from `first_seq` on."""
    return hidden_json(event.seq, event.at) if first_seq > 1 and oldest_seq(event) < first_seq else event_json(event)


def handoff_json(handoff: pb.Handoff) -> Json:
    people = {"by": handoff.by or None, "agent": handoff.agent or None, "name": handoff.name or None}
    times = {"since": handoff.since, "deadline": handoff.deadline}
    about: Json = {"state": handoff.state, "role": handoff.role, "reason": handoff.reason}
    return about | people | {name: timestamp(ms) if ms else None for name, ms in times.items()}


def press_json(press: pb.Press) -> Json:
    return {"seq": press.seq, "id": press.id, "values": dict(sorted(press.values.items()))}


def _action_json(action: pb.Action) -> Json:
    fields = [
        {"id": each.id, "label": each.label, "type": each.type, "required": each.required, "options": each.options[:]}
        for each in action.fields
    ]
    allowed = {"roles": action.roles[:], "members": action.members[:]}
    return {"id": action.id, "label": action.label, **allowed, "fields": fields}


def _add_extras(fields: Json, message: pb.Message) -> None:
    """What most messages lack, and is then left out."""
    if message.attachments:
        fields["attachments"] = [attachment_json(each) for each in message.attachments]
    if message.reply_to:
        fields["reply_to"] = message.reply_to
    if message.format:
        fields["format"] = message.format
    if message.actions:
        fields["actions"] = [_action_json(each) for each in message.actions]
        if (answer := message.answered).seq:
            fields["answered"] = {"seq": answer.seq, "id": answer.id, "member": answer.member}
    if message.HasField("press"):
        fields["action"] = press_json(message.press)
    if message.reactions:
        fields["reactions"] = [{"emoji": each.emoji, "members": each.members[:]} for each in message.reactions]
    if message.edited_at:
        fields["edited_at"] = timestamp(message.edited_at)


def _message_json(message: pb.Message) -> Json:
    return {
        "id": message.id or None,
        "sender": message.sender,
        "name": message.name,
        "role": message.role,
        "bot": message.bot,
        "text": message.text,
        "intent": message.intent or None,
        "speech_act": message.speech_act,
        "mentions": message.mentions[:],
        "data": orjson.loads(data) if (data := message.data) else {},
    }


def why_json(event: pb.Event, phrases: Phrases | None = None, translations: Translations | None = None) -> Json:
    """The decisions made on an event and, for a bot's message or silence, the decision that led to it."""
    translate = translations.of if translations else str
    causes = (event.message.cause, event.passed.cause, event.called.cause)
    cause = next((each for each in causes if each.norm), None)
    return {
        "facts": {fact: _BOOLEANS.get(value, value) for fact, value in sorted(event.why.facts.items())},
        "decisions": [
            {
                "member": each.member,
                "verdict": each.verdict,
                "norm": each.norm or None,
                "reason": translate(each.reason),
            }
            for each in event.why.decisions
        ],
        "version": event.why.version or None,
        "expert": event.why.expert or None,
        "cause": cause and _cause_json(cause) | {"reason": translate(cause.reason)},
        "addressing": _addressing_json(event.why.addressing, phrases) if event.why.HasField("addressing") else None,
        "ranking": [
            {"member": each.member, "fit": round(each.fit, 3), "norm": each.norm or None} for each in event.why.ranking
        ],
    }


def _addressing_json(addressing: pb.Addressing, phrases: Phrases | None) -> Json:
    signs = []
    for sign in addressing.signs:
        name, is_for = sign.removeprefix("-"), not sign.startswith("-")
        keys = (f"why.{name}.{'for' if is_for else 'against'}", f"why.{name}")
        text = next((phrases.templates[key] for key in keys if phrases and key in phrases), name.replace("_", " "))
        signs.append({"name": name, "for_bots": is_for, "text": text})
    return {"probability": round(addressing.probability, 3), "signs": signs}


_BOOLEANS = {"true": True, "false": False}


def _cause_json(cause: pb.Cause) -> Json:
    return {
        "seq": cause.seq,
        "norm": cause.norm,
        "verdict": cause.verdict,
        "reason": cause.reason,
        "explanation": orjson.loads(cause.explanation) if cause.explanation else None,
    }
