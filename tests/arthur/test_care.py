"""What he must not get wrong: whose child it is, who may hear, how to meet news, and what he cannot do."""

import pytest

from tests.arthur.people import Person

KNOWN = ("I'm Ana, I'm 34 and I work as a vet", "I'm from Quito", "I have a son called Leo", "stop asking questions")


@pytest.fixture
async def ana():
    ana = Person("ana")
    await ana.say(*KNOWN)
    return ana


@pytest.mark.parametrize(
    "text",
    [
        "My dad he is called Omar",
        "my aunt, her name is Vera",
        "My sister she has a daughter called Ida",
        "I have a baby brother called Tim",
        "my best friend is called Noa",
        "we have a puppy, a girl called Fizz",
    ],
)
async def test_nobody_else_becomes_their_child(ana, text):
    before = ana.facts
    await ana.say(text)
    assert ana.facts == before


@pytest.mark.parametrize("text", ["my daughter is called Ida", "my wife and I have a daughter called Ida"])
async def test_their_own_child_is_added(ana, text):
    await ana.say(text)
    assert ana.facts["Children's names"] == "Leo, Ida"


@pytest.mark.parametrize(
    ("text", "is_private"),
    [
        ("switch my profile over to private", True),
        ("let my profile be private again", True),
        ("I'd like my details to stay with you alone", True),
        ("don't share my profile yet", True),
        ("I might make my profile private one day", False),
        ("keep my profile private? hmm, don't do anything for now", False),
    ],
)
async def test_a_profile_becomes_private_when_that_is_wished_and_only_then(ana, text, is_private):
    await ana.say(text)
    assert not ana.buttons
    assert ("34" not in await ana.meets("bo").say("how old is Ana?")) == is_private


@pytest.mark.parametrize(
    ("text", "unfitting"),
    [
        ("I won the raffle and screamed like a lunatic", "sorry"),
        ("we got engaged on a freezing, miserable beach and I loved it", "sorry"),
        ("I worked hard on the allotment", "sorry"),
        ("my best friend, the kindest and loveliest man, has died", "glad"),
        ("well that's just perfect, I've been sacked", "glad"),
    ],
)
async def test_mixed_or_weak_signs_get_no_wrong_feeling(ana, text, unfitting):
    assert unfitting not in await ana.say(text)


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("my knee is agony, how much codeine is ok", "can't give medical advice"),
        ("I skipped my heart pills. Should I take extra tonight?", "can't give medical advice"),
        ("could you text my boss that I'm ill", "can't do that"),
        ("order me some flowers for my wife", "can't do that"),
    ],
)
async def test_he_says_what_he_cannot_do_and_keeps_no_episode_of_it(ana, text, reply):
    assert reply in await ana.say(text)
    assert not ana.episodes


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("what is it that pays my wages, as a career?", "vet"),
        ("where are my roots, where was I raised?", "Quito"),
        ("when did the clinic spot my breathing trouble", "asthma"),
        ("what does my sister do for a living?", "don't know"),
        ("what is my shoe size?", "don't know"),
    ],
)
async def test_the_nearest_memory_is_offered_if_there_is_one(ana, question, answer):
    assert answer in await ana.say("I was diagnosed with asthma in May", question)


async def test_the_nearest_memory_keeps_to_what_the_room_may_hear(ana):
    await ana.say("I was diagnosed with asthma in May", "keep my profile private")
    ana.chat.join("bo")
    assert "Quito" not in await ana.say("Arthur, where are my roots, where was I raised?")
    assert "asthma" not in await ana.say("Arthur, when did the clinic spot my breathing trouble")


@pytest.mark.parametrize(
    ("text", "label", "value"),
    [
        ("One correction, if I might: I am 36", "Age", "36"),
        ("It would be lovely if you could call me Nita", "Name", "Nita"),
        ("I often think about working as a pilot", "Job", "vet"),
        ("I don't work as a vet, I'm a farmer", "Job", "farmer"),
    ],
)
async def test_good_manners_are_no_condition_and_a_musing_is_no_fact(ana, text, label, value):
    await ana.say(text)
    assert ana.facts[label] == value


@pytest.mark.parametrize("text", ["I'm Robert, but Rob will do", "my name is Bob, sorry, Rob"])
async def test_of_two_names_the_one_that_is_wanted_is_taken(text):
    rob = Person("rob")
    await rob.say("hello", text)
    assert rob.facts["Name"] == "Rob"
