"""What he knows gives way only to a correction, and is forgotten only on request."""

import pytest

from tests.arthur.people import Person

KNOWN = ("I'm Ana, 34, a nurse", "I live in Leeds", "stop asking questions")
TRIP = "last June I went camping in Wales with my cousin Rhys"


@pytest.fixture
async def ana():
    ana = Person("ana")
    await ana.say(*KNOWN)
    return ana


@pytest.mark.parametrize("text", ["I'm a teacher", "I'm practically a chef now", "I'm 21 at heart", "I live in Tesco"])
async def test_a_fact_is_not_replaced_when_nothing_says_that_it_changed(ana, text):
    before = ana.facts
    await ana.say(text)
    assert ana.facts == before


@pytest.mark.parametrize(
    ("texts", "label", "value"),
    [
        (["I'm a teacher", "yes"], "Job", "teacher"),
        (["I'm a teacher now"], "Job", "teacher"),
        (["we have finally moved to Hull"], "Lives in", "Hull"),
    ],
)
async def test_a_change_or_a_yes_replaces_it(ana, texts, label, value):
    await ana.say(*texts)
    assert ana.facts[label] == value


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("Rhys is my uncle, not my cousin", TRIP.replace("cousin", "uncle")),
        ("correction: the camping was in July", TRIP.replace("June", "July")),
        ("I went to the theatre with my sister, not my cousin", TRIP),
    ],
)
async def test_an_earlier_episode_is_amended_only_by_a_correction_of_it(ana, text, kept):
    await ana.say(TRIP, "thanks", text)
    assert kept in ana.episodes


@pytest.mark.parametrize("text", ["don't you ever forget Rhys", "erase the camping story. actually no, keep it"])
async def test_forgetting_that_is_forbidden_or_taken_back_is_not_offered(ana, text):
    await ana.say(TRIP, text)
    assert not ana.buttons


async def test_a_general_word_recalls_an_episode(ana):
    assert "asthma" in await ana.say("I was diagnosed with asthma in May", "what do you remember about my health?")


async def test_a_name_can_be_given_and_kept_private_at_once():
    bo = Person("bo")
    reply = await bo.say("hello", "Bo. Don't share that with anybody")
    assert (bo.facts["Name"], "are private" in reply, "are shared" in reply) == ("Bo", True, False)
