"""Which facts he takes, on model-written wordings."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sabia.v1 import bus_pb2, understanding_pb2
from tests.arthur.people import Person, face


@pytest.mark.parametrize(
    ("texts", "facts"),
    [
        (["hi, I'm Dev"], {"Name": "Dev"}),
        (["hello", "maría josé da silva"], {"Name": "María José da Silva"}),
        (["hello", "I am John Smith"], {"Name": "John Smith"}),
        (["hello", "李明"], {"Name": "李明"}),
        (["im ana im thirty-one i have no kids"], {"Name": "Ana", "Age": "31", "Has children": "no"}),
        (["I work at Tata as an analyst"], {"Works": "yes", "Job": "analyst", "Workplace": "at Tata"}),
        (["I don't work or study"], {"Works": "no", "Studies": "no"}),
        (["I live in Bergen but I'm from Chile"], {"Lives in": "Bergen", "Comes from": "Chile"}),
        (["I'm Ana and I am 30", "No, I'm a student"], {"Name": "Ana", "Age": "30", "Works": "no", "Studies": "yes"}),
        (
            ["I have a son called Arlo and a daughter called Wren"],
            {"Has children": "yes", "Children": "2", "Children's names": "Arlo, Wren"},
        ),
    ],
)
async def test_facts(stranger, texts, facts):
    await stranger.say(*texts)
    assert stranger.facts == facts


@pytest.mark.parametrize(
    "text",
    [
        "I lost my job in 2009, that's why I opened my own place",
        "When I was 19 I worked on a fishing boat",
        "In 1998 I was living in Denver with no job",
        "I'd love to live in Lisbon some day",
        "If I am 40, am I old?",
        "She said, I am 40",
        "My wife's an architect and she's 44",
        "My neighbours have 4 kids",
        "We have a tabby called Miso",
        "I'm not working tomorrow",
        "I'm 10 minutes from home",
        "I'm Scottish",
        "I'm off work with depression",
        "I am an alcoholic",
        "No one came to my party",
        "Don't tell anyone, but I'm a police informant",
    ],
)
async def test_the_past_other_people_and_secrets_change_no_fact(john, text):
    await john.say("I'm a nurse and I live in Leeds")
    before = john.facts
    await john.say(text)
    assert (before["Job"], before["Lives in"]) == ("nurse", "Leeds")
    assert john.facts == before


@pytest.mark.parametrize(("answer", "name"), [("yes", "Wobbly Biscuit"), ("no", None), ("what is the time?", None)])
async def test_a_fact_that_he_is_unsure_of_waits_for_a_yes(stranger, answer, name):
    assert "Is that right?" in await stranger.say("hello", "wobbly biscuit")
    assert stranger.facts == {}
    await stranger.say(answer)
    assert stranger.facts.get("Name") == name


@pytest.mark.parametrize(
    "text", ["no, 43", "Actually I'm 43", "sorry, I meant forty-three", "I'm not 42, I'm 43", "oops, that should be 43"]
)
async def test_a_correction_is_no_answer_to_the_open_question(john, text):
    await john.say(text)
    assert john.facts == {"Name": "John", "Age": "43"}


@pytest.mark.parametrize("text", ["I'd rather not say", "that's personal", "pass", "No, none of your business"])
async def test_refusals(john, text):
    assert "you don't have to say" in await john.say(text)
    assert "Works" not in john.facts


@pytest.mark.parametrize(
    ("text", "consents"),
    [
        ("sure, go ahead", True),
        ("I don't mind", True),
        ("of course not", False),
        ("maybe", False),
        ("yes, but why?", False),
        ("ok, no", False),
        ("sure, I'd rather not", False),
    ],
)
async def test_only_a_plain_yes_is_consent(stranger, text, consents):
    await stranger.say("Hello", "John", text, face=face(0.1))
    assert stranger.panel["face"] == consents


async def test_while_the_intent_service_is_down_he_does_what_needs_none(john):
    async def say(text):
        said = bus_pb2.Say(id=text, text=text, understanding=understanding_pb2.Understanding(degraded=True))
        john.chat.propose(john.user, say=said)
        await john.chat.run_bots()
        return next(event.message.text for event in reversed(john.chat.log) if event.message.bot)

    await john.say("I went fishing with my dad")
    assert "You work." in await say("yes")
    assert "Greetings John" in await say("hello")
    assert "my dad" in await say("who did I go fishing with?")
    assert "have not taken that in" in await say("I am a nurse")
    assert "forgotten everything" in await say("Forget everything about me")


PIECES = (
    "I am|I have|my name is|no|yes|not|and|a|two|42|-1|٣|²|kids|called|work as|study|at|how old is|'s|John|?|,|.|(|"
    "forget|show me|a hundred|twins|it is|said|actually|İ|ſix|\n"
)
TEXTS = st.lists(st.sampled_from(PIECES.split("|")), min_size=1, max_size=8).map(" ".join).filter(str.strip)


@settings(max_examples=15, deadline=None, suppress_health_check=[HealthCheck.too_slow])
@given(st.lists(TEXTS, min_size=1, max_size=5))
async def test_any_text_gets_a_reply(texts):
    person = Person("user-1")
    for text in ("hello", *texts):
        assert await person.say(text)
