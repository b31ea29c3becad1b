"""Corrects the tagger's marks with the names that the assistant knows: the roster's, and the speaker's groups."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from sabia.sdk import Entity, fold, words
from sabia.sdk.tasks import Said, Span
from sabia_assistant.directory import Directory

_NAME_WORD = re.compile(r"#?[^\W_]+(?:(?:['’](?!s\b)|-)[^\W_]+)*")
_QUOTATION = re.compile(r'["“]([^"“”]+)["”]')
_END_OF_PHRASE = re.compile(r"[,;!?]|\.(?!\w)|\s-\s|$")
_MOMENTS = ("date", "time", "duration")


def overlap(one: Span | Entity, other: Span | Entity) -> bool:
    return one.start < other.end and other.start < one.end


def marked(said: Said, slot: str, start: int, end: int) -> Span:
    return Span(slot=slot, start=start, end=end, value=said.text[start:end], confidence=1)


def name_after(said: Said, kind: str, start: int | None = None, slot: str = "name") -> list[Span]:
    """Where the tagger marked nothing: the words after "called" or "about", up to a pause, a moment or a known name."""
    for lead in said.find(kind, start)[-1:]:
        first = said.end - len(said.text[lead.end : said.end].lstrip(" :\"“'"))
        pause = _END_OF_PHRASE.search(said.text, first, said.end)
        values = [each for each in said.entities if each.kind in _MOMENTS or each.start == first]
        stops: list[Span | Entity] = [*said.known, *values, *said.find("after_name", first)]
        stops = [each for each in stops if each.end > first]
        end = min([pause.start() if pause else said.end, *(each.start for each in stops)])
        for link in reversed(said.find("link", first, end) if first < end else ()):
            end = end if words(said.text[link.end : end]) else link.start
        name = marked(said, slot, first, first + len(said.text[first:end].rstrip(" \"”'")))
        is_a_word = any(each.end - each.start == len(name.value) for each in said.find("nobody", first, name.end))
        return [name] if words(name.value) and not is_a_word else []
    return []


def with_names(said: Said, directory: Directory, groups: Sequence[str]) -> Said:
    known = list(_groups(said, groups))
    known += [each for each in _people(said, directory) if not any(overlap(each, group) for group in known)]
    known.sort(key=lambda each: each.start)
    # A new name, a purpose or a text may well hold a known name.
    holders = (
        "text",
        "name",
        "hidden",
        "purpose",
        *(("group",) if said.intent == "make_group" and said.awaited != "person" else ()),
    )
    wider = [
        span
        for span in said.spans
        if span.slot in holders and any(overlap(span, e) and span.end - span.start > e.end - e.start for e in known)
    ]
    free = [each for each in known if not any(overlap(each, span) for span in wider)]
    tagged = [span for span in said.spans if span.slot and not any(overlap(span, each) for each in free)]
    if any(each.slot == "person" for each in free):
        tagged = [each for each in tagged if not _only_opens_a_sentence(said, each)]
    spans = [*free, *filter(None, (_tidied(said, span) for span in tagged))]
    for quote in _QUOTATION.finditer(said.text):
        if said.intent.endswith("_appointment") and said.follows("before_purpose", quote.start()):
            purpose = marked(said, "purpose", *quote.span(1))
            spans = [*(each for each in spans if not overlap(each, purpose)), purpose]
    return replace(said, known=known, spans=sorted(spans, key=lambda each: each.start))


def _only_opens_a_sentence(said: Said, span: Span) -> bool:
    """The tagger takes an unknown word with a capital for a name. Beside a known one, it must be in a list."""
    is_first = said.text[: span.start].rstrip()[-1:] in ("", ".", "!", "?")
    following = said.text[span.end :].lstrip()
    is_listed = following[:1] in ",:&+" or words(following)[:1] in [[each] for each in said.words["and"].phrases]
    return span.slot == "person" and is_first and not is_listed


def _groups(said: Said, groups: Sequence[str]) -> Iterator[Span]:
    taken: list[Span] = []
    for name in sorted(groups, key=len, reverse=True):
        for found in re.finditer(rf"(?<!\w){re.escape(fold(name))}(?!\w)", fold(said.text)):
            span = marked(said, "group", *found.span())
            if _may_be_a_name(said, span) and not any(overlap(span, each) for each in taken):
                taken.append(span)
                yield span


def _people(said: Said, directory: Directory) -> Iterator[Span]:
    tokens, at = list(_NAME_WORD.finditer(said.text)), 0
    while at < len(tokens):
        start, end = tokens[at].span()
        at += 1
        if not (directory.named(said.text[start:end]) and _may_be_a_name(said, marked(said, "person", start, end))):
            continue
        tagged = [span for span in said.spans if span.slot == "person" and span.start <= start < span.end]
        for token in tokens[at:]:
            # "Ana Souza" is not the only Ana, if she is Ana Lima.
            is_surname = token[0][0].isupper() and token[0] != "I" and any(token.end() <= e.end for e in tagged)
            is_surname = is_surname and not directory.named(token[0])
            is_own = token[0].lower() not in words(said.text[start:end]) and directory.named(
                said.text[start : token.end()]
            )
            if said.text[end : token.start()].strip() or not (is_surname or is_own):
                break
            end, at = token.end(), at + 1
        yield marked(said, "person", start, end)


def _may_be_a_name(said: Said, span: Span) -> bool:
    """Someone called Will, or a group called Meeting, must not hide that word everywhere."""
    if any(overlap(span, each) and each.slot == span.slot for each in said.spans):
        return True
    if any(each.kind == "date" and each.start <= span.start and span.end <= each.end for each in said.entities):
        return False
    is_common = any(
        each.value and each.end - each.start == len(span.value)
        for kind in ("common", "everyday", "meeting")
        for each in said.find(kind, span.start, span.end)
    )
    return not is_common or (span.value[0].isupper() and span.value != "I" and bool(words(said.text[: span.start])))


def _tidied(said: Said, span: Span) -> Span | None:
    """A name ends where a day or a time begins, and a pronoun is no name."""
    if span.slot in ("text", "hidden", "name"):
        return span
    if span.slot in ("place", "purpose") and said.follows("article", span.start):
        start = said.find("article", said.start, span.start)[-1].start
        is_a_detail = said.intent == "make_appointment" and words(said.text[said.start : start])[1:]
        span = marked(said, span.slot, start, span.end) if is_a_detail else span
    rooms = said.find("room", span.end)[:1] if span.slot == "place" else []
    end = max([span.end, *(each.end for each in rooms if each.start == span.end + 1)])
    for each in said.entities:
        is_second = any(other.kind == each.kind and other.end <= span.start for other in said.entities)
        if is_second and span.slot == "purpose" and each.start >= span.start and said.follows("link", each.start):
            # In "on Monday, about the exam on Thursday", the second day belongs to the purpose.
            end = max(end, each.end) if len(words(said.text[end : each.start])) < 2 else end
        elif (
            each.kind in _MOMENTS
            and overlap(each, span)
            and span.slot != "group"
            and not (is_second and span.slot == "purpose")
        ):
            end = min(end, each.start)
    for link in reversed(said.find("link", span.start, end) if span.start < end < span.end else ()):
        end = end if words(said.text[link.end : end]) else link.start
    value = said.text[span.start : end].rstrip(" ,.?!") if end > span.start else ""
    is_word = [fold(value)] in ([fold(each.value)] for kind in ("pronoun", "nobody") for each in said.find(kind))
    if not words(value) or is_word:
        return None
    return Span(slot=span.slot, start=span.start, end=span.start + len(value), value=value, confidence=span.confidence)
