"""Brings a person into a room or changes their place in it, once the right to do so is settled."""

from __future__ import annotations

from sabia.room import rounds
from sabia.room.change import Change
from sabia.room.facts import cast_of, facts_of
from sabia.room.refusals import Code, refuse
from sabia.room.talk import forget_talker
from sabia.v1.bus_pb2 import Refusal
from sabia.v1.room_pb2 import Event, Member, Membership


def seat(change: Change, wanted: Member, by: str = "") -> Refusal | None:
    """The first event of a room is `room_created` to the norms, and any later one `person_joined`."""
    app, limits, room = change.rules.app, change.rules.limits, change.room
    if wanted.id in app.bots:
        return refuse(Code.FORBIDDEN, "A person's user id cannot be a bot's handle.")
    if refusal := role_fault(change, wanted.role):
        return refusal
    if len(change.roster.members) >= limits.max_members:
        return refuse(Code.LIMIT, f"This room has {limits.max_members:,} members, which is the limit.")
    member = Member()
    member.CopyFrom(wanted)
    member.name, member.since = change.roster.free_name(wanted.name, app), room.seq + 1
    change.roster = change.roster.with_member(member)
    event = change.append(joined=Membership(member=member, by=by))
    change.seq = event.seq
    apply_norms(change, "room_created" if event.seq == 1 else "person_joined", event, member.id)
    return None


def unseat(change: Change, member: Member, by: str, *, barred: bool = False) -> None:
    """Takes a member out, together with what the room keeps of their talk."""
    rounds.unseat(change, member, by, barred=barred)
    change.room.speakers.pop(member.id, None)
    forget_talker(change.room.talk, member.id)
    for context in (change.room.shared, *change.room.speakers.values()):
        if context.awaiting.bot == member.id:
            context.ClearField("awaiting")


def alter(change: Change, person: Member, role: str, by: str, name: str = "", *, history: bool = False) -> None:
    member = Member()
    member.CopyFrom(person)
    member.role, member.sees_history = role, history or person.sees_history
    if name:
        member.name = change.roster.without(person.id).free_name(name, change.rules.app)
    if member != person:
        change.roster = change.roster.with_member(member)
        change.append(role_changed=Membership(member=member, by=by))


def role_fault(change: Change, role: str) -> Refusal | None:
    roles = change.rules.app.manifest.roles.people
    return None if role in roles else refuse(Code.INVALID, f"A person's role is one of: {', '.join(roles)}.")


def apply_norms(change: Change, kind: str, event: Event, person: str = "") -> None:
    """For an event that is not a message. `person` is who caused it."""
    cast = cast_of(change)
    member = change.roster.person(person)
    role = member.role if member else "system"
    if kind == "room_created":
        # The norms were checked for a creator in the first role, and must open a backend's room in the same way.
        role = change.rules.app.manifest.roles.people[0]
    facts = facts_of(change, cast, None, **{"from": role})
    rounds.enforce(change, None, rounds.JudgedEvent(event, facts, cast), rounds.decide(change, kind, facts, cast))
    if event.turn:
        next(turn for turn in change.room.turns if turn.seq == event.turn).speaker = person
