"""Greetings, courtesies, his own questions, and consent to keep a face."""

from __future__ import annotations

from sabia_arthur import profile
from sabia_arthur.reading.acts import Tell
from sabia_arthur.reading.intents import MOODS
from sabia_arthur.scene import Chat, Keep, Learn, Question, Say, Sleep
from sabia_arthur.talk.facts import set_private, take_facts
from sabia_arthur.talk.state import Talk
from sabia_arthur.talk.things import name_thing

# A model does not know how he works, so it words none of these.
_OF_HIS_WORKINGS = ("help", "privacy", "keeps", "pry", "hearsay", "who_else", "who_are_you", "errand", "medical")
_SET_WORDS = (*_OF_HIS_WORKINGS, "cancel", "hold", "bye")
# His replies to these ask nothing, so his own question stays open.
_ASIDES = (*_SET_WORDS, "thank", "met", "nod", "laugh", "apology", "own_life", "praise")


def notice_emotion(talk: Talk) -> None:
    if talk.scene.alone and talk.feeling.seen not in (talk.known.seen, "neutral"):
        talk.say(f"seen.{talk.feeling.seen}")
    talk.known.seen = talk.feeling.seen


def greet(talk: Talk) -> None:
    talk.leads = talk.greeted = True
    if "name" in talk.facts and not talk.scene.may_tell_facts:
        talk.steps.insert(0, Say("greet.discreet"))
    elif name := talk.facts.get("name"):
        talk.steps.insert(0, Say("greet.seen" if talk.scene.sight == "holder" else "greet.known", {"name": name}))
    elif talk.scene.lookalike:
        talk.steps.insert(0, Say("greet.lookalike", {"name": talk.scene.lookalike}))
    else:
        # He makes no remark on a stranger's looks before he has asked their name.
        talk.steps = [Say("greet.stranger")]


def lead(talk: Talk) -> None:
    known = talk.known
    if talk.listens and ("name" in talk.facts or talk.feeling.expression not in ("neutral", "joy")):
        return
    if "name" not in talk.facts and "no_name" not in known.asked and (talk.greeted or "name" not in known.asked):
        talk.ask(Question(topic="name"))
    elif not talk.leads:
        return
    elif known.face == "undecided" and talk.scene.sight == "new" and (talk.greeted or "face" not in known.asked):
        talk.ask(Question(topic="face"))
    elif topic := profile.next_question(talk.facts, known.asked):
        is_one = topic == "children_names" and talk.facts.get("children") == 1
        talk.ask(Question(topic=topic), "question.child_name" if is_one else "")
    elif talk.greeted or "done" not in known.asked:
        talk.mark_asked("done")
        talk.say("question.none.greeting" if talk.greeted else "question.none")


def be_social(talk: Talk, kind: str) -> None:
    match kind:
        case "greet":
            pass
        case "called":
            talk.ask(Question(topic="anything"))
        case "sleep":
            talk.known.asleep = True
            talk.steps.append(Sleep())
        case "keep_face":
            _agree_to_face(talk)
        case "keep_private":
            set_private(talk, private=True)
        case "decline":
            talk.say("declined")
            talk.mark_asked(*(["no_name"] if talk.awaited == "name" else []))
            talk.leads = bool(talk.awaited)
        case "offer" if talk.pictures:
            pass
        case "offer":
            name_thing(talk, "")
        case "things":
            talk.say("thing.list" if talk.scene.things else "thing.none", names=talk.scene.things[-30:])
        case "no_questions":
            talk.mark_asked("name", "no_name", "face", "done", *profile.QUESTIONS)
            talk.say(kind)
        case "ask_me":
            talk.leads = True
        case "bye" if "name" in talk.facts and talk.scene.may_tell_facts:
            talk.say("bye.known", name=talk.facts["name"])
        case _ if kind in _SET_WORDS:
            talk.say(f"social.{kind}")
        case _:
            # He is never glad of words that sound unhappy.
            kind = "low" if kind in ("happy", "fine") and talk.feeling.polarity < 0 else kind
            talk.listens |= kind not in _ASIDES
            talk.steps.append(Chat(f"social.{kind}"))
            talk.steps += [Keep(talk.text, "remark")] if kind in MOODS else []


def confirm(talk: Talk, yes: bool) -> None:
    if talk.awaited == "face":
        talk.leads = True
        if yes:
            _agree_to_face(talk)
        else:
            talk.known.face = "refused"
            talk.say("face.refused")
    elif talk.awaited == "share":
        set_private(talk, private=not yes)
    elif talk.open and talk.awaited == "facts":
        if yes:
            take_facts(talk, [Tell(talk.open.facts, talk.open.adds)])
        else:
            talk.say("fact.not_taken")
    elif talk.open and talk.open.picture and talk.awaited == "replace":
        talk.steps.append(Learn(talk.open.thing, talk.open.picture) if yes else Say("thing.kept"))
    elif talk.open and not talk.pictures:
        if yes:
            talk.ask(Question(topic="picture", thing=talk.open.thing), "thing.send")
        else:
            talk.say("thing.declined")


def _agree_to_face(talk: Talk) -> None:
    if talk.known.face == "kept":
        talk.say("face.already")
    elif talk.known.face != "agreed" or talk.scene.sight == "nobody":
        talk.known.face = "agreed"
        if talk.scene.sight == "nobody":
            talk.say("face.unseen")
