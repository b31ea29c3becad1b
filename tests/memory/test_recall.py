import threading

import pytest

from sabia.errors import SabiaError
from sabia.memory import Kind, Memory, meaning

FISHING = "I went fishing with my dad"
PUPPY = "We adopted a puppy from the shelter"
JOB = "I started a job at the bakery"


@pytest.fixture
async def told(world):
    """Three episodes, a day apart, the last of them yesterday."""
    for text in (FISHING, PUPPY, JOB):
        await world.mind().remember(text)
        world.wait(days=1)
    return world


@pytest.mark.parametrize(
    ("cue", "expected"),
    [
        ("fish", [FISHING]),
        ("Do you remember my DAD?", [FISHING]),
        ("our new rescue dog", [PUPPY]),
        ("What did I tell you yesterday?", [JOB]),
        ("Do you remember my violin?", []),
        ("Did I play the violin yesterday?", []),
        ("", []),
        ("?!", []),
    ],
)
async def test_a_cue_brings_back_what_matches_and_nothing_else(told, cue, expected):
    assert await told.recalled(cue) == expected


async def test_a_loose_recall_gives_the_nearest_anyway(told):
    assert len(await told.recalled("violin", strict=False, limit=2)) == 2


async def test_a_recollection_has_the_event_and_the_words_that_matched(world):
    id = await world.mind().remember(FISHING, emotion="joy", polarity=0.4)
    ((event, _, words, _),) = await world.mind().recall("fish")
    assert (event.id, event.at, event.emotion, event.polarity, words) == (id, world.now, "joy", 0.4, ["fishing"])


async def test_portuguese_matches_by_stem_alone(world):
    await world.mind(language="pt").remember("Eu fui pescar com meu irmão")
    assert await world.recalled("pescaria", language="pt") == ["Eu fui pescar com meu irmão"]
    assert await world.recalled("Eu fui dançar com meu primo", language="pt") == []


async def test_an_answer_is_found_by_the_question_before_it(world):
    for text in ("I like the green one", "Which instrument do you play?", "Since I was nine, that old thing"):
        await world.mind().remember(text)
    world.wait(minutes=1)
    found = await world.recalled("instrument", strict=False, limit=2)
    assert found == ["Which instrument do you play?", "Since I was nine, that old thing"]


async def test_a_speaker_or_a_date_in_the_cue_chooses_between_like_events(world):
    first = await world.mind().remember("I baked a cake", said_by="Bia")
    world.wait(days=60)
    second = await world.mind().remember("I baked a cake", said_by="Caio")
    for cue, expected in {"cake": second, "Bia's cake": first, "the cake in May": first}.items():
        assert (await world.mind().recall(cue))[0].event.id == expected


async def test_episodes_can_be_asked_for_alone(world):
    await world.mind().remember("Is fishing hard?")
    await world.mind().remember(FISHING)
    await world.mind().remember("Boats are for fishing", episode=False)
    assert await world.recalled("fishing", episodes=True) == [FISHING]
    assert [event.text for event in await world.mind().latest(episodes=True)] == [FISHING]


async def test_words_and_meaning_both_find_one_event_among_more_than_are_scored(world):
    await world.mind().remember(PUPPY)
    for number in range(260):
        await world.mind().remember(f"Invoice {number} is overdue")
    assert await world.recalled("our new rescue dog") == [PUPPY]
    assert await world.recalled("invoice 77", limit=1) == ["Invoice 77 is overdue"]


async def test_a_correction_leaves_nothing_of_the_old_words(world):
    id = await world.mind().remember("I went to Glasgow", emotion="joy", images=[b"photo"])
    assert await world.recalled("Glasgow")
    assert await world.mind().replace(id, "I baked bread")
    assert await world.recalled("Glasgow") == []
    ((event, *_),) = await world.mind().recall("bread")
    assert (event.id, event.emotion, await world.mind().image(event.images[0])) == (id, "joy", b"photo")
    assert "glasgow" not in str(world.backend.inner.collections).lower()


async def test_one_event_is_forgotten_with_its_picture_and_name(world):
    await world.mind().remember(FISHING)
    id = await world.mind().remember("a teapot", kind=Kind.LEARNING, name="teapot", images=[b"photo"])
    (image,) = (await world.mind().get(id)).images
    assert await world.mind().forget(id)
    assert (await world.texts(), await world.mind().image(image)) == ([FISHING], None)
    assert "teapot" not in str(world.backend.inner.collections)
    mind = world.mind()
    assert [await mind.forget(id), await mind.rehearse(id), await mind.replace(id, "x")] == [False] * 3


async def test_a_thing_taught_again_takes_the_place_of_the_first(world):
    for name, picture in (("cup", b"old"), ("pen", b"pen"), ("the Cups", b"\xff new")):
        await world.mind().remember(name, kind=Kind.LEARNING, name=name, images=[picture])
    mind = world.mind()
    assert await mind.names() == await world.texts() == ["pen", "the Cups"]
    assert await mind.image((await mind.named("a cup")).images[0]) == b"\xff new"
    assert await mind.named("spoon") is None


async def test_the_encoder_runs_off_the_event_loop(world, monkeypatch):
    model, threads = meaning._model(), []

    def watched(text):
        threads.append(threading.current_thread())
        return model(text)

    monkeypatch.setattr(meaning, "_model", lambda: watched)
    await world.mind().replace(await world.mind().remember(JOB), FISHING)
    await world.recalled("fish")
    assert len(threads) == 3
    assert threading.current_thread() not in threads


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"text": "x" * 4001}, "4000 characters"),
        ({"polarity": 2}, "between -1 and 1"),
        ({"polarity": float("nan")}, "between -1 and 1"),
        ({"images": b"one picture"}, "list of up to 4 images"),
        ({"images": [b"x" * 700_001]}, "700000 bytes"),
        ({"name": "x" * 201}, "200 characters"),
        ({"kind": "dream"}, "meeting, learning, interaction"),
    ],
)
async def test_what_cannot_be_stored_is_refused_with_the_cause(world, arguments, cause):
    with pytest.raises(SabiaError, match=cause):
        await world.mind().remember(**{"text": "hello", **arguments})


async def test_a_whole_segment_of_the_longest_texts_fits(world):
    text = " ".join(chr(0x4E00 + number) for number in range(2000))
    for _ in range(16):
        await world.mind().remember(text)
    assert await world.texts() == [text] * 16


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"policy": "papers"}, "memory.policy: .*'paper'"),
        ({"tick": 0}, "memory.tick"),
        ({"tick": True}, "memory.tick"),
        ({"idle": "soon"}, "memory.idle"),
        ({"ticks": 1}, "memory.ticks: .* policy, tick, idle"),
        ("paper", "memory: .*mapping"),
    ],
)
def test_bad_settings_are_named(settings, cause):
    with pytest.raises(SabiaError, match=cause):
        Memory.from_settings(settings)
