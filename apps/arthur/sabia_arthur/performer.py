"""Carries out the steps of a plan, against memory and the endpoint."""

from __future__ import annotations

import asyncio

from sabia.errors import SabiaError
from sabia.memory import Kind, Memory
from sabia.sdk import Turn, fold, words
from sabia.sdk.tasks import Said
from sabia_arthur import profile
from sabia_arthur.dialogue import Plan
from sabia_arthur.endpoint import CHAT, ask_endpoint, chat_endpoint
from sabia_arthur.episodes import Episodes, quote
from sabia_arthur.feelings import Feeling
from sabia_arthur.nearest import nearest
from sabia_arthur.reading.acts import EVERYTHING, ME, Amend, Ask, Recall
from sabia_arthur.reading.intents import intent_of
from sabia_arthur.reading.wording import find_thing, has, subject_of, topic_of
from sabia_arthur.scene import ACQUAINTANCES, Chat, Describe, Keep, Learn, Rename, Say, Scene, Show, Sleep, Step
from sabia_arthur.settings import settings
from sabia_arthur.speech import Speech

_NAMESAKES_RANKED = 500
_NAMESAKES_READ = 50
_NAMESAKES_TOLD = 5
_MEMORIES_SENT = 5


class Performer:
    def __init__(self, turn: Turn, memory: Memory, scene: Scene, plan: Plan, feeling: Feeling, said: Said) -> None:
        self._turn, self._memory, self._scene, self._plan, self._feeling = turn, memory, scene, plan, feeling
        self._mind = memory.of(turn)
        self._speech = Speech(turn)
        self._episodes = Episodes(turn, self._mind, self._speech, feeling, scene.alone, said)
        self._said = said
        self._chatted = False

    async def perform(self) -> Speech:
        await self._save_facts()
        for step in self._plan.steps:
            await self._take(step)
        return self._speech

    async def _save_facts(self) -> None:
        before, after = self._scene.facts, profile.as_text(self._plan.facts)
        for topic in sorted(before.keys() - after.keys()):
            await self._mind.forget_fact(topic)
        if changed := {topic: value for topic, value in after.items() if before.get(topic) != value}:
            await self._mind.learn_facts(changed)

    async def _take(self, step: Step) -> None:
        say = self._speech.say
        match step:
            case Say(key, values):
                say(key, **values)
            case Describe(facts, topic):
                self._speech.state(facts, topic)
            case Ask():
                await (self._own_memories() if step.who == ME else self._tell_of(step))
            case Recall():
                await self._recall(step)
            case Keep():
                await self._keep(step)
            case Amend():
                if not await self._episodes.amend(step):
                    say("wrong.unclear")
            case Learn():
                await self._learn(step)
            case Rename():
                await self._rename(step)
            case Show(name):
                await self._show(name)
            case Sleep():
                await self._mind.sleep()
                say("sleep")
            case Chat(otherwise, thing):
                await self._chat(otherwise, thing)

    async def _own_memories(self) -> None:
        is_named = self._speech.state(self._plan.facts, "name")
        is_known = self._speech.state(self._plan.facts, EVERYTHING) or is_named
        things = self._scene.things[-10:] if self._scene.alone else []
        if things:
            self._speech.say("thing.list", names=things)
        if not (await self._episodes.recall(Recall("")) or is_known or things):
            self._speech.say("unknown.own.everything")

    async def _show(self, name: str) -> None:
        if event := await self._mind.named(name):
            await self._episodes.show(event)
            await self._mind.rehearse(event.id)
            self._speech.events.append(event.id)
        self._speech.say("thing.shown" if self._speech.pictures else "thing.unknown", thing=name)

    async def _tell_of_their_own(self, ask: Ask, *, has_namesakes: bool) -> bool:
        """One's own child, sister or dog comes before a stranger of that name, though not before someone present."""
        if any(words(each.name)[:1] == words(ask.who)[:1] for each in self._turn.members if not each.bot):
            return False
        events = await self._episodes.naming(ask.who)
        is_child = fold(ask.who) in map(fold, profile.names_of_children(self._plan.facts))
        is_theirs = is_child or any(self._episodes.is_of_their_own(ask.who, event) for event in events)
        if not (is_theirs or (events and (ask.pries or not has_namesakes))):
            return False
        if is_child and self._scene.may_tell_facts:
            self._speech.say("own.child", name=ask.who)
        if not self._scene.alone:
            self._speech.say("recall.in_company")
        elif events:
            await self._episodes.tell(events[:2])
        elif ask.topic != EVERYTHING:
            self._speech.say("unknown.own.fact")
        return True

    async def _namesakes(self, name: str) -> list[str]:
        """Those who share their facts: the speaker, then those in the room, then whoever spoke to him last."""
        turn = self._turn
        present = {member.id for member in turn.members}

        def nearness(person: str) -> tuple[bool, bool]:
            return person == turn.speaker.id, person in present

        near = sorted(await self._memory.people_named(turn, name), key=nearness, reverse=True)[:_NAMESAKES_RANKED]
        records = await turn.look_up(ACQUAINTANCES, near)
        is_alone_with = turn.speaker.id if self._scene.alone else ""
        heard = [each for each in near if not records.get(each, {}).get("private") or each == is_alone_with]
        return sorted(heard, key=lambda each: (nearness(each), records.get(each, {}).get("spoke_at", 0)), reverse=True)

    async def _tell_of(self, ask: Ask) -> None:
        name, topic = ask.who, ask.topic
        people = await self._namesakes(name) or (await self._namesakes(name[:-1]) if name.endswith("s") else [])
        if await self._tell_of_their_own(ask, has_namesakes=bool(people)):
            return
        if people and ask.pries:
            self._speech.say("social.pry")
            return
        if not people:
            thing = find_thing(name, self._scene.things, in_part=True)
            await (self._show(thing) if thing else self._stranger(name, topic))
            return
        stored = await asyncio.gather(*(self._memory.of(self._turn, each).facts() for each in people[:_NAMESAKES_READ]))
        everyone = [profile.from_text(each) for each in stored if "name" in each]
        knowing = [facts for facts in everyone if profile.statements(facts, topic)]
        if len(everyone) == 1:
            name = str(everyone[0]["name"])
        if len(people) > 1:
            self._speech.say("namesakes", count=len(people), name=name)
        said: list[str] = []
        for facts in knowing[:_NAMESAKES_TOLD]:
            who = str(facts["name"])
            self._speech.state(facts, topic, self._turn.phrase("another", name=who) if who in said else who)
            said.append(who)
        if not knowing:
            self._speech.say("unknown.only_name" if topic == EVERYTHING else "unknown.fact", name=name)
        elif len(people) > len(said):
            self._speech.say("namesakes.more" if len(knowing) > len(said) else "namesakes.silent")

    async def _stranger(self, name: str, topic: str) -> None:
        """Who Ada Lovelace was is general knowledge. Someone's age or job is not left to a model's guess."""
        self._speech.say("unknown.name" if topic == EVERYTHING else "unknown.person", name=name)
        if topic == EVERYTHING and (text := await ask_endpoint(self._turn, with_history=False)):
            self._speech.add(CHAT, text)

    async def _recall(self, recall: Recall) -> None:
        if await self._episodes.recall(recall):
            return
        about = " ".join(subject_of(self._said, recall.cue, "topic_name"))
        held = profile.holding(self._plan.facts, about) if self._scene.may_tell_facts and not recall.tentative else []
        topic = topic_of(self._said, recall.cue)
        is_a_fact = self._said.intent == "ask_fact" and topic in self._plan.facts and topic not in ("name", "age")
        held += [topic] if is_a_fact and self._scene.may_tell_facts and "my" not in words(recall.cue) else []
        if thing := find_thing(about, self._scene.things, in_part=True):
            await self._show(thing)
        elif recall.tentative:
            await self._chat()
            await self._keep(Keep(self._turn.text, "remark"))
        elif held:
            self._speech.state(self._plan.facts, held[0])
            # "Do I live in Quito?" names the value of one fact, and asks about another.
            if {topic, held[0]} == {"home", "origin"}:
                self._speech.state(self._plan.facts, topic)
        elif not (await self._episodes.guess(recall.cue) or await self._offer_nearest(recall)):
            self._speech.say(recall.otherwise if self._scene.alone else "recall.in_company")

    async def _offer_nearest(self, recall: Recall) -> bool:
        if not recall.cue or recall.otherwise != "recall.none":
            return False
        may_be_a_fact = self._scene.may_tell_facts and not has(self._said, "no_child", recall.cue)
        facts = self._plan.facts if may_be_a_fact else {}
        events = await self._episodes.near(recall.cue)
        seeks_a_fact = intent_of(self._said) == "ask_fact" or topic_of(self._said, recall.cue) in ("home", "origin")
        found = await asyncio.to_thread(nearest, recall.cue, facts, events, seeks_a_fact=seeks_a_fact)
        if isinstance(found, str):
            self._speech.state(facts, found)
        elif found:
            await self._episodes.tell([found], "recall.guess")
        return bool(found)

    async def _keep(self, keep: Keep) -> None:
        if keep.kind in ("episode", "correction"):
            images = [await self._turn.download(each) for each in keep.pictures]
            # A story is a memory from the moment that it is told.
            has_replied = self._chatted or (settings().arthur_llm_memories and await self._converse())
            saying = "episode.kept" if has_replied else ""
            await self._episodes.keep(keep.text, images, corrects=keep.kind == "correction", saying=saying)
            return
        kind = Kind.MEETING if keep.kind == "meeting" else Kind.INTERACTION
        emotion, polarity = self._feeling.emotion, self._feeling.score
        kept = await self._mind.remember(keep.text, kind=kind, emotion=emotion, polarity=polarity, episode=False)
        self._speech.events += [kept] if keep.kind == "remark" else []

    async def _learn(self, learn: Learn) -> None:
        try:
            image = await self._turn.download(learn.picture)
        except SabiaError:
            self._speech.say("thing.gone")
            return
        await self._keep_thing(learn.name, image)

    async def _rename(self, rename: Rename) -> None:
        event = await self._mind.named(rename.name)
        if await self._mind.named(rename.new_name):
            self._speech.say("thing.taken", thing=rename.new_name)
        elif event and (image := await self._mind.image(event.images[0])):
            await self._keep_thing(rename.new_name, image)
            await self._mind.forget(event.id)
        else:
            self._speech.say("thing.gone")

    async def _keep_thing(self, name: str, image: bytes) -> None:
        emotion = self._feeling.emotion
        kept = await self._mind.remember(name, kind=Kind.LEARNING, emotion=emotion, images=[image], name=name)
        self._speech.events.append(kept)
        self._speech.say("thing.learnt", thing=name)

    async def _chat(self, otherwise: str = "", thing: str = "") -> None:
        """The endpoint gets the whole message, so it is asked once."""
        if self._chatted:
            return
        self._chatted = True
        tells_a_story = any(isinstance(step, Keep) and step.kind == "episode" for step in self._plan.steps)
        if (settings().arthur_llm_memories or not tells_a_story) and await self._converse():
            return
        if self._turn.has_phrase(otherwise):
            self._speech.say(otherwise, thing=thing)
        elif self._scene.degraded:
            self._speech.say("default.degraded")
        elif self._said.asks or (self._said.clauses and self._said.clauses[0].form != "statement"):
            self._speech.say("default")
        elif self._plan.unheard:
            self._speech.say("default.unheard")
        else:
            self._speech.say({-1: "default.sorry", 1: "default.glad"}.get(self._feeling.polarity, "default.remark"))

    async def _converse(self) -> bool:
        """Lets the model speak, and says whether it did."""
        is_holder = not (self._plan.acquaintance.visited or self._scene.acquaintance.visited)
        memories = await self._memories() if is_holder and settings().arthur_llm_memories and chat_endpoint() else []
        if text := await ask_endpoint(self._turn, with_history=is_holder, memories=memories):
            self._speech.add(CHAT, text)
        return bool(text)

    async def _memories(self) -> list[str]:
        """What this room may hear of the speaker: their facts and, if they are alone, the episodes nearest the text."""
        facts = profile.labelled(self._scene.facts) if self._scene.may_tell_facts else {}
        lines = [f"{label}: {value}" for label, value in facts.items()]
        if self._scene.alone:
            found = await self._mind.recall(self._turn.text, limit=_MEMORIES_SENT, episodes=True, strict=False)
            lines += [f'{each.event.at:%Y-%m-%d}: "{quote(each.event)}"' for each in found]
        return lines
