"""Takes profile facts from the tagger's spans.

Facts are shared, so a span counts only where the speaker says it of themselves, as things now stand. One that the
tagger is unsure of is asked about first.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from sabia.sdk import fold, words
from sabia.sdk.tasks import Said, Span
from sabia_arthur import profile
from sabia_arthur.feelings import is_emotive
from sabia_arthur.reading.acts import Context, Facts, Tell
from sabia_arthur.reading.children import is_anothers
from sabia_arthur.reading.wording import (
    as_name,
    beside_topics,
    has,
    opens_with,
    subject_of,
    value_of,
    without,
    without_determiner,
)

SLOT_ASKED = {"works": "job", "studies": "subject", "has_children": "children", "children_names": "child"}
"""The slot that answers a question, where the two have different names."""
_DENIALS = {"no_work": "works", "no_study": "studies", "no_children": "has_children"}
_TEXTS = ("name", "job", "workplace", "subject", "school", "home", "origin")
_OF_CHILDREN = ("children", "child", "has_children")
_HARD_TO_MISTAKE = ("age", "school", *_OF_CHILDREN)
_SLOTS = (*_TEXTS, *_DENIALS, *_OF_CHILDREN, "age", "works", "studies")
_COUNTS = {"a": 1, "an": 1, "one": 1, "twins": 2, "a couple": 2, "triplets": 3}
_ANSWERING = ("", "amend", "agree", "disagree", "correct", "keep_private")
_SURE, _SURE_IN_PASSING, _LIKELY = 0.5, 0.7, 0.25
_LONGEST, _BARE_WORDS = 80, 3
_SENTENCE_END = re.compile(r"[!?\n]|(?<!\b[A-Z])(?<!\b[DMS][rt])\.(?= |$)")
_CLAUSE_END = re.compile(rf"{_SENTENCE_END.pattern}|[,;]| (?i:and|but|so|because|now|since)\b")
_SUBJECT = re.compile(
    r"(?P<own>\b(?:i|im|ive|we|me|my (?:\w+ )?(?:names?|age|job|profession|occupation|major|home|hometown|birthday))\b)"
    r"|\b(?:my|our|his|her|their|he|she|they|hes|shes)\b"
)
_OWN_CHILD = re.compile(r"(?:my|our) (?:\w+ )?(?:kids?|child|children|sons?|daughters?|boys?|girls?|twins|\w+est)\b")
_YEAR = re.compile(r"\b(?:in|until) (?:19|20)\d\d\b")
_SAYS_I_AM = re.compile(r"\bi(?:'?m| am) $")
_PROPER = r"([A-Z][\w'-]+(?: [A-Z][\w'-]+){0,3})"
_PLAIN = {
    "age": re.compile(
        r"\bI(?:['’]?m| am|(?:['’]?ve| have)?(?: just)? turned) (\d{1,4})"
        r"(?= years old|$|[,.!](?!\d)| and I|(?<=ed \d\d) (?:today|yesterday|(?:this|last) week))",
        re.IGNORECASE,
    ),
    "name": re.compile(
        rf"\b(?:[Mm]y name(?:['’]s| is)(?! .* (?:calls? me|go by) )"
        r"|(?:[Ee]veryone|[Pp]eople)(?: \w+)? calls? me|I go by) "
        rf"(?:actually |really )?{_PROPER}"
    ),
    "child": re.compile(
        r"(?:\bI(?:['’]ve| have)(?: also| got)* a (?:son|daughter)\b[^.!?]{0,25}"
        r"\b(?:(?:his|her) name(?:['’]s| is)|s?he(?:['’]s| is) called)"
        rf"|\b[Mm]y (?:other )?(?:son|daughter)(?:['’]s name is| (?:s?he )?is (?:called|named))) {_PROPER}"
    ),
    "no_work": re.compile(r"\bI(?:['’]ve| have)?(?: just| now| finally)? (retired)\b(?! to)"),
    "home": re.compile(
        rf"(?:^|[,.!] |and |but )(?:[Ii]|[Ww]e)(?: live in|(?:['’]?ve| have)(?: \w+)? (?:moved|relocated) to) {_PROPER}"
    ),
    "origin": re.compile(rf"(?:^|[,.!] |and |but )[Ii](?:['’]?m from| am from| grew up in| was born in) {_PROPER}"),
}
# These sound like a condition or a wish, and are only good manners.
_MANNERS = re.compile(
    r"\bif (?:i (?:may|might)|i'?m honest)\b"
    r"|\bif (?:you|u)(?:'d| would| could| can| will| must| please| like| do ?n'?o?t mind)\b"
    r"|\b(?:i'd|i would|i|just) (?:like|want|wanted|wish)(?: you)? to (?:know|say|mention|add|note|report|tell you)\b"
    r"|\bthought (?:i'd|id|you'd|you should)\b"
)
_NOT_THAT_BUT = re.compile(r"^ ?(?:no )?not (?!that|sure|like|as|if|when)\w+ (?:\w+ )?(?=i'?m |i am )")
_MUSING = re.compile(r"\b(?:about|of) \w{2,}ing\b")
_OPENS_WITH_A_NAME = re.compile(rf"(?:\w+[,!.] )?(?:I['’]?m|I am|It['’]s|It is) {_PROPER}[,.!]")
_PREPOSITION = re.compile(r"(?:at|in|for|with|by|on) ")


def read_facts(said: Said, context: Context) -> list[Tell]:
    """What is sure, and then what is not."""
    stated = list(_stated(said, context))
    if has(said, "secret", said.text):
        # He cannot do without the name that he asked for, and it is then kept private.
        is_asked = context.awaited == "name" and said.intent == "keep_private"
        return [Tell({"name": as_name(str(value))}) for slot, value, _ in stated if is_asked and slot == "name"][:1]
    sure, unsure = Tell({}), Tell({}, sure=False)
    for slot, value, is_sure in stated:
        _add((sure if is_sure and _may_replace(said, context, slot, value) else unsure).facts, slot, value)
    if "name" in sure.facts:
        unsure.facts.pop("name", None)
    for detail, main in (("workplace", "job"), ("school", "subject")):
        # The new job's place must not join the old job.
        if detail in sure.facts and main in unsure.facts and main in context.known:
            unsure.facts[detail] = sure.facts.pop(detail)
    if not (sure.facts or unsure.facts) and (bare := _bare_answer(said, context)):
        return [bare]
    return [_settled(tell, said, context) for tell in (sure, unsure) if tell.facts]


def _may_replace(said: Said, context: Context, slot: str, value: str | int) -> bool:
    """A known fact gives way unasked only to an answer, or to words that say that it changed or was wrong."""
    told: Facts = {}
    _add(told, slot, value)
    topic, new = next(iter(told.items()))
    old = context.known.get(topic, new)
    if fold(str(old)) == fold(str(new)) or slot in ("child", "children"):
        return True
    if profile.group_of(topic) == profile.group_of(context.awaited) or (slot == "name" and has(said, "topic_name")):
        return True
    if (
        has(said, "changed")
        or said.find(f"changed_{profile.group_of(topic)}")
        or opens_with(said, "corrects")
        or re.search(
            rf"(?:\bnot|n['’]t|\bdont|\bno more) (?:\w+ ){{0,3}}{re.escape(fold(str(old)))}\b", fold(said.text)
        )
    ):
        return True
    # "Now" and "actually" also go with a figure of speech, so they count only in a message with nothing else to it.
    rest = set(beside_topics(said, without(said, said.text, "may_have_changed", "around_facts"))) - {*words(str(value))}
    return has(said, "may_have_changed") and not rest


def number_in(said: Said) -> int | None:
    """The message's only number."""
    found = [each.value for each in said.entities if each.kind in ("number", "age", "count")]
    found = found or re.findall(r"-?\d+(?:[.,:]\d+)?", said.own_text)
    return int(found[0]) if len(found) == 1 and re.fullmatch(r"-?\d{1,6}", found[0]) else None


def _stated(said: Said, context: Context) -> Iterator[tuple[str, str | int, bool]]:
    intent = said.intent or said.nearest
    for span in _preferred_first(said, _with_the_plain_ones(said)):
        slot, before = span.slot, fold(said.text[: span.start]).replace("’", "'")
        if slot not in _SLOTS or span.confidence < _LIKELY or len(span.value) > _LONGEST:
            continue
        if slot == "job" and span.value.istitle() and _SAYS_I_AM.search(before):
            slot = "name"
        topic = "children" if slot == "child" else _DENIALS.get(slot, slot)
        is_asked = profile.group_of(topic) == profile.group_of(context.awaited)
        is_the_point = intent == "tell" or (is_asked and intent in _ANSWERING)
        is_of_children = is_asked or has(said, "topic_has_children", said.text) or has(said, "child_words", said.text)
        if slot in _OF_CHILDREN and (not is_of_children or is_anothers(said, span)):
            continue
        is_their_name = slot == "name" and is_asked and intent == "tell" and said.confidence == 1
        if not (is_their_name or _is_asserted(said, slot, span.start, span.end, needs_subject=not is_the_point)):
            continue
        if not is_the_point and intent and span.confidence < _SURE:
            continue
        enough = _SURE_IN_PASSING if not is_the_point else _LIKELY if slot in _HARD_TO_MISTAKE else _SURE
        enough = enough if said.intent or is_asked else _SURE_IN_PASSING
        is_sure = span.confidence >= enough and not said.by_model
        is_sure = is_sure and (slot not in ("no_work", "no_study") or has(said, "plain_denial", said.text))
        if slot == "name":
            is_named = has(said, "topic_name") or has(said, "corrects") or is_asked
            is_a_feeling = not is_named and not span.value.istitle() and is_emotive(span.value.lower())
            is_a_guess = not is_named and "name" in context.known and span.confidence < _SURE
            if is_a_feeling or is_a_guess or before.endswith("my ") or not span.value[:1].isalpha():
                continue
            # "I'm Welsh" is no new name.
            is_same = fold(str(context.known.get("name", span.value))) == fold(span.value)
            is_sure = (is_sure and (is_named or is_same)) or (is_the_point and is_named)
            is_a_phrase = " " in span.value and (re.search(r"['’]s ", span.value) or has(said, "no_name", span.value))
            is_sure = is_sure and not is_a_phrase
        if slot not in ("age", "children"):
            yield slot, value_of(said, span), is_sure
        elif number := _COUNTS.get(fold(span.value)) or number_in(said.part(span.start, span.end)):
            yield slot, number, is_sure


def _with_the_plain_ones(said: Said) -> list[Span]:
    """The tagger's spans, and the values whose place leaves no doubt, however unlike the examples they are."""
    found = [(slot, match) for slot, pattern in _PLAIN.items() if (match := pattern.search(said.text))]
    plain = [Span(slot=slot, start=each.start(1), end=each.end(1), value=each[1], confidence=1) for slot, each in found]
    return [*plain, *(span for span in said.spans if all(span.start != each.start for each in plain))]


def _preferred_first(said: Said, spans: list[Span]) -> list[Span]:
    """Of several names, the one that counts is that which they ask to be called by, or which corrects another."""
    names = [each for each in spans if each.slot == "name"]
    preferred = [each for each in names if said.follows("name_wanted", each.start)]
    if len(names) > 1 and not without(said, names[0].value, "greeting", "opener", "lead_in").strip():
        spans = [each for each in spans if each != names[0]]
    beginnings = {word[:2] for each in names for word in words(each.value)}
    for phrase in said.find("name_will_do"):
        # The tagger may miss a short form, which begins as one of the marked names does.
        short = re.search(r"(\w+) $", said.text[: phrase.start])
        if short and fold(short[1])[:2] in beginnings and subject_of(said, short[1]):
            preferred.append(Span(slot="name", start=short.start(1), end=short.end(1), value=short[1], confidence=1))
    return [*preferred[-1:], *(each for each in spans if each not in preferred[-1:])]


def _is_asserted(said: Said, slot: str, start: int, end: int, *, needs_subject: bool) -> bool:
    """Whether the words around a span leave it the speaker's own, and true today."""
    text = said.text.replace("’", "'")
    sentence = fold(_SENTENCE_END.split(text[:start])[-1])
    head, tail = fold(_CLAUSE_END.split(text[:start])[-1]), fold(_CLAUSE_END.split(text[end:])[0])
    is_asking = text[end + len(tail) :].startswith("?")
    sentence, head = _MANNERS.sub("", sentence), _NOT_THAT_BUT.sub("", _MANNERS.sub("", head))
    is_quoted = sum(map(text[:start].count, '"“”')) % 2
    # "Could you call me Jo?" tells, though it asks.
    is_asking = is_asking and not (
        slot == "name" and said.follows("call_me", start) and (said.intent or said.nearest) == "tell"
    )
    if is_asking or is_quoted or has(said, "unasserted", sentence) or _MUSING.search(sentence):
        return False
    if slot not in _DENIALS and (has(said, "negation", head) or has(said, "figurative", head)):
        return False
    if slot in _DENIALS and re.match(r" (?:on|at|for|in|there|today|tomorrow)\b(?! the moment)", tail):
        return False
    is_past = has(said, "not_now", f"{head} {tail}") or _YEAR.search(tail) or _YEAR.search(head)
    if is_past and slot not in ("name", "origin") and (slot not in _DENIALS or needs_subject):
        return False
    subject = next(reversed(list(_SUBJECT.finditer(sentence))), None)
    if subject is None or subject["own"]:
        return not needs_subject or bool(subject)
    is_own_child = _OWN_CHILD.match(sentence, subject.start()) or subject[0] not in ("my", "our")
    # What a story tells of a child stays in the story.
    return slot in _OF_CHILDREN and bool(is_own_child) and not needs_subject


def _add(facts: Facts, slot: str, value: str | int) -> None:
    text = str(value).strip(" .,!")
    if slot in _DENIALS or slot in profile.DETAILS:
        facts[_DENIALS.get(slot, slot)] = slot not in _DENIALS
    elif slot == "children":
        facts[slot] = int(str(facts.get(slot, 0))) + int(value)
    elif slot == "child":
        facts["children_names"] = [*profile.names_of_children(facts), as_name(text)]
    elif slot == "workplace":
        facts.setdefault(slot, text if _PREPOSITION.match(text) else f"at {text}")
    elif slot in ("name", "home", "origin"):
        facts.setdefault(slot, as_name(text))
    else:
        facts.setdefault(slot, value if slot == "age" else without_determiner(text) if slot == "job" else text)


def _settled(tell: Tell, said: Said, context: Context) -> Tell:
    """One more child's name joins the others, and "a son" does not make a family of three into one of one."""
    facts = dict(tell.facts)
    count = int(str(context.known.get("children", 0)))
    if count and facts.get("children") == 1 and "children_names" not in facts and has(said, "one_more"):
        return Tell(facts | {"children": count + 1}, sure=False)
    has_more = count > 1
    if facts.get("children") == 1 and has_more and not (has(said, "corrects") or "one" in words(said.text)):
        del facts["children"]
        facts["has_children"] = True
    adds = len(profile.names_of_children(facts)) == 1 and "children" not in facts and not has(said, "corrects")
    known, named = profile.names_of_children(dict(context.known)), profile.names_of_children(facts)
    is_fewer = int(str(facts.get("children", 99))) < count
    if is_fewer and not named and not (has(said, "corrects") or context.awaited or has(said, "changed")):
        return Tell(facts, sure=False)
    drops_a_child = named and not adds and not {*known} <= {*named}
    if drops_a_child and len(named) == 1 and (has(said, "one_more") or not has(said, "corrects")):
        # "A son, Leo" says nothing against the children that he knows of.
        return Tell({topic: value for topic, value in facts.items() if topic != "children"}, True, tell.sure)
    return Tell(facts, adds, tell.sure and not drops_a_child)


def _bare_answer(said: Said, context: Context) -> Tell | None:
    """A few words that the tagger left alone, just after he asked for such a value."""
    awaited, text = context.awaited, without(said, said.own_text, "around_answer").strip(" .,!")
    count = len(words(text))
    if awaited == "name" and (opening := _OPENS_WITH_A_NAME.match(said.own_text)):
        return Tell({"name": opening[1]}, sure=False)
    if awaited == "name" and count == 1 and text.istitle() and not said.intent and has(said, "everyday"):
        return Tell({"name": text}, sure=False)
    if said.asks or not 0 < count <= _BARE_WORDS or context.picture:
        return None
    if awaited in ("age", "children") and (number := number_in(said)) is not None:
        return Tell({awaited: number}, sure=count <= 2) if not has(said, "own_life", text) else None
    is_unread = said.intent in ("", "tell") or (said.confidence < _SURE_IN_PASSING and text.istitle())
    is_a_phrase = len(subject_of(said, text, "greeting", "farewell", "yes", "no", "maybe")) == count
    if not (is_unread and is_a_phrase and re.fullmatch(r"[^\W\d_][\w' .-]*", text) and len(text) <= _LONGEST):
        return None
    facts: Facts = {}
    if awaited in (*_TEXTS, "children_names"):
        _add(facts, SLOT_ASKED.get(awaited, awaited), text)
    is_sure = awaited == "name" and (text.istitle() or (count == 1 and not is_emotive(text)))
    return Tell(facts, sure=is_sure) if facts else None
