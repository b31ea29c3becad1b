"""Who may manage a room, and how much of its log each member may read."""

from __future__ import annotations

from sabia.apps import App
from sabia.room.change import Change
from sabia.room.refusals import Code, not_a_member, refuse
from sabia.v1.bus_pb2 import Actor, Refusal
from sabia.v1.room_pb2 import Member, Room

OWNER = "owner"


def manages(app: App, room: Room, person: Member) -> bool:
    """Whether they may change members, roles, bots and the invite."""
    if (managers := app.manifest.roles.managers) is not None:
        return person.role in managers
    # In a backend's room, the app's first role may well be the customer's.
    return person.role == OWNER if room.by_service else person.id == room.owner


def controls(app: App, room: Room, person: Member) -> bool:
    """Whether they may rename the room and end it."""
    return person.id == room.owner or manages(app, room, person)


def role_by_invite(app: App) -> str:
    """The last of people's roles. An invite makes a manager, or a handoff's agent, only where no other is left."""
    roles, handoff = app.manifest.roles, app.manifest.handoff
    plain = [role for role in roles.people if role not in (roles.managers or ())] or roles.people
    return next((role for role in reversed(plain) if not handoff or role != handoff.role), plain[-1])


def first_seq(app: App, person: Member) -> int:
    """The first event that they may read."""
    return 1 if app.manifest.history == "all" or person.sees_history else max(person.since, 1)


def unless_allowed(change: Change, actor: Actor, deed: str, *, owner_too: bool = False) -> Refusal | None:
    if actor.service:
        return None
    app, room, person = change.rules.app, change.room, change.roster.person(actor.id)
    if person is None:
        return not_a_member()
    if (controls if owner_too else manages)(app, room, person):
        return None
    if app.manifest.roles.managers is None and not room.by_service:
        return refuse(Code.FORBIDDEN, f"Only the room's owner may {deed}.")
    return refuse(Code.FORBIDDEN, f"Your role in this room may not {deed}.")
