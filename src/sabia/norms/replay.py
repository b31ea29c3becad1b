"""Judges a stored room's events again under other norms, and finds the decisions that would differ.

Each event keeps the facts that it had. What bots would have gone on to say instead is not guessed.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from sabia.apps import App
from sabia.model import Event, Message, Why
from sabia.norms.judge import Cast, cast_facts, judge
from sabia.norms.model import Norm, Norms, Verdict
from sabia.norms.vocabulary import CHAIN_LIMIT, DISTRESS, as_text

_KINDS = {"message": "message", "notice": "notice", "ended": "room_ended", "joined": "person_joined"}
_KINDS |= {"edited": "message_edited", "handoff": "handoff"}
_SILENT = str(Verdict.SILENT)


@dataclass(frozen=True)
class Difference:
    seq: int
    event: str
    member: str
    was: str
    now: str


def replay(app: App, norms: Norms, log: Sequence[tuple[Event, Why]]) -> list[Difference]:
    roles: dict[str, str] = {}
    rounds = _rounds(log)
    before_the_end = {}
    differences: list[Difference] = []
    for event, why in log:
        fields = event.model_extra or {}
        if event.type in ("joined", "role_changed"):
            roles[fields["member"]] = fields["role"]
        elif event.type == "left":
            before_the_end[fields["member"]] = roles.pop(fields["member"], "")
        if why.version and (event.seq == 1 or event.type in _KINDS):
            # Bots leave just before `ended` is written, under the decisions recorded with it.
            decided = {each.member for each in why.decisions} if event.type == "ended" else set()
            members = roles | {member: role for member, role in before_the_end.items() if member in decided}
            differences += _differences(app, norms, event, why, members, rounds.get(event.seq, {}))
    return differences


def _rounds(log: Sequence[tuple[Event, Why]]) -> dict[int, dict[str, dict[str, tuple[str, bool]]]]:
    """By event and by norm: each member's verdict, and whether they replied."""
    rounds: dict[int, dict[str, dict[str, tuple[str, bool]]]] = {}
    for event, why in log:
        if why.cause and event.type in ("message", "passed"):
            member = event.sender if isinstance(event, Message) else (event.model_extra or {})["member"]
            outcome = (why.cause.verdict, isinstance(event, Message))
            rounds.setdefault(why.cause.seq, {}).setdefault(why.cause.norm, {})[member] = outcome
    return rounds


def _differences(
    app: App,
    norms: Norms,
    event: Event,
    why: Why,
    roles: Mapping[str, str],
    rounds: Mapping[str, Mapping[str, tuple[str, bool]]],
) -> Iterator[Difference]:
    cast = _cast(app, event, why, roles)
    stored = {fact: as_text(value) for fact, value in why.facts.items()}
    facts = {fact: stored[fact] if stored.get(fact) in values else values[0] for fact, values in norms.domains.items()}
    facts |= {fact: value for fact, value in cast_facts(cast, norms.presence).items() if fact in norms.presence}
    kind = "room_created" if event.seq == 1 else _KINDS[event.type]
    is_distress = isinstance(event, Message) and not event.bot and event.intent == DISTRESS
    bound = (is_distress and judge(norms.on_event(DISTRESS, facts), cast)) or judge(norms.on_event(kind, facts), cast)
    was = {each.member: _said(each.verdict, each.norm) for each in why.decisions if each.norm}
    now = {member: _said(norm.verdict, norm.id) for member, norm in bound.items() if _counts(norm, member, roles)}
    # The bots among which a norm picked were all bound by it, though only the first was given the floor.
    by_norm = {each.norm: _said(each.verdict, each.norm) for each in why.decisions if each.norm}
    was |= {each.member: by_norm[each.norm] for each in why.ranking if each.norm and each.norm in by_norm}
    limited = {each.member for each in why.decisions if each.norm == CHAIN_LIMIT}
    shown = f"{event.name}: {event.text}" if isinstance(event, Message) else event.type
    for member in (was | now).keys() - limited:
        if was.get(member) != now.get(member):
            yield Difference(event.seq, shown, member, was.get(member, _SILENT), now.get(member, _SILENT))

    # A message's second question is judged apart, and those decisions are not recorded.
    direct = {each.norm for each in why.decisions} | {norm.id for norm in norms.norms if not norm.after}
    followed = {
        m: _said(verdict, id_) for id_, each in rounds.items() if id_ not in direct for m, (verdict, _) in each.items()
    }
    follow = {}
    for norm_id, members in rounds.items():
        replied = [has_replied for _, has_replied in members.values()]
        is_pick = norm_id in norms.by_id and norms.by_id[norm_id].pick
        outcome = "all" if (any if is_pick else all)(replied) else "some" if any(replied) else "none"
        for member, norm in judge(norms.after_round(norm_id, outcome, facts), cast).items():
            if norm.spoken_moves and member in app.bots and (not norm.pick or member in rounds.get(norm.id, ())):
                follow[member] = _said(norm.verdict, norm.id)
    for member in (followed | follow).keys() & app.bots.keys():
        if followed.get(member) != follow.get(member):
            after = f"after the replies to {shown}"
            yield Difference(event.seq, after, member, followed.get(member, _SILENT), follow.get(member, _SILENT))


def _cast(app: App, event: Event, why: Why, roles: Mapping[str, str]) -> Cast:
    sender, named = (event.sender, event.mentions) if isinstance(event, Message) else ("", [])
    if event.type == "edited" and event.model_extra:
        sender, named = event.model_extra["member"], event.model_extra["mentions"]
    return Cast(
        app,
        {member: role for member, role in roles.items() if member in app.bots},
        sender,
        [member for member in named if member in app.bots and member != sender],
        [member for member in named if member not in app.bots],
        why.expert if why.expert and why.expert in app.bots else "",
        lambda wanted: [member for member, role in roles.items() if role == wanted],
    )


def _counts(norm: Norm, member: str, roles: Mapping[str, str]) -> bool:
    """A prohibition on a bot that is not in the room is not recorded."""
    return member in roles or norm.verdict is not Verdict.FORBIDDEN


def _said(verdict: str, norm: str) -> str:
    return f"{verdict} by {norm}"
