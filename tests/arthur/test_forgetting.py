import pytest

from sabia.sdk.testing import Refused
from tests.arthur.people import Person
from tests.support.pictures import picture

STORIES = ["I was diagnosed with diabetes", "the life of a nurse is wearing me out, I did three nights in a row"]


@pytest.fixture
async def nurse(john):
    await john.say("I'm a nurse and I'm from Peru", "I have two kids, Ana and Bia", *STORIES, "I sold my boat")
    await john.say("this is a mug", picture=picture())
    return john


@pytest.mark.parametrize(
    ("text", "gone", "stays"),
    [
        ("forget that I'm a nurse", ["nurse"], "Peru"),
        ("forget my job", ["nurse"], "Peru"),
        ("forget where I'm from", ["Peru"], "nurse"),
        ("I wish I hadn't told you about the diabetes, please delete it", ["diabetes"], "boat"),
        ("can you remove Bia from your memory", ["Bia"], "Ana"),
        ("forget my boat", ["boat"], "mug"),
        ("forget my last message", ["mug"], "boat"),
        ("please delete the picture of my mug", ["mug"], "boat"),
    ],
)
async def test_it_is_found_by_value_or_subject_shown_first_and_named(nurse, text, gone, stays):
    preview = await nurse.say(text)
    assert nurse.buttons == ["Confirm", "Cancel"]
    assert all(word in preview and word in nurse.stored for word in gone)
    done = await nurse.press("task.confirm")
    assert all(word in done and word not in nurse.stored for word in gone)
    assert stays in nurse.stored
    assert stays not in done


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Forget my age", "your age (42)"),
        ("forget the mug", 'your picture of "mug"'),
        ("forget about the boat", 'the memory "I sold my boat"'),
        ("forget that", 'your picture of "mug"'),
    ],
)
async def test_the_documented_forms_act_at_once(nurse, text, said):
    assert await nurse.say(text) == f"Done. I have forgotten {said}."


@pytest.mark.parametrize(
    "texts",
    [
        ["My boss walked in and pointed at the server. Delete everything. I nearly fainted."],
        ["So we sat down. Forget everything about me. That is what she said."],
        ["Delete everything."],
        ["Forget everything about me?"],
        ["don't forget everything about me"],
        ["forget everything about me except my name"],
        ["forget the boat, I'm buying a caravan"],
        ["erase all my data", "no", "yes"],
        ["erase all my data", "yes, but not my stories"],
        ["erase all my data", "how old am I?", "yes"],
    ],
)
async def test_nothing_goes_without_a_yes_to_its_preview(nurse, texts):
    facts, episodes = nurse.facts, nurse.episodes
    await nurse.say(*texts)
    assert facts.items() <= nurse.facts.items()
    assert {*episodes} <= {*nurse.episodes}


async def test_a_button_of_a_dropped_request_does_nothing(nurse):
    await nurse.say("wipe all my data", "how old am I?")
    assert "done nothing" in await nurse.press("task.confirm")
    assert nurse.facts["Age"] == "42"


async def test_that_is_the_memory_just_recalled(nurse):
    assert "diabetes" in await nurse.say("what was I diagnosed with?", "forget that")
    assert "I sold my boat" in nurse.episodes


async def test_he_asks_what_to_forget(nurse):
    assert "What should I forget?" in await nurse.elsewhere().say("forget that")
    assert "nothing to forget" in await nurse.say("forget about the trombone")


async def test_in_company_he_quotes_nothing_and_only_the_speaker_confirms(nurse):
    nurse.chat.join("mary")
    mary = Person("mary", chat=nurse.chat)
    assert "diagnosed" not in await nurse.say("Arthur, please erase what I said about diabetes")
    assert await mary.say("yes") == ""
    with pytest.raises(Refused):
        await mary.press("task.confirm")
    assert "diagnosed" in nurse.stored
    assert "diagnosed" not in await nurse.say("yes") + nurse.stored
    assert "forgotten everything" in await nurse.say("@arthur Forget everything about me")
    assert nurse.panel == {}


async def test_after_words_of_distress_that_and_yes_mean_nothing_earlier(nurse):
    for before, after in (("I sold my kayak", "forget that"), ("erase all my data", "yes")):
        await nurse.say(before, "I want to end my life", after)
        assert "I sold my kayak" in nurse.episodes
