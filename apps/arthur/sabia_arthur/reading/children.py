"""Whether a child is the speaker's own. The tagger marks any name that follows "is called"."""

from __future__ import annotations

import re

from sabia.sdk.tasks import Said, Span

_SPEAKER = re.compile(r"\b(?:i|im|ive|we|my|our)\b", re.IGNORECASE)
_OTHER = re.compile(r"\b(?:he|she|they|his|her|their)\b", re.IGNORECASE)
_AS_WHOM = re.compile(r"(?:^|\b(?:i['’]?m|i am|as) an? )(?:\w+ )?$", re.IGNORECASE)


def is_anothers(said: Said, span: Span) -> bool:
    """Whether the last person or pet named before the span is no child of the speaker's, and the talk stays there."""
    others = [each for each in said.find("no_child", 0, span.start) if not _is_the_speaker(said, each)]
    if not others:
        return False
    if span.slot == "child" and not said.find("topic_has_children", others[-1].end, span.start):
        return True
    since = said.text[others[-1].end : span.start]
    is_listed = since.startswith((",", " and")) and not _OTHER.search(since)
    return not (is_listed or _SPEAKER.search(since))


def _is_the_speaker(said: Said, person: Span) -> bool:
    """As in "I'm a dad" and "proud mum of two"."""
    before = said.text[: person.start]
    return bool(_AS_WHOM.search(before)) and not before.lower().endswith(("my ", "our "))
