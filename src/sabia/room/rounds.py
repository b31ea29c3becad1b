"""Applies the norms to an event: grants open in rounds, rounds close, follow-ups fire, and turns close."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from sabia.norms.judge import Cast, cast_facts, judge
from sabia.norms.model import Facts, Norm, Verdict
from sabia.norms.vocabulary import CHAIN_LIMIT, JOIN, LEAVE
from sabia.room import failures, picking
from sabia.room.change import Change
from sabia.room.facts import cast_of
from sabia.room.prohibitions import newly_forbidden, standing_facts
from sabia.v1.room_pb2 import (
    Absence,
    Call,
    Cause,
    Event,
    Member,
    Membership,
    OpenGrant,
    Outcome,
    Rank,
    Room,
    Round,
    Turn,
    Waiting,
    Why,
)

_NOT_PICKED = "Another bot was picked. This one gets the floor only if those before it pass."


class GrantInTurn(NamedTuple):
    """An open grant, with the round and the turn that it belongs to."""

    turn: Turn
    round: Round
    grant: OpenGrant


class JudgedEvent(NamedTuple):
    """An event, as the norms see it."""

    event: Event
    facts: Facts
    cast: Cast
    depth: int = 1
    """How many bot replies in a row a reply to this event would make."""


def open_grants(room: Room) -> list[GrantInTurn]:
    # A slice of a repeated field is quicker to go through than the field itself.
    return [
        GrantInTurn(turn, each, grant) for turn in room.turns[:] for each in turn.rounds[:] for grant in each.grants[:]
    ]


def events_of(turn: Turn) -> Iterator[Event]:
    """The copies of events that an open turn holds."""
    for each in turn.rounds:
        yield from (each.trigger, *each.outcome.replies, *each.follows.replies)
    yield from (each.trigger for each in turn.waiting)
    if turn.frame.HasField("pressed"):
        yield turn.frame.pressed


def decide(change: Change, kind: str, facts: Facts, cast: Cast) -> dict[str, Norm]:
    return judge(change.rules.norms.on_event(kind, facts), cast)


def enforce(change: Change, turn: Turn | None, occasion: JudgedEvent, bound: Mapping[str, Norm]) -> None:
    """Carries out the decisions on an event, and records them with it. Without a turn, one opens if needed."""
    if not bound:
        _record(change, occasion, bound, None)
        return
    event = occasion.event
    speakers = {member: norm for member, norm in bound.items() if member != occasion.cast.sender}
    if turn is None and any(norm.spoken_moves for norm in speakers.values()):
        turn = change.open_turn(event)
    limit = _limit_reached(change, turn, occasion.depth) if turn else None
    ranking = _carry_out(change, turn, occasion, speakers, None, limited=limit is not None)
    _record(change, occasion, bound, limit, _not_picked(ranking))
    if ranking:
        event.why.ranking.extend(ranking)


def release(change: Change, held: GrantInTurn, replies: Sequence[Event] = (), reason: str = "") -> None:
    """Ends one grant, with the member's replies or with the reason for there being none."""
    member, grants = held.grant.member, held.round.grants
    del grants[[grant.id for grant in grants[:]].index(held.grant.id)]
    for event in replies:
        copy_without_why(event, held.round.outcome.replies.add())
    if replies:
        failures.note_reply(change, held.turn, held.round, member)
    else:
        failures.note_silence(change, held.turn, held.round, member, reason)
        absence = Absence(member=member, reason=reason, cause=held.round.cause)
        held.round.outcome.absences.append(absence)
        change.append(held.turn.seq, passed=absence)


def settle(change: Change) -> None:
    """Closes the rounds with no open grant, fires their follow-ups, and closes the turns with no round."""
    _end_forbidden_grants(change)
    turns = change.room.turns
    index = 0
    while index < len(turns):
        turn = turns[index]
        rounds = turn.rounds
        while done := [number for number, each in enumerate(rounds[:]) if not each.grants]:
            if not _try_the_next(change, turn, rounds[done[0]]):
                _follow_up(change, turn, rounds.pop(done[0]))
        if rounds:
            index += 1
        elif turn.waiting:
            _take_up(change, turn, turn.waiting.pop(0))
        else:
            failures.tell(change, turn)
            change.close_turn(index)


def seat_bot(change: Change, handle: str, turn: int = 0, by: str = "") -> None:
    if handle not in change.roster.members:
        if handle in change.room.dismissed:
            change.room.dismissed.remove(handle)
        bot = change.rules.app.bots[handle]
        member = Member(id=handle, name=bot.name, role=bot.role, bot=True)
        change.roster = change.roster.with_member(member)
        change.append(turn, joined=Membership(member=member, by=by))


def unseat(change: Change, member: Member, by: str = "", *, barred: bool = False) -> None:
    """A member leaves, and with them their grants: if invited again, they answer nothing from before."""
    while held := next((each for each in open_grants(change.room) if each.grant.member == member.id), None):
        release(change, held, reason="removed")
    change.roster = change.roster.without(member.id, barred=barred)
    change.append(left=Membership(member=member, by=by))


def _end_forbidden_grants(change: Change) -> None:
    if not change.rules.norms.standing:
        return
    for held in open_grants(change.room):
        banned = newly_forbidden(change, held.round.trigger, held.round.facts, held.turn.frame.expert)
        if not held.grant.person and (norm := banned.get(held.grant.member)):
            release(change, held, reason=f"forbidden: {norm.id}")


def copy_without_why(event: Event, copy: Event) -> None:
    copy.CopyFrom(event)
    copy.ClearField("why")


def _limit_reached(change: Change, turn: Turn, depth: int) -> str | None:
    chain, grants = change.rules.norms.max_bot_chain, change.rules.limits.max_turn_grants
    if depth > chain:
        return f"Bots have replied to each other {chain} times in a row, which is the limit."
    if turn.grants_given >= grants:
        return f"This turn has had {grants} grants, which is the limit."
    return None


def _carry_out(
    change: Change,
    turn: Turn | None,
    occasion: JudgedEvent,
    bound: Mapping[str, Norm],
    follows: Outcome | None,
    *,
    limited: bool,
) -> list[Rank]:
    """Returns the bots among which a norm picked."""
    ranking: list[Rank] = []
    members_of: dict[Norm, list[str]] = {}
    for member, norm in bound.items():
        if norm.verdict is not Verdict.FORBIDDEN:
            members_of.setdefault(norm, []).append(member)
    for norm, members in members_of.items():
        cause = Cause(norm=norm.id, seq=occasion.event.seq, verdict=norm.verdict, reason=norm.because)
        moves = norm.spoken_moves
        bots = [member for member in members if member in change.rules.app.bots]
        if not bots:
            _call_people(change, occasion, norm, cause, members)
            continue
        if moves and limited:
            # A follow-up has no event of its own to record this with.
            if turn and follows is not None:
                for bot in bots:
                    change.append(turn.seq, passed=Absence(member=bot, reason=CHAIN_LIMIT, cause=cause))
            continue
        untried: list[str] = []
        if norm.pick:
            ranks = _ranked(change, turn, occasion.event, norm, bots)
            ranking += ranks
            bots, untried = [ranks[0].member], [each.member for each in ranks[1:]]
        for bot in bots:
            if JOIN in norm.moves:
                seat_bot(change, bot, turn.seq if turn else 0)
            if LEAVE in norm.moves and bot in change.roster.bots:
                unseat(change, change.roster.bots[bot])
        if moves and turn:
            opened = _open_round(change, turn, occasion, cause, bots, norm)
            if follows is not None:
                opened.follows.CopyFrom(follows)
            if untried:
                opened.untried.extend(untried)
    return ranking


def _ranked(change: Change, turn: Turn | None, event: Event, norm: Norm, bots: Sequence[str]) -> list[Rank]:
    app, room = change.rules.app, change.room
    if norm.pick == "rotation":
        order = picking.in_rotation(app, bots, room.picked.get(norm.id, ""))
        room.picked[norm.id] = order[0]
        return [Rank(member=bot, norm=norm.id) for bot in order]
    # Bots that answer each other are still talking about what the person said.
    text = event.message.text or event.notice.text
    fits: Mapping[str, float] = (turn and turn.frame.fits) or picking.fits_by_words(app, room.language, text)
    order = sorted(picking.by_relevance(room, bots, fits), key=lambda bot: bot not in event.message.mentions)
    return [Rank(member=bot, fit=fits.get(bot, 0), norm=norm.id) for bot in order]


def _not_picked(ranking: Sequence[Rank]) -> set[str]:
    return {later.member for earlier, later in pairwise(ranking) if earlier.norm == later.norm}


def _try_the_next(change: Change, turn: Turn, opened: Round) -> bool:
    """After the picked bot's silence, gives the floor to the next one that may still have it."""
    norm = change.rules.norms.by_id.get(opened.cause.norm)
    if not (opened.untried and norm) or opened.outcome.replies or _limit_reached(change, turn, opened.depth):
        return False
    banned = newly_forbidden(change, opened.trigger, opened.facts, turn.frame.expert)
    while opened.untried and not change.room.ended_at:
        bot = opened.untried.pop(0)
        can_come = bot in change.roster.bots or (JOIN in norm.moves and bot in change.rules.app.bots)
        if can_come and bot not in banned:
            seat_bot(change, bot, turn.seq)
            _grant(change, turn, opened, bot, norm)
            if norm.pick == "rotation":
                change.room.picked[norm.id] = bot
            return True
    return False


def _open_round(
    change: Change, turn: Turn, occasion: JudgedEvent, cause: Cause, members: Iterable[str], norm: Norm
) -> Round:
    opened = turn.rounds.add(cause=cause, moves=norm.spoken_moves, depth=occasion.depth)
    copy_without_why(occasion.event, opened.trigger)
    if norm.id in change.rules.norms.followed or change.rules.norms.standing:
        opened.facts.update(occasion.facts)
    for member in members:
        _grant(change, turn, opened, member, norm)
    return opened


def _grant(change: Change, turn: Turn, opened: Round, member: str, norm: Norm) -> None:
    bot = change.rules.app.bots.get(member)
    deadline = change.now + norm.within_ms + (round(bot.extra_time * 1000) if bot else 0)
    change.room.grants_given += 1
    turn.grants_given += 1
    opened.grants.add(id=change.room.grants_given, member=member, person=bot is None, deadline=deadline)


def _call_people(change: Change, occasion: JudgedEvent, norm: Norm, cause: Cause, people: Sequence[str]) -> None:
    """People take their time, so their duty has a turn of its own and holds up nobody's reply."""
    # The last eighth of the turns is kept for people's own messages.
    is_full = 8 * len(change.room.turns) >= 7 * change.rules.limits.max_open_turns
    if occasion.depth > change.rules.norms.max_bot_chain or is_full:
        return
    called = change.append(called=Call(members=people, deadline=change.now + norm.within_ms, cause=cause))
    _open_round(change, change.open_turn(called), occasion, cause, people, norm)


def _follow_up(change: Change, turn: Turn, closed: Round) -> None:
    if closed.cause.norm not in change.rules.norms.followed:
        return
    outcome = closed.outcome
    # A norm that picks wanted one reply, whoever passed before it.
    is_short = outcome.absences and not getattr(change.rules.norms.by_id.get(closed.cause.norm), "pick", None)
    result = "none" if not outcome.replies else "some" if is_short else "all"
    facts = dict(closed.facts)
    fired = change.rules.norms.after_round(closed.cause.norm, result, facts)
    if not fired:
        return
    message = closed.trigger.message
    cast = cast_of(change, message.sender, message.mentions, turn.frame.expert)
    # A person's reply starts the count of bot replies afresh.
    by_person = any(not reply.message.bot for reply in outcome.replies)
    occasion = JudgedEvent(closed.trigger, facts, cast, 1 if by_person else closed.depth + 1)
    limited = _limit_reached(change, turn, occasion.depth) is not None
    banned = newly_forbidden(change, closed.trigger, facts, turn.frame.expert)
    bound = {member: norm for member, norm in judge(fired, cast).items() if member not in banned}
    _carry_out(change, turn, occasion, bound, outcome, limited=limited)


def _take_up(change: Change, turn: Turn, waiting: Waiting) -> None:
    """The next thing that the turn's message asked for gets its own frame, and its own decisions."""
    turn.frame.CopyFrom(waiting.frame)
    message = waiting.trigger.message
    cast = cast_of(change, message.sender, message.mentions, turn.frame.expert)
    norms = change.rules.norms
    facts = norms.defaults | dict(waiting.facts) | cast_facts(cast, norms.presence) | standing_facts(change, cast)
    bound = {member: norm for member, norm in decide(change, "message", facts, cast).items() if member != cast.sender}
    limited = _limit_reached(change, turn, 1) is not None
    _carry_out(change, turn, JudgedEvent(waiting.trigger, facts, cast), bound, None, limited=limited)


def _record(
    change: Change,
    occasion: JudgedEvent,
    bound: Mapping[str, Norm],
    limit: str | None,
    not_picked: Collection[str] = (),
) -> None:
    decisions = []
    for member in dict.fromkeys((*change.roster.bots, *bound)):
        norm = bound.get(member)
        if norm is None:
            decisions.append((member, Verdict.SILENT, "", _silence(member, occasion)))
        elif member in not_picked:
            decisions.append((member, Verdict.SILENT, "", _NOT_PICKED))
        elif limit and norm.spoken_moves and member != occasion.cast.sender:
            decisions.append((member, Verdict.FORBIDDEN, CHAIN_LIMIT, limit))
        elif member in change.roster.members or norm.verdict is not Verdict.FORBIDDEN:
            decisions.append((member, norm.verdict, norm.id, norm.because))
    facts, version = occasion.facts, change.rules.norms.version
    occasion.event.why.CopyFrom(_why(version, occasion.cast.expert, (*facts,), (*facts.values(),), (*decisions,)))


@lru_cache(maxsize=2048)
def _why(
    version: str,
    expert: str,
    facts: tuple[str, ...],
    values: tuple[str, ...],
    decisions: tuple[tuple[str, Verdict, str, str], ...],
) -> Why:
    """Facts are closed, so the same few recur, and copying one is cheaper than building it."""
    why = Why(version=version, expert=expert, facts=dict(zip(facts, values, strict=True)))
    for member, verdict, norm, reason in decisions:
        why.decisions.add(member=member, verdict=verdict, norm=norm, reason=reason)
    return why


def _silence(member: str, occasion: JudgedEvent) -> str:
    if member == occasion.cast.sender:
        return "It sent this message."
    if occasion.facts["to"] == "person":
        return "The message is for a person."
    if occasion.facts["to"] == "room" and occasion.event.HasField("message"):
        return "The message is not meant for the bots."
    return "No norm gives it the floor."


Held = GrantInTurn  # Its released name.


Occasion = JudgedEvent  # Its released name.
