"""How a hub shares its places."""

import asyncio

import pytest

from sabia_hub.admission import Admission
from sabia_hub.problems import Problem


def fill(admission, who):
    """The places that were given, and the refusal that followed."""
    places = []
    with pytest.raises(Problem) as refusal:
        for number in range(10_000):
            places.append(admission.admit(*who(number)))
    return places, refusal.value


@pytest.mark.parametrize("flooder", [lambda n: ("ana", f"room{n}"), lambda n: (f"person{n}", "crowded")])
def test_a_flooding_person_or_room_leaves_half_of_the_places_to_others(flooder):
    admission = Admission(100)
    places, refusal = fill(admission, flooder)
    assert (len(places), refusal.status, refusal.retry_after) == (50, 429, 1)
    others, refusal = fill(admission, lambda n: (f"other{n}", f"own{n}"))
    assert (len(others), refusal.status, refusal.retry_after) == (50, 503, 1)
    for place in (*places, *places, *others):
        place.release()
    assert admission.taken == 0
    assert len(fill(admission, flooder)[0]) == 50


async def test_a_rooms_backlog_waits_in_the_hub_and_holds_up_no_other_room():
    admission = Admission(100)
    places = [admission.admit(f"person{number}", "crowded") for number in range(17)]
    *running, last = [asyncio.create_task(place.enter_room()) for place in places]
    await asyncio.gather(*running, admission.admit("ana", "quiet").enter_room())
    assert not last.done()
    places[0].release()
    await last


def test_one_members_flood_leaves_a_place_for_each_of_the_others():
    admission = Admission(100)
    fill(admission, lambda n: ("ana", "shared"))
    others, refusal = fill(admission, lambda n: (f"other{n}", "shared"))
    assert (len(others), refusal.status) == (15, 429)
