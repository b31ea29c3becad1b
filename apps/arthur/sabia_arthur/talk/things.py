"""Learning and showing objects."""

from __future__ import annotations

from sabia.sdk import words
from sabia_arthur.reading import acts
from sabia_arthur.reading.cues import with_synonyms
from sabia_arthur.reading.wording import find_thing, thing_key, without_determiner
from sabia_arthur.scene import Chat, Learn, Question, Say, Show
from sabia_arthur.talk.state import Talk

_LONGEST_NAME = 50


def known_thing(talk: Talk, name: str) -> str | None:
    found = (find_thing(each, talk.scene.things, in_part=True) for each in (name, *with_synonyms(name)))
    return next(filter(None, found), None)


def ask_thing(talk: Talk, ask: acts.AskThing) -> None:
    name = ask.name[:_LONGEST_NAME]
    thing = known_thing(talk, name)
    # A coffee mug shows what a mug is, but not what coffee is.
    is_of_the_kind = thing and thing_key(thing).endswith(thing_key(without_determiner(name)))
    if talk.pictures:
        name_thing(talk, name)
    elif thing and (ask.show or is_of_the_kind):
        talk.steps.append(Show(thing))
    elif ask.show and {"my", "our", "the"} & set(words(talk.text)):
        talk.turn_to_episode(acts.Recall(name, otherwise="thing.no_picture"))
    else:
        is_general = not ask.show and "you" not in words(talk.text)
        talk.steps.append(Chat("thing.unknown", name) if is_general else Say("thing.unknown", {"thing": name}))
        talk.ask(Question(topic="picture", thing=name), "thing.offer")


def name_thing(talk: Talk, name: str) -> None:
    """A picture takes the place of an earlier one only when the person agrees."""
    picture = talk.pictures[0] if talk.pictures else talk.open.picture if talk.open else None
    talk.pictures, name = [], name[:_LONGEST_NAME]
    if picture and name and (same := find_thing(name, talk.scene.things)):
        talk.ask(Question(topic="replace", thing=same, picture=picture), thing=same)
    elif picture and name:
        talk.steps.append(Learn(name, picture))
        talk.open = None if talk.awaited in ("picture", "thing") else talk.open
    elif picture:
        talk.ask(Question(topic="thing", picture=picture))
    else:
        talk.ask(Question(topic="picture", thing=name), "thing.send")
