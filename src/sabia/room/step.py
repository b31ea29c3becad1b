"""The one entry to a room's rules: `(rules, room, proposal, now) -> a change, or a refusal`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from sabia.room import erasure, handoff, membership, notices, revisions, rounds, speech, stopping, timers
from sabia.room.change import Change, Rules, Snapshot
from sabia.room.refusals import Code, has_ended, needs_service, no_such_room, not_a_member, refuse, service_is_no_member
from sabia.v1.bus_pb2 import Actor, Proposal, Refusal
from sabia.v1.room_pb2 import Room


class _Kind(NamedTuple):
    apply: Callable[[Change, Actor, Any], Refusal | None]
    by_bot: bool = False
    after_end: bool = False
    by_member: bool = False
    """The same user id in another organisation is another person."""
    callers: tuple[bool, ...] = (False,)
    """The values that `Actor.service` may have."""


_SERVICE, _EITHER = (True,), (False, True)


_KINDS: Mapping[str | None, _Kind] = {
    "create": _Kind(membership.create, after_end=True),
    "open": _Kind(membership.open_for, after_end=True, callers=_SERVICE),
    "join": _Kind(membership.join),
    "put_member": _Kind(membership.put_member, by_member=True, callers=_SERVICE),
    "describe": _Kind(membership.describe, by_member=True, callers=_EITHER),
    "add_bot": _Kind(membership.add_bot, by_member=True, callers=_EITHER),
    "remove": _Kind(membership.remove, after_end=True, by_member=True, callers=_EITHER),
    "set_role": _Kind(membership.set_role, by_member=True, callers=_EITHER),
    "new_invite": _Kind(membership.new_invite, by_member=True, callers=_EITHER),
    "end": _Kind(membership.end, after_end=True, by_member=True, callers=_EITHER),
    "forget": _Kind(erasure.forget, after_end=True, callers=_EITHER),
    "say": _Kind(speech.say, by_member=True),
    "press": _Kind(speech.press, by_member=True),
    "edit": _Kind(revisions.edit, by_member=True),
    "delete": _Kind(revisions.delete, after_end=True, by_member=True, callers=_EITHER),
    "react": _Kind(revisions.react, by_member=True),
    "ask_human": _Kind(handoff.ask, by_member=True, callers=_EITHER),
    "claim": _Kind(handoff.claim, by_member=True, callers=_EITHER),
    "hand_back": _Kind(handoff.hand_back, by_member=True, callers=_EITHER),
    "stop": _Kind(stopping.stop, after_end=True, by_member=True, callers=_EITHER),
    "post": _Kind(notices.post, by_member=True, callers=_SERVICE),
    "reply": _Kind(speech.reply, by_bot=True),
    "renew": _Kind(timers.renew, by_bot=True),
    "tick": _Kind(timers.tick, after_end=True),
    "effect": _Kind(notices.receive),
}


def step(rules: Rules, before: Snapshot, proposal: Proposal, now: int) -> Change | Refusal:
    """Leaves `before` as it is. Deduplication by message id is not done here: the commit does it."""
    name = proposal.WhichOneof("kind")
    kind = _KINDS.get(name)
    if name is None or kind is None:
        return refuse(Code.INVALID, "This enforcer does not know that kind of proposal.")
    if not before.room.seq and name not in ("create", "open"):
        return no_such_room()
    if proposal.actor.bot != kind.by_bot:
        return refuse(Code.FORBIDDEN, "A bot speaks only against a grant, and only a bot holds one.")
    if proposal.actor.service not in kind.callers:
        return service_is_no_member() if proposal.actor.service else needs_service()
    if (kind.by_member or proposal.actor.confined) and proposal.actor.organisation != before.room.organisation:
        return not_a_member()
    if before.room.ended_at and not kind.after_end:
        is_stranger = name == "say" and before.roster.person(proposal.actor.id) is None
        return not_a_member() if is_stranger else has_ended()

    room = Room()
    room.CopyFrom(before.room)
    room.id = proposal.room
    change = Change(rules, room, before.roster, now, proposal.traceparent)
    change.earlier, change.organisation_tokens = proposal.earlier, proposal.organisation_tokens
    if (refusal := kind.apply(change, proposal.actor, getattr(proposal, name))) is not None:
        return refusal
    rounds.settle(change)
    timers.send_grants(change, again=name == "tick")
    timers.note_ended(change, before.room, proposal.reply.grant)
    if name in ("tick", "renew"):
        change.is_empty = room == before.room and timers.next_due(room) is not None
    change.seq = change.seq or room.seq
    return change
