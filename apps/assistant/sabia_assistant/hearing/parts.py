"""Finds a further request that says too little for the platform to find: "... and add Bo", "... and tell her so"."""

from __future__ import annotations

from dataclasses import replace

from sabia.sdk import words
from sabia.sdk.tasks import Said
from sabia_assistant.hearing.names import marked

_MEMBERS = {"add_member": ("remove_member", "removing"), "remove_member": ("add_member", "adding")}


def split_further(said: Said, *, is_invited: bool) -> list[Said]:
    if said.awaited or not (found := _joint(said, is_invited)):
        return [said]
    place, *intents = found
    parts = []
    for part, intent in zip((said.part(said.start, place), said.part(place, said.end)), intents, strict=True):
        spans = [marked(said, e.slot, e.start, part.end) if e.end > part.end else e for e in part.spans]
        spans = [each for each in spans if each.slot != "text" or intent.startswith("send_")]
        parts.append(replace(part, intent=intent, spans=spans, unused=(), by_model=True))
    return [*split_further(parts[0], is_invited=is_invited), parts[1]]


def _joint(said: Said, is_invited: bool) -> tuple[int, str, str] | None:
    """Where the last request starts, what comes before it, and what it is."""
    intent = said.intent or said.nearest
    if ": " in said.own_text:
        return None
    for joint in said.find("one_more")[-1:] if intent else ():
        second = said.part(joint.start, said.end)
        task = "check_groups" if second.find("groups") else "check_inbox" if second.find("inbox") else ""
        if task and second.find("own") and not second.entities and words(said.text[said.start : joint.start]):
            return joint.start, intent, task
    for joint in said.find("and_announce")[:1]:
        if said.find("called", said.start, joint.start):
            return joint.start, "make_group", "send_announcement"
    for joint in said.find("and_tell")[:1]:
        first = said.part(said.start, joint.start)
        if first.find("telling"):
            # In "write to Bo and tell him ...", there is one message.
            has_text = first.known and words(said.text[first.known[-1].end : joint.start])
            has_reader = any(not words(said.text[joint.end : e.start]) for e in said.known if e.start >= joint.end)
            return (joint.start, "send_message", "send_message") if has_text and has_reader else None
        if intent in ("send_message", "make_appointment") and any(e.kind in ("date", "time") for e in first.entities):
            task = "reschedule_appointment" if first.find("moving") else "make_appointment"
            return joint.start, "cancel_appointment" if first.find("calling_off") else task, "send_message"
        if is_invited and (first.find("accepting") or first.opens_with("yes")) and not first.is_negated:
            return joint.start, "confirm_appointment", "send_message"
    if intent in _MEMBERS and len(said.clauses) == 2:
        (other, kind), start = _MEMBERS[intent], said.clauses[1].start
        if any(len(words(said.text[start : each.start])) <= 1 for each in said.find(kind, start)):
            return start, intent, other
    return None
