"""Settles what a message asks where its words alone cannot: by whom it names, and by what was just spoken of."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from sabia.sdk import words
from sabia.sdk.tasks import Said
from sabia_assistant.dialogue import Dialogue
from sabia_assistant.directory import Directory
from sabia_assistant.hearing.cues import by_its_verbs
from sabia_assistant.hearing.drafts import with_draft
from sabia_assistant.hearing.moments import without_false_days
from sabia_assistant.hearing.names import marked, name_after, overlap, with_names
from sabia_assistant.hearing.parts import split_further
from sabia_assistant.hearing.replies import ASIDES, BARE, EXPLAIN, LOOK_UP, by_what_came_before

CARRY_TEXT = ("send_message", "send_announcement", "request_feedback", "send_feedback")
_ANSWERS = ("confirm_appointment", "decline_appointment", "cancel_appointment", "reschedule_appointment")
# What a request is, if it names one of the speaker's groups, and if it names a person and no group.
_OF_A_GROUP = {
    "send_message": "send_announcement",
    "cancel_appointment": "delete_group",
    "confirm_appointment": "add_member",
    "decline_appointment": "leave_group",
    "set_name": "rename_group",
    "list_roster": "check_groups",
    "check_inbox": "check_feedback",
}
_CAN_USE = {
    frozenset({"person"}): (
        *_ANSWERS,
        "make_appointment",
        "edit_appointment",
        "send_message",
        "check_calendar",
        "make_group",
    ),
    frozenset({"group"}): (
        *CARRY_TEXT,
        "check_groups",
        "check_feedback",
        "delete_group",
        "rename_group",
        "leave_group",
        "join_group",
    ),
    frozenset({"person", "group"}): ("add_member", "remove_member", "check_groups"),
}
_OF_A_PERSON = {
    "send_announcement": "send_message",
    "request_feedback": "send_message",
    "send_feedback": "send_message",
}


def amended(
    dialogue: Dialogue,
    directory: Directory,
    groups: Sequence[str],
    whole: Said,
    parts: Sequence[Said],
) -> list[Said]:
    intents = [each.intent for each in parts]
    # "I can't come at 2, can we do 4?" is one request.
    if len(parts) > 1 and {*intents} <= {*_ANSWERS, "make_appointment"} and not whole.find("another"):
        is_offer = "reschedule_appointment" in intents or whole.find("offering")
        parts = [replace(whole, intent="reschedule_appointment", unused=())] if is_offer else parts
    named = [with_names(e, directory, groups).part(e.start, e.end) for e in (parts if len(parts) > 1 else [whole])]
    further = split_further(with_names(whole, directory, groups), is_invited=dialogue.topic == "invitation")
    split = further if len(further) > len(named) else named
    return [_read(dialogue, directory, each) for each in split]


def _read(dialogue: Dialogue, directory: Directory, said: Said) -> Said:
    is_of_others = any(
        each.slot == "group" or not {person.id for person in directory.named(each.value)} & {*dialogue.people}
        for each in said.known
    )
    said = by_what_came_before(dialogue, without_false_days(said), is_of_others=is_of_others)
    is_told = said.known and said.opens_with("telling") and said.follows("telling", said.known[0].start)
    if is_told and said.intent in _ANSWERS[:2] and (is_of_others or dialogue.topic != "invitation"):
        # "Tell Bo that I can't come" declines only if Bo has just asked.
        said = replace(said, intent="send_message", by_model=True)
    if not dialogue.stack.top and dialogue.topic not in ("invitation", "message", "anonymous", "poll"):
        said = by_its_verbs(said)
    return _with_roles(dialogue, _without_notes_on_repairs(_by_what_is_named(said)))


def _without_notes_on_repairs(said: Said) -> Said:
    """The "no" of "at ten, no, make it eleven" has been dealt with."""
    if not (said.intent.endswith("_appointment") and said.unused and said.find("correcting")):
        return said
    unused = [each for each in said.unused if not any(value.text in each.text for value in said.entities)]
    return replace(said, unused=unused, by_model=True)


def _by_what_is_named(said: Said) -> Said:
    intent = said.intent
    if intent in (*EXPLAIN, "hold"):
        return said
    text = min((each.start for each in said.spans if each.slot == "text"), default=said.end)
    first = said.known[0] if said.known else None
    named = {each.slot for each in said.known if each.start <= text or intent not in CARRY_TEXT}
    is_meeting = bool(said.find("meeting"))
    is_addressed = first and said.text[first.end :].startswith(":")
    is_to_a_person = first and first.slot == "person" and said.follows("telling", first.start)
    is_told = first and first.end < text < said.end and said.follows("telling", first.start)
    if (is_addressed and ((not intent and len(named) < 2) or is_to_a_person)) or (
        is_told and said.by_model and intent not in CARRY_TEXT
    ):
        intent = "send_message"
    elif intent == "send_message" and _is_gossip(said, text):
        intent = "remark"
    if (
        intent == "make_appointment"
        and said.find("moving")
        and any(said.follows("mine", e.start) for e in said.find("meeting"))
    ):
        intent = "reschedule_appointment"
    if intent in ("request_feedback", "send_feedback") and said.find("looking", said.start, text) and text == said.end:
        intent = "check_feedback" if said.find("feedback") else intent
    if intent == "make_appointment" and said.by_model and said.find("unable") and not said.find("offering"):
        intent = "decline_appointment"
    kinds = {each.kind for each in said.entities}
    is_shifted = "duration" in kinds and said.find("shifted")
    if intent == "make_appointment" and (is_shifted or (said.by_model and said.find("moving"))):
        intent = "reschedule_appointment"
    if intent == "send_announcement" and said.find("requesting", said.start, text) and said.find("rating"):
        intent = "request_feedback"
    if intent == "check_calendar" and said.find("arriving") and not (is_meeting or named or said.find("diary")):
        return replace(said, intent="check_inbox", entities=())
    asks_after = said.opens_with("asks_after") and not said.find("recounts")
    is_of_news = any(said.follows("news_from", each.start) for each in said.known) or said.find("in_touch")
    if said.is_question and is_of_news and not said.find("wants") and intent in ("", "send_message", "check_calendar"):
        return replace(said, intent="check_inbox", spans=())
    if named == {"person"} and intent == "make_appointment" and said.enquires and said.find("diary"):
        return replace(said, intent="check_calendar")
    if named == {"person"} and asks_after and intent in ("", "remark", "send_message", *_ANSWERS):
        return replace(said, intent="check_calendar", spans=said.known)
    if named == {"person"} and not (intent or said.negation or said.is_question) and {"date", "time"} <= kinds:
        intent = next((each for each in said.likely if each in (*_ANSWERS, "make_appointment")), "make_appointment")
    is_asked = said.find("wants") or any(each.form == "request" for each in said.clauses)
    has_a_sign = (
        is_asked or "group" in named or is_meeting or said.entities or text < said.end or len(words(said.own_text)) == 2
    )
    if (
        named
        and intent not in ("remark", "nothing", "unsupported")
        and not said.negation
        and (said.by_model or (has_a_sign and not intent))
    ):
        # Names that the examples never had lower a message's fit, so the nearest task that can use them is taken.
        usable = _CAN_USE[frozenset(named)]
        intent = next((each for each in (intent, *said.likely) if each in usable), intent)
        intent = "remark" if intent == "send_message" and _is_gossip(said, text) else intent
    if named == {"group"} and not (is_meeting and intent.endswith("_appointment")):
        is_about_me = (
            intent in ("remove_member", "add_member")
            and said.find("me")
            and not any(each.slot == "person" for each in said.spans)
        )
        intent = (
            {"remove_member": "leave_group", "add_member": "join_group"}[intent]
            if is_about_me
            else _OF_A_GROUP.get(intent, intent)
        )
    elif named == {"person"} and intent in _OF_A_PERSON and not said.find("group", said.start, text):
        intent = _OF_A_PERSON[intent]
    elif len(named) > 1 and not is_meeting and intent not in (*CARRY_TEXT, *LOOK_UP, "make_group", "nothing", "remark"):
        intent = "remove_member" if said.find("removing") else "add_member" if said.find("adding") else intent
    elif intent in ("add_member", "remove_member") and is_meeting and "group" not in named:
        intent = "edit_appointment"
    return said if intent == said.intent else replace(said, intent=intent, by_model=True)


def _is_gossip(said: Said, text: int) -> bool:
    """ "Bo forgot it again" is about Bo, and "Bo should know that ..." is for him."""
    if not said.known or said.awaited or (first := said.known[0]).slot != "person":
        return False
    is_subject = first.start == said.start or (
        len(words(said.text[said.start : first.start])) == 1 and said.follows("title", first.start)
    )
    is_for_them = said.find("telling", first.end) or (text < said.end and said.find("lead", first.end, text))
    return is_subject and not (is_for_them or said.text[first.end :][:1] in ":." or len(words(said.own_text)) < 4)


def _with_roles(dialogue: Dialogue, said: Said) -> Said:
    """The tagger marks words whatever the task, so each task takes them in its own way."""
    top = dialogue.stack.top
    task = top.name if top and said.intent in (*BARE, *ASIDES) else said.intent
    spans = list(said.spans)
    if said.intent in ASIDES:
        spans = [each for each in spans if each.slot == "hidden" or each in said.known]
    if task in CARRY_TEXT and said.intent not in ASIDES:
        return with_draft(replace(said, spans=spans), may_be_all=bool(top) or len(words(said.own_text)) < 2)
    if task == "make_appointment" and not any(each.slot == "purpose" for each in spans):
        subjects = name_after(said, "on_the_subject", slot="purpose")
        spans += [each for each in subjects if not any(overlap(each, e) and e.slot != "text" for e in spans)]
    if said.awaited == "person" and top and top.name == "make_group":
        spans = [each for each in spans if each.slot == "person"]
    elif task in ("make_group", "set_name") or said.awaited in ("group_name", "name"):
        slot = "name" if task == "set_name" or said.awaited == "name" else "group_name"
        kinds = ("group", "name", "person") if slot == "name" else ("group", "name")
        names = [each for each in spans if each.slot in kinds]
        called = [each for each in names if said.follows("called", each.start)]
        called = called or (name_after(said, "called") if task == "make_group" and not (names or top) else [])
        spans = [
            *(e for e in spans if e not in names),
            *(marked(said, slot, e.start, e.end) for e in (called or names)[-1:]),
        ]
    elif task == "rename_group":
        names = [each for each in spans if each.slot in ("group", "name")]
        old = [each for each in names if each in said.known or (each.slot == "group" and len(names) > 1)][:1]
        new = [each for each in names if each not in old and (old or each.slot == "name")][-1:]
        new = new or (name_after(said, "new_name", old[0].end) if old else [])
        spans = [*old, *(marked(said, "group_name", each.start, each.end) for each in new)] or names
    return replace(said, spans=spans)
