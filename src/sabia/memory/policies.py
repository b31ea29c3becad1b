"""What sleep does to an event."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from sabia.memory.events import NEUTRAL, Event, Kind, Medium
from sabia.memory.formulas import LOW_WEIGHT, consolidated_weight, is_forgotten

STRONG_POLARITY = 0.5


@dataclass(frozen=True)
class Policy:
    protects: Callable[[Event], bool]
    """Whether an event is kept whole, whatever its weights."""
    sleeps_when_idle: bool


def matters(event: Event) -> bool:
    is_emotional = event.emotion != NEUTRAL or abs(event.polarity) >= STRONG_POLARITY
    is_taught = event.kind is not Kind.INTERACTION or event.name is not None
    return is_emotional or is_taught or event.rehearsed or event.episode


POLICIES = {
    "default": Policy(protects=matters, sleeps_when_idle=True),
    "paper": Policy(protects=lambda event: False, sleeps_when_idle=False),
    "keep-all": Policy(protects=lambda event: True, sleeps_when_idle=True),
}


def consolidate(event: Event, activations: Mapping[str, float], policy: Policy) -> Event | None:
    """What is left of an event after sleep. A resource that lost its short-term place has no activation."""
    weighed = [
        resource._replace(weight=consolidated_weight(resource.weight, activations.get(resource.key, 0.0)))
        for resource in event.resources
    ]
    if policy.protects(event):
        return replace(event, resources=tuple(each._replace(weight=max(each.weight, LOW_WEIGHT)) for each in weighed))
    left = tuple(resource for resource in weighed if not is_forgotten(resource.weight))
    if not left:
        return None
    if len(left) == len(weighed):
        return replace(event, resources=left)
    # The sentence and its vector would give the forgotten words away.
    fragments = " ".join(resource.content for resource in left if resource.medium is Medium.WORD)
    return replace(event, resources=left, text=fragments, meaning=b"")
