"""Goes through every situation, and finds what makes norms unsound."""

from __future__ import annotations

import dataclasses
import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from sabia.apps import App
from sabia.apps.app import BASE
from sabia.norms.model import Facts, Norm, Norms, Verdict
from sabia.norms.situations import PERSON, Scene, scenes
from sabia.norms.vocabulary import JOIN, binds_people

# For each member, the combinations of facts in which each norm binds them and is not overridden.
Bindings = dict[str, dict[Norm, int]]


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


class _Checker:
    def __init__(self, app: App, norms: Norms) -> None:
        self._app = app
        self._norms = norms
        self._findings: dict[tuple[str, ...], Finding] = {}
        self._effective: set[Norm] = set()
        self._overridden: dict[Norm, str] = {}
        self._followers = {
            (norm.id, outcome): [each for each in norms.norms if outcome in each.after.get(norm.id, ())]
            for norm in norms.norms
            for outcome in ("all", "some", "none")
        }
        self._seated: set[str] = set()
        self._replies: dict[tuple[str, str], dict[Norm, int]] = {}
        self._plain_scenes: dict[str, Scene] = {}

    def run(self) -> list[Finding]:
        by_event: dict[str | None, list[Norm]] = {}
        for norm in self._norms.norms:
            by_event.setdefault(norm.event, []).append(norm)
        for scene in scenes(self._app, self._norms):
            bindings = self._bind(scene, by_event.get(scene.event, ()), scene.possible)
            refused = _having(bindings.pop(scene.cast.sender, {}), Verdict.FORBIDDEN)
            self._follow(scene, bindings, ())
            if scene.event == "room_created":
                self._seated = {member for member, bound in bindings.items() if any(JOIN in n.moves for n in bound)}
            elif scene.cast.sender == PERSON:
                self._find_unanswered(scene, bindings, refused)
            elif scene.event == "message":
                self._note_replies(scene, bindings)
        self._find_reply_cycles()
        self._find_dead()
        return sorted(self._findings.values(), key=lambda finding: (finding.source, finding.line))

    def _report(self, kind: str, norm: Norm | None, key: Iterable[str], problem: str, example: str) -> None:
        source, line = (norm.source, norm.line) if norm else (self._norms.sources[-1], 1)
        self._findings.setdefault((kind, *key), Finding(kind, source, line, problem, example))

    def _bind(self, scene: Scene, candidates: Iterable[Norm], among: int) -> Bindings:
        bindings: Bindings = {}
        for norm in candidates:
            if matching := scene.matching(norm, among):
                for member in scene.cast.select(norm):
                    bindings.setdefault(member, {})[norm] = matching
        for member, bound in bindings.items():
            if len(bound) > 1:
                bindings[member] = self._resolve(scene, member, bound)
            # Forbidding a bot that is not here matters only against a norm that would bring it in.
            is_idle = len(bound) == 1 and member in self._app.bots and member not in scene.cast.present
            self._effective.update(norm for norm in bindings[member] if not (is_idle and not norm.moves))
        return bindings

    def _resolve(self, scene: Scene, member: str, bound: Mapping[Norm, int]) -> dict[Norm, int]:
        left = dict(bound)
        for winner, loser in itertools.permutations(bound, 2):
            if loser.id in winner.overrides and (both := bound[winner] & bound[loser]):
                left[loser] &= ~both
                if loser not in self._overridden:
                    self._overridden[loser] = f"{winner.id} wins in {scene.example(both, self._norms)}"
        somebody_wins = _union(left.values())
        for first, second in itertools.combinations(bound, 2):
            tied = left[first] & left[second]
            circular = bound[first] & bound[second] & ~somebody_wins
            is_harmless = first.verdict is second.verdict is Verdict.FORBIDDEN and not circular
            if (tied or circular) and not is_harmless and ("conflict", first.id, second.id) not in self._findings:
                remedy = "name one under the other's `overrides`" if tied else "their `overrides` go in a circle"
                problem = f"{second.id} and {first.id} (line {first.line}) both bind {member}; {remedy}"
                example = scene.example(tied or circular, self._norms)
                self._report("conflict", second, (first.id, second.id), problem, example)
        return {norm: some for norm, some in left.items() if some}

    def _follow(self, scene: Scene, bindings: Bindings, path: tuple[Norm, ...]) -> None:
        rounds: dict[Norm, list[int]] = {}
        for bound in bindings.values():
            for norm, some in bound.items():
                if norm.spoken_moves and norm.id in self._norms.followed:
                    rounds.setdefault(norm, []).append(some)
        for norm, members in rounds.items():
            by_people = binds_people(self._app, norm.who)
            if norm in path:
                self._report_cycle(scene, (*path[path.index(norm) :], norm), _union(members))
            elif len(path) <= self._norms.max_bot_chain:
                for outcome in ("all", "some", "none") if len(members) > 1 or by_people else ("all", "none"):
                    # A bot brought in by this round is in the room when the round closes.
                    present = {**scene.cast.present, **dict.fromkeys(scene.cast.select(norm))}
                    later = dataclasses.replace(scene, cast=scene.cast._replace(present=present))
                    followers = self._bind(later, self._followers[norm.id, outcome], _union(members))
                    self._follow(later, followers, (*path, norm))

    def _report_cycle(self, scene: Scene, cycle: tuple[Norm, ...], some: int) -> None:
        """A cycle that goes on only when a person replies is bounded by that person."""
        for earlier, later in itertools.pairwise(cycle):
            if binds_people(self._app, earlier.who) and "none" not in later.after[earlier.id]:
                return
        ids = [norm.id for norm in cycle]
        problem = f"the follow-ups {' -> '.join(ids)} never end; only max_bot_chain would cut them off"
        self._report("cycle", cycle[0], sorted(set(ids)), problem, scene.example(some, self._norms))

    def _find_unanswered(self, scene: Scene, bindings: Bindings, refused: int) -> None:
        cast = scene.cast
        if not self._seated.issubset(cast.present):
            return
        answered = refused
        for bound in bindings.values():
            for norm, some in bound.items():
                if norm.verdict is Verdict.OBLIGED and norm.spoken_moves:
                    answered |= some
                elif norm.verdict is Verdict.PERMITTED:
                    covers = (each for each in self._followers[norm.id, "none"] if each.verdict is Verdict.OBLIGED)
                    answered |= _union(scene.matching(each, some) for each in covers if cast.select(each))
        meant_silence = scene.possible
        for addressee in cast.addressees():
            meant_silence &= _having(bindings.get(addressee, {}), Verdict.FORBIDDEN)
        unanswered = scene.possible & scene.combinations.having("to", "bots") & ~answered & ~meant_silence
        if unanswered and ("unanswered",) not in self._findings:
            near = _nearest(self._norms, {**scene.combinations.first(unanswered), **scene.settled})
            problem = "a person speaks to the bots, and nobody must answer; oblige a bot, or forbid the `addressee`"
            self._report("unanswered", near, (), problem, scene.example(unanswered, self._norms))

    def _note_replies(self, scene: Scene, bindings: Bindings) -> None:
        cast = scene.cast
        if len(cast.present) == len(self._app.bots) and not (cast.mentioned or cast.mentioned_people or cast.expert):
            self._plain_scenes[cast.sender] = scene
            for member, bound in bindings.items():
                self._replies[cast.sender, member] = {
                    norm: some for norm, some in bound.items() if norm.verdict is Verdict.OBLIGED and norm.spoken_moves
                }

    def _find_reply_cycles(self) -> None:
        """Bots that must answer each other's plain messages in kind, as two greeters would."""
        reach = {pair: _union(bound.values()) for pair, bound in self._replies.items()}
        for via, start, end in itertools.product(self._app.bots, repeat=3):
            reach[start, end] = reach.get((start, end), 0) | reach.get((start, via), 0) & reach.get((via, end), 0)
        for (sender, member), bound in self._replies.items():
            for norm, some in bound.items():
                if looping := some & reach.get((member, sender), 0):
                    problem = (
                        f"{norm.id} obliges {member} to answer {sender}, who must then answer in turn, without end; "
                        "add `from: person`, or use `permit`"
                    )
                    example = self._plain_scenes[sender].example(looping, self._norms)
                    self._report("cycle", norm, (norm.id,), problem, example)

    def _find_dead(self) -> None:
        for norm in self._norms.norms:
            # The default norms serve apps of any cast, so some of them may have nobody to bind.
            if norm in self._effective or norm.source == str(BASE / "norms.yaml"):
                continue
            if norm in self._overridden:
                self._report("dead", norm, (norm.id,), f"{norm.id} is always overridden", self._overridden[norm])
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


def _union(sets: Iterable[int]) -> int:
    union = 0
    for each in sets:
        union |= each
    return union


def _having(bound: Mapping[Norm, int], verdict: Verdict) -> int:
    return _union(some for norm, some in bound.items() if norm.verdict is verdict)
