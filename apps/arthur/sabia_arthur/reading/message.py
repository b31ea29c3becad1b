"""Reads a message as acts, by its learnt intent and by the question that is open."""

from __future__ import annotations

import re
from collections.abc import Sequence
from difflib import get_close_matches

from sabia.sdk import words
from sabia.sdk.tasks import Said, is_just
from sabia_arthur import profile
from sabia_arthur.reading import acts
from sabia_arthur.reading.acts import EVERYTHING, ME, SAME, Act, Context, Social, Tell
from sabia_arthur.reading.facts import number_in, read_facts
from sabia_arthur.reading.intents import MOODS, STORIES, intent_of
from sabia_arthur.reading.wording import (
    as_name,
    beside_topics,
    has,
    marked,
    opens_with,
    subject_of,
    topic_of,
    without,
    without_determiner,
)

_QUESTIONS = ("ask_fact", "ask_person", "recall", "pry")
_OF_HIM = ("own_life", "own_taste", "who_are_you")
_ANSWERS = ("agree", "disagree", "cancel", "correct", "edit", "hold", "resume", "amend", "deny", "tell", "teach", "")
# These have a handler of their own, so here they were not meant as requests.
_TASKS = ("forget", "forget_all", "share")
_CONSENTS = ("face", "picture", "replace", "share", "facts")
_SECRETS = ("age", "job", "workplace", "subject", "home", "origin", "children", "child", "no_work")
_IS_SO = re.compile(r"(?!wh|how)(?:(?:my|our) (?:\S+ ){0,2})?\w+ (?:is|was|has|turns|lives|works) \w", re.IGNORECASE)
_WHAT_IS_MY = re.compile(r"\b(?:wh\w+|how old)(?:['’]?s|(?: \w+){0,3} (?:is|was|are|am|do)) (?:my|i)\b", re.IGNORECASE)
_OF_HIS_OWN = re.compile(r"\w+ (?:do|are|did|would) you (?!know|remember|recall|have|say|think)", re.IGNORECASE)
_DONE = re.compile(r"(?:just |finally )?(?:\w{2,}[^e\W]ed|ran|swam|made|won|lost|sold|ate|drove|flew|found) ", re.I)
_TAG = re.compile(r"\byou (?:know|see)(?=[,.!]|$)", re.IGNORECASE)
_CONFIDENT = 0.8
_SHORT = 3


def read(whole: Said, parts: Sequence[Said], context: Context) -> list[Act]:
    tells = read_facts(whole, context)
    corrections = [] if any(tell.sure for tell in tells) else _correction(whole, context)
    tells = [] if corrections else tells
    found = corrections or _answer(whole, context, tells)
    if not corrections and (not found or len(parts) > 1 or intent_of(whole) not in _ANSWERS):
        is_taken = bool(found or tells)
        found += [act for part in parts for act in _read(part, context, is_taken=is_taken)]
    found = [*tells, *found]
    is_refused = Social("medical") in found or Social("errand") in found
    if not (is_refused or any(isinstance(act, acts.Episode | acts.Amend | acts.NameThing) for act in found)):
        found += _story_beside(whole, found, context)
    if opens_with(whole, "greeting") and not re.match(r"morning \w", whole.own_text, re.IGNORECASE):
        found = [Social("greet"), *(act for act in found if act != Social("other") or whole.asks)]
    return [act for index, act in enumerate(found) if act not in found[:index]] or [Social("other")]


def agreement(said: Said) -> bool | None:
    """Yes or no, by the platform's words or by the learnt intents."""
    if said.yes_or_no:
        return said.yes_or_no == "yes"
    if said.intent == "agree" and said.confidence >= _CONFIDENT:
        return None if said.asks or has(said, "no") or has(said, "maybe") else True
    return False if said.intent == "disagree" else None


def _answer(said: Said, context: Context, tells: Sequence[Tell]) -> list[Act]:
    awaited, intent, agrees = context.awaited, intent_of(said), agreement(said)
    if not awaited:
        return []
    if not tells and (
        said.intent == "decline" or is_just(said, "maybe") or (said.intent == "cancel" and not is_just(said, "no"))
    ):
        return [acts.Confirm(False) if awaited in (*_CONSENTS, "thing") else Social("decline")]
    if awaited in _CONSENTS:
        is_plain = agrees is False or intent in ("agree", "thank", "keep_face", "share") or is_just(said, "yes")
        return [acts.Confirm(agrees)] if agrees is not None and (is_plain or awaited == "picture") else []
    told = {topic: value for tell in tells for topic, value in tell.facts.items()}
    if any(context.known.get(topic, value) != value for topic, value in told.items()):
        # The "no" of a correction is no answer.
        return []
    if awaited not in profile.DETAILS:
        return [Social("decline")] if is_just(said, "no") else []
    if agrees is None and (told or intent in STORIES) and opens_with(said, "plain_answer"):
        agrees = opens_with(said, "yes")
    if agrees is None or awaited in told or is_just(said, "nod"):
        return []
    is_aside = agrees is False and context.on_episode and intent in STORIES
    return [] if is_aside or intent in (*MOODS, "thank", "decline") else [Tell({awaited: agrees})]


def _correction(said: Said, context: Context) -> list[Act]:
    intent, last = intent_of(said), context.last_facts
    if is_just(said, "no") or said.asks or intent == "decline":
        return []
    is_denied = re.match(r"i(?:['’]?m| am) (?:not|no longer) ", said.own_text, re.IGNORECASE)
    if is_denied and len(said.clauses) < 2 and (held := profile.holding(dict(context.known), said.own_text)):
        return [acts.Deny(held[0])]
    is_misspelt = has(said, "spelling") or (opens_with(said, "corrects") and has(said, "topic_has_children"))
    if is_misspelt and (respelt := _respelt(said, context)):
        return [respelt]
    numeric = [topic for topic in last if topic in ("age", "children")]
    is_correction = intent in ("amend", "correct") or opens_with(said, "corrects")
    rest = without(said, said.own_text, "corrects", "filler", "around_answer", "around_correction").strip(" ,.!")
    is_bare = 0 < len(words(rest)) <= 2
    if is_correction and is_bare and len(numeric) == 1 and (number := number_in(said)) is not None:
        return [Tell({numeric[0]: number})]
    wrong, right = marked(said, "wrong"), marked(said, "right")
    if is_correction and wrong and right:
        return [acts.Amend(wrong[0], right[-1])]
    says_so = bool(re.search(r"\bi meant?\b", said.own_text, re.IGNORECASE))
    is_a_value = says_so or (intent in (*_ANSWERS, *STORIES) and intent not in ("disagree", "cancel"))
    if is_correction and is_bare and is_a_value and context.on_episode:
        return [acts.Amend("", rest)]
    if intent in ("amend", "correct") and is_bare and len(last) == 1 and isinstance(context.known.get(last[0]), str):
        return [Tell({last[0]: as_name(rest) if last[0] == "name" else rest}, sure=bool(right))]
    return []


def _respelt(said: Said, context: Context) -> Tell | None:
    """A name that is nearly that of one of their children. He asks before he takes it."""
    names = profile.names_of_children(dict(context.known))
    for word in map(as_name, words(said.own_text)):
        if word not in names and (close := get_close_matches(word, names, 1, 0.75)):
            return Tell({"children_names": [word if each in close else each for each in names]}, sure=False)
    return None


def _read(said: Said, context: Context, *, is_taken: bool) -> list[Act]:
    """`is_taken` says that the message has given facts or an answer already."""
    intent, text = intent_of(said), said.own_text
    things = [without_determiner(name).lower() for name in marked(said, "thing")]
    if context.picture and intent not in (*STORIES, "show", *_QUESTIONS) and (name := _caption(said, things)):
        return [acts.NameThing(name)]
    is_question = said.is_question
    is_of_him = bool({"you", "your", "u", "ur"} & set(words(text)))
    if is_question and intent in MOODS and is_of_him and not has(said, "own_life"):
        return [Social("own_life")]
    if is_question and intent == "recall" and has(said, "his_tastes") and not has(said, "own_life"):
        return [Social("own_taste")]
    is_of_them = intent in (*_OF_HIM, *MOODS) and has(said, "own_life") and len(said.clauses) < 2
    if is_question and not is_of_him and (intent == "hearsay" or is_of_them):
        return _question(said)
    if intent in (*STORIES, "tell", "") and not is_taken and _ends_in_a_question_of_memory(said):
        return _question(said)
    if intent in STORIES and len(said.clauses) > 1 and "statement" in (said.clauses[0].form, said.clauses[-1].form):
        return [_episode(said)]
    if not (is_taken or is_question) and intent in ("amend", "correct", "") and has(said, "puts_right"):
        return [_episode(said)]
    is_a_statement = not is_question and (re.match(r"(?:I|we) ", text, re.IGNORECASE) or _IS_SO.match(text))
    if intent in _QUESTIONS and is_a_statement and not (has(said, "to_him") or has(said, "wondering")):
        return [] if is_taken else [_episode(said)]
    if intent in _OF_HIM and not (is_question or is_of_him or is_taken) and (":" in text or _IS_SO.match(text)):
        return [_episode(said)]
    if intent in _QUESTIONS and is_taken and not (said.intent or is_question):
        return []
    if not intent and is_just(said, "yes") and not is_taken:
        return [Social("agree")]
    match intent:
        case "ask_thing" | "show" if name := " ".join(things[:1] or subject_of(said, text, "showing")).lower():
            return [acts.AskThing(name, show=intent == "show")]
        case "teach" if things and not is_taken and has(said, "showing"):
            return [acts.NameThing(things[0])]
        case "ask_me_all":
            return [acts.Ask(ME, EVERYTHING)]
        case "deny" | "edit" | "disagree" if not is_taken and len(words(text)) > 2 and not is_just(said, "no"):
            return _denial(said, context)
        case _ if intent in _QUESTIONS or (said.asks and intent in (*_ANSWERS, *STORIES) and not is_taken):
            return _question(said)
        case _ if intent in (*STORIES, "forget", "forget_all") and not (is_taken and len(words(text)) <= 2 * _SHORT):
            return [_episode(said)] if len(words(text)) > 1 else [acts.Recall(text, tentative=True)]
        case "agree" | "disagree" | "hold" | "resume" | "cancel" if not is_taken:
            return [Social(intent)]
        case "hearsay" | "tell" | "" if not is_taken and not is_question and _is_to_be_noted(said):
            return [_episode(said)]
        case "hearsay" | "" if not is_question and _is_of_their_people(said, context):
            return [_episode(said)]
        case _ if intent not in (*_ANSWERS, *STORIES, *_TASKS, "ask_thing", "show"):
            is_incidental = is_taken and intent in ("nod", "decline", "hearsay", "offer")
            return [] if is_incidental else [Social(intent)]
    if is_taken or (context.picture and len(words(text)) <= 2 * _SHORT):
        return []
    if is_question:
        return _question(said)
    if _is_of_own_life(said, text) or (intent == "tell" and _is_of_their_people(said, context)):
        return [_episode(said)]
    if intent == "" and opens_with(said, "farewell"):
        return [Social("bye")]
    is_a_cue = len(words(text)) <= _SHORT and subject_of(said, text, "greeting")
    return [acts.Recall(text, tentative=True) if is_a_cue else Social("other")]


def _caption(said: Said, things: Sequence[str]) -> str:
    """The name that comes with a picture, or follows it."""
    rest = subject_of(said, said.own_text, "showing", "yes", "no")
    is_bare = intent_of(said) in ("", "teach", "tell") and len(rest) <= _SHORT and not said.asks
    if len(rest) > _SHORT and said.intent != "teach":
        return ""
    if is_bare and re.search(r"(?<!\bit)(?<!at)(?<!ere)['’]s \w", said.own_text, re.IGNORECASE):
        return " ".join(rest).lower()
    return things[0] if things and rest else " ".join(rest).lower() if is_bare else ""


def _denial(said: Said, context: Context) -> list[Act]:
    typed = set(words(said.own_text))
    by_value = [topic for topic, value in context.known.items() if typed & set(subject_of(said, str(value).lower()))]
    topic = by_value[0] if by_value else topic_of(said, said.own_text)
    if not topic and beside_topics(said, said.own_text) and said.intent == "deny":
        return [_episode(said)]
    return [acts.Deny(topic)]


def _ends_in_a_question_of_memory(said: Said) -> bool:
    """A long lead-in makes a question sound like a story."""
    if len(said.clauses) < 2 or said.clauses[-1].form != "question":
        return False
    last = said.text[said.clauses[-1].start : said.end]
    return len(words(last)) > _SHORT and (has(said, "own_past", last) or bool(_WHAT_IS_MY.search(last)))


def _is_to_be_noted(said: Said) -> bool:
    """A note that leaves out its "I" or "my". It is marked as one, has a date, or opens with what was done."""
    is_dated = any(each.kind == "date" and each.text.lower() not in ("today", "tonight") for each in said.entities)
    is_marked = has(said, "noting") or is_dated or bool(_DONE.match(said.own_text))
    is_marked = is_marked and not has(said, "to_him") and said.intent != "hearsay"
    return is_marked and len(subject_of(said, said.own_text, "noting")) > 1


def _question(said: Said) -> list[Act]:
    if asking := [clause for clause in said.clauses[1:] if clause.form == "question"]:
        asked = said.part(asking[0].start, said.end)
        has_a_subject = subject_of(said, asked.own_text, "wondering") or topic_of(said, asked.own_text)
        stands_alone = has_a_subject and not has(asked, "someone")
        first = said.clauses[0].form
        said = asked if (first == "request" and stands_alone) or (first == "statement" and has_a_subject) else said
    intent, text = intent_of(said), said.own_text
    people = [as_name(name) for name in marked(said, "person")]
    if not people and intent in ("ask_fact", "ask_person"):
        people = re.findall(r"(?<=\w )[A-Z][\w-]+(?: [A-Z][\w-]+)*", text)
    rest = re.sub("|".join(map(re.escape, people)), "", text, flags=re.IGNORECASE) if people else text
    ways_to_ask = said.words["wondering"].phrases
    topic = topic_of(said, rest)
    others = [word for word in beside_topics(said, rest) if not get_close_matches(word, ways_to_ask, 1, 0.85)]
    if not (topic or others) and re.search(r"\bwhat\b.*\bdo\W*$", text, re.IGNORECASE):
        topic = "works"
    if people and (intent == "pry" or not has(said, "own_life", rest) or not (others or intent == "recall")):
        is_like_the_last = re.match(r"(?:and|(?:what|how) about)\b", text, re.IGNORECASE)
        topic = topic or (SAME if is_like_the_last else EVERYTHING)
        pries = intent == "pry" or bool(others and (intent == "recall" or re.search(r"\w['’]s \w", text)))
        return [acts.Ask(name, topic, pries) for name in people[:5]]
    if intent == "pry":
        return [Social("pry")]
    if topic and not others and has(said, "someone"):
        return [acts.Ask(SAME, topic)]
    topics = [topic_of(said, each) for each in text.split(" and ")]
    if len(topics) > 1 and all(topics) and intent == "ask_fact" and not has(said, "no_child") and has(said, "own_life"):
        return [acts.Ask(ME, each) for each in topics]
    is_curt = (
        intent in ("ask_fact", "") and len(words(text)) <= (_SHORT if intent else 1) and not opens_with(said, "joint")
    )
    if topic and not others and (has(said, "own_life") or is_curt):
        return [acts.Ask(ME, topic)]
    is_own = has(said, "own_life")
    is_theirs = intent == "recall" or (is_own and intent in (*_QUESTIONS, *_OF_HIM, *MOODS, *STORIES, "tell"))
    is_theirs = is_theirs or has(said, "own_past") or said.intent in ("ask_fact", "ask_person")
    if _OF_HIS_OWN.match(text) and not (is_theirs and (is_own or " about " in text)):
        return [Social("own_life" if is_theirs else "other")]
    is_any = intent == "recall" and has(said, "any_memory") and not subject_of(said, text, "any_memory")
    return [acts.Recall("" if is_any else text, tentative=not is_theirs)]


def _story_beside(said: Said, found: Sequence[Act], context: Context) -> list[Act]:
    """A message that gives a fact, a feeling or a question may tell much else, which is then an episode too."""
    text = said.text
    for span in said.spans:
        text = text[: span.start] + " " * (span.end - span.start) + text[span.end :] if span.slot else text
    told = " ".join(text[each.start : each.end] for each in said.clauses if each.form == "statement")
    rest = beside_topics(said, without(said, told, "greeting", "corrects", "yes", "no", "around_facts"))
    has_facts = any(isinstance(act, Tell) for act in found)
    has_an_age = bool(marked(said, "child")) and any(not span.slot for span in said.spans)
    if has_an_age and has_facts:
        return [acts.Episode(said.text)]
    if has(said, "secret", said.text) and not has_facts and any(span.slot in _SECRETS for span in said.spans):
        return [acts.Episode(said.text)]
    is_narrative = has_facts or intent_of(said) in MOODS or (said.asks and len(said.clauses) > 1)
    is_of_someone = has_facts and any(re.search(rf"\b[Mm]y {re.escape(word)}\b", told) for word in rest)
    is_long = len(rest) >= _SHORT + (not has_facts) or is_of_someone
    return [acts.Episode(said.text)] if is_narrative and is_long and _is_of_own_life(said, told) else []


def _is_of_own_life(said: Said, text: str) -> bool:
    is_order = all(clause.form == "request" for clause in said.clauses) and not opens_with(said, "own_life")
    is_request = is_order or has(said, "to_him", _TAG.sub("", text)) or re.match(r"\w+ me\b", text)
    is_own = has(said, "own_life", text) or opens_with(said, "own_doing")
    return is_own and len(words(text)) >= _SHORT and not is_request


def _is_of_their_people(said: Said, context: Context) -> bool:
    """Whether it tells of someone in their life, and is more than a colleague's profile fact."""
    children = {word for name in profile.names_of_children(dict(context.known)) for word in words(name)}
    if len(words(said.own_text)) < _SHORT or context.picture or has(said, "to_him"):
        return False
    is_named = said.intent == "" and bool(marked(said, "person"))
    return is_named or bool(children & set(words(said.own_text))) or (bool(said.intent) and has(said, "own_life"))


def _episode(said: Said) -> acts.Episode:
    text, corrects = said.own_text, opens_with(said, "corrects")
    lead_in = re.match(r"(?i:no|actually|sorry|hi|hello|hey|btw|by the way)\b[,!.]? +(?=I\b|[Mm]y |[Ww]e |it )", text)
    return acts.Episode(text[lead_in.end() :] if lead_in else text, corrects)
