"""A room asks for a human, waits, is claimed, and is handed back.

This only keeps the state, which norms read as the fact `handoff`. That bots fall silent is up to the norms in
`sabia/apps/handoff`.
"""

from __future__ import annotations

from sabia.apps.manifest import milliseconds
from sabia.room import seating
from sabia.room.change import Change
from sabia.room.limits import MAX_REASON
from sabia.room.powers import unless_allowed
from sabia.room.refusals import Code, not_a_member, refuse
from sabia.v1.bus_pb2 import Actor, Claim, Refusal
from sabia.v1.room_pb2 import Handoff, Mark, Member, Room

WAITING, OVERDUE, CLAIMED, RETURNED = "waiting", "overdue", "claimed", "returned"


def is_queued(room: Room) -> bool:
    return room.handoff.state in (WAITING, OVERDUE)


def request_fault(change: Change, asked: Handoff) -> Refusal | None:
    if change.rules.app.manifest.handoff is None:
        return refuse(Code.INVALID, "This app has no `handoff` in its app.yaml, so no human can be asked for.")
    if len(asked.reason) > MAX_REASON:
        return refuse(Code.TOO_LARGE, f"The reason is longer than the limit of {MAX_REASON} characters.")
    return seating.role_fault(change, asked.role) if asked.role else None


def ask(change: Change, actor: Actor, asked: Handoff) -> Refusal | None:
    """Asking again, while one request stands, changes nothing."""
    if _is_outsider(change, actor):
        return not_a_member()
    if refusal := request_fault(change, asked):
        return refusal
    spec, person = change.rules.app.manifest.handoff, change.roster.person(actor.id)
    # Otherwise anyone could claim their own request, and keep the bots silent for the whole room.
    is_for_self = spec and person and asked.role == person.role != spec.role
    if is_for_self and (refusal := unless_allowed(change, actor, "ask for a human in that role")):
        return refusal
    if spec and not change.room.handoff.state:
        _wait(change, Handoff(role=asked.role or spec.role, reason=asked.reason, by=actor.id))
    return None


def claim(change: Change, actor: Actor, claiming: Claim) -> Refusal | None:
    """A member claims for themself. A backend names the agent, who is brought in if need be."""
    held = change.room.handoff
    agent = claiming.agent.id if actor.service else actor.id
    person = change.roster.person(agent)
    if person is None and not actor.service:
        return not_a_member()
    if held.state == CLAIMED:
        return None if held.agent == agent else refuse(Code.CONFLICT, f"{held.name} has claimed this room already.")
    if not held.state:
        return refuse(Code.CONFLICT, "This room is not waiting for a human.")
    if person and person.role != held.role:
        return refuse(Code.FORBIDDEN, f"This room is waiting for someone in the role {held.role}.")
    held.state, held.agent, held.seated = CLAIMED, agent, person is None
    if person is None:
        wanted = Member(id=agent, name=claiming.agent.name or agent, role=held.role, sees_history=True)
        wanted.time_zone = claiming.agent.time_zone
        if refusal := seating.seat(change, wanted, actor.id):
            return refusal
    held.name = change.roster.members[agent].name
    _announce(change, held)
    return None


def hand_back(change: Change, actor: Actor, _: Mark) -> Refusal | None:
    """Until the room is claimed, any member may stop waiting."""
    room = change.room
    if _is_outsider(change, actor):
        return not_a_member()
    is_anothers = room.handoff.state == CLAIMED and actor.id != room.handoff.agent
    if is_anothers and (refusal := unless_allowed(change, actor, "hand the room back")):
        return refusal
    if room.handoff.state:
        _return(change, actor.id)
    return None


def tick(change: Change, now: int) -> None:
    held = change.room.handoff
    if held.state == WAITING and held.deadline <= now:
        held.state = OVERDUE
        _announce(change, held)


def after_leaving(change: Change, member: str) -> None:
    """A room whose agent leaves waits again, and one with nobody left to help leaves the queue."""
    held = change.room.handoff
    if held.state and not change.roster.people:
        _return(change, "")
    elif held.state == CLAIMED and held.agent == member:
        _wait(change, Handoff(role=held.role, reason=held.reason, by=held.by))


def _is_outsider(change: Change, actor: Actor) -> bool:
    """A person's user id may be the same as a bot's handle."""
    member = change.roster.members.get(actor.id)
    return not actor.service and (member is None or member.bot != actor.bot)


def _wait(change: Change, asked: Handoff) -> None:
    spec = change.rules.app.manifest.handoff
    asked.state, asked.since = WAITING, change.now
    asked.deadline = change.now + (milliseconds(spec.within) if spec else 0)
    change.room.handoff.CopyFrom(asked)
    _announce(change, asked)


def _return(change: Change, by: str) -> None:
    held = change.room.handoff
    returned = Handoff(state=RETURNED, role=held.role, by=by, agent=held.agent, name=held.name)
    visitor = change.roster.person(held.agent) if held.seated else None
    change.room.ClearField("handoff")
    _announce(change, returned)
    if visitor:
        seating.unseat(change, visitor, "")


def _announce(change: Change, state: Handoff) -> None:
    event = change.append(handoff=state)
    change.seq = change.seq or event.seq
    seating.apply_norms(change, "handoff", event)
