"""Tells the words that are to be passed on from those that say where to, and whether with the sender's name."""

from __future__ import annotations

import re
from dataclasses import replace
from difflib import get_close_matches

from sabia.sdk import words
from sabia.sdk.tasks import Found, Said, Span
from sabia_assistant.hearing.names import marked, overlap
from sabia_assistant.hearing.people import read_people

_COLON = re.compile(r":\s+(?=\S)")
_QUOTATION = re.compile(r'["“][^"“”]+["”]')
_PAUSE = re.compile(r"[,;.!?:(–—\n]+\s*(?=\w)|\s-+\s")
_MANNER = re.compile(r"(?<!ear)(?<!ju)(?<!fami)ly\b|\w{3}less\b|[^\w\s.!'’:$%-]", re.IGNORECASE)
# These signs belong to the words that they join or enclose: "R&D", "a@b.org", "<b>tea</b>".
_WITHIN_WORDS = re.compile(r"(?<=\w)[&@](?=\w)|<(\w+)>(?=.*</\1>)|</\w+>")
_EDGES = " ,;.(-–—"
_WISHES = ("thanking", "congratulating", "apologising")
_LEAD_WORDS, _LEAST_TEXT = 8, 3


def with_draft(said: Said, *, may_be_all: bool) -> Said:
    """One mark for the text, in which no other name counts."""
    texts = [each for each in said.spans if each.slot == "text"]
    start = texts[0].start if texts else said.end
    names = [each for each in said.spans if each.slot in ("person", "group")]
    head = [each for each in names if each.end <= start]
    if (
        not (head or may_be_all)
        and said.known
        and said.known[0].start == start
        and not said.find("pronoun", said.start, start)
    ):
        head, start = [said.known[0]], said.known[0].end
    colon = _COLON.search(said.text, said.start, said.end)
    if (
        colon
        and said.awaited != "text"
        and (
            colon.start() <= start
            or said.follows("noun", colon.start())
            or (len(words(said.text[said.start : colon.start()])) <= _LEAD_WORDS and not head)
        )
    ):
        start, head = colon.end(), [each for each in (*names, *said.known) if each.end <= colon.start()]
    elif head and said.awaited != "text":
        head = _first_run(said, head)
        start = _after_the_lead(said, head[-1].end, start, is_marked=bool(texts))
    # "Say hello to Ana" names its reader last.
    last = [] if head or not texts else [e for e in names if e.start >= texts[-1].end and said.follows("link", e.start)]
    hidden = [each for each in said.spans if each.slot == "hidden"]
    is_first = texts and start == said.start and any(e.start >= texts[-1].end for e in said.find("dictating"))
    end = texts[-1].end if last or (is_first and not may_be_all) else said.end
    if (
        said.asks
        and said.find("polite", said.start, start)
        and not (colon or last or said.find("asking", said.start, start))
    ):
        # The question mark of "could you tell Bo that it is ready?" is the request's.
        end = len(said.text[:end].rstrip("? "))
    for tag in said.find("tag", start, end)[-1:] if start > said.start and not colon else ():
        # So is the ", would you?" at its end.
        before = said.text[: tag.start].rstrip()
        end = len(before) - 1 if before.endswith(",") and not words(said.text[tag.end : end]) else end
    if quote := _QUOTATION.match(said.text, max(start - 1, 0)) or _QUOTATION.match(said.text, start):
        is_followed_by_a_wish = said.find("anonymous", quote.end()) or any(e.start >= quote.end() for e in hidden)
        end = quote.end() if is_followed_by_a_wish else end
    text = [marked(said, "text", start, end)] if words(said.text[start:end]) or (texts and start < end) else []
    if text and [said.text[start:end].strip(".! ")] == [
        said.text[e.start : e.end] for e in said.find("nobody", start, end)
    ]:
        text = []
    if not (text or said.awaited) and (earlier := _said_before(said, head)):
        text, end = [earlier], earlier.end
    named = list({each.start: each for each in (*head, *last)}.values())
    return replace(
        said,
        spans=[
            *named,
            *text,
            # Without a mark after it, a text runs to the end of the message.
            *([marked(said, "after_text", end, said.end)] if text and end < said.end else ()),
            *(marked(said, "hidden", e.start, e.end) for e in hidden if e.start < start or not text),
            *(Span(slot="", start=e.start, end=e.end, value="hidden") for e in hidden if text and e.start >= start),
        ],
    )


def _said_before(said: Said, readers: list[Span]) -> Span | None:
    """In "The room is free. Let Bo know", the text comes first."""
    for reader in (readers or said.find("pronoun"))[-1:]:
        pauses = list(_PAUSE.finditer(said.text, said.start, reader.start))
        if not pauses or len(words(said.text[said.start : pauses[-1].start()])) < _LEAST_TEXT:
            return None
        order = said.part(pauses[-1].end(), said.end)
        is_of_another_text = order.find("noun") or order.find("replying") or order.find("nobody", reader.end)
        if order.find("informing", order.start, reader.start) and not is_of_another_text:
            return marked(said, "text", said.start, pauses[-1].start())
    return None


def _first_run(said: Said, names: list[Span]) -> list[Span]:
    """In "tell Ana and Bo that Cy is late", the readers are the names that "and" joins."""
    run = names[:1]
    for each in names[1:]:
        between = said.text[run[-1].end : each.start]
        is_listed = said.find("and", run[-1].end, names[-1].start) or "&" in between
        if (
            each.slot == run[-1].slot
            and not (is_listed and len(words(between)) <= 2)
            and not said.follows("refused", run[-1].start)
        ):
            break
        run.append(each)
    return run


def _after_the_lead(said: Said, after: int, marked_start: int, *, is_marked: bool) -> int:
    """Where the text starts: at its mark, or earlier if the tagger left out its first words."""
    place = after
    skipped = [
        *said.find("lead"),
        *(said.find("opinions") if said.intent == "request_feedback" else ()),
        *said.find("anonymous"),
        *said.find("named"),
        *(e for e in said.spans if e.slot == "hidden"),
    ]
    for each in sorted(skipped, key=lambda each: each.start):
        if each.start < marked_start and each.end > place and not words(said.text[place : each.start]):
            place = each.end
    place += len(said.text[place:]) - len(said.text[place:].lstrip(_EDGES))
    if is_marked:
        is_led_in = said.follows("lead", marked_start) or said.text[marked_start - 1] in "\"“'"
        return marked_start if marked_start < place or (is_led_in and marked_start > place) else place
    rest = _without(said, place, said.end, said.find("nobody"))
    is_passed_on = said.opens_with("passing_on") and (len(rest) > 2 or (rest and rest[0] not in ("a", "an")))
    # Whatever the verb, a few words that run on from the reader's name are the text, unless they only describe it.
    tail = said.part(place, said.end)
    is_wished = any(said.find(kind, said.start, after) for kind in _WISHES)
    is_described = (tail.opens_with("of_a_text") and not is_wished) or tail.find("noun")
    runs_on = not _PAUSE.search(said.text, after, place + 1) and not is_described
    is_passed_on = is_passed_on or (
        runs_on and len(_without(said, place, said.end, said.find("courtesy"))) >= _LEAST_TEXT
    )
    return place if (is_passed_on or said.follows("opens_text", place)) and place < said.end else said.end


def read_draft(said: Said, found: Found) -> None:
    """A text that may hold words for the assistant is not accounted for, so it is shown first."""
    read_people(said, found)
    text = found.values.get("text", "")
    start = said.text.rfind(text) if text else said.end
    end = start + len(text)
    wishes = [*said.find("anonymous"), *(e for e in said.spans if "hidden" in (e.slot, e.value))]
    wishes = [each for each in wishes if not any(overlap(each, named) for named in said.find("named"))]
    is_quoted = bool(text) and said.text[end : end + 1] in ('"', "”")
    outside = [each for each in wishes if each.end <= start or each.start >= end]
    inside = [] if is_quoted else [each for each in wishes if each not in outside]
    plain = [each for each in said.find("anonymous") if each in inside and not words(said.text[each.end : end])]
    if (
        text
        and (inside or said.find("named", start, end))
        and not _without(said, start, end, [*inside, *said.find("named"), *said.find("around_wish")])
    ):
        # The answer to "what should I say?" was only "make it anonymous".
        del found.values["text"]
        outside, inside, plain, text, start = inside, [], [], "", said.end
    if outside:
        found.values["anonymous"] = True
    elif said.find("named", said.start, start):
        found.values["anonymous"] = False
    elif text and said.find("hiding", said.start, start):
        found.values["wish"] = text
    if plain and not said.follows("describing", plain[0].start):
        found.values |= {"anonymous": True, "text": _before(said, start, min(each.start for each in inside)) or text}
        found.sure = found.sure and plain[0].value == next(iter(said.words["anonymous"].phrases))
        found.sure = found.sure and not said.find("manner", start, plain[0].start)
        end = start + len(found.values["text"])
    elif text and not is_quoted and (hints := [*inside, *said.find("hiding", start, end)]):
        found.values["wish"] = _before(said, start, min(each.start for each in hints)) or text
        found.sure = False
    elif text and not outside:
        found.values.setdefault("wish", None)
    for kind in _WISHES if text.startswith(("for ", "on ")) else ():
        if said.find(kind, said.start, start):
            found.values["text"] = f"{next(iter(said.words[kind].phrases))} {text}"
    if text and said.intent == "correct" and said.opens_with("appending"):
        tail = min((each.start for each in said.find("at_the_end", start, end)), default=end)
        found.values["more"] = said.text[start:tail].strip() or text
        del found.values["text"]
    if text and not is_quoted:
        # What a leader sends always goes named, so after a colon it needs no such care.
        is_set_apart = said.text[:start].rstrip().endswith(":") and said.intent != "send_message"
        found.sure = found.sure and (is_set_apart or _is_one_plain_clause(said, start, end))
    found.unused = []


def _is_one_plain_clause(said: Said, start: int, end: int) -> bool:
    goes_on = _PAUSE.search(said.text, start, end) or any(start < each.start < end for each in said.clauses)
    is_misspelt_wish = get_close_matches(next(iter(said.words["anonymous"].phrases)), words(said.text[start:end]))
    return not (
        goes_on or is_misspelt_wish or said.find("aside", start, end) or _may_be_of_the_sending(said, start, end)
    )


def _may_be_of_the_sending(said: Said, start: int, end: int) -> bool:
    """Whatever its words, a wish to stay hidden has to speak of the sender, the reader, the message or the manner.

    So past the text's subject, any of those counts: a pronoun, a denial, an adverb, a sign, or a phrase such as "on the
    sly". One that follows "is", or that leads to a day, a time or a number, only says where or when.
    """
    values = [each for each in said.entities if start <= each.start < end]
    after_subject = start + len(said.text[start:end].split()[0])
    signs = [
        each
        for each in said.find("sending", after_subject, end)
        if not any(e.end > each.start and len(words(said.text[each.end : e.start])) < 2 for e in values)
    ]
    signs = [each for each in signs if not said.follows("being", each.start)]
    has_manner = _MANNER.search(_WITHIN_WORDS.sub("", said.text[start:end]))
    return bool(signs or said.find("persons", after_subject, end) or has_manner)


def _without(said: Said, start: int, end: int, spans: list[Span]) -> list[str]:
    return words(
        "".join(" " if any(e.start <= at < e.end for e in spans) else said.text[at] for at in range(start, end))
    )


def _before(said: Said, start: int, wish: int) -> str:
    """The text up to the clause in which a wish starts."""
    breaks = [each.start() for each in _PAUSE.finditer(said.text, start, wish + 1)]
    breaks += [each.start for each in said.find("turn", start, wish + len("without"))]
    end = max(breaks, default=wish)
    end = end if len(words(said.text[end:wish])) <= _LEAD_WORDS // 2 else wish
    text = said.text[start:end].rstrip(_EDGES)
    trailing = said.find("turn", start, start + len(text))[-1:]
    return (
        said.text[start : trailing[0].start].rstrip(_EDGES)
        if trailing and trailing[0].end == start + len(text)
        else text
    )
