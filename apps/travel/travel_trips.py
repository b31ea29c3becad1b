"""A traveller's bookings in one room: how they are kept, and which one a request means."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from pydantic import BaseModel

from sabia.sdk import Data, Turn, words

_COLLECTION = "trips"


class Trip(BaseModel):
    dialogue: str
    """Its id, under which the planner counts it."""
    destination: str
    date: str
    seat: str
    origin: str | None = None
    opening: list[str] = []
    """The planner's acts before the booking. Empty if the traveller named a seat unprompted."""
    guess: str | None = None


async def trips_of(turn: Turn) -> list[Trip]:
    """The one that was booked or changed last comes last."""
    kept = await turn.look_up(_COLLECTION, [_key(turn)])
    return [Trip(**each) for each in kept.get(_key(turn), ())]


async def save(turn: Turn, trip: Trip) -> None:
    await _update(turn, lambda trips: [*(each for each in trips if each.dialogue != trip.dialogue), trip])


async def remove(turn: Turn, gone: Sequence[Trip]) -> None:
    await _update(turn, lambda trips: [each for each in trips if each not in gone])


def fitting(trips: Sequence[Trip], place: str | None, day: str | None) -> list[Trip]:
    """A place fits by any of its words, so that "Rio" finds Rio de Janeiro."""
    named = [each for each in trips if not place or set(words(place)) <= set(words(each.destination))]
    return [each for each in named if day in (None, each.date)]


async def _update(turn: Turn, change: Callable[[list[Trip]], list[Trip]]) -> None:
    async def work(data: Data) -> None:
        trips = change([Trip(**each) for each in await data.get(_COLLECTION, _key(turn), [])])
        data.put(_COLLECTION, _key(turn), [each.model_dump() for each in trips], people=[turn.speaker.id])

    await turn.transact(work)


def _key(turn: Turn) -> str:
    return f"{turn.room} {turn.speaker.id}"
