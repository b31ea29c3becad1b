"""Tells the words that are to be passed on from the words that say where to."""

from __future__ import annotations

import re

from sabia_assistant.reading.cues import PEOPLE
from sabia_assistant.reading.sketch import Sketch

ANONYMOUS = (
    r"anonymous(?:ly)?|anon|incognito|secretly|(?:without|hide|hiding|leave out|omit) (?:\S+ )?my (?:name|identity)"
    r"|(?:keep|leave) my name (?:out|off|hidden|secret|private)(?: of it)?"
    r"|(?:dont|do not|without) (?:say|tell|mention|reveal|show|includ|us|sign|let)\w* (?:(?:him|her|them|know|that) )*"
    r"(?:my name|who (?:i am|its from|it is from|sent it)|(?:its|it is|it was|it came) (?:from )?me)"
)
NAMED = r"(?:not|non -) anonymous(?:ly)?|(?:with|under|include|use) my name|sign it"
_AFTERTHOUGHT = (
    rf"(?:(?:[,.;(-]|but|and|please|(?:send|keep|make|do) (?:it|this|me)|stay) )*(?:{ANONYMOUS})(?: (?:[.!)]|please))*$"
)
_TARGET = rf"{PEOPLE}|GROUP|group|him|her|them"
_FILLER = (
    r"(?: (?:group|members|poll|survey|question|know|(?:on|about) this|please|anonymously|,"
    r"|(?:an? |this |the following )(?:\S+ )?(?:message|note|text|announcement|question)"
    r"|for (?:some |their )?feedback|feedback|(?:and )?(?:tell|telling|ask|asking) "
    rf"(?:him|her|them)|{ANONYMOUS}|{NAMED}))*"
)
_OPENS = r"(?::|saying(?: that)?|(?:that|which) says|to say(?: that)?)(?: :)?"
_TO_THE_END = (
    r"(?:announce|say|send)(?: that)? (?!an? |my |to |feedback)(.+) to "
    rf"(?:the |my )?(?:{PEOPLE}|GROUP)(?: group)?(?: [.!])?$"
)


def split_body(words: Sketch, kind: str, cue_at: int) -> tuple[Sketch, Sketch]:
    """The instruction, and the text that it carries."""
    after = words.part(cue_at)
    head, body = _split(after, kind)
    body, afterthought = split_afterthought(body, kind)
    return Sketch(words.text, [*head.tokens, *words.part(0, cue_at).tokens, *afterthought.tokens]), body


def split_afterthought(body: Sketch, kind: str) -> tuple[Sketch, Sketch]:
    """A closing "but keep it anonymous" is for the assistant."""
    found = body.search(_AFTERTHOUGHT) if kind == "send_message" else None
    end = found.start() if found else len(body.line)
    return body.part(0, end), body.part(end)


def _split(words: Sketch, kind: str) -> tuple[Sketch, Sketch]:
    opener = words.search(rf"{_OPENS}|(?:that )?QUOTE")
    target = words.search(rf"(?:{_TARGET}){_FILLER}")
    if opener and (not target or opener.start() <= target.end() + 1):
        quote = words.search("QUOTE")
        if quote and quote.start() <= opener.end() + 1 and _ends_with_the_quote(words, quote):
            return words.without(quote), words.part(*quote.span())
        return words.part(0, opener.start()), words.part(opener.start() if "QUOTE" in opener[0] else opener.end())
    if middle := words.search(_TO_THE_END):
        return words.part(middle.end(1)), words.part(*middle.span(1))
    links = {"send_feedback": "that|is|-", "request_feedback": "on|about|-"}.get(kind, "that|-|\\.")
    link = words.search(links)
    if target and not (link and link.end() < target.start() and kind != "request_feedback"):
        is_linked = re.match(rf" (?:{links})(?!\S)(?! (?:is|was) )", words.line[target.end() :])
        start = target.end() + (is_linked.end() if is_linked else 0)
        body = words.part(start)
        return words.part(0, target.end()), body if re.search(r"[^\s.?!]", body.line) else body.part(0, 0)
    return (words.part(0, link.start()), words.part(link.end())) if link else (words, words.part(0, 0))


def _ends_with_the_quote(words: Sketch, quote: re.Match[str]) -> bool:
    rest = words.part(quote.end())
    return not rest.tokens or bool(rest.search(rf"^(?:to|[,.]|but|and|please|{ANONYMOUS})"))
