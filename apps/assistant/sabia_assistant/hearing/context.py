"""Settles what a message asks where its words alone cannot: by whom it names, and by what was just spoken of."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from sabia.sdk import words
from sabia.sdk.tasks import Said
from sabia_assistant.dialogue import Dialogue
from sabia_assistant.directory import Directory
from sabia_assistant.hearing.drafts import with_draft
from sabia_assistant.hearing.names import marked, with_names

CARRY_TEXT = ("send_message", "send_announcement", "request_feedback", "send_feedback")
_LOOK_UP = ("show_data", "check_feedback", "check_inbox", "check_groups", "list_roster", "check_calendar")
_ANSWERS = ("confirm_appointment", "decline_appointment", "cancel_appointment", "reschedule_appointment")
_ASIDES = ("agree", "disagree", "hold", "cancel", "edit", "resume", "thank", "greet", "bye", "help")
_FAIRLY_SURE = 0.7
_BARE = ("", "agree", "disagree", "correct")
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
    heard = []
    for part in parts if len(parts) > 1 else _split_further(whole):
        said = with_names(part, directory, groups).part(part.start, part.end)
        said = _by_what_is_named(_by_what_came_before(dialogue, said))
        heard.append(_with_roles(dialogue, said))
    return heard


def _split_further(said: Said) -> list[Said]:
    """A second request that says too little to be found by itself: "... and add Bo", "... and also my groups"."""
    for joint in said.find("one_more")[-1:] if said.intent and ": " not in said.text and not said.awaited else ():
        first, second = said.part(said.start, joint.start), said.part(joint.start, said.end)
        task = "check_groups" if second.find("groups") else "check_inbox" if second.find("inbox") else ""
        if task and second.find("own") and not second.entities and words(first.own_text):
            texts = [
                marked(said, e.slot, e.start, min(e.end, first.end)) if e.end > first.end else e for e in first.spans
            ]
            return [replace(first, spans=texts, unused=()), replace(second, intent=task, spans=(), unused=())]
    for joint in said.find("and_tell")[:1] if said.intent in ("send_message", "make_appointment") else ():
        first, second = said.part(said.start, joint.start), said.part(joint.start, said.end)
        if any(each.kind in ("date", "time") for each in first.entities) and not (
            first.find("telling") or said.awaited
        ):
            task = "reschedule_appointment" if first.find("moving") else "make_appointment"
            task = "cancel_appointment" if first.find("calling_off") else task
            first = replace(first, intent=task, spans=[each for each in first.spans if each.slot != "text"], unused=())
            return [first, replace(second, intent="send_message", unused=())]
    if said.intent in ("add_member", "remove_member") and len(said.clauses) == 2:
        other, kind = ("remove_member", "removing") if said.intent == "add_member" else ("add_member", "adding")
        second = said.part(said.clauses[1].start, said.end)
        if any(len(words(said.text[second.start : each.start])) <= 1 for each in second.find(kind)):
            return [replace(said.part(said.start, second.start), unused=()), replace(second, intent=other, unused=())]
    return [said]


def _by_what_came_before(dialogue: Dialogue, said: Said) -> Said:
    top, topic = dialogue.stack.top, dialogue.topic
    if top and said.awaited == "text" and said.intent not in (*_ASIDES, "correct", "nothing", "take_back", top.name):
        # At "what should I tell Ana?", "can we meet tomorrow?" is for Ana.
        is_own = said.intent in _LOOK_UP and (said.confidence == 1 or said.find("own")) and not said.find("your")
        is_turning = said.find("turning") or (said.known and said.intent not in _LOOK_UP)
        if is_own and (said.asks or said.find("groups") or said.find("inbox")):
            return replace(said, confidence=1)
        return said if is_own or is_turning else replace(said, intent="")
    is_aside = said.intent in ("hold", "resume", "edit") or (said.intent == "cancel" and not said.find("giving_up"))
    if said.awaited == "text" and is_aside and said.confidence < _FAIRLY_SURE:
        # The text is shown before it goes, so a doubtful aside is better taken for the text.
        return replace(said, intent="")
    if top and said.intent == "send_feedback" and top.name != said.intent and not said.find("feedback"):
        # A bare number is an answer to the open question before it is a rating.
        return replace(said, intent="")
    if said.negation:
        return said if top or not said.nearest else replace(said, intent="nothing", negation="")
    if top and not (top.paused and topic == "invitation" and said.find("offering")):
        return said

    is_doubtful = said.intent in _BARE
    if topic == "poll" and (is_doubtful or said.intent == "send_feedback") and not said.asks:
        return _as_answer(said, "send_feedback")
    if topic in ("message", "anonymous") and not said.asks:
        is_answer = said.intent in ("confirm_appointment", "decline_appointment") and not said.find("meeting")
        if (is_doubtful and not said.nearest) or (is_answer and not said.known and not said.find("verdict")):
            return _as_answer(said, "send_message")
    if topic in ("invitation", "appointment"):
        has_moment = any(each.kind in ("date", "time", "duration", "number") for each in said.entities)
        is_new = said.intent == "make_appointment" and any(each.slot in ("person", "purpose") for each in said.spans)
        is_offer = said.intent == "make_appointment" and not is_new and said.find("offering") and not said.find("alone")
        if (has_moment and is_doubtful and not said.nearest) or is_offer:
            return replace(said, intent="reschedule_appointment", by_model=True)
        if said.intent == "correct" and any(each.slot in ("place", "purpose") for each in said.spans):
            return replace(said, intent="edit_appointment", by_model=True)
        if said.intent == "cancel" and said.find("calling_off"):
            return replace(said, intent="cancel_appointment")
    if topic == "invitation" and said.intent == "send_message" and said.find("pronoun") and not said.known:
        # "Tell her yes" answers the request.
        rest = said.part(said.find("pronoun")[0].end, said.end)
        for word, task in (("yes", "confirm_appointment"), ("no", "decline_appointment")):
            if [words(rest.own_text)[-2:]] == [words(said.text[rest.start : e.end]) for e in rest.find(word)]:
                return replace(said, intent=task)
    if topic == "invitation" and said.intent in ("agree", "disagree"):
        return replace(said, intent="confirm_appointment" if said.intent == "agree" else "decline_appointment")
    # Nothing is done on a close call before it is shown, so the likeliest task is taken up.
    return replace(said, intent=said.nearest, by_model=True) if said.nearest and not said.intent else said


def _as_answer(said: Said, task: str) -> Said:
    """All of the message is its text, unless it names the task."""
    if task == "send_feedback" and said.find("feedback") and said.known:
        return replace(said, intent=task, by_model=True)
    if said.intent == task and (said.find("feedback") or said.known or any(each.slot == "text" for each in said.spans)):
        return said
    return replace(said, intent=task, spans=[marked(said, "text", said.start, said.end)], known=(), by_model=True)


def _by_what_is_named(said: Said) -> Said:
    intent = said.intent
    text = min((each.start for each in said.spans if each.slot == "text"), default=said.end)
    first = said.known[0] if said.known else None
    named = {each.slot for each in said.known if each.start <= text or intent not in CARRY_TEXT}
    is_meeting = bool(said.find("meeting"))
    if first and not intent and said.text[first.end :].startswith(":"):
        intent = "send_message"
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
    has_a_sign = "group" in named or is_meeting or said.entities or text < said.end
    if named and not said.negation and (said.by_model or (has_a_sign and not intent)):
        # Names that the examples never had lower a message's fit, so the nearest task that can use them is taken.
        usable = _CAN_USE[frozenset(named)]
        intent = next((each for each in (intent, *said.likely) if each in usable), intent)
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
    elif len(named) > 1 and not is_meeting and intent not in (*CARRY_TEXT, *_LOOK_UP, "make_group", "nothing"):
        intent = "remove_member" if said.find("removing") else "add_member" if said.find("adding") else intent
    elif intent in ("add_member", "remove_member") and is_meeting and "group" not in named:
        intent = "edit_appointment"
    return said if intent == said.intent else replace(said, intent=intent, by_model=True)


def _with_roles(dialogue: Dialogue, said: Said) -> Said:
    """The tagger marks words whatever the task, so each task takes them in its own way."""
    top = dialogue.stack.top
    task = top.name if top and said.intent in (*_BARE, *_ASIDES) else said.intent
    spans = list(said.spans)
    if said.intent in _ASIDES:
        spans = [each for each in spans if each.slot == "hidden" or each in said.known]
    if task in CARRY_TEXT and said.intent not in _ASIDES:
        return with_draft(replace(said, spans=spans), may_be_all=bool(top) or len(words(said.own_text)) < 2)
    if said.awaited == "person" and top and top.name == "make_group":
        spans = [each for each in spans if each.slot == "person"]
    elif task in ("make_group", "set_name") or said.awaited in ("group_name", "name"):
        slot = "name" if task == "set_name" or said.awaited == "name" else "group_name"
        kinds = ("group", "name", "person") if slot == "name" else ("group", "name")
        names = [each for each in spans if each.slot in kinds]
        spans = [*(e for e in spans if e not in names), *(marked(said, slot, e.start, e.end) for e in names[-1:])]
    elif task == "rename_group":
        names = [each for each in spans if each.slot in ("group", "name")]
        old = [each for each in names if each in said.known or (each.slot == "group" and len(names) > 1)][:1]
        new = [each for each in names if each not in old and (old or each.slot == "name")][-1:]
        spans = [*old, *(marked(said, "group_name", each.start, each.end) for each in new)] or names
    return replace(said, spans=spans)
