"""What Arthur does about a message, as a pure function of the scene."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from sabia.sdk import words
from sabia.sdk.tasks import Said
from sabia_arthur import profile
from sabia_arthur.feelings import Feeling
from sabia_arthur.reading import acts
from sabia_arthur.reading.acts import Act, Facts
from sabia_arthur.reading.message import read
from sabia_arthur.reading.wording import find_thing, subject_of, without_determiner
from sabia_arthur.scene import Acquaintance, Chat, Keep, Rename, Scene, Step
from sabia_arthur.talk.facts import ask_about, deny_fact, take_facts
from sabia_arthur.talk.manners import be_social, confirm, greet, lead, notice_emotion
from sabia_arthur.talk.state import Talk
from sabia_arthur.talk.things import ask_thing, name_thing
from sabia_arthur.visitor import answer_visitor, is_visitor

_BRIEF = 3
_ENDS_TALK = ("sleep", "bye")


@dataclass(frozen=True)
class Plan:
    steps: list[Step]
    """None at all means silence, and that nothing changes."""
    acquaintance: Acquaintance
    facts: Facts
    question: str = ""
    """The topic of the question with which the reply ends."""
    unheard: bool = False
    """If nothing was made of the message, it was most likely an answer to his question."""


def plan(scene: Scene, whole: Said, parts: Sequence[Said], feeling: Feeling) -> Plan:
    talk = Talk(scene, whole, feeling)
    _respond(talk, _read(talk, parts))
    question = talk.asks.topic if talk.asks else ""
    seems_an_answer = len(words(whole.text)) <= _BRIEF and talk.awaited in ("name", *profile.QUESTIONS)
    return Plan(talk.steps, talk.known, talk.facts, question, seems_an_answer)


def _respond(talk: Talk, said: list[Act]) -> None:
    answered = any(map(talk.is_answered_by, said))
    if not talk.scene.addressed and talk.awaited != "anything" and not answered:
        return
    talk.known.asleep = False
    talk.known.visited = is_visitor(talk.scene, talk.awaited, said)
    if talk.known.visited:
        talk.steps, talk.asks = answer_visitor(talk.scene, said or [acts.Social("other")])
    else:
        _converse(talk, said)
    talk.keep_question(answered=answered or talk.listens)


def _read(talk: Talk, parts: Sequence[Said]) -> list[Act]:
    if not words(talk.text) and (talk.pictures or talk.text.strip() in ("", "?", "!", ".")):
        return [] if talk.pictures else [acts.Social("greet" if talk.scene.alone else "called")]
    context = talk.context
    return read(talk.said, parts, replace(context, known={}) if talk.scene.sight == "other" else context)


def _converse(talk: Talk, said: list[Act]) -> None:
    notice_emotion(talk)
    if not talk.context.on_episode:
        said = [profile.as_correction(talk.facts, act) if isinstance(act, acts.Amend) else act for act in said]
    tells = [act for act in said if isinstance(act, acts.Tell)]
    is_ending = any(acts.Social(kind) in said for kind in _ENDS_TALK)
    is_first = not (talk.known.asked or talk.known.spoke_at or is_ending)
    if (is_first or acts.Social("greet") in said) and not any(tell.sure and "name" in tell.facts for tell in tells):
        greet(talk)
    talk.known.told_of_sharing |= acts.Social("keep_private") in said
    # Taking facts may end in a question, which has to come last.
    is_asking = any(not tell.sure for tell in tells)
    if tells and not is_asking:
        take_facts(talk, tells)
    for act in said:
        _act(talk, act)
    if is_asking:
        take_facts(talk, tells)
    if talk.pictures:
        # A picture with words of its own need not be the one that he asked for.
        is_the_one = talk.awaited == "picture" and not subject_of(talk.said, talk.text, "showing", "yes")
        name_thing(talk, talk.open.thing if talk.open and is_the_one else "")
    if talk.known.face == "agreed" and talk.scene.sight == "new":
        talk.known.face = "kept"
        talk.say("face.kept")
    if not (talk.asks or is_ending):
        lead(talk)
    if not talk.steps:
        talk.say("nod")


def _act(talk: Talk, act: Act) -> None:
    match act:
        case acts.Social() | acts.Recall(tentative=True) if talk.scene.pictures:
            pass
        case acts.Social("other"):
            talk.listens |= len(words(talk.text)) > _BRIEF
            talk.steps += [Chat(), Keep(talk.text, "remark")]
        case acts.Social(kind):
            be_social(talk, kind)
        case acts.Confirm(yes):
            confirm(talk, yes)
        case acts.Deny():
            deny_fact(talk, act)
        case acts.Ask():
            ask_about(talk, act)
        case acts.AskThing():
            ask_thing(talk, act)
        case acts.NameThing(name):
            name_thing(talk, name)
        case acts.Episode() if talk.scene.degraded:
            talk.steps.append(Chat())
        case acts.Episode(text, corrects):
            talk.listens |= talk.feeling.polarity < 0
            talk.steps = [step for step in talk.steps if step != Keep(talk.text, "remark")]
            talk.turn_to_episode(Keep(text, "correction" if corrects else "episode", tuple(talk.pictures)))
            talk.pictures = []
        case acts.Amend(wrong, right) if thing := find_thing(wrong, talk.scene.things):
            talk.steps.append(Rename(thing, without_determiner(right).lower()))
        case acts.Recall() | acts.Amend():
            talk.turn_to_episode(act)
