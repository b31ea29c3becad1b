"""Every situation that an app's norms can meet: a cast, and a combination of the other facts.

A set of combinations is an integer with one bit for each, as a set of casts is. A set of situations is a few pairs of
those, so the checker tests millions of situations at once.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from sabia.apps import App
from sabia.errors import FileError
from sabia.norms.casts import OTHER_PERSON as OTHER_PERSON
from sabia.norms.casts import PERSON, Casts, groupings, mentionings
from sabia.norms.model import Facts, Norm, Norms
from sabia.norms.vocabulary import BUDGET_FACTS, COURTESY, CUES, DISTRESS, HANDOFF_FACTS, UNSURE, binds_people

MAX_COMBINATIONS = 100_000
WEIGHED = "weighed"
"""Marks the combinations in which a message with no intent is weighed as meant for the bots.

They keep a norm alive, but give no conflict and no `unanswered`: norms that were sound without them must stay so.
"""


class Combinations:
    """The combinations of facts that one kind of event can have, apart from those that its cast settles."""

    def __init__(self, norms: Norms, rows: Sequence[dict[str, str]]) -> None:
        own = {name: norms.domains[name] for name, fact in norms.own_facts.items() if fact.values}
        own |= {
            name: values for name, values in (HANDOFF_FACTS | BUDGET_FACTS).items() if norms.domains.get(name) is values
        }
        own = {name: _distinct(norms, name, values) for name, values in own.items()}
        if len(rows) * math.prod(map(len, own.values())) > MAX_COMBINATIONS:
            problem = f"the facts have more than {MAX_COMBINATIONS:,} combinations, too many to check; use fewer"
            raise FileError(norms.sources[-1], None, problem)
        extras = [dict(zip(own, values, strict=True)) for values in itertools.product(*own.values())]
        self.rows = [norms.defaults | row | extra for row in rows for extra in extras]
        self.all = (1 << len(self.rows)) - 1
        self._having: dict[tuple[str, frozenset[str]], int] = {}

    def having(self, fact: str, *values: str) -> int:
        key = (fact, frozenset(values))
        if key not in self._having:
            self._having[key] = int("".join("01"[row.get(fact) in values] for row in reversed(self.rows)), 2)
        return self._having[key]

    def first(self, some: int) -> Facts:
        return self.rows[_lowest(some)]


class Situations:
    """For each set of combinations, the casts that go with every one of them. -1 stands for all."""

    __slots__ = ("_parts",)

    def __init__(self, parts: Iterable[tuple[int, int]] = ()) -> None:
        self._parts: dict[int, int] = {}
        for combinations, casts in parts:
            if combinations and casts:
                earlier = self._parts.get(combinations)
                self._parts[combinations] = earlier | casts if earlier else casts

    @classmethod
    def union(cls, sets: Iterable[Situations]) -> Situations:
        return cls(part for each in sets for part in each._parts.items())

    def __bool__(self) -> bool:
        return bool(self._parts)

    def __and__(self, other: Situations) -> Situations:
        pairs = itertools.product(self._parts.items(), other._parts.items())
        return Situations((both, casts & others) for (own, casts), (theirs, others) in pairs if (both := own & theirs))

    def __sub__(self, other: Situations) -> Situations:
        left, reach = dict(self._parts), union(self._parts)
        cuts = [part for part in other._parts.items() if part[0] & reach]
        # Taking the widest away first leaves the fewest pieces.
        for combinations, casts in sorted(cuts, key=lambda part: -part[0].bit_count()):
            hit = [(own, shared) for own in left if own & combinations and (shared := left[own] & casts)]
            for own, shared in hit:
                if others := left.pop(own) ^ shared:
                    left[own] = others
            for own, shared in hit:
                if rest := own & ~combinations:
                    left[rest] = left.get(rest, 0) | shared
        return Situations(left.items())

    def only(self, combinations: int = -1, casts: int = -1) -> Situations:
        parts = ((both, own_casts) for own, own_casts in self._parts.items() if (both := own & combinations))
        return Situations(parts if casts == -1 else ((both, own_casts & casts) for both, own_casts in parts))

    def casts(self) -> int:
        return union(self._parts.values())

    def combinations(self, cast: int) -> int:
        return union(own for own, casts in self._parts.items() if casts >> cast & 1)

    def first(self) -> tuple[int, int]:
        """The index of the plainest cast, and that of the plainest combination with it."""
        cast = _lowest(self.casts())
        return cast, _lowest(self.combinations(cast))


@dataclass(frozen=True)
class Scene:
    """One kind of event from one sender, with every situation that it can be in."""

    event: str
    sender: str
    casts: Casts
    settled: Mapping[str, Mapping[str, int]]
    """The facts that a cast settles, with the casts that give each value."""
    combinations: Combinations
    possible: Situations
    present: Mapping[str, int]
    """For each bot, the casts in which it is here by now."""

    def matching(self, norm: Norm, among: Situations) -> Situations:
        combinations, casts = -1, -1
        for fact, values in norm.when.items():
            if fact in self.settled:
                casts &= union(self.settled[fact].get(value, 0) for value in values)
            else:
                combinations &= self.combinations.having(fact, *values)
        return among.only(combinations, casts)

    def select(self, norm: Norm) -> dict[str, int]:
        return self.casts.select(norm, self.sender, self.present)

    def facts(self, some: Situations) -> Facts:
        """Those of the plainest situation."""
        cast = some.first()[0]
        settled = self.settled.items()
        own = {fact: next(value for value in values if values[value] >> cast & 1) for fact, values in settled}
        return {**self.combinations.first(some.combinations(cast)), **own}

    def example(self, some: Situations, norms: Norms) -> str:
        facts, index = self.facts(some), some.first()[0]
        shown = [f"{fact}: {facts[fact]}" for fact in norms.domains if fact in ("from", *norms.facts_read)]
        cast, here = self.casts.at(index), [bot for bot, casts in self.present.items() if casts >> index & 1]
        where = [f"in the room: {', '.join(here) or 'no bot'}"]
        where += [f"mentioned: {', '.join(cast.mentioned)}"] if cast.mentioned else []
        where += [f"the topic's expert: {cast.expert}"] if cast.expert else []
        return f"{self.event} {{{', '.join(shown)}}}; {'; '.join(where)}"


def scenes(app: App, norms: Norms) -> Iterator[Scene]:
    """The plainest come first, and make the best examples."""
    floors = norms.domains["floor"] if any(binds_people(app, norm.who) for norm in norms.norms) else ("nobody",)
    rooms = [{"people": people, "floor": floor} for people in norms.domains["people"] for floor in floors]
    by_person = Combinations(norms, [room | said for room in rooms for said in _said_by_person(app, norms, room)])
    by_bot = Combinations(norms, [room | said for room in rooms for said in _said_by_bot(norms)])
    quiet = Combinations(norms, rooms)
    notices = [{"intent": intent, "act": "inform", "to": "bots", "understood": "true"} for intent in _intents(norms)]
    noticed = Combinations(norms, [room | notice for room in rooms for notice in notices])

    def scene(event: str, casts: Casts, rows: Combinations, possible: Situations | None = None, by: str = "") -> Scene:
        possible = Situations([(rows.all, casts.all)]) if possible is None else possible
        return Scene(event, by, casts, casts.facts(norms.presence), rows, possible, casts.present)

    roles, present, experts = app.manifest.roles.people, groupings(list(app.bots)), ("", *app.experts)
    yield scene("room_created", Casts(app, role=roles[:1]), quiet, Situations([(quiet.having("people", "one"), 1)]))
    for event in ("person_joined", "room_ended"):
        yield scene(event, Casts(app, present=present, role=roles), quiet)
    yield scene("notice", Casts(app, present=present, expert=experts, role=["system"]), noticed)
    said = {"present": present, "mentioned": mentionings(list(app.bots)), "names_person": (False, True)}
    casts = Casts(app, **said, expert=experts, role=roles, to_everyone=(False, True))
    yield scene("message", casts, by_person, _possible_for_person(casts, by_person), PERSON)
    if any(norm.event == "message_edited" for norm in norms.norms):
        yield scene("message_edited", casts, by_person, _possible_for_person(casts, by_person), PERSON)
    if any(norm.event == DISTRESS for norm in norms.norms):
        rows = Combinations(norms, [room | said for room in rooms for said in _said_in_distress(room)])
        yield scene(DISTRESS, casts, rows, _possible_for_person(casts, rows).only(casts=~casts.has_expert), PERSON)
    if app.manifest.handoff:
        yield scene("handoff", Casts(app, present=present, role=["system"]), quiet)

    casts = Casts(app, **said, expert=experts)
    named, unnamed = casts.names_bot, ~casts.names_bot
    settled = casts.facts(norms.presence) | {"cue": {"mention": named, "none": unnamed}}
    settled["to"] = {"bots": named, "person": unnamed & casts.names_person, "room": unnamed & ~casts.names_person}
    for handle, bot in app.bots.items():
        possible = Situations([(by_bot.all, casts.present[handle] & ~casts.mentioned[handle])])
        yield Scene("message", handle, casts, settled | {"from": {bot.role: -1}}, by_bot, possible, casts.present)


def union(sets: Iterable[int]) -> int:
    joined = 0
    for each in sets:
        joined |= each
    return joined


def _lowest(some: int) -> int:
    return (some & -some).bit_length() - 1


def _distinct(
    norms: Norms, fact: str, values: Collection[str], also: Callable[[str], object] = bool
) -> tuple[str, ...]:
    """One value for each group that no norm tells apart."""
    readers = [norm.when[fact] for norm in norms.norms if fact in norm.when]
    groups: dict[tuple[object, ...], str] = {}
    for value in values:
        groups.setdefault((also(value), *(value in accepted for accepted in readers)), value)
    return tuple(groups.values())


def _intents(norms: Norms) -> tuple[str, ...]:
    return _distinct(norms, "intent", norms.domains["intent"])


def _said_by_bot(norms: Norms) -> Iterator[dict[str, str]]:
    acts = _distinct(norms, "act", norms.domains["act"])
    for act, intent, slots in itertools.product(acts, _intents(norms), norms.domains["slots"]):
        yield {"act": act, "intent": intent, "slots": slots, "understood": "true"}


def _to_the_bots(room: Facts) -> list[dict[str, str]]:
    cues = ("alone", "mention") if room["people"] == "one" else [cue for cue in CUES[1:] if cue != "alone"]
    return [{"to": "bots", "cue": cue} for cue in cues]


def _said_in_distress(room: Facts) -> list[dict[str, str]]:
    return [address | {"act": "inform", "understood": "true"} for address in _to_the_bots(room)]


def _said_by_person(app: App, norms: Norms, room: Facts) -> Iterator[dict[str, str]]:
    addresses = _to_the_bots(room)
    addresses += [{"to": "room"}, {"to": "person"}] if room["people"] == "several" else []
    for address, meaning in itertools.product(addresses, _meanings(app, norms)):
        cue = address.get("cue")
        needs_intent = cue in ("answer", "follow_up", "request", "courtesy")
        is_courtesy = meaning.get("act") in COURTESY
        if not needs_intent or ("understood" in meaning and is_courtesy == (cue == "courtesy")):
            yield address | meaning
        elif cue != "courtesy" and meaning.keys() <= {"act", UNSURE}:
            yield address | meaning | {WEIGHED: "true"}


def _meanings(app: App, norms: Norms) -> list[dict[str, str]]:
    declared = _distinct(
        norms, "intent", app.intents, lambda name: (app.intents[name].act, bool(app.intents[name].needs))
    )
    known = [(name, app.intents[name].act, bool(app.intents[name].needs)) for name in declared]
    # An intent that a bot or an operator adds later is `other`, and may have any speech act that people have.
    later = [name for name in norms.domains["intent"] if name not in app.intents]
    known += [(name, act, True) for name in later for act in norms.domains["act"] if act not in app.manifest.acts]
    understood = [
        {"understood": "true", "intent": intent, "act": act, "slots": slots}
        for intent, act, has_needs in known
        for slots in norms.domains["slots"][: 2 if has_needs else 1]
    ]
    heard = [*understood, {"act": "question"}, {"act": "other"}]
    if UNSURE in norms.facts_read and UNSURE not in norms.own_facts:
        heard += [meaning | {UNSURE: "true"} for meaning in heard]
    return [*heard, {"bare": "true"}, {"degraded": "true"}]


def _possible_for_person(casts: Casts, rows: Combinations) -> Situations:
    by_mention, to_person = rows.having("cue", "mention"), rows.having("to", "person")
    bare, degraded = rows.having("bare", "true"), rows.having("degraded", "true")
    unnamed = rows.all & ~(by_mention | to_person | bare)
    plain, no_bot = casts.all & ~casts.to_everyone, ~casts.names_bot
    parts = [
        (by_mention, plain & casts.names_bot),
        (rows.having("cue", "alone") | to_person, plain & no_bot & casts.names_person),
        (unnamed, plain & no_bot & ~casts.names_person),
        (unnamed & rows.having("act", *COURTESY), casts.to_everyone & no_bot & ~casts.names_person),
    ]
    return Situations(parts) - Situations([(bare | degraded, casts.has_expert)])
