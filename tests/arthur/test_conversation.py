import json
import re

import pytest

from sabia.sdk.testing import Chat
from tests.arthur.people import Person
from tests.support.pictures import opened, picture


async def test_no_question_is_asked_twice_in_any_room(stranger):
    asked = []
    await stranger.say("Hello")
    for text in ("Ana", "hello", "yes", "hi", "yes", "I'd rather not say", "yes", "two", "hello", "hello"):
        await stranger.say(text)
        asked.append(stranger.last.data.get("awaiting"))
    in_order = ["age", "works", "job", "studies", "subject", "has_children", "children", "children_names"]
    assert asked == [*in_order, None, None]
    assert await stranger.elsewhere().say("Hello") == "Greetings Ana! What is new?"


async def test_facts_given_unasked_are_not_asked_for(stranger):
    reply = await stranger.say("I have no kids, I'm a nurse, I'm 30 and my name is Ana")
    assert reply.endswith("Do you study?")
    assert "?" not in await stranger.say("no")
    assert stranger.facts == {
        "Name": "Ana",
        "Age": "30",
        "Works": "yes",
        "Job": "nurse",
        "Studies": "no",
        "Has children": "no",
    }


async def test_a_question_stays_open_through_a_correction_and_an_aside(john):
    await john.say("no, 43", "what is your name?", "yes")
    assert john.facts == {"Name": "John", "Age": "43", "Works": "yes"}


async def test_an_answer_counts_only_in_the_room_of_its_question(john):
    await john.elsewhere().say("yes")
    assert "Works" not in john.facts


async def test_corrections(john):
    await john.say("I am a cook and I have two kids, Ana and Bia", "I no longer work", "my name is Jon, not John")
    await john.say("you got my age wrong", "44", "actually I have one child")
    assert john.facts == {"Name": "Jon", "Age": "44", "Works": "no", "Has children": "yes", "Children": "1"}
    assert "don't know anyone" in await john.meets("mary").say("how old is John?")


async def test_a_fact_is_corrected_by_its_wrong_value(john):
    await john.say("I live in Bern and I have two kids, Ana and Bia", "I sold my boat", "hello")
    await john.say("It's Berlin, not Bern", "her name is Bea, not Bia")
    assert (john.facts["Lives in"], john.facts["Children's names"]) == ("Berlin", "Ana, Bea")


async def test_an_impossible_age_is_questioned(john):
    assert "can't be right" in await john.say("I am 420")
    assert john.facts["Age"] == "42"


async def test_facts_of_other_people(john):
    mary = john.meets("mary")
    await mary.say("I'm Mary")
    assert await mary.say("how old is John?") == "John is 42 years old."
    assert await mary.say("does he work?") == "I don't know. John has not told me."
    assert await mary.say("how old is Zed?") == "I don't know anyone called Zed."
    assert mary.last.data["expression"] == "doubt"
    await mary.say("John is 20 years old")
    await john.meets("other").say("I am John Smith and I am 61")
    assert await mary.say("how old is John Smith?") == "John Smith is 61 years old."
    both = await mary.say("how old is john")
    assert all(part in both for part in ("2 people", "John is 42", "John Smith is 61"))


async def test_of_many_namesakes_the_latest_come_first(john):
    for age in (23, 27, 21, 26, 22, 25):
        await john.chat.wait(1)
        await john.meets(f"john-{age}").say(f"I am John and I am {age}")
    reply = await john.meets("mary").say("how old is John?")
    assert re.findall(r"\d+", reply) == ["7", "25", "22", "26", "21", "27"]
    assert "give me a full name" in reply


@pytest.mark.parametrize(
    ("cue", "recalled"),
    [
        ("who did I go fishing with?", "my dad"),
        ("fishing", "my dad"),
        ("tell me about my father", "my dad"),
        ("who is Rex?", "Rex died"),
        ("what happened to my pet?", "Rex died"),
        ("what's my favorite color", "blue"),
        ("what is my favourite film?", None),
        ("where did I go skiing?", None),
        ("what is my cat's name?", None),
    ],
)
async def test_recall_after_sleep(john, cue, recalled):
    await john.say("I went fishing with my dad", "My dog Rex died last week", "My favourite colour is blue", "sleep")
    reply = await john.elsewhere().say(cue)
    assert (recalled or "I don't know") in reply
    assert reply.count('"') == (2 if recalled else 0)


async def test_episodes_are_corrected_and_forgotten(john):
    await john.say("I am going to Glasgow", "Actually it was Perth, not Glasgow", "I sold my boat")
    await john.say("my favourite colour is blue", "No, my favourite colour is green", "I lost my keys", "forget that")
    await john.say("forget about the boat")
    assert [each["text"] for each in john.panel["episodes"]] == ["my favourite colour is green", "I am going to Perth"]
    assert not [word for word in ("Glasgow", "boat", "blue", "lost my") if word in john.stored]


async def test_a_new_episode_is_a_cue_to_an_old_one(john):
    reply = await john.say("I went fishing with my dad", "My dad wants to go fishing in Norway with me")
    assert 'reminds me of when you said: "I went fishing with my dad."' in reply


async def test_objects(john):
    await john.say("this is a mug", picture=picture((30, 10)))
    assert await john.say("", picture=picture((10, 30))) == "What is that in the picture?"
    await john.say("a cell phone", "that's not a mug, it's a cup", "go to sleep")
    later = john.elsewhere()
    for text, size in (("show me the cup", (30, 10)), ("can you describe a cellphone?", (10, 30))):
        await later.say(text)
        (shown,) = later.last.attachments
        assert opened(later.chat.memory.pictures[later.chat.id, shown.id][1]).size == size
    assert "don't know what a mug is" in await later.say("show me a mug")
    await later.say("forget the cup")
    assert later.panel["objects"] == [{"name": "cell phone"}]


async def test_he_sleeps_on_request_and_when_idle_and_loses_small_talk(john):
    await john.say("go to sleep")
    assert (john.last.data["expression"], john.panel["asleep"], john.panel["short_term"]) == ("sleeping", True, [])
    await john.say("the train is full of commuters", "I bought a kayak")
    assert not john.panel["asleep"]
    assert "commuters" in john.stored
    assert await john.chat.wait(601) == []
    assert (john.panel["asleep"], john.panel["short_term"]) == (True, [])
    assert "commuters" not in john.stored
    assert "kayak" in await john.say("what did I buy?")


@pytest.mark.parametrize(
    ("text", "emotion", "expected"),
    [
        ("I am feeling good", None, ("joy", "joy", 1)),
        ("I am not feeling good", None, ("sadness", "sadness", -1)),
        ("My grandmother passed away", None, ("sadness", "sadness", -1)),
        ("I am terrified of flying", None, ("fear", "fear", -1)),
        ("No, I have a daughter called Mia", None, ("neutral", "neutral", 0)),
        ("I took the bus", "sadness", ("sadness", "sadness", 0)),
        ("I took the bus", "anger", ("worry", "anger", 0)),
        ("My dog died", "joy", ("worry", "joy", -1)),
        ("I took the bus", ["no", "label"], ("neutral", "neutral", 0)),
    ],
)
async def test_feelings(john, text, emotion, expected):
    await john.say(text, emotion=emotion)
    assert tuple(john.last.data[key] for key in ("expression", "felt", "polarity")) == expected


async def test_he_remarks_on_a_face_once_and_stores_its_emotion(john):
    assert "You look sad" in await john.say("I sold my boat", emotion="sadness")
    assert "You look" not in await john.say("I moved my desk", emotion="sadness")
    assert john.panel["episodes"][0]["emotion"] == "sadness"


async def test_the_honest_default(john):
    assert "I don't know" in await john.say("what is the capital of France?")


async def test_the_endpoint_gets_general_questions_and_no_memory(john, model):
    await john.say("I went fishing with my dad")
    await john.meets("mary").say("I'm Mary", "I sold my boat")
    await john.say("how old is Mary?", "who did I go fishing with?")
    assert not model.requests
    assert await john.say("what is the capital of France?", "and of Peru?") == "The model's answer."
    request = model.requests[-1]
    assert (request["path"], request["authorization"]) == ("/v1/chat/completions", "Bearer a-key")
    sent = [message["content"] for message in request["messages"][1:]]
    assert sent == ["what is the capital of France?", "The model's answer.", "and of Peru?"]


async def test_in_company_the_endpoint_gets_only_the_speaker_s_words(model):
    chat = Chat("arthur", people=["john", "mary"])
    await Person("john", chat=chat).say("Arthur, I sold my boat", "Arthur, why do boats rust?")
    await Person("mary", chat=chat).say("Arthur, tell me a joke")
    assert [message["content"] for message in model.requests[-1]["messages"][1:]] == ["tell me a joke"]


async def test_a_failing_endpoint_gets_the_default(john, model):
    model.status = 500
    assert "I don't know" in await john.say("what is the capital of France?")
    assert "sorry" in await john.say("it's been a rough week")
    assert len(model.requests) == 2


async def test_he_stays_out_of_talk_between_people():
    chat = Chat("arthur", people=["john", "mary"])
    john, mary = Person("john", chat=chat), Person("mary", chat=chat)
    for text in ("hello", "how old is John?", "I went to the dentist", "forget everything about me", "thanks"):
        assert await mary.say(text) == ""
    assert john.stored == "[]"
    assert "How old are you?" in await john.say("Arthur, I am John")
    assert await mary.say("35") == ""
    assert "42 years old" in await john.say("42")
    assert await john.say("did you book the table?") == ""
    assert await mary.say("Arthur?") == "Hello stranger! Yes? I am listening."
    assert "John is 42" in await mary.say("how old is John?")


async def test_one_s_own_people_come_before_strangers(john):
    await john.meets("other").say("I'm Priyanka, I am 51 and I'm a lawyer")
    await john.meets("another").say("I'm Rex and I am 60")
    await john.say("I have a daughter called Priyanka", "My dog Rex ate a sock")
    assert await john.say("how old is Priyanka?") == "Priyanka is your child. I don't know. You have not told me."
    assert "is 9" in await john.say("Priyanka is 9 and loves horses", "how old is Priyanka?")
    assert "60" not in await john.say("how old is Rex?")


async def test_he_does_not_deny_what_he_holds(john):
    assert "Biscuit" in await john.say("I have a beagle called Biscuit", "what's my dog's name?")
    assert "Biscuit" not in await john.say("what's my cat called?")
    for caption, request in (("this is my new bike", "bike"), ("I baked this cake for my niece's birthday", "cake")):
        await john.say(caption, picture=picture())
        await john.say(f"show me my {request}")
        assert john.last.attachments


async def test_a_picture_replaces_a_taught_one_only_after_a_yes(john):
    async def size():
        await john.say("show me the mug")
        return opened(john.chat.memory.pictures[john.chat.id, john.last.attachments[0].id][1]).size

    await john.say("this is a mug", picture=picture((30, 10)))
    for text in ("", "do you know what a mug is?", "this is a mug"):
        await john.say(text, picture=picture((10, 30)))
        assert await size() == (30, 10)
    await john.say("this is a mug", picture=picture((10, 30)))
    await john.say("yes")
    assert await size() == (10, 30)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("it's been a rough week", "sorry to hear"),
        ("thanks mate", "welcome"),
        ("had the best day ever!!", "glad"),
        ("i just feel so alone lately", "company"),
        ("do you like pizza", "program"),
        ("ur useless", "sorry"),
    ],
)
async def test_feelings_and_small_talk_get_a_fitting_reply_and_then_another(john, text, expected):
    first = await john.say(text)
    assert expected in first
    assert await john.say(text) != first


async def test_a_yes_to_his_sympathy_is_no_answer_to_an_earlier_question(john):
    await john.say("I feel awful", "yes")
    assert "Works" not in john.facts


async def test_a_conversation_stored_by_the_first_release_goes_on(john):
    records = john.chat.memory.collections["arthur", "acquaintances"]
    record = json.loads(records[john.user])
    question = {"topic": "works", "thing": "", "picture": None, "ignored": False}
    record["value"] = {"asked": ["name", "age", "works"], "open": {john.chat.id: question}, "told_of_sharing": True}
    records[john.user] = json.dumps(record)
    assert "What is your job?" in await john.say("yes")
