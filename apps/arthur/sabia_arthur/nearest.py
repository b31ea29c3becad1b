"""Finds the fact or episode that is nearest in meaning to a question about the speaker's life."""

from __future__ import annotations

from collections.abc import Sequence

from sabia.memory import Event, likeness
from sabia_arthur.reading.acts import Facts
from sabia_arthur.reading.cues import with_kinds

_QUESTIONS = {
    "age": ("How old am I?", "What is my age?", "How many years old am I?"),
    "job": ("What is my job?", "What do I do for a living?", "How do I make my money?", "What is my line of work?"),
    "workplace": ("Where do I work?", "Who is my employer?"),
    "subject": ("What do I study?",),
    "school": ("Where do I study?",),
    "children": ("How many children do I have?", "Am I a parent?"),
    "children_names": ("What is my child called?",),
    "home": ("Where do I live?", "Where is my home?"),
    "origin": ("Where do I come from?", "Where was I born?", "Where did I grow up?", "Where was I brought up?"),
}
_NEAR_FACT, _NEAR_SOUGHT_FACT, _NEAR_EPISODE = 0.65, 0.5, 0.36
"""The likeness from which each is worth offering. Any two questions about "I" and "my" are somewhat alike."""


def nearest(cue: str, facts: Facts, episodes: Sequence[Event], *, seeks_a_fact: bool) -> str | Event | None:
    """A fact's topic, or an episode, if one is near enough. It blocks, so call it on a thread."""
    enough = _NEAR_SOUGHT_FACT if seeks_a_fact else _NEAR_FACT
    leads: list[tuple[float, str | Event]] = [
        (likeness(cue, questions) - enough, topic) for topic, questions in _QUESTIONS.items() if facts
    ]
    leads += [(likeness(cue, [event.text, _in_general(event)]) - _NEAR_EPISODE, event) for event in episodes]
    lead, found = max(leads, key=lambda each: each[0], default=(-1, None))
    is_unknown = isinstance(found, str) and found not in facts
    return None if lead < 0 or is_unknown else found


def _in_general(event: Event) -> str:
    return " ".join(with_kinds(event.words))
