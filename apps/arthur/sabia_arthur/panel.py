"""The panel that shows a person what Arthur remembers of them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from sabia.memory import Mind
from sabia.sdk import PANELS, Data, Turn
from sabia_arthur import profile
from sabia_arthur.scene import ACQUAINTANCES, Acquaintance

_EPISODES = 10
_OBJECTS = 50
_MAX_TEXT = 300


async def refresh_panel(turn: Turn, mind: Mind, *, dozed: bool = False, events: Sequence[int] = ()) -> None:
    """`events` are those that the turn kept or told, which "forget that" would mean."""

    async def write(data: Data) -> None:
        # Read, so that of two turns at once the later one writes last.
        await data.get(PANELS, mind.person)
        stored = await data.get(ACQUAINTANCES, mind.person)
        if stored is None:
            return
        known = Acquaintance.model_validate(stored)
        if dozed or events:
            known.asleep |= dozed
            known.last_events = list(events) or known.last_events
            data.put(ACQUAINTANCES, mind.person, known.model_dump(mode="json"), people=[mind.person])
        data.put(PANELS, mind.person, await _panel(mind, known), people=[mind.person])

    await turn.transact(write)


async def _panel(mind: Mind, known: Acquaintance) -> dict[str, Any]:
    """It is blank while someone else is at the person's camera."""

    if known.visited:
        lists: dict[str, list[Any]] = {"facts": [], "short_term": [], "episodes": [], "objects": []}
        return {"name": None, "face": False, "asleep": known.asleep, **lists}
    facts = await mind.facts()
    return {
        "name": facts.get("name"),
        "face": known.face == "kept",
        "asleep": known.asleep,
        "facts": [{"label": label, "value": value} for label, value in profile.labelled(facts).items()],
        "short_term": [
            {"text": item.text[:_MAX_TEXT], "weight": round(item.weight, 3), "activation": round(item.activation, 3)}
            for item in await mind.short_term()
        ],
        "episodes": [
            {"text": event.text[:_MAX_TEXT], "emotion": event.emotion, "at": event.at.isoformat(timespec="seconds")}
            for event in await mind.latest(_EPISODES, episodes=True)
        ],
        "objects": [{"name": name} for name in (await mind.names())[-_OBJECTS:]],
    }
