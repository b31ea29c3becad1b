"""A reply in the making."""

from __future__ import annotations

from sabia.sdk.tasks import Said
from sabia_arthur import profile
from sabia_arthur.feelings import Feeling
from sabia_arthur.reading import acts
from sabia_arthur.reading.acts import Act, Context
from sabia_arthur.scene import Question, Say, Scene, Step

_ROOMS_KEPT = 8
_ONLY_NOW = ("face", "anything", "share", "facts", "replace", "picture")
"""Questions that only the very next message can answer."""


class Talk:
    def __init__(self, scene: Scene, said: Said, feeling: Feeling) -> None:
        self.scene, self.said, self.text, self.feeling = scene, said, said.text, feeling
        self.known = scene.acquaintance.model_copy(deep=True)
        self.facts = profile.from_text(scene.facts)
        self.steps: list[Step] = []
        self.open = self.known.open.pop(scene.room, None)
        self.awaited = self.open.topic if self.open else ""
        self.asks: Question | None = None
        self.leads = False
        """Whether it is his turn to ask something."""
        self.listens = False
        """The talk has moved on, as to how they feel, so a yes is no longer an answer to his question."""
        self.greeted = False
        self.pictures = list(scene.pictures)
        known = self.known
        has_picture = bool(self.pictures or self.awaited == "thing")
        awaited = "name" if self.awaited == "visitor" else self.awaited
        self.context = Context(awaited, self.facts, known.last_facts, has_picture, known.on_episode)
        self.last_topic, known.last_asked = known.last_asked[1], (known.last_asked[0], "")
        known.last_facts, known.last_events, known.on_episode, known.last_room = [], [], False, scene.room

    def say(self, key: str, **values: object) -> None:
        self.steps.append(Say(key, values))

    def ask(self, question: Question, key: str = "", **values: object) -> None:
        self.asks = question
        self.mark_asked(question.topic)
        self.say(key or f"question.{question.topic}", **values)

    def mark_asked(self, *topics: str) -> None:
        self.known.asked = list(dict.fromkeys([*self.known.asked, *topics]))

    def is_answered_by(self, act: Act) -> bool:
        if isinstance(act, acts.Tell):
            return profile.group_of(self.awaited) in map(profile.group_of, act.facts)
        is_its_name = isinstance(act, acts.NameThing) and self.awaited == "thing"
        return isinstance(act, acts.Confirm) or act == acts.Social("decline") or is_its_name

    def turn_to_episode(self, step: Step) -> None:
        self.known.on_episode = True
        self.steps.append(step)

    def keep_question(self, *, answered: bool) -> None:
        """A question outlasts one message on something else."""
        question = self.asks
        if not question and self.open and not (answered or self.open.ignored or self.awaited in _ONLY_NOW):
            question = self.open.model_copy(update={"ignored": True})
        if question:
            self.known.open = dict([*self.known.open.items(), (self.scene.room, question)][-_ROOMS_KEPT:])
