"""Keeps, recalls, amends and forgets the speaker's episodes. They are spoken only where the speaker is alone."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass

from sabia.memory import Event, Kind, Mind, Recollection
from sabia.memory.language import significant, substance
from sabia.sdk import Turn
from sabia.text import fold
from sabia_arthur.feelings import Feeling
from sabia_arthur.reading.acts import Amend
from sabia_arthur.reading.questions import is_question
from sabia_arthur.speech import Speech

_TOLD_AT_ONCE = 3
_CANDIDATES = 10
_MAX_QUOTE = 1000
_CLOSE = 0.5
"""The similarity at which an episode answers a cue whose words it mostly lacks."""
_AS_GOOD = 0.85
"""The share of the best score at which another episode is told too."""
_REMINDING_WORDS = 2


@dataclass(frozen=True)
class Episodes:
    turn: Turn
    mind: Mind
    speech: Speech
    feeling: Feeling
    alone: bool

    async def keep(self, text: str, images: Sequence[bytes]) -> None:
        earlier = await self.mind.recall(text, limit=_TOLD_AT_ONCE, episodes=True)
        repeated = next((each.event for each in earlier if fold(each.event.text) == fold(text) and not images), None)
        self.speech.say(f"episode.{self.feeling.heard}")
        if repeated:
            await self.mind.rehearse(repeated.id)
            return
        feeling = self.feeling
        await self.mind.remember(text, emotion=feeling.emotion, polarity=feeling.score, episode=True, images=images)
        if self.alone and earlier and len(earlier[0].words) >= _REMINDING_WORDS:
            self.speech.say("recall.reminded", text=_quote(earlier[0].event))
            await self.mind.rehearse(earlier[0].event.id)

    async def recall(self, cue: str, *, whole: bool) -> bool:
        """Tells what the cue brings back, if anything. With `whole`, it must have every word of the cue."""
        if not self.alone:
            return False
        events = await self._find(cue, whole=whole) if cue else await self.mind.latest(_TOLD_AT_ONCE, episodes=True)
        for index, event in enumerate(events):
            self.speech.say("recall.more" if index else "recall.found", text=_quote(event))
            await self.show(event)
            await self.mind.rehearse(event.id)
        return bool(events)

    async def show(self, event: Event) -> None:
        if event.images and (image := await self.mind.image(event.images[0])):
            self.speech.pictures.append(await self.turn.attach(image))

    async def amend(self, amend: Amend) -> bool:
        wrong, right = (re.sub(r"^(?:to|in|at|with|on|my|an?|the) ", "", each) for each in (amend.wrong, amend.right))
        said = re.compile(rf"\b{re.escape(wrong)}\b", re.IGNORECASE)
        found = [each.event for each in await self.mind.recall(wrong, limit=_CANDIDATES, episodes=True)]
        holding = [event for event in (*await self.mind.latest(1, episodes=True), *found) if said.search(event.text)]
        if not holding:
            return False
        event = max(holding, key=lambda each: each.id)
        text = said.sub(lambda _: right, event.text)[: len(event.text) + len(right) * 2]
        await self.mind.replace(event.id, text[:4000])
        self.speech.say("amended" if self.alone else "amended.quietly", text=text[:_MAX_QUOTE])
        return True

    async def forget(self, cue: str) -> bool:
        """With no cue, the last one."""
        if cue:
            found = await self.mind.recall(cue, limit=10 * _CANDIDATES)
            events = [each.event for each in found if self._share_of(cue, each) == 1]
        else:
            events = await self.mind.latest(1, episodes=True)
        for event in events:
            await self.mind.forget(event.id)
        return bool(events)

    async def _find(self, cue: str, *, whole: bool) -> list[Event]:
        def fits(found: Recollection) -> bool:
            share = self._share_of(cue, found)
            if whole:
                return share == 1
            is_by_date = not found.words and found.similarity < _CLOSE - 0.05
            return share >= 0.5 or found.similarity >= _CLOSE or is_by_date

        told = [each for each in await self.mind.recall(cue, limit=_CANDIDATES) if _was_told(each.event) and fits(each)]
        best = [each for each in told if each.score >= _AS_GOOD * told[0].score and each.words == told[0].words]
        return [each.event for each in best[:_TOLD_AT_ONCE]]

    def _share_of(self, cue: str, found: Recollection) -> float:
        """How much of what the cue is about the episode names."""
        topic = set(substance(cue, self.turn.language) or significant(cue, self.turn.language))
        return len(topic & significant(found.event.text, self.turn.language).keys()) / len(topic) if topic else 0


def _was_told(event: Event) -> bool:
    """An episode, or a remark with something to it; never a question or a lone cue."""
    is_remark = "?" not in event.text and not is_question(event.text) and len(event.text.split()) > 3
    return event.kind == Kind.INTERACTION and (event.episode or is_remark)


def _quote(event: Event) -> str:
    text = " ".join(event.text.split())
    text = text if len(text) <= _MAX_QUOTE else text[:_MAX_QUOTE] + "…"
    return text if text.endswith((".", "!", "?", "…")) else f"{text}."
