"""A question on someone's facts that fits no template: one topic's words, a person, and nothing else of substance."""

from __future__ import annotations

import re

from sabia.text import fold
from sabia_arthur.reading.acts import ME, Ask
from sabia_arthur.reading.lexicon import FUNCTION_WORDS
from sabia_arthur.reading.names import likely_name
from sabia_arthur.reading.text import CHILD, any_of, pattern

_TOPICS = {
    "age": pattern(r"\b" + any_of("how_(?:old|young) age years_old")),
    "children": pattern(rf"\b{CHILD}"),
    "studies": pattern(r"\b" + any_of("stud(?:y|ies|ying|ent) major school university college subject course degree")),
    "works": pattern(r"\b" + any_of("work(?:s|ing)? job profession occupation career employer (?:un)?employed")),
    "home": pattern(r"\b" + any_of("lives? living city town hometown")),
}
_IDLE = pattern(
    r"\b"
    + any_of(
        "know remember recall remind tell told say said give idea chance happen currently exactly actually got kind "
        "sort type line field names? named called number think wonder curious like go goes right days guess"
    )
)
_SEEKS_ADVICE = pattern(r"\b(?:should|(?:can|could|shall) I|how (?:do|does|to|can)|why)\b")
_WORD = re.compile(r"[\w'.-]+")
_DETERMINERS = ("a", "an", "the", "my", "our", "your", "his", "her", "this", "that")


def read_gist(clause: str) -> Ask | None:
    topics = [topic for topic, said in _TOPICS.items() if said.search(clause)]
    if len(topics) != 1 or _SEEKS_ADVICE.search(clause):
        return None
    rest = [word.removesuffix("'s") for word in _WORD.findall(_IDLE.sub("", _TOPICS[topics[0]].sub("it", clause)))]
    places = [index for index, word in enumerate(rest) if fold(word) not in FUNCTION_WORDS]
    if not places:
        return Ask(ME, topics[0]) if {"i", "my"} & set(map(fold, rest)) else None
    first, last = places[0], places[-1]
    is_a_thing = first > 0 and fold(rest[first - 1]) in _DETERMINERS
    name = None if is_a_thing else likely_name(" ".join(rest[first : last + 1]))
    return Ask(name, topics[0], tentative=True) if name else None
