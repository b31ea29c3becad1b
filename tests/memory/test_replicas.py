"""Several replicas over one store, and what a turn has to read."""

import asyncio
import random

import pytest

from sabia.memory import Memory, Replica, replica, storage
from sabia.memory.storage import SEGMENT_SIZE, SEGMENTS


async def fill(world, count):
    for number in range(count):
        await world.mind().remember(f"I paid invoice {number}")


async def segments_read(world, call):
    world.backend.asked.clear()
    await call
    return world.backend.asked.count(SEGMENTS)


async def test_writers_that_race_lose_nothing(real):
    texts = [f"note {number}" for number in range(20)]
    ids = await asyncio.gather(*(real.mind(replica=Replica()).remember(text) for text in texts))
    assert [(await real.mind().get(id)).text for id in ids] == texts


async def test_a_handler_that_runs_again_after_an_overdue_sleep_remembers_once(real):
    await real.mind().remember("I bake bread")
    real.wait(hours=1)
    for attempt in (0, 1):
        mind = Memory(replica=Replica()).of(real.turn(id=500, attempt=attempt))
        await mind.recall("bread")
        assert [await mind.remember("first"), await mind.remember("second")] == [1, 2]
    assert await real.texts() == ["I bake bread", "first", "second"]


async def test_a_turn_reads_only_the_segments_that_changed_and_those_of_its_answers(real):
    await fill(real, 5 * SEGMENT_SIZE + 1)
    reader = Replica()

    def recall():
        return segments_read(real, real.recalled("invoice 3", limit=1, replica=reader))

    assert await recall() == 6 + 1
    assert await recall() == 1
    assert await segments_read(real, real.mind().remember("I bake bread")) == 1
    await real.mind().forget(40)
    assert await recall() == 2 + 1


async def test_a_load_that_is_cut_short_goes_on_from_there(world, monkeypatch):
    await fill(world, 4 * SEGMENT_SIZE)
    monkeypatch.setattr(replica, "_PAGE", 1)

    async def cancelled_at_the_third(data, head, numbers):
        if numbers == [2]:
            raise asyncio.CancelledError
        return await storage.read_segments(data, head, numbers)

    with monkeypatch.context() as patch, pytest.raises(asyncio.CancelledError):
        patch.setattr(replica, "read_segments", cancelled_at_the_third)
        await world.recalled("invoice 3")
    assert await segments_read(world, world.recalled("invoice 3", limit=1)) == 2 + 1
    assert len(await world.texts()) == 4 * SEGMENT_SIZE


@pytest.mark.parametrize("journal", [1, 64])
async def test_an_index_that_catches_up_agrees_with_one_built_afresh(world, monkeypatch, journal):
    monkeypatch.setattr(storage, "_JOURNAL_SIZE", journal)
    chance, words = random.Random(journal), ["dog", "cake", "boat", "exam", "rain", "piano"]
    for step in range(150):
        mind, id = world.mind(), chance.randrange(step + 1)
        text = chance.choice(["my ", "the "]) + " ".join(chance.sample(words, 2))
        change = chance.choices(["remember", "replace", "forget", "sleep"], [12, 4, 3, 1])[0]
        arguments = {"remember": [text], "replace": [id, text], "forget": [id], "sleep": []}[change]
        await getattr(mind, change)(*arguments)
        if step % 10 == 9:
            fresh = await world.mind(replica=Replica()).recall(text, limit=200, strict=False)
            assert fresh
            assert await world.mind().recall(text, limit=200, strict=False) == fresh


async def test_an_index_follows_a_store_that_is_restored_from_a_backup(world):
    store = world.backend.inner
    await world.mind().remember("I bake bread")
    backup = {name: dict(records) for name, records in store.collections.items()}
    await world.mind().remember("I sail boats")
    assert await world.recalled("boats") == ["I sail boats"]
    store.collections = backup
    await world.mind().remember("I play chess")
    assert (await world.recalled("boats"), await world.recalled("chess")) == ([], ["I play chess"])


@pytest.mark.parametrize(("limits", "held"), [({}, 3), ({"events": 40}, 2), ({"seconds": 0}, 1)])
async def test_a_replica_keeps_a_bounded_number_of_indexes(world, limits, held):
    small = Replica(**limits)
    for person in ("ana", "bia", "caio", "ana"):
        await world.mind(person).remember("I bake bread")
        assert await world.recalled("bread", person, replica=small)
    assert small.indexes == held
