"""Goes through every situation, and finds what makes norms unsound."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from sabia.apps import App
from sabia.apps.app import BASE, HANDOFF
from sabia.norms.casts import PERSON
from sabia.norms.model import Facts, Norm, Norms, Verdict
from sabia.norms.situations import WEIGHED, Scene, Situations, scenes, union
from sabia.norms.vocabulary import JOIN, binds_people

# For each member, the situations in which each norm binds them and is not overridden.
Bindings = dict[str, dict[Norm, Situations]]


@dataclass(frozen=True)
class Finding:
    kind: str
    """conflict, dead, unanswered or cycle."""
    source: str
    line: int
    problem: str
    example: str

    def __str__(self) -> str:
        return f"{self.source}:{self.line}: {self.kind}: {self.problem}\n    for example: {self.example}"


def check_norms(app: App, norms: Norms) -> list[Finding]:
    return _Checker(app, norms).run()


def bindings_by_scene(app: App, norms: Norms) -> Iterator[tuple[Scene, Bindings]]:
    """For each kind of message and each sender, who may be bound to reply, and by which norms."""
    checker = _Checker(app, norms)
    candidates = [norm for norm in norms.norms if norm.event == "message"]
    for scene in scenes(app, norms):
        if scene.event == "message":
            yield scene, checker._bind(scene, candidates, scene.possible)


class _Checker:
    def __init__(self, app: App, norms: Norms) -> None:
        self._app = app
        self._norms = norms
        self._findings: dict[tuple[str, ...], Finding] = {}
        self._effective: set[Norm] = set()
        self._weighed: set[Norm] = set()
        self._overridden: dict[Norm, str] = {}
        self._followers = {
            (norm.id, outcome): [each for each in norms.norms if outcome in each.after.get(norm.id, ())]
            for norm in norms.norms
            for outcome in ("all", "some", "none")
        }
        self._in_circles = _overridden_in_circles(norms)
        self._seated: set[str] = set()
        self._replies: dict[tuple[str, str], dict[Norm, int]] = {}
        self._plain_scenes: dict[str, Scene] = {}

    def run(self) -> list[Finding]:
        by_event: dict[str | None, list[Norm]] = {}
        for norm in self._norms.norms:
            by_event.setdefault(norm.event, []).append(norm)
        for scene in scenes(self._app, self._norms):
            candidates = by_event.get(scene.event, ())
            is_weighed = scene.combinations.having(WEIGHED, "true")
            if weighed := scene.possible.only(is_weighed):
                self._weighed.update(norm for norm in candidates if _firing(scene, norm, weighed))
                scene = dataclasses.replace(scene, possible=scene.possible.only(~is_weighed))
            bindings = self._bind(scene, candidates, scene.possible)
            refused = _having(bindings.pop(scene.sender, {}), Verdict.FORBIDDEN)
            self._follow(scene, bindings, ())
            if scene.event == "room_created":
                self._seated = {member for member, bound in bindings.items() if any(JOIN in n.moves for n in bound)}
            elif scene.event == "message" and scene.sender == PERSON:
                self._find_unanswered(scene, bindings, refused)
            elif scene.event == "message":
                self._note_replies(scene, bindings)
        self._find_reply_cycles()
        self._find_dead()
        return sorted(self._findings.values(), key=lambda finding: (finding.source, finding.line))

    def _report(self, kind: str, norm: Norm | None, key: Iterable[str], problem: str, example: str) -> None:
        source, line = (norm.source, norm.line) if norm else (self._norms.sources[-1], 1)
        self._findings.setdefault((kind, *key), Finding(kind, source, line, problem, example))

    def _bind(self, scene: Scene, candidates: Iterable[Norm], among: Situations) -> Bindings:
        bindings: Bindings = {}
        for norm in candidates:
            if matching := scene.matching(norm, among):
                for member, casts in scene.select(norm).items():
                    if some := matching.only(casts=casts):
                        bindings.setdefault(member, {})[norm] = some
        for member, bound in bindings.items():
            bindings[member] = self._resolve(scene, member, bound) if len(bound) > 1 else bound
            for norm in bindings[member].keys() - self._effective:
                # Forbidding a bot that is not here matters only against a norm that would bring it in.
                rivals = union(some.casts() for other, some in bound.items() if other is not norm)
                if norm.moves or bindings[member][norm].only(casts=scene.present.get(member, -1) | rivals):
                    self._effective.add(norm)
        return bindings

    def _resolve(self, scene: Scene, member: str, bound: Mapping[Norm, Situations]) -> dict[Norm, Situations]:
        left = {}
        for loser, some in bound.items():
            winners = [norm for norm in bound if loser.id in norm.overrides]
            left[loser] = some - Situations.union(bound[winner] for winner in winners)
            for winner in winners:
                if loser not in self._overridden and (both := bound[winner] & some):
                    self._overridden[loser] = f"{winner.id} wins in {scene.example(both, self._norms)}"
        # Where every norm loses, some norm of a circle is among them.
        all_lose = Situations.union(bound[norm] for norm in bound if norm in self._in_circles)
        all_lose = all_lose and all_lose - Situations.union(left.values())
        for first, second in itertools.combinations(bound, 2):
            if ("conflict", first.id, second.id) in self._findings:
                continue
            is_settled = first.id in second.overrides or second.id in first.overrides
            is_harmless = is_settled or first.verdict is second.verdict is Verdict.FORBIDDEN
            tied = None if is_harmless else left[first] & left[second]
            if clash := tied or (all_lose and all_lose & bound[first] & bound[second]):
                remedy = "name one under the other's `overrides`" if tied else "their `overrides` go in a circle"
                place = f"line {first.line}" + ("" if first.source == second.source else f" of {first.source}")
                problem = f"{second.id} and {first.id} ({place}) both bind {member}; {remedy}"
                self._report("conflict", second, (first.id, second.id), problem, scene.example(clash, self._norms))
        return {norm: some for norm, some in left.items() if some}

    def _follow(self, scene: Scene, bindings: Bindings, path: tuple[Norm, ...]) -> None:
        rounds: dict[Norm, list[Situations]] = {}
        for bound in bindings.values():
            for norm, some in bound.items():
                if norm.spoken_moves and norm.id in self._norms.followed:
                    rounds.setdefault(norm, []).append(some)
        for norm, members in rounds.items():
            opened = Situations.union(members)
            if norm in path:
                self._report_cycle(scene, (*path[path.index(norm) :], norm), opened)
            elif len(path) <= self._norms.max_bot_chain:
                # A bot brought in by this round is in the room when the round closes.
                chosen = scene.select(norm)
                present = {bot: casts | chosen.get(bot, 0) for bot, casts in scene.present.items()}
                later = dataclasses.replace(scene, present=present)
                shared = opened if binds_people(self._app, norm.who) else opened.only(casts=_in_several(members))
                for outcome, among in (("all", opened), ("some", shared), ("none", opened)):
                    self._follow(later, self._bind(later, self._followers[norm.id, outcome], among), (*path, norm))

    def _report_cycle(self, scene: Scene, cycle: tuple[Norm, ...], some: Situations) -> None:
        """A cycle that goes on only when a person replies is bounded by that person."""
        for earlier, later in itertools.pairwise(cycle):
            if binds_people(self._app, earlier.who) and "none" not in later.after[earlier.id]:
                return
        ids = [norm.id for norm in cycle]
        problem = f"the follow-ups {' -> '.join(ids)} never end; only max_bot_chain would cut them off"
        self._report("cycle", cycle[0], sorted(set(ids)), problem, scene.example(some, self._norms))

    def _find_unanswered(self, scene: Scene, bindings: Bindings, refused: Situations) -> None:
        answered = [refused]
        for bound in bindings.values():
            for norm, some in bound.items():
                if norm.verdict is Verdict.OBLIGED and norm.spoken_moves:
                    answered.append(some)
                elif norm.verdict is Verdict.PERMITTED:
                    covers = (each for each in self._followers[norm.id, "none"] if each.verdict is Verdict.OBLIGED)
                    answered += [_firing(scene, each, some) for each in covers]
        seated = scene.casts.where("present", self._seated.issubset)
        silent = scene.possible.only(scene.combinations.having("to", "bots"), seated) - Situations.union(answered)
        # Silence is meant where every addressee is forbidden to speak.
        unanswered = Situations.union(
            silent.only(casts=casts) - _having(bindings.get(addressee, {}), Verdict.FORBIDDEN)
            for addressee, casts in scene.casts.addressees(scene.present).items()
        )
        if unanswered:
            near = _nearest(self._norms, scene.facts(unanswered))
            problem = "a person speaks to the bots, and nobody must answer; oblige a bot, or forbid the `addressee`"
            self._report("unanswered", near, (), problem, scene.example(unanswered, self._norms))

    def _note_replies(self, scene: Scene, bindings: Bindings) -> None:
        """In the first cast every bot is here, and the message names nobody."""
        self._plain_scenes[scene.sender] = scene
        for member, bound in bindings.items():
            obliging = (norm for norm in bound if norm.verdict is Verdict.OBLIGED and norm.spoken_moves)
            self._replies[scene.sender, member] = {norm: bound[norm].combinations(0) for norm in obliging}

    def _find_reply_cycles(self) -> None:
        """Bots that must answer each other's plain messages in kind, as two greeters would."""
        reach = {pair: union(bound.values()) for pair, bound in self._replies.items()}
        for via, start, end in itertools.product(self._app.bots, repeat=3):
            reach[start, end] = reach.get((start, end), 0) | reach.get((start, via), 0) & reach.get((via, end), 0)
        for (sender, member), bound in self._replies.items():
            for norm, some in bound.items():
                if looping := some & reach.get((member, sender), 0):
                    problem = (
                        f"{norm.id} obliges {member} to answer {sender}, who must then answer in turn, without end; "
                        "add `from: person`, or use `permit`"
                    )
                    example = self._plain_scenes[sender].example(Situations([(looping, 1)]), self._norms)
                    self._report("cycle", norm, (norm.id,), problem, example)

    def _find_dead(self) -> None:
        for norm in self._norms.norms:
            # The built-in norms serve apps of any cast, so some of them may have nobody to bind.
            if norm in self._effective or norm.source in (str(BASE / "norms.yaml"), str(HANDOFF / "norms.yaml")):
                continue
            if norm in self._overridden:
                self._report("dead", norm, (norm.id,), f"{norm.id} is always overridden", self._overridden[norm])
                continue
            if norm in self._weighed:
                continue
            needs = [f"{fact}: {' or '.join(sorted(values))}" for fact, values in norm.when.items()]
            needs += [f"after {earlier}: {' or '.join(sorted(on))}" for earlier, on in norm.after.items()]
            example = f"no {norm.event or 'round'} has {{{', '.join(needs)}}} together with a member for `{norm.who}`"
            self._report("dead", norm, (norm.id,), f"{norm.id} can never fire", example)


def _nearest(norms: Norms, facts: Facts) -> Norm | None:
    """The norm on messages that comes closest to firing: the likeliest place for the one that is missing."""

    def closeness(norm: Norm) -> tuple[int, int]:
        met = sum(facts[fact] in values for fact, values in norm.when.items())
        return met - len(norm.when), met

    return max((norm for norm in norms.norms if norm.event == "message" and norm.moves), key=closeness, default=None)


def _overridden_in_circles(norms: Norms) -> set[Norm]:
    """The norms of every circle of `overrides`, and any between two circles."""
    left = set(norms.norms)
    while True:
        beaten, ids = frozenset[str]().union(*(norm.overrides for norm in left)), {norm.id for norm in left}
        inner = {norm for norm in left if norm.id in beaten and norm.overrides & ids}
        if inner == left:
            return left
        left = inner


def _firing(scene: Scene, norm: Norm, among: Situations) -> Situations:
    """Where a norm matches, and has a member to bind."""
    return scene.matching(norm, among).only(casts=union(scene.select(norm).values()))


def _in_several(sets: Iterable[Situations]) -> int:
    """The casts that are in more than one of the sets."""
    once = several = 0
    for casts in (each.casts() for each in sets):
        once, several = once | casts, several | once & casts
    return several


def _having(bound: Mapping[Norm, Situations], verdict: Verdict) -> Situations:
    return Situations.union(some for norm, some in bound.items() if norm.verdict is verdict)
