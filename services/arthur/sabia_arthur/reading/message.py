"""Reads a whole message: each sentence's opening words, then each of its clauses."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from sabia.text import words
from sabia_arthur.reading import answers, commands, facts, questions, things
from sabia_arthur.reading.acts import (
    EVERYTHING,
    ME,
    Act,
    Amend,
    Ask,
    AskThing,
    Confirm,
    Context,
    Decline,
    Deny,
    Episode,
    Facts,
    Other,
    Recall,
    Social,
    Tell,
)
from sabia_arthur.reading.gist import implied_answer
from sabia_arthur.reading.subjects import is_about_another
from sabia_arthur.reading.text import any_of, clauses, pattern, sentences, spell_out

_MAX_SENTENCES = 30
# No rule needs more of a sentence, and this bounds what the patterns cost.
_MAX_READ = 400
_YES_NO_FACTS = ("works", "studies", "has_children")
_YES_OR_NO = (*_YES_NO_FACTS, "face", "picture")
_CORRECTS = any_of(
    "actually sorry oops whoops wait correction my_(?:mistake|bad) I_meant?(?:_to_say)? I_said make_(?:that|it) "
    "in_fact "
    "(?:that_is_)?(?:wrong|not_(?:right|true|correct)|incorrect)(?=[,:;]) I_(?:lied|was_wrong|made_a_mistake)(?=[,:;])"
)
_FILLER = any_of(
    "well(?!_done) lol (?:ha){2,} so oh ah u[mh]+ hm+ and(?!_\\S+$) but also anyway by_the_way btw honestly "
    "unfortunately sadly "
    "ok(?:ay)? alright guess_what(?=[,:]) you_know(?=,) look(?=,) listen arthur for_the_record fyi just_so_you_know "
    "(?:please_)?(?:remember|note|do_not_forget)(?:_that(?=_(?:I|my)\\b)|(?:_this)?(?=:))"
)
_OPENING = pattern(
    rf"(?:(?P<greets>{commands.GREETING})|(?P<yes>{answers.YES}|I do(?=,))|"
    rf"(?P<no>{answers.NO})(?! (?:kids?|child|children|job|work|longer|comment|more|one|idea|wonder|doubt|luck|"
    r"money|time)\b)|"
    rf"(?P<corrects>{_CORRECTS})|{_FILLER})(?![\w'-])[\s,:;!.–—-]*"
)
_OWN_LIFE = pattern(r"\b(?:I|my|we|our|me)\b", r"^(?:dad|mom|mum|grand[mp]a|granny)\b")
_NOT_A_STORY = pattern(
    r"(?:please|tell|give|show|write|help|explain|sing|make|let|find|translate|recommend|suggest|teach|play|list|"
    r"describe|ignore|repeat|name|say|do not|you|your)\b",
    r"I (?:want|need|would like) (?:you|to know|help|an? (?:joke|recipe|poem))\b",
    r"I (?:do not (?:know|understand|care)|see|wonder|\w+ you$)",
)
_GOES_ON = pattern(r"(?:he|she|it|they|his|her|its|their|then|there|that)\b")
_OF_THE_PAST = pattern(r".*\b(?:was|were|did|happened (?:to|at|in|on)) (?:the|that)\b")
# It changes a fact, and is an episode too.
_LIFE_EVENT = pattern(r"I (?:graduated|dropped out|retired|(?:quit|lost|left) my job|(?:got|was) fired)(?: \S+){3}")
_CALLS_HIM = pattern(r", arthur$")
_NOT_KEPT = ("single", "married", "divorced", "widowed", "male", "female")
_CUE_WORDS = 3


@dataclass
class _Opening:
    """What the words before a sentence's first clause say."""

    rest: str
    greets: bool = False
    corrects: bool = False
    agrees: bool | None = None


@dataclass
class _Reading:
    context: Context
    acts: list[Act] = field(default_factory=list)
    agrees: bool | None = None
    corrects: bool = False

    @property
    def told(self) -> Facts:
        return {topic: value for act in self.acts if isinstance(act, Tell) for topic, value in act.facts.items()}


def read(text: str, context: Context) -> list[Act]:
    reading = _Reading(context)
    for sentence in sentences(text)[:_MAX_SENTENCES]:
        _read_sentence(reading, sentence)
    _settle_yes_or_no(reading)
    acts = [act for index, act in enumerate(reading.acts) if act not in reading.acts[:index]]
    if Social("mood") in acts:
        needless = Social("mood") if any(isinstance(act, Episode) for act in acts) else Social("thank")
        acts = [act for act in acts if act != needless]
    if "?" not in text and any(isinstance(act, Tell | Confirm | Decline) for act in acts):
        acts = [act for act in acts if not (isinstance(act, Recall) and act.tentative)]
    # "My age? 37."
    acts = [act for act in acts if not (isinstance(act, Ask) and act.who == ME and act.topic in reading.told)]
    # A nod, or a stray phrase, needs no answer beside something that has one.
    meant = [act for act in acts if act not in (Social("nod"), Other())]
    is_chat = Other() in acts and ("?" in text or all(isinstance(act, Social) for act in meant))
    return [*meant, Other()] if is_chat else meant or acts or [Other()]


def is_request(text: str) -> bool:
    """Whether it is put to him, and is no story."""
    return bool(_NOT_A_STORY.match(text))


def _open(sentence: str) -> _Opening:
    opening = _Opening(sentence)
    while found := _OPENING.match(opening.rest):
        opening.rest = opening.rest[found.end() :]
        opening.greets |= bool(found["greets"])
        opening.corrects |= bool(found["corrects"])
        if found["yes"] or found["no"]:
            opening.agrees = bool(found["yes"])
    return opening


def _read_sentence(reading: _Reading, sentence: str) -> None:
    spelt = spell_out(sentence[:_MAX_READ])
    opening = _open(spelt if "name" in reading.context.awaited else _CALLS_HIM.sub("", spelt))
    if opening.greets:
        reading.acts.append(Social("greet"))
    if opening.agrees is not None:
        reading.agrees = opening.agrees
    reading.corrects |= opening.corrects
    if not opening.rest:
        if reading.agrees is None and not opening.greets:
            _read_clause(reading, spelt, marked=False)
        return
    marked = "?" in sentence[-3:]
    before = len(reading.acts)
    unread = _read_clauses(reading, clauses(opening.rest), marked=marked)
    if not unread:
        if _LIFE_EVENT.match(opening.rest) and not marked:
            _add_story(reading, Episode(_open(sentence).rest))
        return
    awaited = reading.context.awaited
    if awaited in _YES_NO_FACTS and reading.agrees is None and not marked and not questions.is_question(unread[0]):
        reading.agrees = implied_answer(unread[0], awaited)
        if reading.agrees is False:
            return
    understood = reading.acts[before:]
    amendment = None if marked else commands.read_amendment(opening.rest)
    if reading.context.on_episode and (reading.corrects or reading.agrees is False) and not marked:
        amendment = amendment or commands.read_replacement(opening.rest)
    is_question = marked or questions.is_question(unread[0])
    if (
        amendment
        and not understood
        and (reading.corrects or reading.agrees is False or not _OWN_LIFE.match(opening.rest))
    ):
        reading.acts.append(amendment)
    elif not is_question and _is_story(reading, unread, beside_facts=bool(understood)):
        corrects = opening.corrects or opening.agrees is False
        _add_story(reading, Episode(_open(sentence).rest or sentence, corrects))
    elif not understood and (cue := questions.cue_of(opening.rest)) and (is_question or _is_short(cue)):
        reading.acts.append(Recall(cue, tentative=True, loosely=bool(_OF_THE_PAST.match(cue))))
    else:
        reading.acts.append(Other())


def _read_clauses(reading: _Reading, parts: list[str], *, marked: bool) -> list[str]:
    """Returns those that no rule reads. `marked`: the last ends in a question mark."""
    unread: list[str] = []
    others: list[str] = []
    for index, part in enumerate(parts):
        before = parts[index - 1] if index else ""
        if not reading.context.picture and is_about_another(part, before, before_is_read=before not in unread):
            others.append(part)
            unread.append(part)
        elif not _read_clause(reading, part, marked=marked and index == len(parts) - 1):
            unread.append(part)
    return [part for part in unread if marked or part in others or not _read_list(reading, part)]


def _read_clause(reading: _Reading, clause: str, *, marked: bool) -> bool:
    """False when no rule reads it."""
    context = reading.context
    if context.awaited and answers.declines(clause):
        act: Act | None = Decline()
    elif (agrees := answers.yes_or_no(clause)) is not None and context.awaited in _YES_OR_NO:
        reading.agrees = agrees if reading.agrees is None else reading.agrees and agrees
        return True
    else:
        act = commands.read_command(clause) or _question(clause, marked) or _statement(reading, clause, marked)
    if act is None and commands.is_nod(clause):
        act = Social("nod")
    if act:
        reading.acts.append(act)
    return act is not None


def _read_list(reading: _Reading, clause: str) -> bool:
    """Facts with no verbs, after another fact: "Ana, 28, nurse"."""
    if not reading.told:
        return False
    found = [
        facts.read_facts(f"I am {item}", replace(reading.context, awaited="", known=reading.told))
        for item in re.split(r", | and ", clause)
        if item.lower() not in _NOT_KEPT
    ]
    tells = [each for each in found if isinstance(each, Tell) and "name" not in each.facts]
    if len(tells) == len(found):
        reading.acts += tells
    return len(tells) == len(found)


def _question(clause: str, marked: bool) -> Act | None:
    thing = things.read_ask(clause)
    question = questions.read_question(clause, marked=marked)
    if not thing or (isinstance(question, Ask) and (question.topic != EVERYTHING or question.who == ME)):
        return question
    if thing.manner != "maybe":
        return thing
    is_definite = bool(re.search(r"\b(?:the|that) ", clause, re.IGNORECASE))
    is_general = clause.lower().startswith("what") and not is_definite
    recall = Recall(thing.name, tentative=True, loosely=is_definite and "about" in clause)
    return AskThing(thing.name, "maybe", question or (Other() if is_general else recall))


def _statement(reading: _Reading, clause: str, marked: bool) -> Act | None:
    context = replace(reading.context, known={**reading.context.known, **reading.told})
    if questions.is_question(clause) and (marked or not re.match(r"(?:am|have|do not|will|may) ", clause, re.I)):
        return None
    if context.picture and (named := things.read_name(clause, bare=context.awaited != "picture")):
        return named
    if "name" in reading.told:
        context = replace(context, awaited="")
    stated = facts.read_facts(_open(clause).rest, context)
    if isinstance(stated, Tell) and reading.told and set(stated.facts) == {"name"} and "name" in reading.told:
        is_nickname = re.search(r"\bcall|go by", clause, re.IGNORECASE)
        stated = stated if is_nickname or reading.corrects else None
    if stated:
        return stated
    if bare := _bare(reading, clause, marked):
        return Tell(bare)
    return things.read_offer(clause) or questions.read_hearsay(clause)


def _bare(reading: _Reading, clause: str, marked: bool) -> Facts:
    """A value alone corrects the last fact, answers the open question, or goes on from the clause before."""
    context, told = reading.context, reading.told
    denials = [act for act in reading.acts if isinstance(act, Deny)]
    topics = [*(denial.topic for denial in denials), context.awaited]
    is_pointed = reading.agrees is False and re.match(r"it is|they are", clause, re.IGNORECASE)
    if reading.corrects or denials or is_pointed or " not " in clause:
        topics += context.last_facts
    elif reading.agrees is False:
        # After a yes-or-no question, words that follow "no" explain it.
        explains = context.awaited in _YES_OR_NO
        topics += [topic for topic in context.last_facts if topic in ("age", "children") or not explains]
    if reading.corrects and "age" in context.known:
        topics.append("age")
    if told.get("has_children"):
        topics += ["children", "children_names"] if re.match(r"the|his|her|[A-Z]|\d", clause) else ["children"]
    if "name" in told:
        topics.append("age")
    if marked and context.awaited not in ("age", "children"):
        return {}
    for topic in topics:
        is_counted = topic == "has_children" and "children" in told
        if is_counted or (topic in told and topic not in _YES_NO_FACTS):
            continue
        is_agreed = reading.agrees is True and topic == context.awaited and not told
        if found := answers.bare_answer(clause, topic, agreed=is_agreed):
            return found
    is_job = context.awaited in ("age", "studies", "has_children") and facts.is_occupation(clause)
    return facts.job_facts(clause) if is_job else {}


def _is_short(cue: str) -> bool:
    return len(words(cue)) <= _CUE_WORDS and not _NOT_A_STORY.match(cue)


def _is_story(reading: _Reading, unread: list[str], *, beside_facts: bool) -> bool:
    first = unread[0]
    if reading.acts and isinstance(reading.acts[-1], Episode) and _GOES_ON.match(first):
        return True
    if _NOT_A_STORY.match(first) or len(words(" ".join(unread))) < (4 if beside_facts else 3):
        return False
    if not questions.cue_of(" ".join(unread)) or (beside_facts and re.match(r"I (?:do|am) not ", first, re.IGNORECASE)):
        return False
    is_clipped = bool(re.match(r"(?:just |finally )?(?:went|got|had|saw|met|bought|\w{3,}ed) ", first, re.IGNORECASE))
    is_dated = bool(re.search(r"\b(?:yesterday|last (?:night|week|month|year)|this morning)\b", first, re.IGNORECASE))
    is_correction = reading.corrects or (reading.agrees is False and not reading.context.awaited)
    return is_clipped or is_dated or is_correction or any(_OWN_LIFE.search(part) for part in unread)


def _add_story(reading: _Reading, episode: Episode) -> None:
    """Sentences in a row make one episode."""
    if reading.acts and isinstance(last := reading.acts[-1], Episode):
        reading.acts[-1] = replace(last, text=f"{last.text} {episode.text}")
    else:
        reading.acts.append(episode)


def _settle_yes_or_no(reading: _Reading) -> None:
    """A "no" before a correction is no answer to the open question."""
    context, told, agrees = reading.context, reading.told, reading.agrees
    if agrees is None or Decline() in reading.acts:
        return
    changes = any(topic in context.known and context.known[topic] != value for topic, value in told.items())
    denies = any(isinstance(act, Deny | Amend) for act in reading.acts)
    retells = context.on_episode and any(isinstance(act, Episode) for act in reading.acts)
    if not agrees and (changes or denies or retells):
        return
    if context.awaited in _YES_NO_FACTS:
        if context.awaited not in told:
            reading.acts.insert(0, Tell({context.awaited: agrees}))
    elif context.awaited in ("face", "picture"):
        # "Yes, but why?" is not yet consent.
        if not (agrees and context.awaited == "face" and any(map(_casts_doubt, reading.acts))):
            reading.acts.insert(0, Confirm(agrees))
    elif not reading.acts:
        reading.acts.append(Decline() if context.awaited and not agrees else Social("nod"))


def _casts_doubt(act: Act) -> bool:
    return not isinstance(act, Tell) and act not in (Social("thank"), Social("nod"), Social("keep_face"))
