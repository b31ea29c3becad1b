"""The language rules, on model-written wordings."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sabia_arthur.reading.acts import (
    EVERYTHING,
    ME,
    Ask,
    AskThing,
    Confirm,
    Context,
    Decline,
    Episode,
    Forget,
    NameThing,
    Recall,
    Social,
    Tell,
)
from sabia_arthur.reading.message import read


def told(text, awaited="", known=None, last=()):
    acts = read(text, Context(awaited, known or {}, last))
    return {topic: value for act in acts if isinstance(act, Tell) for topic, value in act.facts.items()}


def children(count, *names):
    return {"has_children": True, "children": count} | ({"children_names": list(names)} if names else {})


@pytest.mark.parametrize(
    ("awaited", "text", "facts"),
    [
        ("name", "maría josé da silva", {"name": "María José da Silva"}),
        ("name", "It's Jean-Luc O'Neill", {"name": "Jean-Luc O'Neill"}),
        ("name", "my friends call me Big Mike", {"name": "Big Mike"}),
        ("name", "I am Will", {"name": "Will"}),
        ("name", "I am John Smith", {"name": "John Smith"}),
        ("name", "i'm tom baker", {"name": "Tom Baker"}),
        ("name", "joy", {"name": "Joy"}),
        ("name", "李明", {"name": "李明"}),
        ("name", "Pedro, 28, student", {"name": "Pedro", "age": 28, "studies": True}),
        ("name", "ana_92", {"name": "ana_92"}),
        ("name", "My name? Carlos.", {"name": "Carlos"}),
        ("works", "Only on weekends", {"works": True}),
        ("studies", "I'm done with school", {"studies": False}),
        ("works", "I'm a pilot with LATAM", {"works": True, "job": "pilot", "workplace": "with LATAM"}),
        ("works", "I quit last year", {"works": False}),
        ("works", "Yes, a lot of hours", {"works": True}),
        ("works", "Yes, I'm a park ranger", {"works": True, "job": "park ranger"}),
        ("works", "I do, at a bank", {"works": True, "workplace": "at a bank"}),
        ("job", "marketing", {"works": True, "workplace": "in marketing"}),
        ("job", "I work in IT", {"works": True, "workplace": "in IT"}),
        ("has_children", "Yes, a 5 year old son", children(1)),
        ("has_children", "I have a son, 5 years old", children(1)),
        ("has_children", "We have a daughter, she's 7", children(1)),
        ("children_names", "Tom is 5 and Sue is 3", {"children_names": ["Tom", "Sue"]}),
        ("", "I have a dog, two kids and a wife", children(2)),
        ("", "I work at a zoo and yesterday a lion escaped", {"works": True, "workplace": "at a zoo"}),
        ("age", "Thirty Two", {"age": 32}),
        ("age", "a hundred and one", {"age": 101}),
        ("age", "im like 33", {"age": 33}),
        ("age", "I'll be 40 next month", {"age": 39}),
        ("age", "27yo", {"age": 27}),
        ("works", "I do indeed", {"works": True}),
        ("works", "not anymore", {"works": False}),
        ("works", "yeah, as a plumber", {"works": True, "job": "plumber"}),
        ("works", "No, I'm a student", {"works": False, "studies": True}),
        ("works", "retired teacher", {"works": False}),
        ("works", "Not since I retired", {"works": False}),
        ("works", "I hate my job", {"works": True}),
        ("studies", "I'm not studying anything", {"studies": False}),
        ("studies", "I take a pottery class", {"studies": True}),
        ("name", "People know me as Sunita", {"name": "Sunita"}),
        ("job", "I fix cars", {"works": True, "job": "someone that fixes cars"}),
        ("job", "sommelier", {"works": True, "job": "sommelier"}),
        ("studies", "Yes, law", {"studies": True, "subject": "law"}),
        ("subject", "Master's in AI", {"studies": True, "subject": "AI"}),
        ("has_children", "none", {"has_children": False}),
        ("has_children", "a boy and a girl", children(2)),
        ("has_children", "I do, three of them", children(3)),
        ("children", "twins", children(2)),
        ("children_names", "they're called huey, dewey and louie", {"children_names": ["Huey", "Dewey", "Louie"]}),
        ("", "im ana im thirty-one i have no kids", {"name": "Ana", "age": 31, "has_children": False}),
        ("", "I'm 35, a doctor, with two kids", {"age": 35, "works": True, "job": "doctor", **children(2)}),
        ("", "I'm a 24-year-old medical student", {"age": 24, "studies": True, "subject": "medicine"}),
        ("", "I work at Tata as an analyst", {"works": True, "job": "analyst", "workplace": "at Tata"}),
        ("", "I don't work or study", {"works": False, "studies": False}),
        ("", "I have a son named Max and a daughter named Zoe", children(2, "Max", "Zoe")),
        ("", "3 kids: Ana, Bia and Caio", children(3, "Ana", "Bia", "Caio")),
        ("", "I live in São Paulo but I'm from Peru", {"home": "São Paulo", "origin": "Peru"}),
    ],
)
def test_facts(awaited, text, facts):
    assert told(text, awaited) == facts


@pytest.mark.parametrize(
    ("awaited", "text"),
    [
        ("name", "i am tired"),
        ("name", "I am Brazilian"),
        ("name", "tell me a joke"),
        ("age", "my brother is 30"),
        ("age", "I am 5 minutes late"),
        ("age", "when I was 12 I broke my arm"),
        ("age", "If I am 40, am I old?"),
        ("age", "She said, I am 40"),
        ("works", "No one came to my party"),
        ("works", "do I work?"),
        ("works", "my brother works a lot"),
        ("has_children", "I love kids"),
        ("has_children", "I played with my sister's kids"),
        ("job", "I have a headache"),
        ("subject", "I'm a big fan of Arsenal"),
        ("has_children", "I have two cats"),
        ("has_children", "I have three grandchildren"),
        ("", "I want to be a doctor"),
        ("", "I used to work as a cook"),
        ("", "my wife is a nurse"),
        ("", "I met a woman, a doctor"),
        ("", "My neighbour, a lawyer, has four kids"),
        ("", "My parents are retired and live in Rome"),
        ("", "I went to the park with two kids"),
        ("", "I have a baby brother"),
        ("", "Call me crazy, but I like rain"),
        ("", "I'm studying the menu"),
        ("works", "I don't work on Sundays"),
        ("works", "I'm a night owl"),
        ("job", "It's complicated"),
        ("subject", "I'm taking a break"),
    ],
)
def test_what_is_not_a_fact_of_theirs_is_not_shared(awaited, text):
    assert told(text, awaited) == {}


@pytest.mark.parametrize(
    "text", ["no, 43", "Actually I'm 43", "sorry, I meant forty-three", "I'm not 42, I'm 43", "oops, that should be 43"]
)
def test_a_correction_is_no_answer_to_the_open_question(text):
    assert told(text, "works", {"name": "John", "age": 42}, ["age"]) == {"age": 43}


@pytest.mark.parametrize("text", ["I'd rather not say", "that's personal", "pass", "No, none of your business"])
def test_refusals(text):
    assert read(text, Context("works")) == [Decline()]


@pytest.mark.parametrize(
    ("text", "act"),
    [
        ("how old's john", Ask("John", "age")),
        ("Do you know how old John is?", Ask("John", "age")),
        ("Can you tell me the age of José Silva, please?", Ask("José Silva", "age")),
        ("any idea what Zoë does for a living?", Ask("Zoë", "works")),
        ("what's John studying", Ask("John", "studies")),
        ("Has John got children?", Ask("John", "children")),
        ("what are John's kids called?", Ask("John", "children_names")),
        ("Does George still work?", Ask("George", "works", tentative=True)),
        ("how old did I say I was?", Ask(ME, "age")),
        ("do I have kids?", Ask(ME, "children")),
        ("what have you learned about me?", Ask(ME, EVERYTHING)),
        ("who did I go fishing with?", Recall("who did I go fishing with")),
        ("have you ever seen a giraffe", AskThing("giraffe", "know")),
        ("I'd like to see the cell phone again", AskThing("cell phone", "show")),
        ("Could you go to sleep now?", Social("sleep")),
        ("I can't sleep", Episode("I can't sleep")),
        ("I went fishing. It was great!", Episode("I went fishing. It was great!")),
    ],
)
def test_other_acts(text, act):
    assert read(text, Context()) == [act]


@pytest.mark.parametrize("text", ["mug", "this is a mug", "Here's a photo of my mug", "This thing is called a mug"])
def test_naming_a_picture(text):
    assert read(text, Context(picture=True)) == [NameThing("mug")]


@pytest.mark.parametrize(
    ("text", "erases"),
    [
        ("please erase everything you know about me", True),
        ("can you delete all my data?", True),
        ("I want you to forget me", True),
        ("Forget everything about me, Arthur", True),
        ("Forget everything I told you.", True),
        ("don't forget everything about me", False),
        ("will you forget me?", False),
        ("I forget everything", False),
        ("She said, forget everything about me", False),
        ("forget everything about the dog", False),
        ("how do I make you forget me?", False),
    ],
)
def test_only_a_request_erases(text, erases):
    assert (Forget(EVERYTHING) in read(text, Context())) == erases


@pytest.mark.parametrize(
    ("text", "consents"),
    [
        ("Yes", True),
        ("sure, go ahead", True),
        ("ok", True),
        ("I don't mind", True),
        ("of course not", False),
        ("maybe", False),
        ("yes, but why?", False),
        ("ok, no", False),
        ("sure, I'd rather not", False),
    ],
)
def test_only_a_plain_yes_is_consent(text, consents):
    assert (Confirm(True) in read(text, Context("face"))) == consents


PIECES = (
    "I am|I have|my name is|no|yes|not|and|a|two|42|-1|٣|²|kids|called|work as|study|at|how old is|'s|John|?|,|.|(|"
    "forget|show me|a hundred|twins|it is|said|actually|İ|ſix|\n"
)


@settings(max_examples=300, deadline=None)
@given(
    st.lists(st.sampled_from(PIECES.split("|")) | st.text(max_size=3), max_size=10).map(" ".join),
    st.sampled_from(["", "name", "age", "works", "job", "subject", "has_children", "children_names", "face"]),
)
def test_any_text_is_read_as_something(text, awaited):
    assert read(text, Context(awaited, {"age": 3}, ["age"]))
