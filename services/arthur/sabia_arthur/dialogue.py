"""What Arthur does about a message, as a pure function of the scene."""

from __future__ import annotations

from dataclasses import dataclass

from sabia.text import words
from sabia_arthur import profile
from sabia_arthur.feelings import Feeling
from sabia_arthur.reading import acts
from sabia_arthur.reading.acts import EVERYTHING, ME, SAME, Act, Context, Facts
from sabia_arthur.reading.message import is_request, read
from sabia_arthur.reading.questions import is_question
from sabia_arthur.reading.things import find_thing, thing_key, without_determiner
from sabia_arthur.scene import (
    Acquaintance,
    Chat,
    Describe,
    Keep,
    Learn,
    Question,
    Rename,
    Say,
    Scene,
    Show,
    Sleep,
    Step,
)
from sabia_arthur.visitor import answer_visitor, is_visitor

_ROOMS_KEPT = 8
_MAX_ACTS = 12
_BRIEF = 5
_ONLY_NOW = ("face", "anything")
"""Questions that only the very next message can answer."""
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
    """If no rule read the message, it was most likely an answer to his question."""


def plan(scene: Scene, text: str, feeling: Feeling) -> Plan:
    dialogue = _Dialogue(scene, text, feeling)
    dialogue.run()
    question = dialogue.asks.topic if dialogue.asks else ""
    return Plan(dialogue.steps, dialogue.known, dialogue.facts, question, dialogue.seems_an_answer)


class _Dialogue:
    def __init__(self, scene: Scene, text: str, feeling: Feeling) -> None:
        self.scene, self.text, self.feeling = scene, text, feeling
        self.known = scene.acquaintance.model_copy(deep=True)
        self.facts = profile.from_text(scene.facts)
        self.steps: list[Step] = []
        self.open = self.known.open.pop(scene.room, None)
        self.awaited = self.open.topic if self.open else ""
        self.asks: Question | None = None
        self.leads = False
        """Whether it is his turn to ask something."""
        self.greeted = False
        self.pictures = list(scene.pictures)
        is_brief = len(words(text)) <= _BRIEF and not ("?" in text or is_question(text) or is_request(text))
        self.seems_an_answer = is_brief and self.awaited in ("name", *profile.QUESTIONS)

    def run(self) -> None:
        said = self._read()
        if not self.scene.addressed and self.awaited != "anything" and not any(map(self._answers, said)):
            return
        self.known.asleep = False
        self.known.visited = is_visitor(self.scene, self.awaited, said)
        if self.known.visited:
            self.steps, self.asks = answer_visitor(self.scene, self.text, self.awaited)
        elif acts.Forget(EVERYTHING) in said:
            self.steps = [acts.Forget(EVERYTHING)]
        else:
            self._converse(said)
        # A "yes" after the endpoint's reply may be to a question of the endpoint's.
        moved_on = Chat() in self.steps and self.awaited in profile.DETAILS and not self.seems_an_answer
        self._keep_question(answered=moved_on or any(map(self._answers, said)))

    def _read(self) -> list[Act]:
        if not words(self.text) and (self.pictures or self.text.strip() in ("", "?", "!", ".")):
            return [] if self.pictures else [acts.Social("greet" if self.scene.alone else "called")]
        has_picture = bool(self.pictures or (self.open and self.open.picture))
        awaited = "name" if self.awaited == "visitor" else self.awaited
        return read(self.text, Context(awaited, self.facts, self.known.last_facts, has_picture))[:_MAX_ACTS]

    def _answers(self, act: Act) -> bool:
        if isinstance(act, acts.Tell):
            return profile.group_of(self.awaited) in map(profile.group_of, act.facts)
        return isinstance(act, acts.Confirm | acts.Decline) or (
            isinstance(act, acts.NameThing) and self.awaited == "thing"
        )

    def _converse(self, said: list[Act]) -> None:
        self._notice_emotion()
        was_on_episode, self.known.on_episode = self.known.on_episode, False
        tells = [act for act in said if isinstance(act, acts.Tell)]
        is_first = not self.known.asked and not any(acts.Social(kind) in said for kind in _ENDS_TALK)
        if (is_first or acts.Social("greet") in said) and not any("name" in tell.facts for tell in tells):
            self._greet()
        for act in said:
            if tells and act is tells[0]:
                self._take_facts(tells)
            elif isinstance(act, acts.Deny):
                self._deny(act, is_replaced=bool(tells))
            elif isinstance(act, acts.Forget):
                self._forget(act, was_on_episode)
            else:
                self._act(act)
        if self.pictures:
            self._name_thing(self.open.thing if self.open else "")
        if self.known.face == "agreed" and self.scene.sight == "new":
            self.known.face = "kept"
            self._say("face.kept")
        if not self.asks and not any(acts.Social(kind) in said for kind in _ENDS_TALK):
            self._lead()
        if not self.steps:
            self._say("nod")

    def _act(self, act: Act) -> None:
        match act:
            case acts.Social(kind):
                self._social(kind)
            case acts.Confirm(yes):
                self._confirm(yes)
            case acts.Decline() if self.awaited in ("face", "picture", "thing"):
                self._confirm(yes=False)
            case acts.Decline():
                self._say("declined")
                self._mark_asked(*(["no_name"] if self.awaited == "name" else []))
                self.leads = True
            case acts.Ask():
                self._ask_about(act)
            case acts.AskThing():
                self._ask_thing(act)
            case acts.NameThing(name):
                self._name_thing(name)
            case acts.Episode(text, corrects):
                self._on_episode(Keep(text, "correction" if corrects else "episode", tuple(self.pictures)))
                self.pictures = []
            case acts.Recall(tentative=True) | acts.Other() if self.scene.pictures:
                pass
            case acts.Recall(cue, tentative=True) if thing := find_thing(cue, self.scene.things):
                self.steps.append(Show(thing))
            case acts.Amend(wrong, right) if thing := find_thing(wrong, self.scene.things):
                self.steps.append(Rename(thing, without_determiner(right).lower()))
            case acts.Recall() | acts.Amend():
                self._on_episode(act)
            case acts.Pry():
                self._say("pry")
            case acts.Hearsay(who):
                self._say("hearsay", name=who)
            case acts.Other():
                self.known.last_facts = []
                self.steps += [Chat(), Keep(self.text, "remark")]

    def _on_episode(self, step: Step) -> None:
        self.known.on_episode, self.known.last_facts = True, []
        self.steps.append(step)

    def _say(self, key: str, **values: object) -> None:
        self.steps.append(Say(key, values))

    def _ask(self, question: Question, key: str = "", **values: object) -> None:
        self.asks = question
        self._mark_asked(question.topic)
        self._say(key or f"question.{question.topic}", **values)

    def _mark_asked(self, *topics: str) -> None:
        self.known.asked = list(dict.fromkeys([*self.known.asked, *topics]))

    def _keep_question(self, *, answered: bool) -> None:
        """A question outlasts one message on something else."""
        question = self.asks
        if not question and self.open and not (answered or self.open.ignored or self.awaited in _ONLY_NOW):
            question = self.open.model_copy(update={"ignored": True})
        if question:
            self.known.open = dict([*self.known.open.items(), (self.scene.room, question)][-_ROOMS_KEPT:])

    def _notice_emotion(self) -> None:
        if self.scene.alone and self.feeling.seen not in (self.known.seen, "neutral"):
            self._say(f"seen.{self.feeling.seen}")
        self.known.seen = self.feeling.seen

    def _greet(self) -> None:
        self.leads = self.greeted = True
        if name := self.facts.get("name"):
            self.steps.insert(0, Say("greet.seen" if self.scene.sight == "holder" else "greet.known", {"name": name}))
        elif self.scene.lookalike:
            self.steps.insert(0, Say("greet.lookalike", {"name": self.scene.lookalike}))
        else:
            self.steps.insert(0, Say("greet.stranger"))

    def _lead(self) -> None:
        known = self.known
        if "name" not in self.facts and "no_name" not in known.asked and (self.greeted or "name" not in known.asked):
            self._ask(Question(topic="name"))
        elif not self.leads:
            return
        elif known.face == "undecided" and self.scene.sight == "new" and (self.greeted or "face" not in known.asked):
            self._ask(Question(topic="face"))
        elif topic := profile.next_question(self.facts, known.asked):
            is_one = topic == "children_names" and self.facts.get("children") == 1
            self._ask(Question(topic=topic), "question.child_name" if is_one else "")
        elif self.greeted or "done" not in known.asked:
            self._mark_asked("done")
            self._say("question.none.greeting" if self.greeted else "question.none")

    def _social(self, kind: str) -> None:
        match kind:
            case "greet":
                pass
            case "called":
                self._ask(Question(topic="anything"))
            case "sleep":
                self.known.asleep = True
                self.steps.append(Sleep())
            case "keep_face":
                self._agree_to_face()
            case "mood":
                self._say(f"mood.{self.feeling.polarity}")
                self.steps.append(Keep(self.text, "remark"))
            case "judged":
                self._say("judged.badly" if self.feeling.polarity < 0 else "judged.well")
            case "offer":
                self._name_thing("")
            case "things":
                self._say("thing.list" if self.scene.things else "thing.none", names=self.scene.things[-30:])
            case "no_questions":
                self._mark_asked("name", "no_name", "face", "done", *profile.QUESTIONS)
                self._say(kind)
            case "ask_me":
                self.leads = True
            case "bye" if "name" in self.facts:
                self._say("bye.known", name=self.facts["name"])
            case _:
                self._say(f"social.{kind}")

    def _confirm(self, yes: bool) -> None:
        if self.awaited == "face":
            self.leads = True
            if yes:
                self._agree_to_face()
            else:
                self.known.face = "refused"
                self._say("face.refused")
        elif self.open and not self.pictures:
            if yes:
                self._ask(Question(topic="picture", thing=self.open.thing), "thing.send")
            else:
                self._say("thing.declined")

    def _agree_to_face(self) -> None:
        if self.known.face == "kept":
            self._say("face.already")
        elif self.known.face != "agreed" or self.scene.sight == "nobody":
            self.known.face = "agreed"
            if self.scene.sight == "nobody":
                self._say("face.unseen")

    def _take_facts(self, tells: list[acts.Tell]) -> None:
        before = self.facts
        told: list[str] = []
        doubted: list[str] = []
        for tell in tells:
            doubted += profile.implausible(tell.facts)
            sound = {} if profile.implausible(tell.facts) else tell.facts
            self.facts = profile.with_told(self.facts, acts.Tell(sound, tell.adds))
            told += sound
        changed = {topic for topic in told if topic in before and before[topic] != self.facts.get(topic)}
        if "name" in told:
            key = "name.changed" if "name" in changed else "greet.known" if "name" in before else "name.new"
            self._say(key, name=self.facts["name"])
        if "name" in told and "name" not in before:
            self.steps.append(Keep("We met.", "meeting"))
        if groups := [group for group in dict.fromkeys(map(profile.group_of, told)) if group != "name"]:
            self._say("fact.changed" if changed - {"name"} else "fact.noted")
            self.steps += [Describe(self.facts, group) for group in groups]
        if told and not self.known.told_of_sharing:
            self.known.told_of_sharing = True
            self._say("sharing")
        self._mark_asked(*told)
        self.known.last_facts = list(dict.fromkeys(topic for topic in told if topic not in profile.DETAILS)) or told
        # After a correction, the question that it interrupted is still open.
        self.leads = not (changed and self.open and not any(map(self._answers, tells)))
        if not self.leads and self.open:
            self.asks = self.open
        if doubted:
            self._ask(Question(topic=doubted[0]), "fact.implausible")

    def _deny(self, deny: acts.Deny, *, is_replaced: bool) -> None:
        topics = [deny.topic] if deny.topic else self.known.last_facts
        if is_replaced:
            return
        if len(topics) != 1 or topics[0] not in self.facts:
            self._say("wrong.unclear")
        elif deny.value not in (None, self.facts[topics[0]]):
            self.steps.append(Describe(self.facts, topics[0]))
        else:
            self.facts = profile.without(self.facts, topics[0])
            self._ask(Question(topic=topics[0]), "wrong.dropped")

    def _forget(self, forget: acts.Forget, was_on_episode: bool) -> None:
        topics = [forget.which] if forget.what == "fact" else self.known.last_facts if forget.what == "last" else []
        thing = find_thing(forget.which, self.scene.things) if forget.what == "cue" else None
        if forget.what == "face":
            self.known.face = "refused"
            self._say("face.forgotten")
        elif topics:
            self.facts = profile.without(self.facts, *topics)
            self.known.last_facts = []
            self._say("forgot")
        elif thing:
            self.steps.append(acts.Forget("thing", thing))
        elif forget.what == "cue" or was_on_episode:
            self.steps.append(forget)
        else:
            self._say("forgot.unclear")

    def _ask_about(self, ask: acts.Ask) -> None:
        last_who, last_topic = self.known.last_asked
        who = last_who if ask.who == SAME else ask.who
        topic = (last_topic or EVERYTHING) if ask.topic == SAME else ask.topic
        self.known.last_asked, self.known.last_facts = (who, topic), []
        if not who or (ask.who == SAME and who == ME):
            self._on_episode(acts.Recall(self.text, tentative=True))
        elif who != ME:
            self.steps += [acts.Ask(name, topic, ask.tentative) for name in who.split(" and ")[:_MAX_ACTS]]
        elif topic == EVERYTHING:
            self.steps += [Describe(self.facts, topic), acts.Ask(ME, topic)]
        else:
            self.steps.append(Describe(self.facts, topic))
            group = profile.group_of(topic)
            self.known.last_facts = [each for each in profile.DETAILS.get(group, (group,)) if each in self.facts]
            if topic not in self.facts and topic not in profile.DETAILS:
                self.asks = Question(topic=topic)

    def _ask_thing(self, ask: acts.AskThing) -> None:
        thing = find_thing(ask.name, self.scene.things, in_part=ask.manner in ("show", "maybe"))
        if self.pictures:
            self._name_thing(ask.name)
        elif thing:
            self.steps.append(Show(thing))
        elif ask.otherwise:
            self._act(ask.otherwise)
        else:
            self.steps.append(Chat(ask.name) if ask.manner == "define" else Say("thing.unknown", {"thing": ask.name}))
            self._ask(Question(topic="picture", thing=ask.name), "thing.offer")

    def _name_thing(self, name: str) -> None:
        picture = self.pictures[0] if self.pictures else self.open.picture if self.open else None
        self.pictures = []
        if picture and name:
            same = (each for each in self.scene.things if thing_key(each) == thing_key(name))
            self.steps.append(Learn(next(same, name), picture))
            self.open = None if self.awaited in ("picture", "thing") else self.open
        elif picture:
            self._ask(Question(topic="thing", picture=picture))
        else:
            self._ask(Question(topic="picture", thing=name), "thing.send")
