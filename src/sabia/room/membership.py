"""Creating, describing and ending a room, and who is in it."""

from __future__ import annotations

import hmac

from sabia.room import handoff, rounds, seating
from sabia.room.change import Change
from sabia.room.powers import role_by_invite, unless_allowed
from sabia.room.refusals import Code, no_such_room, not_a_member, refuse
from sabia.room.roster import Roster
from sabia.v1.bus_pb2 import Actor, AddBot, Create, Describe, Join, NewInvite, Refusal, Remove, SetRole
from sabia.v1.room_pb2 import Event, Mark, Member, Renaming

# An older room keeps the first release's format for this long, so that an upgrade can finish or be rolled back.
_UPGRADE_MS = 7 * 24 * 3600 * 1000


def create(change: Change, actor: Actor, created: Create) -> Refusal | None:
    if change.room.seq:
        return None if change.room.owner == actor.id else no_such_room()
    change.room.owner = actor.id
    creator = _as_member(actor, change.rules.app.manifest.roles.people[0])
    return _set_up(change, actor, created) or seating.seat(change, creator)


def open_for(change: Change, actor: Actor, created: Create) -> Refusal | None:
    """A backend makes a room for other people. Asking again for one that exists changes nothing."""
    room = change.room
    if room.seq:
        if room.organisation != actor.organisation:
            return no_such_room()
        is_same = room.app == created.app
        return None if is_same else refuse(Code.CONFLICT, f"That external_id belongs to a room of {room.app}.")
    room.by_service, room.external_id = True, created.external_id
    if refusal := _set_up(change, actor, created):
        return refusal
    if not created.members:
        seating.apply_norms(change, "room_created", change.append(renamed=Renaming(title=room.title, by=actor.id)))
    for member in created.members:
        if refusal := put_member(change, actor, member):
            return refusal
    return None


def describe(change: Change, actor: Actor, described: Describe) -> Refusal | None:
    room = change.room
    if refusal := unless_allowed(change, actor, "rename the room", owner_too=True):
        return refusal
    if described.HasField("metadata"):
        if room.by_service and not actor.service:
            return refuse(Code.FORBIDDEN, "Only the backend that made this room may change its metadata.")
        room.metadata = described.metadata
    if described.HasField("title") and described.title != room.title:
        room.title = described.title
        change.append(renamed=Renaming(title=room.title, by=actor.id))
    return None


def join(change: Change, actor: Actor, joining: Join) -> Refusal | None:
    room, app = change.room, change.rules.app
    if change.roster.person(actor.id) and actor.organisation == room.organisation:
        return None
    if app.manifest.private:
        return _is_private()
    if not hmac.compare_digest(joining.invite.encode(), room.invite.encode()) or not room.invite:
        return refuse(Code.FORBIDDEN, "That invite is not valid for this room. Ask its owner for a new one.")
    if actor.organisation != room.organisation:
        return refuse(Code.FORBIDDEN, "This room belongs to another organisation.")
    if actor.id in change.roster.removed:
        return refuse(Code.FORBIDDEN, "The owner removed you from this room. Ask them for a new invite.")
    if not change.roster.people and _passes_on(change):
        room.owner = actor.id
    room.newcomers_from = room.newcomers_from or change.now + _UPGRADE_MS
    is_owner = actor.id == room.owner and _passes_on(change)
    return seating.seat(change, _as_member(actor, app.manifest.roles.people[0] if is_owner else role_by_invite(app)))


def put_member(change: Change, actor: Actor, wanted: Member) -> Refusal | None:
    """A backend adds a person, or changes their name or role. With no role, they keep theirs or get an invite's."""
    app = change.rules.app
    if person := change.roster.person(wanted.id):
        role = wanted.role or person.role
        if refusal := seating.role_fault(change, role):
            return refusal
        seating.alter(change, person, role, actor.id, wanted.name, history=wanted.sees_history)
        return None
    if app.manifest.private and change.roster.people:
        return _is_private()
    member = Member(id=wanted.id, name=wanted.name or wanted.id, role=wanted.role or role_by_invite(app))
    member.time_zone, member.sees_history = wanted.time_zone, wanted.sees_history
    return seating.seat(change, member, actor.id)


def add_bot(change: Change, actor: Actor, adding: AddBot) -> Refusal | None:
    bots = change.rules.app.bots
    if refusal := unless_allowed(change, actor, "invite a bot"):
        return refusal
    if adding.handle not in bots:
        return refuse(Code.NOT_FOUND, f"This app has no such bot. It has: {', '.join(bots)}.")
    rounds.seat_bot(change, adding.handle, by=actor.id)
    return None


def remove(change: Change, actor: Actor, removing: Remove) -> Refusal | None:
    leaving = removing.member == actor.id and not actor.service
    if not leaving and (refusal := unless_allowed(change, actor, "remove a member")):
        return refusal
    member = change.roster.members.get(removing.member)
    if member is None or (leaving and member.bot):
        return not_a_member() if leaving else refuse(Code.NOT_FOUND, "There is no such member in this room.")
    if change.room.ended_at:
        # The log is closed, so this only ends their access to it.
        change.roster = change.roster.without(member.id)
        return None
    seating.unseat(change, member, "" if leaving else actor.id, barred=not leaving and not member.bot)
    if member.bot and member.id not in change.room.dismissed:
        change.room.dismissed.append(member.id)
    if member.id == change.room.owner and change.roster.people and _passes_on(change):
        heir = change.roster.people[0]
        change.room.owner = heir.id
        seating.alter(change, heir, change.rules.app.manifest.roles.people[0], by="")
    handoff.after_leaving(change, member.id)
    return None


def set_role(change: Change, actor: Actor, setting: SetRole) -> Refusal | None:
    if refusal := unless_allowed(change, actor, "change a role"):
        return refusal
    person = change.roster.person(setting.member)
    if person is None:
        return refuse(Code.NOT_FOUND, "There is no such person in this room.")
    if refusal := seating.role_fault(change, setting.role):
        return refusal
    seating.alter(change, person, setting.role, by=actor.id)
    return None


def new_invite(change: Change, actor: Actor, inviting: NewInvite) -> Refusal | None:
    """The old invite stops working. Those who were removed may come back with the new one."""
    if refusal := unless_allowed(change, actor, "replace the invite"):
        return refusal
    change.room.invite = inviting.invite
    if change.roster.removed:
        change.roster = Roster(change.roster.members.values())
    return None


def end(change: Change, actor: Actor, _: Mark) -> Refusal | None:
    """Open turns close, bots leave as the norms say, and `ended` is the last event of the log."""
    if refusal := unless_allowed(change, actor, "end the room", owner_too=True):
        return refusal
    if change.room.ended_at:
        return None
    while change.room.turns:
        change.close_turn(0)
    change.room.ClearField("handoff")
    ended = Event(at=change.now, ended=Mark())
    seating.apply_norms(change, "room_ended", ended, "" if actor.service else actor.id)
    change.append(ended=Mark(), why=ended.why)
    change.room.ended_at = change.now
    return None


def _set_up(change: Change, actor: Actor, created: Create) -> Refusal | None:
    room, app = change.room, change.rules.app
    if created.language not in app.languages:
        return refuse(Code.INVALID, f"{app.name} speaks {', '.join(app.languages)}.")
    room.app, room.language, room.invite = app.name, created.language, created.invite
    room.title, room.metadata = created.title, created.metadata
    room.organisation, room.created_at, room.newcomers_from = actor.organisation, change.now, change.now
    return None


def _passes_on(change: Change) -> bool:
    """Whether an owner who leaves has an heir. Where roles carry rights, nobody may gain one by staying."""
    return not change.room.by_service and change.rules.app.manifest.roles.managers is None


def _as_member(actor: Actor, role: str) -> Member:
    return Member(id=actor.id, name=actor.name, role=role, time_zone=actor.time_zone)


def _is_private() -> Refusal:
    return refuse(Code.FORBIDDEN, "This app's rooms are private: each is for its creator alone.")
