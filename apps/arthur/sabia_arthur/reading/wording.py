"""What the words of a message point to, by its marked spans and by the lists in `words.yaml`."""

from __future__ import annotations

import re
from collections.abc import Sequence

from sabia.memory import significant, substance
from sabia.sdk import fold, words
from sabia.sdk.tasks import Said, Span

TOPICS = ("name", "age", "works", "studies", "has_children", "home", "origin")
_DETERMINER = re.compile(r"^(?:an?|the|my|our|some|this|that) ", re.IGNORECASE)


def has(said: Said, kind: str, text: str | None = None) -> bool:
    """Whether the message, or else `text`, has a phrase of that list."""
    return bool(said.words[kind].spans(_plain(said.own_text if text is None else text)))


def opens_with(said: Said, kind: str) -> bool:
    return any(span.start == 0 for span in said.words[kind].spans(_plain(said.own_text)))


def without(said: Said, text: str, *kinds: str) -> str:
    """The text, with spaces in place of the phrases of those lists."""
    plain = _plain(text)
    for span in (span for kind in kinds for span in said.words[kind].spans(plain)):
        text = text[: span.start] + " " * (span.end - span.start) + text[span.end :]
    return text


def marked(said: Said, slot: str) -> list[str]:
    return [value_of(said, span) for span in said.spans if span.slot == slot]


def value_of(said: Said, span: Span) -> str:
    """A span may stop within a word, such as "Mary-Kate" or "ana_92"."""
    rest = re.match(r"(?:-?\w)*", said.text[span.end :])
    return span.value + (rest[0] if rest else "")


def topic_of(said: Said, text: str) -> str:
    """The one profile topic that the text names, if any."""
    found = {topic for topic in TOPICS if has(said, f"topic_{topic}", text)}
    found |= {"origin"} if re.search(r"\bfrom\W*$", text) else set()
    if found == {"name", "has_children"}:
        return "children_names"
    if len(found) > 1:
        # "For a living" and "where I come from" also have words of other topics.
        found -= {"home"}
    return found.pop() if len(found) == 1 else ""


def subject_of(said: Said, text: str, *ignored: str) -> list[str]:
    """The words of substance, without those that only ask and those of the lists `ignored`."""
    rest = without(said, text, "asking", *ignored)
    written = significant(rest, said.language)
    return [written[stem] for stem in substance(rest, said.language) if stem != "s"]


def beside_topics(said: Said, text: str) -> list[str]:
    """What a text is about, other than a profile topic: "dog", in "my dog's name"."""
    return subject_of(said, text, *(f"topic_{topic}" for topic in TOPICS))


def as_name(text: str) -> str:
    """With capitals, if it was typed with none or with nothing else."""
    text = re.sub(r"['’]s$", "", text.strip(" .,!?"))
    is_uncased = text.islower() or (text.isupper() and len(text) > 2)
    if not is_uncased or re.search(r"[\d_]", text):
        return text
    return re.sub(r"(?<= )(?:D[aeiou]|D[ao]s|Van|Von|The)\b", lambda found: found[0].lower(), text.title())


def without_determiner(name: str) -> str:
    return _DETERMINER.sub("", name)


def thing_key(name: str) -> str:
    """The same for "Cell phones" and "cellphone"."""
    return re.sub(r"(?:ie|y|e)$", "", re.sub(r"(?<!s)s$", "", "".join(words(name))))


def find_thing(name: str, known: Sequence[str], *, in_part: bool = False) -> str | None:
    """Which of the objects that he knows this is. With `in_part`, "dog" finds "dog rex"."""
    name = without_determiner(name)
    wanted = set(map(thing_key, words(name)))
    same = [each for each in known if thing_key(each) == thing_key(name)]
    wider = [each for each in known if in_part and wanted and wanted <= set(map(thing_key, words(each)))]
    return (same or wider)[-1] if same or wider else None


def _plain(text: str) -> str:
    return fold(text).replace("’", "'")
