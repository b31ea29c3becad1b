"""Finds whom a message names: `@name`, and for people's messages also "Bruno, ..." or "thanks Bruno"."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from sabia.apps import App
from sabia.apps.topics import Topics
from sabia.common.text import fold, without_quotes
from sabia.room.roster import FIRST_WORD, MAX_NAME, UNSPACED, Alias, Roster

# The sign comes first, so that the search can skip to it.
_AT = re.compile(rf"@(?<![^\W_{UNSPACED}]@)(?<!/@)")
_WORD = re.compile(r"(?<![\w@])[^\W_]+")
# Markdown's closing underscores may follow a name; more of a longer name may not.
_NAME_END = re.compile(rf"_*(?![^\W{UNSPACED}]|[#-]\w)")
_NEXT_WORD = re.compile(r"\W*(\w*)")
_LAST_WORDS = re.compile(r"(?:([\w']+) )?([\w']+) $")
_BEFORE_A_PAUSE = re.compile(r"([\w ]+)[,:]")
_PAUSES = ",:;!?.-–—"
_LOOK = 24
# The enforcer needs a message's mentions before it is understood, and the rules need them after. A roster never
# changes, so unless the room has a new one by then, the second call gets the first one's result.
_found_once = lru_cache(maxsize=128)


class Mentions(NamedTuple):
    bots: Sequence[str]
    people: Sequence[str]
    rest: str
    """The text without them."""
    by_reply: bool = False
    """The text names nobody, and the message is a reply to this member's."""

    @property
    def bare(self) -> bool:
        return (
            bool(self.bots or self.people)
            and not self.by_reply
            and not any(character.isalnum() for character in self.rest)
        )


class _Found(NamedTuple):
    start: int
    end: int
    alias: Alias


@_found_once
def mentions_by_bot(text: str, roster: Roster, app: App) -> Mentions:
    if "@" not in text:
        return Mentions((), (), text)
    text = _normal(text)
    return _collect(text, list(_with_at(fold(without_quotes(text)), roster.aliases(app))))


@_found_once
def mentions_by_person(text: str, sender: str, roster: Roster, app: App, language: str) -> Mentions:
    text = _normal(text)
    folded = fold(without_quotes(text))
    aliases = roster.aliases(app)
    found = list(_with_at(folded, aliases))
    for name in _without_at(folded, aliases):
        is_topic = name.alias.bot and app.topics[language].find(name.alias.name)
        if name.alias.member != sender and not is_topic and _is_called(folded, name, app.words[language]):
            found.append(name)
    return _collect(text, sorted(found))


def people_called_by_bot(text: str, roster: Roster, app: App) -> list[str]:
    """Whom a bot speaks to by name alone, at the start of its message: "Bruno, try again"."""
    name = _name_at(fold(text[: 2 * MAX_NAME]), 0, roster.aliases(app))
    return [name.member] if name and not name.bot else []


def calls_the_bots(text: str, words: Mapping[str, Topics]) -> bool:
    """Tells "hey bots, look" from "bots are clever"."""
    opening = _BEFORE_A_PAUSE.match(fold(text[:_LOOK]))
    if not opening or not (called := words["the_bots"].spans(opening[1])) or called[-1].end < len(opening[1]):
        return False
    before = opening[1][: called[-1].start].strip()
    return not before or _ends_with(words["opener"], before)


def _normal(text: str) -> str:
    return unicodedata.normalize("NFC", text.replace("\\_", "_"))


def _name_at(folded: str, start: int, aliases: Mapping[str, Sequence[Alias]]) -> Alias | None:
    first = FIRST_WORD.match(folded, start)
    for alias in aliases.get(first[0], ()) if first else ():
        if folded.startswith(alias.name, start) and _NAME_END.match(folded, start + len(alias.name)):
            return alias
    return None


def _with_at(folded: str, aliases: Mapping[str, Sequence[Alias]]) -> Iterator[_Found]:
    for at in _AT.finditer(folded):
        if alias := _name_at(folded, at.end(), aliases):
            yield _Found(at.start(), at.end() + len(alias.name), alias)


def _without_at(folded: str, aliases: Mapping[str, Sequence[Alias]]) -> Iterator[_Found]:
    for word in _WORD.finditer(folded):
        if word[0] in aliases and (alias := _name_at(folded, word.start(), aliases)):
            yield _Found(word.start(), word.start() + len(alias.name), alias)


def _is_called(folded: str, name: _Found, words: Mapping[str, Topics]) -> bool:
    """Tells "Bruno, look" and "right, Bruno?" from "I asked Bruno" and "Bruno said so"."""
    before = folded[max(0, name.start - _LOOK) : name.start]
    after = folded[name.end : name.end + _LOOK]
    last = _LAST_WORDS.search(before)
    opens = before.rstrip()[-1:] in _PAUSES or bool(last and _ends_with(words["opener"], last[0].rstrip()))
    closes = after.lstrip()[:1] in _PAUSES or not any(character.isalnum() for character in after)
    if opens and closes:
        return True
    if not name.alias.shown or name.alias.name in words["everyday"].phrases:
        return False
    asks = folded.rstrip().endswith("?")
    if opens:
        following = _NEXT_WORD.match(after)
        is_report = bool(following and words["report"].find(following[1]))
        return not is_report or (asks and after[:1] == " ")
    return closes and asks and not (last and words["about"].find(last[2]))


def _ends_with(phrases: Topics, text: str) -> bool:
    return any(span.end == len(text) for span in phrases.spans(text))


def _collect(text: str, found: Sequence[_Found]) -> Mentions:
    if not found:
        return Mentions((), (), text)
    bots: dict[str, None] = {}
    people: dict[str, None] = {}
    pieces = []
    position = 0
    for start, end, alias in found:
        if start >= position:
            (bots if alias.bot else people)[alias.member] = None
            pieces.append(text[position:start].rstrip(" ,*_"))
            position = end
    pieces.append(text[position:])
    rest = " ".join(filter(None, (piece.lstrip(" ,:;*_") for piece in pieces))).strip()
    return Mentions(list(bots), list(people), rest.replace(" ?", "?").replace(" !", "!"))
