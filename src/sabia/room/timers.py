"""Leases and deadlines: when a grant is sent again, and when it runs out.

A new grant has a short lease. A replica that needs longer becomes its holder, with one renewal, and from then on only
the deadline is stored. The enforcers listen for the holder's heartbeats, and say in a tick when they have stopped.
"""

from __future__ import annotations

from sabia.room import handoff, rounds
from sabia.room.change import Change
from sabia.room.refusals import Code, refuse
from sabia.room.rounds import GrantInTurn
from sabia.room.speech import find_grant, grant_spent
from sabia.v1.bus_pb2 import Actor, Grant, GrantName, Refusal, Renew, Tick
from sabia.v1.room_pb2 import OpenGrant, Room

_MAX_BACKOFF = 2


def tick(change: Change, _: Actor, ticking: Tick) -> Refusal | None:
    for held in rounds.open_grants(change.room):
        if held.grant.id == ticking.lapsed.grant and holder_of(held.grant) == ticking.lapsed.holder:
            held.grant.lease = change.now
        if held.grant.deadline > min(change.now, ticking.due_by or change.now):
            continue
        if ticking.grace_until > change.now:
            held.grant.deadline = ticking.grace_until
        else:
            rounds.release(change, held, reason="timeout")
    handoff.tick(change, change.now)
    return None


def renew(change: Change, actor: Actor, renewing: Renew) -> Refusal | None:
    held = find_grant(change, actor, renewing.grant)
    if held is None:
        return grant_spent()
    grant = held.grant
    if not renewing.holder:
        grant.lease = grant.lease if holder_of(grant) else change.now + change.rules.limits.lease_ms
    elif holder_of(grant) in ("", renewing.holder):
        grant.holder, grant.lease = renewing.holder, grant.deadline
        change.held = name_of(change.room, held), grant.holder
    else:
        return refuse(Code.CONFLICT, "Another replica of this bot holds that grant.")
    return None


def holder_of(grant: OpenGrant) -> str:
    """The first release's enforcer knows no holders. When it changes a lease, the grant has none any more."""
    return grant.holder if grant.lease == grant.deadline else ""


def name_of(room: Room, held: GrantInTurn) -> GrantName:
    return GrantName(room=room.id, id=held.grant.id, opened_at=held.turn.opened_at)


def note_ended(change: Change, before: Room, answered: int) -> None:
    """A grant that was `answered` needs no cancelling, unless a second copy of it went out."""
    were = [each for each in rounds.open_grants(before) if each.grant.id != answered or each.grant.attempts > 1]
    are = {each.grant.id for each in rounds.open_grants(change.room)} if were else set()
    for each in were:
        if not each.grant.person and each.grant.id not in are:
            change.ended.append((each.grant.member, name_of(before, each)))


def send_grants(change: Change, *, again: bool) -> None:
    """Sends the new grants, and with `again` those whose lease has run out."""
    lease_ms = change.rules.limits.lease_ms
    floors: dict[int, list[str]] = {}
    shared: Grant | None = None
    for held in rounds.open_grants(change.room):
        grant = held.grant
        if grant.person:
            continue
        floors.setdefault(held.turn.seq, []).append(grant.member)
        if not grant.attempts or (again and grant.lease <= change.now):
            if shared is None:
                shared = _about_room(change)
            bot = change.roster.bots.get(grant.member)
            grant.holder, grant.streams = "", bot is not None and bot.role not in change.rules.norms.refusable_roles
            change.grants.append(_grant(change, held, shared))
            grant.attempts += 1
            # The spread keeps grants that stalled together from all coming back together.
            spread = (held.turn.opened_at + grant.id * 37) % (lease_ms // 8 + 1)
            grant.lease = change.now + lease_ms * min(grant.attempts, _MAX_BACKOFF) + spread
    for event in change.events if floors else ():
        if floor := floors.get(event.turn):
            event.floor.extend(dict.fromkeys(floor))


def next_due(room: Room) -> int | None:
    """When the room next needs a tick."""
    grants = [held.grant for held in rounds.open_grants(room)]
    dues = [grant.deadline if grant.person else min(grant.deadline, grant.lease) for grant in grants]
    if room.handoff.state == handoff.WAITING:
        dues.append(room.handoff.deadline)
    return min(dues, default=None)


def _about_room(change: Change) -> Grant:
    """The part that all of a change's grants have in common."""
    room = change.room
    about = Grant.FromString(change.roster.in_grants)
    about.room, about.app, about.language, about.organisation = room.id, room.app, room.language, room.organisation
    about.title, about.metadata, about.external_id = room.title, room.metadata, room.external_id
    about.handoff, about.since = room.handoff.state, room.seq
    about.lease_ms, about.sent_at = change.rules.limits.lease_ms, change.now
    for event in room.recent[:]:
        about.recent.add().CopyFrom(event)
    if room.facts:
        about.facts.update(room.facts)
    return about


def _grant(change: Change, held: GrantInTurn, about_room: Grant) -> Grant:
    """Field by field: a constructor would encode and decode each message that it is given."""
    turn, opened, grant = held
    sent = Grant()
    sent.CopyFrom(about_room)
    sent.id, sent.bot, sent.deadline, sent.attempt = grant.id, grant.member, grant.deadline, grant.attempts
    sent.turn, sent.opened_at, sent.traceparent = turn.seq, turn.opened_at, change.traceparent or turn.traceparent
    sent.streams = grant.streams
    sent.moves.extend(opened.moves[:])
    sent.cause.CopyFrom(opened.cause)
    sent.trigger.CopyFrom(opened.trigger)
    sent.frame.CopyFrom(turn.frame)
    sent.follows.CopyFrom(opened.follows)
    if tools := change.rules.norms.tools.get(grant.member):
        sent.tools.extend(tools)
    if speaker := change.roster.person(turn.speaker):
        sent.speaker.CopyFrom(speaker)
    if context := change.room.speakers.get(turn.speaker) if turn.speaker else change.room.shared:
        sent.notes = context.notes.get(grant.member, "")
    return sent
