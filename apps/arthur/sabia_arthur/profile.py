"""A person's facts: how they change, which to ask for next, and how they are stored and said."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from sabia.memory import significant
from sabia.sdk import fold
from sabia_arthur.reading.acts import EVERYTHING, Amend, Facts, Tell, Value
from sabia_arthur.reading.wording import as_name, without_determiner

LABELS = {
    "name": "Name",
    "age": "Age",
    "works": "Works",
    "job": "Job",
    "workplace": "Workplace",
    "studies": "Studies",
    "subject": "Subject",
    "school": "School",
    "has_children": "Has children",
    "children": "Children",
    "children_names": "Children's names",
    "home": "Lives in",
    "origin": "Comes from",
}
DETAILS = {
    "works": ("job", "workplace"),
    "studies": ("subject", "school"),
    "has_children": ("children", "children_names"),
}
"""The yes-or-no facts, and those that hold only with a yes."""
ICE_BREAKERS = ("age", "works", "studies", "has_children")
_FOLLOW_UPS = {"job": "works", "subject": "studies", "children": "has_children", "children_names": "has_children"}
QUESTIONS = (*ICE_BREAKERS, *_FOLLOW_UPS)
# Short-term memory shows a fact's value without its label.
_NO_AND_YES = {
    "works": ("does not work", "works"),
    "studies": ("does not study", "studies"),
    "has_children": ("no children", "has children"),
}
_RANGES = {"age": range(1, 123), "children": range(1, 31)}


class Statement(NamedTuple):
    """A reply's key, to follow `you.` or `they.`, and its values."""

    key: str
    values: Mapping[str, Value]


def implausible(facts: Facts) -> list[str]:
    return [topic for topic, allowed in _RANGES.items() if topic in facts and facts[topic] not in allowed]


def with_told(facts: Facts, tell: Tell) -> Facts:
    new = facts | tell.facts
    for topic, details in DETAILS.items():
        if tell.facts.get(topic) is False:
            new = without(new, *details)
        elif any(detail in tell.facts for detail in details):
            new[topic] = True
    if "job" in tell.facts and "workplace" not in tell.facts and facts.get("job", new["job"]) != new["job"]:
        new = without(new, "workplace")
    names = names_of_children(new)
    if tell.adds:
        names = new["children_names"] = list(dict.fromkeys([*names_of_children(facts), *names]))[
            : _RANGES["children"][-1]
        ]
    count = int(str(new.get("children", 0)))
    if len(names) > count and "children_names" not in tell.facts:
        new = without(new, "children_names") if count else new
    elif len(names) > count and (count or len(names) > 1):
        new["children"] = len(names)
    return new


def as_correction(facts: Facts, amend: Amend) -> Tell | Amend:
    """The new fact, if the wrong words are the value of one."""
    wrong, right = (without_determiner(each) for each in (amend.wrong, amend.right))
    names = names_of_children(facts)
    if fold(wrong) in map(fold, names):
        return Tell({"children_names": [as_name(right) if fold(each) == fold(wrong) else each for each in names]})
    for topic, value in facts.items():
        if isinstance(value, str) and fold(value) == fold(wrong):
            return Tell({topic: as_name(right) if topic == "name" else right})
        if topic in _RANGES and str(value) == wrong and right.isdecimal():
            return Tell({topic: int(right[:6])})
    return amend


def holding(facts: Facts, text: str) -> list[str]:
    """The topics whose value the text names."""
    typed = significant(text, "en").keys()
    values = {topic: value if isinstance(value, list) else [value] for topic, value in facts.items()}
    stems = {topic: [significant(str(each), "en").keys() for each in own] for topic, own in values.items()}
    return [
        topic
        for topic, own in stems.items()
        if topic not in DETAILS and typed and any(each and (each <= typed or typed <= each) for each in own)
    ]


def without(facts: Facts, *topics: str) -> Facts:
    dropped = {each for topic in topics for each in (topic, *DETAILS.get(topic, ()))}
    return {topic: value for topic, value in facts.items() if topic not in dropped}


def names_of_children(facts: Facts) -> list[str]:
    names = facts.get("children_names")
    return names if isinstance(names, list) else []


def next_question(facts: Facts, asked: Collection[str]) -> str | None:
    """A follow-up to what they have said comes before a new ice-breaker."""
    follow_ups = [topic for topic, parent in _FOLLOW_UPS.items() if facts.get(parent)]
    return next((topic for topic in (*follow_ups, *ICE_BREAKERS) if topic not in facts and topic not in asked), None)


def group_of(topic: str) -> str:
    return next((parent for parent, details in DETAILS.items() if topic in details), topic)


def statements(facts: Facts, topic: str) -> list[Statement]:
    """What answers a question on this topic; nothing, if he does not know."""
    if topic == EVERYTHING:
        return [each for group in (*ICE_BREAKERS, "home", "origin") for each in statements(facts, group)]
    if topic == "children_names" and facts.get("has_children") and topic not in facts:
        return []
    return list(_statements(facts, group_of(topic)))


def _statements(facts: Facts, group: str) -> Iterator[Statement]:
    if group not in facts:
        return
    if facts[group] is False:
        yield Statement(f"{group}.no", facts)
    elif group == "has_children":
        count, names = facts.get("children"), names_of_children(facts)
        yield Statement("one_child" if count == 1 else "children" if count else group, facts)
        if names:
            is_all = count in (None, len(names))
            yield Statement(("child_name" if len(names) == 1 else "children_names") if is_all else "some_names", facts)
    else:
        details = [detail for detail in DETAILS.get(group, ()) if detail in facts]
        yield Statement(".".join([group, *details]), facts)


def as_text(facts: Facts) -> dict[str, str]:
    def text(topic: str, value: Value) -> str:
        if isinstance(value, bool):
            return _NO_AND_YES[topic][value]
        return ", ".join(value) if isinstance(value, list) else str(value)

    return {topic: text(topic, facts[topic]) for topic in LABELS if topic in facts}


def labelled(stored: Mapping[str, str]) -> dict[str, str]:
    """As a table shows them."""
    facts = from_text(stored)
    answers = {topic: "yes" if facts[topic] else "no" for topic in DETAILS if topic in facts}
    return {label: answers.get(topic, stored[topic]) for topic, label in LABELS.items() if topic in facts}


def from_text(stored: Mapping[str, str]) -> Facts:
    def value(topic: str, text: str) -> Value:
        if topic in DETAILS:
            return text == _NO_AND_YES[topic][True]
        return int(text) if topic in _RANGES else text.split(", ") if topic == "children_names" else text

    return {topic: value(topic, text) for topic, text in stored.items() if topic in LABELS}
