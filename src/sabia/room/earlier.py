"""The stored message that a proposal is about. The rules do no I/O, so whoever calls them reads it first."""

from __future__ import annotations

from sabia.room.change import Change
from sabia.room.mentions import Mentions
from sabia.room.powers import first_seq
from sabia.v1.bus_pb2 import Proposal
from sabia.v1.room_pb2 import Event, Member, Message

REWRITING = frozenset({"press", "edit", "delete", "react"})
"""The kinds of proposal that change a stored message."""


def seq_wanted(proposal: Proposal) -> int:
    """Zero if it is about no message."""
    return (
        proposal.say.reply_to
        or proposal.press.press.seq
        or proposal.edit.seq
        or proposal.delete.seq
        or proposal.react.seq
    )


def target(change: Change, reader: Member | None) -> Event | None:
    """A copy of the message, if it is still there and the person may see it. A backend is no `reader`."""
    stored = next(iter(change.earlier), None)
    if stored is None or not stored.HasField("message") or stored.message.deleted:
        return None
    if reader and stored.seq < first_seq(change.rules.app, reader):
        return None
    copy = Event()
    copy.CopyFrom(stored)
    return copy


def as_reply(mentions: Mentions, sender: str, answered: Message) -> Mentions:
    """A reply that names nobody is for whoever wrote the message that it answers."""
    if mentions.bots or mentions.people or answered.sender in ("", sender):
        return mentions
    whom = (answered.sender,)
    return Mentions(whom if answered.bot else (), () if answered.bot else whom, mentions.rest, by_reply=True)
