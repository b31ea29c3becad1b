"""Reads a message as a reply: to the open question, or to the news that the assistant has just brought."""

from __future__ import annotations

from dataclasses import replace

from sabia.sdk import Entity, words
from sabia.sdk.tasks import Said, Task
from sabia_assistant.dialogue import Dialogue
from sabia_assistant.hearing.names import marked
from sabia_assistant.hearing.previews import as_a_verdict
from sabia_assistant.hearing.ratings import rating_in

LOOK_UP = ("show_data", "check_feedback", "check_inbox", "check_groups", "list_roster", "check_calendar")
EXPLAIN = ("explain_names", "explain_feedback", "explain_changes", "explain_groups", "explain_arrival")
ASIDES = ("agree", "disagree", "hold", "cancel", "edit", "resume", "thank", "greet", "bye", "help", *EXPLAIN)
BARE = ("", "agree", "disagree", "correct")
_VERDICTS = ("confirm_appointment", "decline_appointment")
_IDLE = ("remark", "nothing", "unsupported")
_FAIRLY_SURE = 0.7
_SHORT_ANSWER = 4


def by_what_came_before(dialogue: Dialogue, said: Said, *, is_of_others: bool) -> Said:
    """`is_of_others` says that it names a group, or someone whom the assistant has not just spoken of."""
    top, topic = dialogue.stack.top, dialogue.topic
    is_for_reader = said.awaited == "text" and said.find("your")
    if (asked := _asks_how_it_works(said, topic)) and not is_for_reader:
        return replace(said, intent=asked, confidence=1, spans=(), known=(), entities=(), negation="")
    if top and (reply := _to_the_question(said, top)):
        return reply
    is_in_the_text = said.known and said.opens_with("passing_on") and said.nearest == "send_message"
    if said.negation and is_in_the_text:
        return replace(_guessed(said, said.nearest), negation="")
    if said.negation and not top and topic in ("message", "anonymous") and not said.opens_with("bans"):
        # "I don't have it" is a reply.
        return _to_a_message(replace(said, negation="", unused=()), is_of_others) or _guessed(said, "nothing")
    if said.negation:
        return said if top or not said.nearest else replace(said, intent="nothing", negation="")
    if top and not (top.paused and topic == "invitation" and said.find("offering")):
        return said
    to_news = {"poll": _to_a_poll, "message": _to_a_message, "anonymous": _to_a_message}.get(topic)
    reply = (
        to_news(said, is_of_others) if to_news else _to_a_time(said) if topic in ("invitation", "appointment") else None
    )
    reply = reply or (_to_an_invitation(said, is_of_others) if topic == "invitation" else None)
    # Nothing is done on a close call before it is shown, so the likeliest task is taken up.
    return reply or (_guessed(said, said.nearest) if said.nearest and not said.intent else said)


def _guessed(said: Said, intent: str) -> Said:
    return replace(said, intent=intent, by_model=True)


def _is_of_their_own(said: Said) -> bool:
    """Whether a question is about the speaker's own days, groups or inbox, and not about the news."""
    return bool(said.entities or any(said.find(kind) for kind in ("own", "diary", "meeting", "groups", "inbox")))


def _asks_how_it_works(said: Said, topic: str) -> str:
    likely = [said.intent] if said.intent else said.likely[:2]
    is_supposed = said.opens_with("supposes") and not said.find("proposes")
    # "Will Bo know" is a question, though the parser knows no Bo.
    is_of_someone = said.opens_with("enquires") and any(said.follows("enquires", e.start) for e in said.known[:1])
    enquires = said.enquires or is_of_someone
    is_other = said.intent in ("help", "explain_arrival") or (said.intent in LOOK_UP and _is_of_their_own(said))
    is_of_secrecy = said.is_question and said.find("finding_out") and not said.find("informing")
    if topic == "poll" and (enquires or is_of_secrecy) and not is_other:
        return "explain_feedback"
    if not (said.is_question or enquires or is_supposed):
        return ""
    if said.intent == "take_back" and said.enquires and topic != "sent":
        return "explain_names"
    is_of_a_group = any(each.slot == "group" for each in said.known) or said.find("group")
    if is_of_a_group and (is_supposed or "explain_changes" in likely[:1]):
        return "explain_groups"
    if is_supposed and not {*likely} & {*EXPLAIN} and any(each.endswith("_appointment") for each in likely):
        return "explain_changes"
    likely = likely if enquires or is_supposed else [said.intent]
    return next((each for each in likely if each in EXPLAIN), "")


def _to_the_question(said: Said, top: Task) -> Said | None:
    is_shown = top.question and top.question.kind == "confirm" and not top.paused
    if is_shown and top.values.get("text") and (edit := _with_text_after(said, "rewording", "appending")):
        return replace(edit, intent="correct")
    if is_shown and any(words(said.text[each.end :]) in ([], ["it"], ["that"]) for each in said.find("withdrawing")):
        return replace(said, intent="cancel", spans=(), entities=(), negation="")
    is_a_wish = is_shown and top.name == "send_message" and said.intent in ("", "edit", "correct")
    if is_a_wish and said.find("hiding") and not (said.spans or said.find("named") or said.enquires):
        return replace(said, intent="correct", spans=[marked(said, "hidden", said.start, said.end)])
    if is_shown and (verdict := as_a_verdict(said, top)):
        return verdict
    if said.awaited == "text":
        return _as_the_text(said, top)
    if said.enquires and top.name.endswith("_appointment") and (said.known or said.find("diary")):
        # "Is Bo's at 2 or 3?" gives no time.
        is_other = said.intent in LOOK_UP and said.intent != "check_calendar"
        entities = said.entities if said.intent == "check_calendar" else ()
        return said if is_other else replace(said, intent="check_calendar", confidence=1, entities=entities)
    if said.intent == "send_feedback" and top.name != said.intent and not said.find("feedback"):
        # A bare number is an answer to the open question before it is a rating.
        return replace(said, intent="")
    is_a_change = said.intent in ("reschedule_appointment", "edit_appointment", "add_member")
    is_a_meeting = any(not said.find("adding", each.start, each.end) for each in said.find("meeting"))
    is_of_another = is_a_meeting or said.find("moving") or any(each.slot == "group" for each in said.known)
    if top.name == "make_appointment" and is_a_change and said.known and not (is_of_another or top.paused):
        return replace(said, intent="correct")
    is_an_answer = said.awaited in ("day", "time") and (said.entities or said.find("same_time"))
    return replace(said, intent="") if is_an_answer and said.intent in _IDLE else None


def _as_the_text(said: Said, top: Task) -> Said | None:
    """At "what should I tell Ana?", "can we meet tomorrow?" is for Ana."""
    if said.intent not in ("cancel", "edit", "correct") and (text := _with_text_after(said, "dictating")):
        return replace(text, intent=top.name, confidence=1)
    is_a_name = said.known and len(words(said.own_text)) <= len(said.known) + 5
    is_another = any(map(said.find, ("turning", "as_well", "meaning")))
    is_another = is_another or (len(said.known) == 2 and any(said.follows("refused", e.start) for e in said.known))
    if is_a_name and is_another and said.intent in ("", "correct", "edit", top.name):
        return replace(said, intent="correct", confidence=1, spans=said.known)
    if said.opens_with("that_clause") and (text := _with_text_after(said, "opens_text")):
        return replace(text, intent=top.name, confidence=1)
    if said.intent not in (*ASIDES, "correct", "nothing", "take_back", top.name) or said.intent in EXPLAIN:
        is_own = said.intent in LOOK_UP and (said.confidence == 1 or said.find("own")) and not said.find("your")
        is_turning = said.find("turning") or (said.known and said.intent not in (*LOOK_UP, *EXPLAIN, "remark"))
        if is_own and (said.asks or said.find("groups") or said.find("inbox")):
            return replace(said, confidence=1)
        return said if is_own or is_turning else replace(said, intent="")
    is_aside = said.intent in ("hold", "resume", "edit") or (said.intent == "cancel" and not said.find("giving_up"))
    # The text is shown before it goes, so a doubtful aside is better taken for the text.
    return replace(said, intent="") if is_aside and said.confidence < _FAIRLY_SURE else None


def _with_text_after(said: Said, *kinds: str) -> Said | None:
    """The message with the words that follow "tell her" or "add that" as its text, unless those only name someone."""
    asked = said.part(max((each.end for each in said.opens_with("polite")), default=said.start), said.end)
    if "dictating" in kinds and (question := asked.opens_with("ask_whether")):
        start = question[0].end - len(question[0].value.split()[-1])
        return replace(said, spans=[marked(said, "text", start, said.end)], known=(), negation="", unused=())
    for lead in (each for kind in kinds for each in asked.opens_with(kind) or said.opens_with(kind)):
        end = lead.end
        for each in said.find("after_dictating", end) if "dictating" in kinds else ():
            end = end if words(said.text[end : each.start]) or ":" in said.text[end : each.start] else each.end
        rest = said.text[end : said.end]
        start = said.end - len(rest.lstrip(" ,:"))
        names = [each for each in said.known if each.start >= start]
        is_to_a_reader = (
            names and said.follows("link", names[0].start) and len(words(said.text[end : names[0].start])) < 3
        )
        if "dictating" in kinds and is_to_a_reader:
            return None
        if len(words(rest)) > sum(len(words(each.value)) + 1 for each in names):
            hidden = [each for each in said.spans if each.slot == "hidden"]
            return replace(
                said, spans=[marked(said, "text", start, said.end), *hidden], known=(), negation="", unused=()
            )
    return None


def _to_a_poll(said: Said, is_of_others: bool) -> Said | None:
    if said.find("abstaining") and not said.find("stars"):
        return replace(said, intent="nothing", entities=())
    # A rating outweighs whatever else its reasons seem to ask for.
    is_rated = rating_in(said.own_text, [said.words]) is not None and not is_of_others
    is_answer = said.intent in (*BARE, "send_feedback", "remark", *_VERDICTS) and not said.asks
    return _as_answer(said, "send_feedback") if is_answer or (is_rated and said.intent not in LOOK_UP) else None


def _to_a_message(said: Said, is_of_others: bool) -> Said | None:
    """What is not plainly something else is offered as the reply."""
    if text := _with_text_after(said, "dictating"):
        return _guessed(text, "send_message")
    for answer in said.find("answering_them")[-1:]:
        if said.find("will", said.start, answer.end) and said.find("defers", answer.end):
            return _guessed(replace(said, spans=(), entities=()), "nothing")
    for lead in said.find("dictating")[:1]:
        # "Oh dear, Cy has it. Tell him to wait" is for the sender, and not for Cy.
        is_to_them = said.find("pronoun", lead.start, lead.end) and said.text[: lead.start].rstrip().endswith(
            (".", "!")
        )
        if is_to_them and (text := _with_text_after(said.part(lead.start, said.end), "dictating")):
            return _guessed(text, "send_message")
    for lead in said.find("dictating")[-1:]:
        # "I'm away, let him know" has its text first.
        polite = [each for each in said.find("courtesy", said.start, lead.start) if each.end + 1 == lead.start]
        before = said.text[said.start : (polite or [lead])[0].start].rstrip(" ,.;-")
        is_last = said.find("pronoun", lead.start) and len(words(said.text[lead.end :])) < 2
        is_apart = said.text[said.start + len(before) : lead.start].strip() or said.intent == "send_message"
        if (
            is_last
            and is_apart
            and not said.find("dictating", said.start, lead.start)
            and words(before)
            and not said.opens_with("polite")
        ):
            first = marked(said, "text", said.start, said.start + len(before))
            return replace(_guessed(said, "send_message"), spans=[first])
    if said.opens_with("grumbling"):
        return None if said.intent else _guessed(said, "remark")
    task = said.intent or said.nearest
    if task == "check_calendar" and not (said.known or _is_of_their_own(said)):
        # "Which one?" is for the sender.
        return _as_answer(said, "send_message")
    is_of_a_meeting = any(said.find(kind) for kind in ("meeting", "verdict", "calling_off"))
    is_an_order = said.find("booking") or said.find("moving") or said.find("alone") or said.opens_with("polite")
    if task == "unsupported":
        is_reply = bool(said.find("will")) and not is_an_order
    elif task.endswith("_appointment"):
        # In "sorry Bo, I am away", the name is the reader's.
        is_reply = not (is_of_a_meeting or is_an_order or is_of_others)
    elif task == "send_message":
        opening = said.part(said.start, said.known[0].start if said.known else said.end)
        is_framed = any(said.find("pronoun", said.start, each.start) for each in said.spans if each.slot == "text")
        is_framed = is_framed or (is_of_others and said.follows("to", said.known[0].start))
        is_reply = not (is_framed or ": " in said.own_text or any(map(opening.find, ("telling", "replying", "noun"))))
    elif task == "thank":
        is_reply = not said.find("thanking") and said.confidence < _FAIRLY_SURE
    else:
        is_reply = task in (*BARE, "send_feedback") and (not said.asks or not _is_of_their_own(said))
    return _as_answer(replace(said, intent=""), "send_message") if is_reply else None


def _to_a_time(said: Said) -> Said | None:
    has_moment = any(each.kind in ("date", "time", "duration", "number") for each in said.entities)
    is_new = said.intent == "make_appointment" and any(each.slot in ("person", "purpose") for each in said.spans)
    is_offer = said.intent == "make_appointment" and not is_new and said.find("offering") and not said.find("alone")
    is_a_reason = said.find("cannot") and len(said.entities) < 2 and not (said.find("offering") or said.asks)
    if (has_moment and said.intent in BARE and not (said.nearest or is_a_reason)) or is_offer:
        return _guessed(said, "reschedule_appointment")
    if said.intent == "correct" and any(each.slot in ("place", "purpose") for each in said.spans):
        return _guessed(said, "edit_appointment")
    return replace(said, intent="cancel_appointment") if said.intent == "cancel" and said.find("calling_off") else None


def _to_an_invitation(said: Said, is_of_others: bool) -> Said | None:
    task = said.intent or said.nearest
    offers = [each for each in said.entities if each.kind in ("date", "time") and _is_offered(said, each)]
    is_open = task in (*BARE, *_IDLE, "hold", "cancel", "send_message", "decline_appointment")
    is_open = is_open or (task == "check_calendar" and bool(said.find("suggesting")) and not said.find("diary"))
    if (offers or said.find("another_time")) and is_open and not is_of_others:
        return _guessed(replace(said, spans=(), unused=()), "reschedule_appointment")
    if offers and not said.intent and task == "confirm_appointment":
        return _guessed(said, task)
    if task in _VERDICTS and said.confidence < _FAIRLY_SURE and said.find("hesitates"):
        return replace(said, intent="hold")
    readers = [*said.find("pronoun"), *said.known]
    if task == "send_message" and readers and not is_of_others and ": " not in said.own_text:
        # "Tell her yes" answers the request, and so does "tell her that I will come".
        rest = said.part(min(each.end for each in readers), said.end)
        if rest.find("attending") and not any(map(rest.find, ("maybe", "hesitates", "late", "asking"))):
            is_no = bool(rest.find("cannot") or rest.find("refused"))
            return replace(_guessed(said, _VERDICTS[is_no]), spans=(), known=(), entities=(), unused=())
        for word, verdict in zip(("yes", "no"), _VERDICTS, strict=True):
            is_last = any(not words(said.text[each.end : said.end]) for each in rest.find(word))
            if (
                is_last
                and len(words(rest.own_text)) <= _SHORT_ANSWER
                and not rest.find("no" if word == "yes" else "yes")
            ):
                return replace(_guessed(said, verdict), spans=(), known=(), unused=())
        return None if said.known else _with_text_after(said, "dictating")
    if said.intent in ("", "confirm_appointment") and said.find("regretting") and not said.entities:
        return _guessed(said, "decline_appointment")
    if said.intent in ("agree", "disagree", "cancel"):
        return _guessed(said, _VERDICTS[said.intent != "agree"])
    if said.intent not in ("", "remark") or said.enquires or is_of_others:
        return None
    if said.find("hesitates") or said.find("wait"):
        return replace(said, intent="hold")
    is_no = bool(said.find("no") or said.find("cannot"))
    if is_no != bool(said.find("yes")) and not said.find("offering"):
        return replace(_guessed(said, _VERDICTS[is_no]), entities=() if is_no else said.entities)
    return next((_guessed(said, each) for each in said.likely[:2] if each in _VERDICTS), None)


def _is_offered(said: Said, moment: Entity) -> bool:
    """It follows "how about", and is not itself turned down; or it ends a question, as in "no, Friday?"."""
    leads = [said.part(each.end, moment.start) for each in said.find("offering", said.start, moment.start)]
    is_led_in = any(len(words(e.own_text)) < 3 and not (e.find("cannot") or e.find("refused")) for e in leads)
    is_asked = said.text[moment.end :].strip() == "?" and not said.enquires
    return (is_led_in and not said.find("cannot", moment.end)) or is_asked


def _as_answer(said: Said, task: str) -> Said:
    """All of the message is its text, unless it names the task."""
    if task == "send_feedback" and said.find("feedback") and said.known:
        return _guessed(said, task)
    texts = [each for each in said.spans if each.slot == "text"]
    # The tagger's mark must not leave the rating out.
    has_text = texts and not any(each.start < texts[0].start for each in said.entities)
    if said.intent == task and (said.find("feedback") or said.known or has_text):
        return said
    return replace(_guessed(said, task), spans=[marked(said, "text", said.start, said.end)], known=())
