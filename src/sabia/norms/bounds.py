"""The most that bots can say after one message of a person. This upper bound takes a reply as one message."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from sabia.apps import App
from sabia.norms.casts import PERSON
from sabia.norms.check import Bindings, bindings_by_scene
from sabia.norms.model import Norm, Norms
from sabia.norms.situations import Scene, Situations

MANY = 12
"""More than this many, with no bot naming another, gets a warning."""

# The norms that can fire together, each with the bots that it may bind.
_Together = Mapping[Norm, list[str]]


@dataclass(frozen=True)
class Bound:
    most: int
    without_mentions: int
    """The most when no bot mentions another."""


def bound_of(app: App, norms: Norms, turn_grants: int) -> Bound:
    """`turn_grants` is the limit on one turn's grants. The round that reaches it is still given whole."""
    found = {scene.sender: (scene, bindings) for scene, bindings in bindings_by_scene(app, norms)}
    ceiling = turn_grants + len(app.bots) - 1
    return Bound(*(min(_most(app, norms, found, mentions), ceiling) for mentions in (True, False)))


def _most(app: App, norms: Norms, found: Mapping[str, tuple[Scene, Bindings]], mentions: bool) -> int:
    groups = {
        sender: _together(app, bindings, -1 if mentions or sender == PERSON else ~scene.casts.names_bot)
        for sender, (scene, bindings) in found.items()
    }

    @cache
    def after_message(sender: str, depth: int) -> int:
        return max((of_rounds(sender, group, depth) for group in groups[sender]), default=0)

    def of_rounds(sender: str, group: _Together, depth: int) -> int:
        if depth > norms.max_bot_chain:
            return 0
        worth = {bot: 1 + after_message(bot, depth + 1) for bots in group.values() for bot in bots}
        # One event gives a bot one grant, however many norms might bind it.
        each = sum(worth[bot] for bot in {bot for norm, bots in group.items() if not norm.pick for bot in bots})
        picked = sum(max(worth[bot] for bot in bots) for norm, bots in group.items() if norm.pick)
        return each + picked + sum(after_round(sender, norm, depth + 1) for norm in group)

    @cache
    def after_round(sender: str, closed: Norm, depth: int) -> int:
        scene = found[sender][0]
        outcomes = (
            _speaking(app, scene, (norm for norm in norms.followed.get(closed.id, ()) if on in norm.after[closed.id]))
            for on in ("all", "some", "none")
        )
        return max(of_rounds(sender, group, depth) for group in outcomes)

    return after_message(PERSON, 1)


def _together(app: App, bindings: Bindings, casts: int) -> list[_Together]:
    """For each norm that gives the floor, all those that can fire in some situation in which it does."""
    bots: dict[Norm, list[str]] = {}
    firing: dict[Norm, Situations] = {}
    for member, bound in bindings.items():
        for norm, situations in bound.items():
            if member in app.bots and norm.spoken_moves and (some := situations.only(casts=casts)):
                bots.setdefault(norm, []).append(member)
                firing[norm] = Situations.union([firing.get(norm, Situations()), some])
    groups = {frozenset(other for other in bots if firing[norm] & firing[other]) for norm in bots}
    return [{norm: bots[norm] for norm in group} for group in groups]


def _speaking(app: App, scene: Scene, followers: Iterable[Norm]) -> _Together:
    chosen = {norm: [bot for bot in scene.select(norm) if bot in app.bots] for norm in followers if norm.spoken_moves}
    return {norm: bots for norm, bots in chosen.items() if bots}
