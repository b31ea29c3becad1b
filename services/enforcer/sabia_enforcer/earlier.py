"""Reads into a proposal the stored message that it is about."""

from __future__ import annotations

import asyncio

from sabia.room.earlier import seq_wanted
from sabia.room.quotations import Traces
from sabia.store import Rooms
from sabia.v1.bus_pb2 import Proposal
from sabia.v1.room_pb2 import Event

_PAGE = 500
_TURN_PAGE = 50


async def read_earlier(rooms: Rooms, proposal: Proposal) -> None:
    del proposal.earlier[:]
    if (event := await rooms.event(proposal.room, seq_wanted(proposal))) is None:
        return
    proposal.earlier.append(event)
    if proposal.HasField("delete"):
        edits = await asyncio.gather(*(rooms.event(proposal.room, seq) for seq in event.message.edits))
        proposal.earlier.extend(filter(None, edits))
        for opening in proposal.earlier[:]:
            proposal.earlier.extend(await _traces_of(rooms, proposal.room, opening))
        if pictures := {each.id for each in event.message.attachments}:
            proposal.delete.shared_pictures[:] = pictures & await _pictures_beside(rooms, proposal.room, event.seq)


async def _traces_of(rooms: Rooms, room: str, opening: Event) -> list[Event]:
    traces, found, after = Traces(opening), list[Event](), opening.seq
    while traces.may_follow and (page := await rooms.events(room, after, _TURN_PAGE)):
        found += filter(traces.includes, page)
        after += len(page)
    return found


async def _pictures_beside(rooms: Rooms, room: str, seq: int) -> set[str]:
    """A picture that is sent twice is stored once."""
    found = set[str]()
    for after in range(0, await rooms.head(room), _PAGE):
        others = (event for event in await rooms.events(room, after, _PAGE) if event.seq != seq)
        found |= {picture.id for event in others for picture in event.message.attachments}
    return found
