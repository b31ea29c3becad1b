"""A face that is not the account holder's: he is polite, and neither tells nor keeps anything."""

from __future__ import annotations

from collections.abc import Sequence

from sabia_arthur.reading import acts
from sabia_arthur.reading.intents import MOODS
from sabia_arthur.scene import Chat, Question, Say, Scene, Step

_HARMLESS = ("thank", "bye", "met", "how_are_you", "who_are_you", "own_life", "help", "privacy", "nod")
_FOR_THE_ENDPOINT = (*MOODS, "other", "joke", "weather")


def is_visitor(scene: Scene, awaited: str, said: Sequence[acts.Act]) -> bool:
    """With no face in view the holder speaks, except that the name he asked a visitor for is still the visitor's."""
    return scene.sight == "other" or (scene.sight == "nobody" and awaited == "visitor" and bool(_name_in(said)))


def answer_visitor(scene: Scene, said: Sequence[acts.Act]) -> tuple[list[Step], Question | None]:
    if name := _name_in(said):
        return [Say("visitor.met", {"name": name}), Say("visitor.limits")], None
    if acts.Social("greet") in said or not scene.acquaintance.visited:
        return [Say("greet.stranger"), Say("visitor.unknown"), Say("question.name")], Question(topic="visitor")
    match said[0]:
        case acts.Social(kind) if kind in _HARMLESS:
            return [Say(f"social.{kind}")], None
        case acts.Social(kind) if kind in _FOR_THE_ENDPOINT:
            return [Chat(f"social.{kind}")], None
        case acts.Recall(tentative=True):
            return [Chat()], None
    return [Say("visitor.limits")], None


def _name_in(said: Sequence[acts.Act]) -> str:
    return next((str(act.facts["name"]) for act in said if isinstance(act, acts.Tell) and "name" in act.facts), "")
