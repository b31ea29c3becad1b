"""Gathers the sentences of one turn into a single message."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from sabia.sdk import MAX_ATTACHMENTS, Action, Attachment, Reply, Turn
from sabia_arthur import profile
from sabia_arthur.endpoint import CHAT
from sabia_arthur.feelings import Feeling
from sabia_arthur.reading.acts import Facts

KEEP_PRIVATE = "keep_private"
"""The id of the button, which is also the intent of saying so."""
_MAX_LENGTH = 3900
# By the start of a reply's key. They give way to a feeling of the person's.
_EXPRESSIONS = {
    (
        "unknown",
        "default",
        "thing.unknown",
        "recall.none",
        "recall.guess",
        "wrong",
        "fact.implausible",
        "visitor",
    ): "doubt",
    ("greet.known", "greet.seen", "name.new", "face.kept", "thing.learnt", "thing.shown", "social.thank"): "joy",
    ("greet.lookalike", "question.thing"): "surprise",
}
_YES_OR_NO = (*profile.DETAILS, "face", "share", "facts", "replace")


class Speech:
    def __init__(self, turn: Turn) -> None:
        self._turn = turn
        self._keys: list[str] = []
        self._sentences: list[str] = []
        self.pictures: list[Attachment] = []
        self.events: list[int] = []
        """The memories that this turn kept or told."""

    def say(self, key: str, /, **values: object) -> None:
        shown = {
            name: self._turn.formats.all_of(value) if isinstance(value, list) else value
            for name, value in values.items()
        }
        if thing := str(values.get("thing", "")):
            is_plural = thing.endswith("s") and not thing.endswith(("ss", "us"))
            shown["thing_is"] = f"{thing} are" if is_plural else f"{_with_article(thing)} is"
        text = self._turn.phrase(key, **shown)
        self.add(key, self._freshest(text.splitlines()) if key.startswith(("social.", "default")) else text)

    def _freshest(self, wordings: Sequence[str]) -> str:
        """Each line of such a reply is another way to say it. He takes the one that he has not said for longest."""
        said = "\n".join(message.text for message in self._turn.recent if message.sender == self._turn.handle)
        return min(wordings, key=said.rfind, default="")

    def add(self, key: str, text: str) -> None:
        self._keys.append(key)
        self._sentences.append(text)

    def state(self, facts: Facts, topic: str, who: str | None = None) -> bool:
        """Says the facts on a topic, of `who` or else of the speaker. False if there are none."""
        found = profile.statements(facts, topic)
        for key, values in found:
            worded: Mapping[str, object] = {**values, "who": who, "job": _with_article(str(values.get("job", "")))}
            self.say(f"{'they' if who else 'you'}.{key}", **worded)
        return bool(found)

    def reply(self, feeling: Feeling, question: str, *, asleep: bool) -> Reply:
        data: dict[str, object] = {
            "expression": "sleeping" if asleep else self._expression(feeling),
            "felt": feeling.emotion,
            "polarity": feeling.polarity,
        }
        if self._keys[-1] == "thing.offer" or question in _YES_OR_NO:
            data["suggestions"] = ["Yes", "No"]
        if question:
            data["awaiting"] = question
        # Only a reply with nothing of the person's in it may go back to the endpoint as history.
        is_chat = CHAT in self._keys and all(
            key.startswith((CHAT, "greet.stranger", "question.name", "episode.kept")) for key in self._keys
        )
        text = " ".join(self._sentences)[:_MAX_LENGTH]
        act = "question" if question else "inform"
        button = Action(KEEP_PRIVATE, self._turn.phrase("sharing.button"), members=[self._turn.speaker.id])
        actions = [button] if "sharing" in self._keys else []
        return Reply(text, data, CHAT if is_chat else "converse", act, self.pictures[:MAX_ATTACHMENTS], actions)

    def _expression(self, feeling: Feeling) -> str:
        if feeling.expression != "neutral":
            return feeling.expression
        found = (name for starts, name in _EXPRESSIONS.items() if any(key.startswith(starts) for key in self._keys))
        return next(found, "neutral")


def _with_article(noun: str) -> str:
    if noun.startswith("someone "):
        return noun
    is_vowel = noun.lower().startswith(tuple("aeiou")) and not noun.lower().startswith(("uni", "us", "uk", "ux", "eu"))
    return f"{'an' if is_vowel else 'a'} {noun}"
