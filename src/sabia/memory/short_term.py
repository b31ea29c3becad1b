"""Short-term memory: seven places for resources. Times are Unix seconds."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from sabia.memory.events import Medium, Resource
from sabia.memory.formulas import PLACES

Source = int | str | None
"""An event's id, or a fact's label. None once a sleep that is under way has dealt with the event."""


class Place(NamedTuple):
    key: str
    text: str
    weight: float
    since: float
    """When its activation was last 1."""
    source: Source


def attend(places: Sequence[Place], resources: Iterable[Resource], source: Source, now: float) -> list[Place]:
    """A resource that is already there is rehearsed. A new one takes the place of the lightest, if none is free.

    Places are in the order in which they were last active, so of equal weights the stalest goes.
    """
    held = list(places)
    for resource in resources:
        text = resource.content if resource.medium is Medium.WORD else "(picture)"
        place = Place(resource.key, text, resource.weight, now, source)
        if same := next((each for each in held if each.key == resource.key), None):
            held.remove(same)
            if same.weight > place.weight:
                place = same._replace(since=now)
        elif len(held) == PLACES:
            held.remove(min(held, key=lambda each: each.weight))
        held.append(place)
    return held


def without(places: Sequence[Place], source: Source) -> list[Place]:
    return [place for place in places if place.source != source]


def repeats(places: Sequence[Place], resources: Sequence[Resource]) -> bool:
    """Whether these resources mostly say again what is in mind. One word in common is chance."""
    held = {place.key for place in places}
    again = sum(resource.key in held for resource in resources)
    return again > 1 and 2 * again > min(len(resources), PLACES)
