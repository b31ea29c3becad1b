"""Taking, correcting and telling profile facts, and who may hear them."""

from __future__ import annotations

from sabia_arthur import profile
from sabia_arthur.reading import acts
from sabia_arthur.reading.acts import EVERYTHING, ME, SAME
from sabia_arthur.reading.wording import has
from sabia_arthur.scene import Describe, Keep, Question
from sabia_arthur.talk.state import Talk


def take_facts(talk: Talk, tells: list[acts.Tell]) -> None:
    before = talk.facts
    told: list[str] = []
    doubted: list[str] = []
    unsure: acts.Facts = {}
    for tell in tells:
        doubted += profile.implausible(tell.facts)
        if tell.sure and not profile.implausible(tell.facts):
            talk.facts = profile.with_told(talk.facts, tell)
            told += tell.facts
        elif not tell.sure:
            unsure |= {topic: value for topic, value in tell.facts.items() if talk.facts.get(topic) != value}
    changed = {topic for topic in told if topic in before and before[topic] != talk.facts.get(topic)}
    if "name" in told:
        key = "name.changed" if "name" in changed else "greet.known" if "name" in before else "name.new"
        talk.say(key, name=talk.facts["name"])
    if "name" in told and "name" not in before:
        talk.steps.append(Keep("We met.", "meeting"))
    if groups := [group for group in dict.fromkeys(map(profile.group_of, told)) if group != "name"]:
        talk.say("fact.changed" if changed - {"name"} else "fact.noted")
        talk.steps += [Describe(talk.facts, group) for group in groups if talk.scene.may_tell_facts]
    talk.mark_asked(*told)
    talk.known.last_facts = list(dict.fromkeys(topic for topic in told if topic not in profile.DETAILS)) or told
    # After a correction, the question that it interrupted is still open.
    is_interrupted = changed and talk.awaited in profile.QUESTIONS and not any(map(talk.is_answered_by, tells))
    talk.leads = not is_interrupted
    talk.asks = talk.open if is_interrupted else None
    if told and not talk.known.told_of_sharing:
        _tell_of_sharing(talk)
    if talk.asks and talk.asks.topic == "share":
        return
    if doubted:
        talk.ask(Question(topic=doubted[0]), "fact.implausible")
    elif unsure:
        shown = profile.with_told({}, acts.Tell(unsure))
        talk.say("fact.differs" if unsure.keys() & talk.facts.keys() else "fact.unsure")
        talk.steps += [Describe(shown, group) for group in dict.fromkeys(map(profile.group_of, unsure))]
        talk.ask(Question(topic="facts", facts=unsure, adds=any(tell.adds for tell in tells)))


def _tell_of_sharing(talk: Talk) -> None:
    talk.known.told_of_sharing = True
    if talk.scene.asks_to_share:
        talk.known.private = True
        talk.ask(Question(topic="share"))
    else:
        talk.say("sharing")


def set_private(talk: Talk, *, private: bool) -> None:
    talk.known.private, talk.known.told_of_sharing = private, True
    talk.say("sharing.off" if private else "sharing.on")
    if talk.open and talk.awaited in ("name", *profile.QUESTIONS) and not talk.open.ignored:
        talk.ask(talk.open)
    else:
        talk.leads = talk.awaited == "share"


def deny_fact(talk: Talk, deny: acts.Deny) -> None:
    """The fact stays until they give the right value, or have it forgotten."""
    group = [deny.topic] if deny.topic else talk.context.last_facts
    topics = [each for topic in group for each in (*profile.DETAILS.get(topic, ()), topic) if each in talk.facts]
    if len(group) == 1 and topics:
        talk.known.last_facts = topics[:1]
        talk.ask(Question(topic=topics[0]), "wrong.changed" if has(talk.said, "changed") else "wrong.ask")
    else:
        talk.say("wrong.unclear")


def ask_about(talk: Talk, ask: acts.Ask) -> None:
    last_who, last_topic = talk.known.last_asked[0], talk.last_topic
    who = last_who if ask.who == SAME else ask.who
    topic = (last_topic or EVERYTHING) if ask.topic == SAME else ask.topic
    talk.known.last_asked = (who, topic)
    if ask.topic == SAME and not last_topic:
        talk.turn_to_episode(acts.Recall(talk.text, tentative=True))
    elif not who or (ask.who == SAME and (who == ME or talk.context.on_episode)):
        talk.turn_to_episode(acts.Recall(talk.text))
    elif who != ME:
        talk.steps.append(acts.Ask(who, topic, ask.pries))
    elif not talk.scene.may_tell_facts:
        talk.say("recall.in_company")
    elif topic == EVERYTHING:
        talk.steps.append(acts.Ask(ME, topic))
    elif profile.statements(talk.facts, topic):
        talk.steps.append(Describe(talk.facts, topic))
        group = profile.group_of(topic)
        talk.known.last_facts = [each for each in profile.DETAILS.get(group, (group,)) if each in talk.facts]
    elif topic in ("name", "age"):
        talk.say("unknown.own.fact")
        talk.asks = Question(topic=topic)
    else:
        talk.turn_to_episode(acts.Recall(talk.text, otherwise="unknown.own.fact"))
