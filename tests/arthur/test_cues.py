"""Which episode or object a cue brings back, on model-written wordings."""

import pytest

from tests.support.pictures import picture


@pytest.mark.parametrize(
    ("episode", "cue", "answers"),
    [
        ("My dog Rex died last week", "When did my mother die?", False),
        ("My dog Rex died last week", "What happened to my cat?", False),
        ("My dog Rex died last week", "What happened to my pet?", True),
        ("Yesterday I bought a red bicycle", "What car did I buy?", False),
        ("Yesterday I bought a red bicycle", "What did I purchase?", True),
        ("I broke my leg skiing in Austria", "Does Austria ring a bell?", True),
        ("My grandfather taught me chess", "Who taught me to play chess?", True),
        ("I graduated from Harvard in 2005", "Where did I graduate?", True),
    ],
)
async def test_an_episode_answers_only_a_cue_about_the_same_thing(john, episode, cue, answers):
    assert (episode in await john.say(episode, cue)) == answers


@pytest.mark.parametrize(
    ("cue", "offered"),
    [("Do you remember the elevator?", True), ("Do you remember my wedding?", False), ("What car did I buy?", False)],
)
async def test_a_cue_that_is_only_near_in_meaning_gets_a_doubtful_answer(john, cue, offered):
    reply = await john.say("I got stuck in the lift at work for two hours", cue)
    assert ("not sure" in reply, "stuck in the lift" in reply, "don't know" in reply) == (offered, offered, not offered)


@pytest.mark.parametrize(
    ("correction", "kept"),
    [
        ("Actually it was June", "I went to Paris with my dad in June"),
        ("Sorry, I meant Rome", "I went to Rome with my dad in May"),
        ("No, it was with my uncle", "I went to Paris with my uncle in May"),
        ("Actually it was raining", "I went to Paris with my dad in May"),
    ],
)
async def test_the_right_word_alone_replaces_one_of_its_kind(john, correction, kept):
    await john.say("I went to Paris with my dad in May", correction)
    assert john.panel["episodes"][-1]["text"] == kept
    assert "Works" not in john.facts


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Bring up the mug", True),
        ("Got a picture of a coffee mug?", True),
        ("Do you know what a mug is?", True),
        ("Could I see the mug once more?", True),
        ("What was that mug thing again?", True),
        ("Do you know what coffee is?", False),
        ("Where can one buy a mug?", False),
        ("Show me", False),
    ],
)
async def test_requests_for_an_object(john, text, shown):
    await john.say("This is a coffee mug", picture=picture())
    await john.say(text)
    assert bool(john.last.attachments) == shown


async def test_a_name_with_digits_is_found_and_a_possessive_is_no_name(stranger):
    await stranger.say("My name is Ana-3f2a and I am 57")
    mary = stranger.meets("mary")
    assert "Ana-3f2a is 57 years old" in await mary.say("How old is Ana-3f2a?")
    assert "called" not in await mary.say("How old is Ana's dog?")


async def test_a_smiling_stranger_gets_the_paper_s_greeting(stranger):
    assert await stranger.say("Hello", emotion="joy") == "Hello stranger! May I know your name?"


@pytest.mark.parametrize("text", ["This thing here is a cactus", "I'd like to teach you something: this is a cactus"])
async def test_a_picture_takes_the_name_that_comes_with_it(john, text):
    await john.say("Do you know what a bicycle is?")
    await john.say(text, picture=picture())
    assert john.panel["objects"] == [{"name": "cactus"}]
