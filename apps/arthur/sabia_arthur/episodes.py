"""Keeps, recalls and amends the speaker's episodes. They are spoken only where the speaker is alone."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sabia.memory import MAX_TEXT, Event, Kind, Mind, Recollection, likeness, significant, substance
from sabia.sdk import Turn, fold
from sabia.sdk.tasks import Said
from sabia_arthur.feelings import Feeling
from sabia_arthur.reading.acts import Amend, Recall
from sabia_arthur.reading.cues import counterpart, is_of_another, rivals_of, swap_in, with_kinds, with_synonyms
from sabia_arthur.reading.wording import has, subject_of, without
from sabia_arthur.speech import Speech

_TOLD_AT_ONCE = 3
_CANDIDATES = 10
_MOST_FOUND = 200
_MAX_QUOTE = 1000
_CLOSE = 0.5
"""The similarity at which an episode answers a cue whose words it mostly lacks."""
_WORTH_A_GUESS = 0.36
"""The similarity at which he offers an episode, with a doubt: "elevator" for a story about a lift."""
_AKIN = 0.5
"""The likeness at which one word may stand for another: "beagle" for "dog"."""
_WORDS_COMPARED, _WORDS_SOUGHT = 30, 8
_AS_GOOD = 0.85
"""The share of the best score at which another episode is told too."""
_RETOLD = 0.6
"""The similarity at which a correction is about the last episode."""
_REMINDING_WORDS = 2
_SETTING = re.compile(r"my (?:favou?rite \w+ is|\w+'s name is|birthday is) ")
_NO_REMARK = re.compile(r"\?|\byou\b|^(?:wh\w+|how|do|does|did|is|are|can|tell|show)\b", re.IGNORECASE)
_ASKS_NAME = re.compile(r"\b(?:name|named|called)\b", re.IGNORECASE)
# In text with no capitals at all, any word may be a name.
_HAS_NAME = re.compile(r"\b(?:name|named|called)\b|(?<=[\w,] )[A-Z][a-z]|^(?!My |We |The )[A-Z]\w+ (?!I )|^[^A-Z]*$")


@dataclass(frozen=True)
class Episodes:
    turn: Turn
    mind: Mind
    speech: Speech
    feeling: Feeling
    alone: bool
    said: Said

    async def keep(self, text: str, images: Sequence[bytes], *, corrects: bool, saying: str = "") -> None:
        """`saying` is the reply, in place of one that fits the feeling."""
        if not images and await self._puts_right(text):
            return
        earlier = await self.mind.recall(text, limit=_TOLD_AT_ONCE, episodes=True)
        replaced = None if images else await self._replaced_by(text, earlier, corrects)
        emotion, polarity = self.feeling.emotion, self.feeling.score
        if replaced:
            await self.mind.replace(replaced.id, text, emotion=emotion, polarity=polarity)
            await self.mind.rehearse(replaced.id)
            self.speech.events.append(replaced.id)
            self.speech.say("episode.known" if fold(replaced.text) == fold(text) else "amended.quietly")
            return
        kept = await self.mind.remember(text, emotion=emotion, polarity=polarity, episode=True, images=images)
        self.speech.events.append(kept)
        # One cheerful word is not good news: "my test was positive".
        is_cheerful = self.said.intent == "story" or (self.said.intent or self.said.nearest) in ("good_news", "happy")
        may_be_low = self.feeling.heard == "sadness" and {"low", "lonely", "bad_news"} & {*self.said.likely}
        is_doubtful = (self.feeling.doubtful and not may_be_low) or (self.feeling.heard == "joy" and not is_cheerful)
        self.speech.say(saying or f"episode.{'neutral' if is_doubtful else self.feeling.heard}")
        if self.alone and earlier and len(earlier[0].words) >= _REMINDING_WORDS and earlier[0].similarity >= _CLOSE:
            self.speech.say("recall.reminded", text=quote(earlier[0].event))
            await self.mind.rehearse(earlier[0].event.id)

    async def _puts_right(self, text: str) -> bool:
        """Amends the nearest episode, if the text says that it corrects something and differs from it in one word."""
        if not has(self.said, "puts_right"):
            return False
        for found in await self.mind.recall(text, limit=1, episodes=True, strict=False):
            swap = swap_in(text, found.event.text)
            if not swap or found.similarity < _WORTH_A_GUESS:
                break
            is_denied = re.search(rf"\b(?:not|said) (?:my |an? |in |on )?{re.escape(swap[0])}\b", text, re.IGNORECASE)
            news = significant(text, "en").keys() - significant(f"{found.event.text} not", "en").keys()
            is_its_subject = found.words or self.said.intent == "amend" or self.said.nearest == "amend"
            if (has(self.said, "owns_a_mistake") and is_its_subject) or (is_denied and found.words and len(news) < 2):
                await self._replace(found.event, *swap)
                return True
        return False

    async def _replaced_by(self, text: str, earlier: Sequence[Recollection], corrects: bool) -> Event | None:
        """The same words again, a new value for the same thing, or the last episode put right."""
        last = [event.id for event in await self.mind.latest(1, episodes=True)] if corrects else []
        setting = _SETTING.match(fold(text))
        for each in earlier:
            is_same_thing = bool(setting and fold(each.event.text).startswith(setting[0]))
            is_put_right = each.event.id in last and each.similarity >= _RETOLD
            if is_same_thing or is_put_right or fold(each.event.text) == fold(text):
                return each.event
        return None

    async def recall(self, recall: Recall) -> bool:
        """Tells what the cue brings back, and says whether there was anything."""
        if not self.alone:
            return False
        events = await self._find(recall) if recall.cue else await self.mind.latest(_TOLD_AT_ONCE, episodes=True)
        for synonym in [] if events else with_synonyms(recall.cue):
            events = events or await self._find(replace(recall, cue=synonym))
        await self.tell(events)
        return bool(events)

    async def tell(self, events: Sequence[Event], key: str = "recall.found") -> None:
        for index, event in enumerate(events):
            self.speech.say("recall.more" if index else key, text=quote(event))
            self.speech.events.append(event.id)
            await self.show(event)
            await self.mind.rehearse(event.id)

    async def guess(self, cue: str) -> bool:
        """When no episode has the cue's words, offers one that has a word akin to each."""
        sought = subject_of(self.said, cue, "topic_name")
        found = await akin(self.mind, sought) if self.alone else []
        events = [event for event in found if _may_answer(cue, event) and _was_told(event)]
        is_plain = events and {*sought} <= {*with_kinds(events[0].words)}
        await self.tell(events[:1], "recall.found" if is_plain else "recall.guess")
        return bool(events)

    async def near(self, cue: str) -> list[Event]:
        """Those that may answer the cue, and have a word akin to at least one of its own."""
        sought = subject_of(self.said, cue, "topic_name")[:_WORDS_SOUGHT]
        found = await self.mind.recall(cue, limit=_CANDIDATES, episodes=True, strict=False) if self.alone else []

        def fits(event: Event) -> bool:
            own = with_kinds(event.words[:_WORDS_COMPARED])
            return _may_answer(cue, event) and _was_told(event) and any(likeness(word, own) >= _AKIN for word in sought)

        return await asyncio.to_thread(lambda: [each.event for each in found if fits(each.event)])

    async def naming(self, name: str) -> list[Event]:
        """The episodes that have every word of the name."""
        return [event for event in await mentioning(self.mind, name) if _was_told(event)]

    def is_of_their_own(self, name: str, event: Event) -> bool:
        """Whether the name goes with a relative, a friend or a pet, as in "my sister Ana" and "Rex, our dog"."""
        beside = re.search(rf"(?:\S+ ){{0,4}}{re.escape(name)}\b\S*(?: \S+){{0,3}}", event.text, re.IGNORECASE)
        return bool(beside and has(self.said, "own_people", beside[0]) and not has(self.said, "colleagues", beside[0]))

    async def show(self, event: Event) -> None:
        if event.images and (image := await self.mind.image(event.images[0])):
            self.speech.pictures.append(await self.turn.attach(image))

    async def amend(self, amend: Amend) -> bool:
        wrong, right = (re.sub(r"^(?:to|in|at|with|on|my|an?|the) ", "", each) for each in (amend.wrong, amend.right))
        last = await self.mind.latest(1, episodes=True)
        wrong = wrong or (counterpart(right, last[0].text) if last else "")
        if not wrong:
            self.speech.say("wrong.unclear")
            return True
        said = re.compile(rf"\b{re.escape(wrong)}\b", re.IGNORECASE)
        found = [each.event for each in await self.mind.recall(wrong, limit=_CANDIDATES, episodes=True)]
        holding = [event for event in (*last, *found) if said.search(event.text)]
        if not holding:
            return False
        await self._replace(max(holding, key=lambda each: each.id), wrong, right)
        return True

    async def _replace(self, event: Event, wrong: str, right: str) -> None:
        text = re.sub(rf"\b{re.escape(wrong)}\b", lambda _: right, event.text, flags=re.IGNORECASE)
        await self.mind.replace(event.id, text[:MAX_TEXT])
        self.speech.events.append(event.id)
        self.speech.say("amended" if self.alone else "amended.quietly", text=text[:_MAX_QUOTE])

    async def _find(self, recall: Recall) -> list[Event]:
        def fits(found: Recollection) -> bool:
            share = self._share_of(recall.cue, found)
            if not _may_answer(recall.cue, found.event):
                return False
            if recall.tentative:
                return share == 1
            return share >= 0.5 or found.similarity >= _CLOSE or not found.words

        found = await self.mind.recall(recall.cue, limit=_CANDIDATES)
        told = [each for each in found if _was_told(each.event) and fits(each)]
        best = [each for each in told if each.score >= _AS_GOOD * told[0].score and each.words == told[0].words]
        return sorted((each.event for each in best[:_TOLD_AT_ONCE]), key=lambda event: -event.id)

    def _share_of(self, cue: str, found: Recollection) -> float:
        """How much of what the cue is about the episode names."""
        cue = without(self.said, cue, "asking", "topic_name").strip() or cue
        topic = set(substance(cue, self.turn.language) or significant(cue, self.turn.language))
        return len(topic & significant(found.event.text, self.turn.language).keys()) / len(topic) if topic else 0


async def mentioning(mind: Mind, cue: str) -> list[Event]:
    """The events that have every significant word of the cue, the best first."""
    wanted = significant(cue, "en").keys()
    found = [each.event for each in await mind.recall(cue, limit=_MOST_FOUND)] if wanted else []
    return [event for event in found if wanted <= {each.key for each in event.resources} and event.kind != Kind.MEETING]


async def akin(mind: Mind, sought: Sequence[str]) -> list[Event]:
    """Of the events that are nearest in meaning, those with a word akin to each of a few words that are sought."""
    if not 0 < len(sought) <= _TOLD_AT_ONCE:
        return []
    found = await mind.recall(" ".join(sought), limit=_CANDIDATES, strict=False)

    def fits(each: Recollection) -> bool:
        own = with_kinds(each.event.words[:_WORDS_COMPARED])
        alike = {word: likeness(word, own) for word in sought}
        if any(likeness(rival, own) > alike[word] for word in sought for rival in rivals_of(word)):
            return False
        is_near = len(sought) == 1 and each.similarity >= _WORTH_A_GUESS
        return each.event.kind != Kind.MEETING and (is_near or min(alike.values()) >= _AKIN)

    return await asyncio.to_thread(lambda: [each.event for each in found if fits(each)])


def _may_answer(cue: str, event: Event) -> bool:
    lacks_the_name = _ASKS_NAME.search(cue) and not _HAS_NAME.search(event.text)
    return not (lacks_the_name or is_of_another(cue, event.text))


def _was_told(event: Event) -> bool:
    """An episode, or a remark with something to it; never a question or a lone cue."""
    is_remark = not _NO_REMARK.search(event.text) and len(event.text.split()) > 3
    return event.kind == Kind.INTERACTION and (event.episode or is_remark)


def quote(event: Event, most: int = _MAX_QUOTE) -> str:
    text = " ".join(event.text.split())
    text = text if len(text) <= most else text[:most] + "…"
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."
