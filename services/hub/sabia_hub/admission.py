"""Bounds the work that one hub lets in. What does not fit is refused at once, while refusing is still cheap."""

from __future__ import annotations

import asyncio
from collections import Counter

import prometheus_client

from sabia_hub.problems import Problem

_REFUSED = prometheus_client.Counter("sabia_admission_refused", "Proposals refused for load, by whose.", ["limit"])
_TAKEN = prometheus_client.Gauge("sabia_admission_places", "Places taken by proposals and open turns.")
# Once half of the places are taken, the rest are kept for people and rooms that hold fewer than these.
_PERSON_SHARE = 8
_ROOM_SHARE = 16


class Place:
    """Held from a proposal's arrival until it is committed or, for a message, until its turn closes."""

    __slots__ = ("_admission", "_lane", "_released", "person", "room")

    def __init__(self, admission: Admission, person: str, room: str) -> None:
        self._admission = admission
        self._lane: asyncio.Semaphore | None = None
        self._released = False
        self.person = person
        self.room = room

    async def enter_room(self) -> None:
        """A room runs only its share at a time. Its backlog waits here, not in the queues that all rooms use."""
        lane = self._admission.lane(self.room)
        await lane.acquire()
        self._lane = lane

    def release(self) -> None:
        if not self._released:
            self._released = True
            if self._lane:
                self._lane.release()
            self._admission.give_back(self)


class Admission:
    def __init__(self, places: int) -> None:
        self._places = places
        self.taken = 0
        self._of_person: Counter[str] = Counter()
        self._of_room: dict[str, Counter[str]] = {}
        """Each room's places, by person."""
        self._lanes: dict[str, asyncio.Semaphore] = {}
        _TAKEN.set_function(lambda: self.taken)

    def admit(self, person: str, room: str) -> Place:
        if self.taken * 2 >= self._places:
            self._require_place(person, room)
        self.taken += 1
        self._of_person[person] += 1
        if room not in self._of_room:
            self._of_room[room] = Counter()
        self._of_room[room][person] += 1
        return Place(self, person, room)

    def lane(self, room: str) -> asyncio.Semaphore:
        if room not in self._lanes:
            self._lanes[room] = asyncio.Semaphore(_ROOM_SHARE)
        return self._lanes[room]

    def give_back(self, place: Place) -> None:
        self.taken -= 1
        for counts in (self._of_person, self._of_room[place.room]):
            if counts[place.person] > 1:
                counts[place.person] -= 1
            else:
                counts.pop(place.person)
        if not self._of_room[place.room]:
            del self._of_room[place.room]
            self._lanes.pop(place.room, None)

    def _room_is_over_its_share(self, person: str, room: str) -> bool:
        """One member's flood does not keep the others from their first message."""
        holders = self._of_room.get(room, Counter())
        return (holders.total() if person in holders else len(holders)) >= _ROOM_SHARE

    def _require_place(self, person: str, room: str) -> None:
        if self._of_person[person] >= _PERSON_SHARE:
            limit, problem = "person", Problem(429, "busy", "You have too many messages under way. Try again shortly.")
        elif self._room_is_over_its_share(person, room):
            limit, problem = "room", Problem(429, "busy", "This room has too many messages under way. Try again soon.")
        elif self.taken >= self._places:
            limit, problem = "hub", Problem(503, "overloaded", "The service is at its capacity. Try again shortly.")
        else:
            return
        _REFUSED.labels(limit).inc()
        raise problem
