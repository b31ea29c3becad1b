"""Every situation that an app's norms can meet: a cast, and a combination of the other facts.

A set of combinations is an integer with one bit for each, so the checker tests them all at once.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from sabia.apps import App
from sabia.errors import FileError
from sabia.norms.judge import Cast, cast_facts
from sabia.norms.model import Facts, Norm, Norms
from sabia.norms.vocabulary import COURTESY, CUES, binds_people

MAX_COMBINATIONS = 100_000
PERSON = "a person"
OTHER_PERSON = "another person"
# The cast of an app with more bots than this leaves out the rarer groupings.
_EVERY_GROUPING_UP_TO = 4


class Combinations:
    """The combinations of facts that one kind of event can have, apart from those that its cast settles."""

    def __init__(self, norms: Norms, rows: Sequence[dict[str, str]]) -> None:
        own = {name: norms.domains[name] for name, fact in norms.own_facts.items() if fact.values}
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
            self._having[key] = int("".join("01"[row[fact] in values] for row in reversed(self.rows)), 2)
        return self._having[key]

    def first(self, some: int) -> Facts:
        return self.rows[(some & -some).bit_length() - 1]


@dataclass(frozen=True)
class Scene:
    """One cast, with the combinations that are possible for it."""

    event: str
    cast: Cast
    settled: Facts
    combinations: Combinations
    possible: int

    def matching(self, norm: Norm, among: int) -> int:
        for fact, values in norm.when.items():
            if fact not in self.settled:
                among &= self.combinations.having(fact, *values)
            elif self.settled[fact] not in values:
                return 0
        return among

    def example(self, some: int, norms: Norms) -> str:
        facts = {**self.combinations.first(some), **self.settled}
        shown = [f"{fact}: {facts[fact]}" for fact in norms.domains if fact in ("from", *norms.facts_read)]
        cast = self.cast
        where = [f"in the room: {', '.join(cast.present) or 'no bot'}"]
        where += [f"mentioned: {', '.join(cast.mentioned)}"] if cast.mentioned else []
        where += [f"the topic's expert: {cast.expert}"] if cast.expert else []
        return f"{self.event} {{{', '.join(shown)}}}; {'; '.join(where)}"


def scenes(app: App, norms: Norms) -> Iterator[Scene]:
    """The plainest come first, and make the best examples."""
    bots = list(app.bots)
    floors = norms.domains["floor"] if any(binds_people(app, norm.who) for norm in norms.norms) else ("nobody",)
    rooms = [{"people": people, "floor": floor} for people in norms.domains["people"] for floor in floors]
    by_person = Combinations(norms, [room | said for room in rooms for said in _said_by_person(app, norms, room)])
    by_bot = Combinations(norms, [room | said for room in rooms for said in _said_by_bot(norms)])
    quiet = Combinations(norms, rooms)
    notices = [{"intent": intent, "act": "inform", "to": "bots", "understood": "true"} for intent in _intents(norms)]
    noticed = Combinations(norms, [room | notice for room in rooms for notice in notices])

    def scene(event: str, role: str, cast: Cast, rows: Combinations, among: int | None = None, **facts: str) -> Scene:
        settled = {"from": role, **cast_facts(cast, norms.presence), **facts}
        return Scene(event, cast, settled, rows, rows.all if among is None else among)

    roles = app.manifest.roles.people
    people_in: Callable[[str], Sequence[str]] = lambda role: [f"a person who is {role}"]  # noqa: E731
    yield scene("room_created", roles[0], Cast(app, {}, people_in=people_in), quiet, quiet.having("people", "one"))
    for here in reversed(_groupings(bots)):
        present = dict.fromkeys(here)
        for event, role in itertools.product(("person_joined", "room_ended"), roles):
            yield scene(event, role, Cast(app, present, people_in=people_in), quiet)
        for expert in ("", *app.experts):
            yield scene("notice", "system", Cast(app, present, expert=expert, people_in=people_in), noticed)
        for named, others, expert in itertools.product(_mentionings(bots), ((), (OTHER_PERSON,)), ("", *app.experts)):
            cast = Cast(app, present, PERSON, named, others, expert, people_in)
            among = _possible_for_person(cast, by_person)
            for role in roles:
                yield scene("message", role, cast, by_person, among)
                if not named and not others:
                    courteous = among & by_person.having("act", *COURTESY)
                    yield scene("message", role, cast, by_person, courteous, mentions="everyone")
            to = "bots" if named else "person" if others else "room"
            for sender in (bot for bot in here if bot not in named):
                cast = Cast(app, present, sender, named, others, expert, people_in)
                yield scene("message", app.bots[sender].role, cast, by_bot, to=to, cue="mention" if named else "none")


def _groupings(bots: Sequence[str]) -> list[tuple[str, ...]]:
    sizes = range(len(bots) + 1) if len(bots) <= _EVERY_GROUPING_UP_TO else (0, 1, len(bots) - 1, len(bots))
    return [group for size in sizes for group in itertools.combinations(bots, size)]


def _mentionings(bots: Sequence[str]) -> list[tuple[str, ...]]:
    """One bot, or a pair: a third adds no new relation between two members."""
    pairs = itertools.combinations(bots, 2) if len(bots) <= 2 * _EVERY_GROUPING_UP_TO else itertools.pairwise(bots)
    return [(), *((bot,) for bot in bots), *pairs]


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


def _said_by_person(app: App, norms: Norms, room: Facts) -> Iterator[dict[str, str]]:
    cues = ("alone", "mention") if room["people"] == "one" else [cue for cue in CUES[1:] if cue != "alone"]
    addresses = [{"to": "bots", "cue": cue} for cue in cues]
    addresses += [{"to": "room"}, {"to": "person"}] if room["people"] == "several" else []
    for address, meaning in itertools.product(addresses, _meanings(app, norms)):
        cue = address.get("cue")
        needs_intent = cue in ("answer", "follow_up", "request", "courtesy")
        is_courtesy = meaning.get("act") in COURTESY
        if not needs_intent or ("understood" in meaning and is_courtesy == (cue == "courtesy")):
            yield address | meaning


def _meanings(app: App, norms: Norms) -> list[dict[str, str]]:
    declared = _distinct(
        norms, "intent", app.intents, lambda name: (app.intents[name].act, bool(app.intents[name].needs))
    )
    known = [(name, app.intents[name].act, bool(app.intents[name].needs)) for name in declared]
    # An intent that a bot or an operator adds later is `other`, and may have any speech act that people have.
    known += [("other", act, True) for act in norms.domains["act"] if act not in app.manifest.acts]
    understood = [
        {"understood": "true", "intent": intent, "act": act, "slots": slots}
        for intent, act, has_needs in known
        for slots in norms.domains["slots"][: 2 if has_needs else 1]
    ]
    return [*understood, {"act": "question"}, {"act": "other"}, {"bare": "true"}, {"degraded": "true"}]


def _possible_for_person(cast: Cast, rows: Combinations) -> int:
    by_mention = rows.having("cue", "mention")
    if cast.mentioned:
        possible = by_mention
    elif cast.mentioned_people:
        possible = rows.having("cue", "alone") | rows.having("to", "person")
    else:
        possible = rows.all & ~(by_mention | rows.having("to", "person") | rows.having("bare", "true"))
    if cast.expert:
        possible &= ~(rows.having("bare", "true") | rows.having("degraded", "true"))
    return possible
