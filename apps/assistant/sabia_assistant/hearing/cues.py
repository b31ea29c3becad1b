"""Where the classifier is unsure of a message, its own verbs settle the task."""

from __future__ import annotations

from dataclasses import replace

from sabia.sdk import words
from sabia.sdk.tasks import Said

_WEAK = 0.62
_OF_THE_CALENDAR = ("make_appointment", "reschedule_appointment", "edit_appointment", "cancel_appointment")
_ACTS = ("calling_off", "moving", "telling", "adding", "taking_out", "booking")
_LOOKED_UP = {"check_inbox": "inbox", "check_groups": "group", "check_feedback": "feedback", "check_calendar": "diary"}


def by_its_verbs(said: Said) -> Said:
    """For a message that answers nothing."""
    if instead := _after_a_ban(said):
        return instead
    is_ahead = any(each.kind == "date" and each.value > said.now.date().isoformat() for each in said.entities)
    if (
        said.intent == "check_inbox"
        and is_ahead
        and not (said.find("inbox") or said.find("arriving") or said.find("noun"))
    ):
        return replace(said, intent="check_calendar")
    if said.negation or (said.intent and said.confidence >= _WEAK and not said.by_model):
        return said
    intent = _cued(said)
    return said if intent == said.intent else replace(said, intent=intent, by_model=True)


def _after_a_ban(said: Said) -> Said | None:
    """ "Don't cancel it" asks for nothing, and "don't cancel it, move it" asks for the second thing."""
    for ban in said.opens_with("bans"):
        verbs = sorted((each for kind in _ACTS for each in said.find(kind, ban.end)), key=lambda each: each.start)
        if not verbs or said.text[ban.end : verbs[0].start].strip():
            return None
        rest = said.part(verbs[0].end, said.end)
        for kind, task in (("moving", "reschedule_appointment"), ("calling_off", "cancel_appointment")):
            if any(
                not said.follows("bans", each.start) and not said.follows("or", each.start) for each in rest.find(kind)
            ):
                return replace(said, intent=task, start=rest.start, negation="", unused=(), by_model=True)
        is_all = not (
            rest.find("anonymous") or rest.find("hiding") or any(e.form == "request" for e in said.clauses[1:])
        )
        return replace(said, intent="nothing", negation="") if is_all and said.confidence < 1 else None
    return None


def _cued(said: Said) -> str:
    intent = said.intent
    is_of_one = said.known or said.entities or said.find("meeting")
    is_of_a_group = any(each.slot == "group" for each in said.known)
    is_needed = said.find("needing") and not any(map(said.find, ("hesitates", "recounts", "bans", "keeping")))
    if is_needed and said.known and (intent or said.likely[0] if said.likely else "") in ("remark", "nothing"):
        intent = next((each for each in said.likely if each not in ("remark", "nothing")), intent)
    if "make_group" in said.likely and said.find("group") and said.find("founding") and not is_of_a_group:
        return "make_group"
    if intent in ("", "send_message") and any(said.follows("seeing", each.start) for each in said.known[:1]):
        return intent if is_of_a_group or "make_appointment" not in said.likely else "make_appointment"
    if intent in _OF_THE_CALENDAR or (not intent and {*said.likely[:2]} & {*_OF_THE_CALENDAR} and not is_of_a_group):
        if said.find("calling_off") and is_of_one and not (said.find("moving") or said.find("booking")):
            return "cancel_appointment"
        is_an_act = any(said.find(kind) for kind in ("moving", "booking", "offering", "calling_off", "wants"))
        if said.find("asking_when") and not is_an_act and (said.known or said.find("meeting")):
            return "check_calendar"
        is_mine = any(said.follows("mine", each.start) for each in said.find("diary"))
        if is_mine and "check_calendar" in said.likely and not (is_of_one or said.find("adding")):
            return "check_calendar"
        is_replaced = said.known and any(said.follows("refused", each.start) for each in said.entities[:1])
        if (
            (said.find("moving") or is_replaced)
            and is_of_one
            and intent != "edit_appointment"
            and not said.find("booking")
        ):
            return "reschedule_appointment"
    if intent or not said.likely:
        return intent
    if looked_up := [each for each in said.likely[:2] if each in _LOOKED_UP and said.find(_LOOKED_UP[each])]:
        return looked_up[0]
    first = said.likely[0]
    if first in ("decline_appointment", "cancel_appointment") and said.find("unable") and is_of_one:
        return first
    is_an_errand = first == "unsupported" and not said.known and len(words(said.own_text)) > 2
    is_gossip = first in ("remark", "nothing") and said.known and not any(said.find(kind) for kind in _ACTS)
    return first if is_an_errand or is_gossip else intent
