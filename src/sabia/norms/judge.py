"""Decides which norm binds each member. Conditions were matched before; nothing here reads a fact."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from sabia.apps import App
from sabia.norms.model import Norm, Verdict
from sabia.norms.vocabulary import JOIN

_CAUTION = {Verdict.FORBIDDEN: 0, Verdict.OBLIGED: 1, Verdict.PERMITTED: 2}


@dataclass(frozen=True)
class Cast:
    """Who is who, for one event. Bots are named by handle, and people by user id."""

    app: App
    present: Mapping[str, object]
    """The bots in the room."""
    sender: str = ""
    mentioned: Sequence[str] = ()
    """Bots, whether or not they are in the room."""
    mentioned_people: Sequence[str] = ()
    expert: str = ""
    people_in: Callable[[str], Sequence[str]] = lambda role: ()

    def select(self, norm: Norm) -> Sequence[str]:
        """The members whom a norm binds. Nobody replies to themself, and only `join` reaches an absent bot."""
        if norm.who == "sender":
            return (self.sender,)
        if norm.who == "mentioned_people":
            chosen = self.mentioned_people
        elif norm.who in self.app.manifest.roles.people:
            chosen = self.people_in(norm.who)
        else:
            joins = JOIN in norm.moves or norm.verdict is Verdict.FORBIDDEN
            chosen = [bot for bot in self._bots(norm.who) if joins or bot in self.present]
        return chosen if norm.after else [member for member in chosen if member != self.sender]

    def _bots(self, who: str) -> Iterable[str]:
        match who:
            case "bots":
                return self.app.bots
            case "mentioned":
                return self.mentioned
            case "topic_expert":
                return (self.expert,) if self.expert else ()
            case "addressee" if self.mentioned:
                return self.mentioned
            case "addressee" if self.expert in self.present:
                return (self.expert,)
            case "addressee" | "host":
                return (self.app.host,) if self.app.host else ()
        return [handle for handle, bot in self.app.bots.items() if who in (bot.role, handle)]


def contenders(fired: Iterable[Norm], cast: Cast) -> dict[str, list[Norm]]:
    """For each member, the norms that bind them and that no other norm binding them overrides."""
    binding: dict[str, list[Norm]] = {}
    for norm in fired:
        for member in cast.select(norm):
            binding.setdefault(member, []).append(norm)
    for member, norms in binding.items():
        if len(norms) > 1:
            losers = frozenset().union(*(norm.overrides for norm in norms))
            binding[member] = [norm for norm in norms if norm.id not in losers] or norms
    return binding


def judge(fired: Iterable[Norm], cast: Cast) -> dict[str, Norm]:
    """The one norm that binds each member. Sound norms leave no tie; if there is one, a prohibition wins."""
    return {
        member: norms[0] if len(norms) == 1 else min(norms, key=lambda norm: (_CAUTION[norm.verdict], norm.id))
        for member, norms in contenders(fired, cast).items()
    }
