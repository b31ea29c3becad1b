"""What reaches another person is shown first, and an answer counts only for what it answers."""

import pytest

from sabia.apps import load_apps
from sabia_assistant.hearing.ratings import rating_in
from tests.assistant.office import open_office

MEET = "meet Carla on Wednesday at 2pm"
CHESS = "create a group called Chess with Bruno and Carla"


def labels(reply):
    return [each.label for each in reply.actions]


async def test_the_released_forms_act_at_once(ana, bruno, carla):
    for person, text in [
        (ana, "meet Bruno on Friday at 3pm for an hour in room 4 about the budget"),
        (bruno, "yes, but at 4pm"),
        (ana, "accept"),
        (ana, "change the location to the lab"),
        (ana, "add Dan to the meeting"),
        (ana, "move my meeting with Bruno to Thursday"),
        (ana, "no, make it 4pm"),
        (ana, "cancel it"),
        (ana, MEET),
        (carla, "decline"),
        (ana, "tell Bruno that I am late"),
        (ana, "tell Bruno that I am late anonymously"),
        (ana, CHESS),
        (ana, "announce to Chess: we start at 5, bring a board"),
        (ana, "add Dan to Chess"),
        (ana, "remove Dan from Chess"),
        (ana, "ask Chess: how was it?"),
        (bruno, "my feedback is 4"),
        (bruno, "leave Chess"),
        (bruno, "Rejoin Chess"),
        (ana, "delete Chess"),
    ]:
        assert (await person.last(text))["status"] == "done", text


@pytest.mark.parametrize(
    "text",
    [
        "let Bruno know the door is open",
        "book Bruno for Friday at 3pm",
        "meet Bruno on Friday at 3pm about the plan, if I am back",
        "tell Bruno that it leaks, he must not learn that I wrote this",
        "tell Bruno that it leaks without attribution",
        "tell Bruno that it leaks (between us)",
        "tell Bruno that it leaks annonymusly",
        "tell Bruno that it leaks and cancel my meeting",
        "get rid of Chess",
        "tell Chess that we start at 5",
        "make a group named Go and put Bruno in it",
        "cancel it",
    ],
)
async def test_anything_else_is_shown_first(ana, bruno, carla, text):
    await ana.say(MEET, CHESS)
    before = len(bruno.news()), len(carla.news())
    assert (await ana.last(text))["status"] == "asking"
    assert (len(bruno.news()), len(carla.news())) == before


async def test_a_preview_has_a_switch_for_the_name(ana, bruno):
    (preview,) = await ana.say("let Bruno know the tap leaks")
    assert "with your name" in preview.text
    assert labels(preview) == ["Confirm", "Anonymously", "Edit", "Cancel"]
    (switched,) = await ana.chat.press("task.option.0")
    assert "anonymously" in switched.text
    await ana.chat.press("task.confirm", seq=switched.seq)
    assert [each.text for each in bruno.news()] == ['Anonymous message: "the tap leaks"']


@pytest.mark.parametrize(
    "text", ["I don't want to send it anymore", "oops wrong person", "wait", "no", "help", "Accept"]
)
async def test_words_for_the_assistant_are_not_the_text(ana, bruno, text):
    replies = await ana.say("send a message to Bruno", text)
    assert f'"{text}"' not in replies[-1].text
    assert not bruno.news()


async def test_a_button_of_news_works_halfway_through_a_draft(ana, bruno, carla):
    await carla.say("send a message to Bruno")
    await ana.say(MEET)
    assert labels(carla.news()[0]) == ["Accept", "Decline", "Reschedule"]
    replies = await carla.chat.press("task.start.0")
    assert (replies[0].data["appointment"]["status"], replies[-1].data["awaiting"]) == ("confirmed", "text")
    assert not bruno.news()


async def test_an_old_button_does_not_accept_a_new_time(ana, carla):
    await ana.say(MEET, "no, make it 5pm")
    (preview,) = await carla.chat.press("task.start.0", seq=carla.news()[0].seq)
    assert (preview.data["awaiting"], "5:00 PM" in preview.text) == ("agreement", True)


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("I can't make it at 2pm, can we do 4pm?", "10T16:00"),
        ("how about Thursday at 4pm?", "11T16:00"),
        ("I'd prefer an hour later", "10T15:00"),
        ("No, but I'm free at 4", "10T16:00"),
        ("push it to Thursday morning, say 11", "11T11:00"),
    ],
)
async def test_a_counter_offer_keeps_the_appointment(ana, carla, text, start):
    await ana.say(MEET)
    assert (await carla.last(text))["awaiting"] == "agreement"
    await carla.say("yes")
    assert [each["start"][8:16] for each in await ana.stored("appointments")] == [start]


@pytest.mark.parametrize("text", ["Perfect, see you then", "Wednesday at 2 works", "👍", "tell her yes"])
async def test_a_request_is_accepted_in_one_s_own_words(ana, carla, text):
    await ana.say(MEET)
    assert (await carla.outcome(text))["appointment"]["status"] == "confirmed"


@pytest.mark.parametrize(("text", "body"), [("no", "no"), ("tell him yes", "yes")])
async def test_an_answer_is_for_the_latest_news(ana, bruno, carla, text, body):
    await ana.say(MEET)
    await bruno.say("tell Carla that I have the keys")
    await carla.do(text)
    assert [each.data["item"]["text"] for each in bruno.news()] == [body]
    assert not ana.news()


async def test_an_anonymous_message_gets_no_reply(ana, bruno, carla):
    await ana.say("tell Carla that I have the keys")
    await bruno.say("anonymously tell Carla that it leaks")
    assert (await carla.outcome("tell him thanks"))["status"] == "refused"
    assert not ana.news() + bruno.news()


async def test_cancelling_halfway_drops_the_new_booking_alone(ana):
    replies = await ana.say(MEET, "set up a meeting with Bruno", "actually cancel that meeting")
    assert replies[0].data["status"] == "dropped"
    assert len(await ana.stored("appointments")) == 1


async def test_a_day_in_the_purpose_is_not_the_day(ana):
    made = (await ana.outcome("meet Carla on Tuesday at 10am to discuss the exam on Thursday"))["appointment"]
    assert (made["start"][:10], made["purpose"]) == ("2027-03-09", "the exam on Thursday")


async def test_a_group_is_named_and_renamed(ana, bruno, carla):
    made = (await ana.outcome("make a group named Biology 101 and put Bruno, Carla and Dan in it"))["group"]
    assert (made["name"], made["size"]) == ("Biology 101", 3)
    assert (await ana.last("announce something to Biology 101"))["awaiting"] == "text"
    await carla.say("leave Biology 101")
    await ana.do("never mind", "rename Biology 101 to Cell Biology")
    assert [[each["name"] for each in await one.stored("groups")] for one in (bruno, carla)] == [["Cell Biology"], []]


@pytest.mark.parametrize(
    ("text", "rating"),
    [
        ("I'd give it a 4", 4),
        ("5 - loved it", 5),
        ("5 because the demos were fun", 5),
        ("four stars", 4),
        ("pretty good, 3.5/5", 3.5),
        ("dou nota 4,5", 4.5),
        ("2 hours was too long", None),
        ("start at 9", None),
        ("the blue one", None),
    ],
)
def test_ratings(text, rating):
    assert rating_in(text, load_apps()["assistant"].words.values()) == rating


async def test_ratings_are_averaged(ana, bruno, carla):
    await ana.say(CHESS, "ask Chess: how was it?")
    await bruno.do("I'd give it a 4")
    await carla.do("5 - loved it")
    assert (await ana.last("show the feedback results"))["feedback"]["average"] == 4.5


async def test_portuguese():
    ana, _, carla, _ = await open_office("pt")
    (preview,) = await ana.say("marque uma reunião com a Carla na quarta às 14h")
    assert "quarta-feira, 10 de março de 2027, às 14:00" in preview.text
    await ana.say("sim")
    assert labels(carla.news()[0]) == ["Aceitar", "Recusar", "Remarcar"]
    assert (await carla.outcome("às 14h não dá, pode ser 16h?"))["appointment"]["start"][11:16] == "16:00"
    await ana.do("avisa a Carla anonimamente que a torneira pinga")
    assert carla.news()[-1].text == 'Mensagem anônima: "a torneira pinga"'


def test_every_reply_is_in_both_languages():
    phrases = load_apps()["assistant"].phrases
    assert phrases["en"].templates.keys() <= phrases["pt"].templates.keys()
