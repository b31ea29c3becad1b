"""Finds what a person wants forgotten, by its subject or its value, and words it for them."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from sabia.memory import Event, Mind
from sabia.sdk import Turn, fold, words
from sabia.sdk.tasks import Said
from sabia_arthur import profile
from sabia_arthur.episodes import akin, mentioning, quote
from sabia_arthur.reading.acts import Facts
from sabia_arthur.reading.cues import is_of_another, with_synonyms
from sabia_arthur.reading.wording import beside_topics, find_thing, has, marked, subject_of, topic_of
from sabia_arthur.scene import Acquaintance

_QUOTED, _QUOTE_LENGTH, _WORDS_TRIED = 10, 200, 6


@dataclass
class Doomed:
    """What would go."""

    facts: Facts = field(default_factory=dict)
    events: list[Event] = field(default_factory=list)
    face: bool = False
    is_just_what_was_named: bool = False
    """Every word of the request is accounted for, and nothing of another kind goes with it."""

    def __bool__(self) -> bool:
        return bool(self.facts or self.events or self.face)


class Search:
    def __init__(self, turn: Turn, mind: Mind, said: Said, known: Acquaintance) -> None:
        self._turn, self._mind, self._said, self._known = turn, mind, said, known
        self._alone = sum(not member.bot for member in turn.members) == 1
        self._facts: Facts = {}

    async def find(self, what: str, message: str) -> Doomed:
        """With no `what`, it is what was last spoken of. The whole `message` is searched if `what` finds nothing."""
        said, self._facts = self._said, profile.from_text(await self._mind.facts())
        if not what:
            return await self._last()
        if not (subject_of(said, what, "erasing") or topic_of(said, what) or has(said, "topic_face", what)):
            return replace(await self._last(), is_just_what_was_named=False)
        others = beside_topics(said, " ".join(subject_of(said, what, "erasing", "topic_face")))
        if has(said, "topic_face", what) and not others:
            return Doomed(face=True, is_just_what_was_named=fold(what) == "face")
        topics = [topic for each in re.split(r",| and ", what) if (topic := topic_of(said, each))]
        if topics and not others:
            facts = self._held(*(each for topic in topics for each in (topic, *profile.DETAILS.get(topic, ()))))
            found = await self._with_episodes(facts, *([] if facts or {"name", "age"} & {*topics} else [what]))
            is_alone = topics == ["age"] or not any(event.episode for event in found.events)
            found.is_just_what_was_named = is_alone and len(words(what)) == 1
            return found
        cue = " ".join(others) or what
        # The forms that act at once are "the mug" for an object, and "about the boat" for episodes.
        opening = words(said.text)[1:2]
        if (found := await self._by_words(cue)) or not self._alone:
            are_objects = {bool(event.name) for event in found.events if event.name or event.episode}
            is_its_form = opening == ["about"] or (opening == ["the"] and are_objects == {True})
            has_every_word = len(words(what)) == len(others) and not found.facts and self._is_whole(what, found)
            found.is_just_what_was_named = is_its_form and has_every_word and len(are_objects) < 2
            return found
        if thing := find_thing(what, await self._mind.names()):
            event = await self._mind.named(thing)
            return Doomed(events=[event] if event else [], is_just_what_was_named=opening == ["the"])
        found = await self._loosely(others, message)
        if not found and (topic := topic_of(said, what) or topic_of(said, message)) and not marked(said, "what"):
            found = await self._with_episodes(self._held(topic, *profile.DETAILS.get(topic, ())))
        if not found and not marked(said, "what") and re.search(r"\b(?:it|that)\W*$", message):
            found = await self._last()
            found.is_just_what_was_named = False
        return found

    def describe(self, found: Doomed, what: str) -> str:
        """Among other people he quotes no memory, and does not say whether he has one."""
        phrase = self._turn.phrase
        items = [phrase("forget.face")] if found.face and self._known.face in ("kept", "agreed") else []
        is_discreet = self._known.private and not self._alone
        stored = profile.as_text(found.facts)
        for topic, value in stored.items():
            if not stored.keys() & set(profile.DETAILS.get(topic, ())):
                label = phrase(f"forget.fact.{topic}")
                items.append(label if is_discreet else f"{label} ({value})")
        if not self._alone and not found.face:
            key = "in_company.facts" if found.facts else "in_company" if what else "last_in_company"
            items.append(phrase(f"forget.{key}", what=what[:_QUOTE_LENGTH]))
        elif self._alone:
            for event in found.events[:_QUOTED]:
                items.append(phrase("forget.thing" if event.name else "forget.episode", text=_words_of(event)))
            items += [phrase("forget.more", count=more)] if (more := len(found.events[_QUOTED:])) else []
        return self._turn.formats.all_of(items) if items else ""

    async def erase(self, found: Doomed) -> None:
        gone = profile.names_of_children(found.facts)
        left = [name for name in profile.names_of_children(self._facts) if name not in gone]
        for topic in found.facts:
            if topic == "children_names" and left:
                await self._mind.learn_facts(profile.as_text({topic: left}))
            else:
                await self._mind.forget_fact(topic)
        for event in found.events:
            await self._mind.forget(event.id)
        known = self._known
        known.face = "refused" if found.face else known.face
        known.last_facts, known.last_events, known.last_asked, known.on_episode = [], [], ("", ""), False

    def _held(self, *topics: str) -> Facts:
        return {topic: self._facts[topic] for topic in topics if topic in self._facts}

    def _is_whole(self, what: str, found: Doomed) -> bool:
        """Whether each object that was found is named in full: "the coffee" is not the coffee mug."""
        return all(find_thing(what, [event.name]) for event in found.events if event.name)

    async def _last(self) -> Doomed:
        known = self._known
        if known.last_room != self._turn.room:
            return Doomed()
        details = [each for topic in known.last_facts for each in (topic, *profile.DETAILS.get(topic, ()))]
        found = await self._with_episodes(self._held(*details))
        last = [event for id in known.last_events if (event := await self._mind.get(id))]
        found.is_just_what_was_named = all(event.id in known.last_events for event in found.events) and len(last) < 2
        found.events = list({event.id: event for event in (*last, *found.events)}.values())
        return found

    async def _by_words(self, cue: str) -> Doomed:
        facts = self._held(*profile.holding(self._facts, cue))
        if "children_names" in facts:
            names = profile.names_of_children(facts)
            facts["children_names"] = [name for name in names if profile.holding({"name": name}, cue)]
        return await self._with_episodes(facts, *([] if facts.keys() == {"age"} else [cue]))

    async def _with_episodes(self, facts: Facts, *cues: str) -> Doomed:
        """The facts, with every memory that tells one of them or has the words of a cue."""
        texts = [value for value in facts.values() if isinstance(value, str)]
        events = [
            event
            for cue in (*cues, *texts, *profile.names_of_children(facts))
            for event in await mentioning(self._mind, cue)
        ]
        if age := facts.get("age"):
            # The same number may count anything else.
            as_age = re.compile(rf"\b(?:i['’]?m|i am|i turn\w*|turning) {age}\b(?! \w+s\b)|\bmy {age}\w\w birth", re.I)
            found = await self._mind.recall(f"I am {age} years old, my {age}th birthday", limit=_QUOTED, strict=False)
            events += [each.event for each in found if as_age.search(each.event.text)]
        return Doomed(facts, sorted({event.id: event for event in events}.values(), key=lambda event: event.id))

    async def _loosely(self, sought: list[str], message: str) -> Doomed:
        """By other words for it, by any one of its words, or by meaning. What this finds is always shown first."""
        cue = " ".join(sought)
        singly = [*sought, *subject_of(self._said, message, "erasing")][:_WORDS_TRIED]
        for other in (*with_synonyms(cue), *singly):
            if found := await self._by_words(other):
                return found
        events = [event for event in await akin(self._mind, sought) if not is_of_another(cue, event.text)]
        return Doomed(events=events[:1])


def _words_of(event: Event) -> str:
    return event.name or quote(event, _QUOTE_LENGTH).removesuffix(".")
