"""Leases and deadlines: when a grant is sent again, and when it runs out."""

from __future__ import annotations

from sabia.room import rounds
from sabia.room.change import Change
from sabia.room.rounds import Held
from sabia.room.speech import find_grant, grant_spent
from sabia.v1.bus_pb2 import Actor, Grant, Refusal, Renew, Tick
from sabia.v1.room_pb2 import Room

_MAX_BACKOFF = 2


def tick(change: Change, _: Actor, ticking: Tick) -> Refusal | None:
    for held in list(rounds.open_grants(change)):
        if held.grant.deadline > min(change.now, ticking.due_by or change.now):
            continue
        if ticking.grace_until > change.now:
            held.grant.deadline = ticking.grace_until
        else:
            rounds.release(change, held, reason="timeout")
    return None


def renew(change: Change, actor: Actor, renewing: Renew) -> Refusal | None:
    held = find_grant(change, actor, renewing.grant)
    if held is None:
        return grant_spent()
    held.grant.lease = change.now + change.rules.limits.lease_ms
    return None


def send_grants(change: Change, *, again: bool) -> None:
    """Sends the new grants, and with `again` those whose lease has run out."""
    lease_ms = change.rules.limits.lease_ms
    floors: dict[int, list[str]] = {}
    shared = b""
    for held in rounds.open_grants(change):
        grant = held.grant
        if grant.person:
            continue
        floors.setdefault(held.turn.seq, []).append(grant.member)
        if not grant.attempts or (again and grant.lease <= change.now):
            shared = shared or _about_room(change)
            change.grants.append(_grant(change, held, shared))
            grant.attempts += 1
            # The spread keeps grants that stalled together from all coming back together.
            spread = (held.turn.opened_at + grant.id * 37) % (lease_ms // 8 + 1)
            grant.lease = change.now + lease_ms * min(grant.attempts, _MAX_BACKOFF) + spread
    for event in change.events if floors else ():
        event.floor.extend(dict.fromkeys(floors.get(event.turn, ())))


def next_due(room: Room) -> int | None:
    """When the room next needs a tick."""
    grants = (grant for turn in room.turns for each in turn.rounds for grant in each.grants)
    return min((grant.deadline if grant.person else min(grant.deadline, grant.lease) for grant in grants), default=None)


def _about_room(change: Change) -> bytes:
    """The part that all of a change's grants have in common, encoded."""
    room = change.room
    about = Grant(
        room=room.id,
        app=room.app,
        language=room.language,
        organisation=room.organisation,
        lease_ms=change.rules.limits.lease_ms,
        recent=room.recent,
        facts=room.facts or None,
    )
    return about.SerializeToString() + change.roster.in_grants


def _grant(change: Change, held: Held, about_room: bytes) -> Grant:
    room = change.room
    turn, opened, grant = held
    context = room.speakers.get(turn.speaker) if turn.speaker else room.shared
    sent = Grant(
        id=grant.id,
        bot=grant.member,
        turn=turn.seq,
        cause=opened.cause,
        moves=opened.moves,
        deadline=grant.deadline,
        attempt=grant.attempts,
        trigger=opened.trigger,
        speaker=change.roster.person(turn.speaker),
        frame=turn.frame,
        follows=opened.follows,
        notes=context.notes.get(grant.member, "") if context else "",
        traceparent=change.traceparent or turn.traceparent,
        opened_at=turn.opened_at,
    )
    sent.MergeFromString(about_room)
    return sent
