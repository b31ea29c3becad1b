"""Wording that must not be carried out as it first reads."""

import pytest

MEET = "meet Bruno on Friday at 3pm"
CHESS = "create a group called Chess with Bruno and Carla"


@pytest.mark.parametrize(
    "text",
    [
        "send Bruno an unsigned note: the tap leaks",
        "tell Bruno the tap leaks but don't mention me",
        "send Bruno a message, keep me out of it: the tap leaks",
    ],
)
async def test_a_plain_wish_to_stay_hidden_is_kept(ana, bruno, text):
    await ana.do(text)
    assert [each.text for each in bruno.news()] == ['Anonymous message: "the tap leaks"']


@pytest.mark.parametrize(
    "wish",
    [
        " and don't sign it",
        " but leave me out of it",
        ", he mustn't know I wrote this",
        ", no name please",
        " without him knowing who wrote it",
        ". I'd rather he didn't know",
    ],
)
async def test_a_possible_wish_to_stay_hidden_gets_a_question(ana, bruno, wish):
    assert (await ana.last(f"tell Bruno the tap leaks{wish}"))["awaiting"] == "anonymous"
    assert not bruno.news()
    await ana.do("anonymously")
    assert [each.text for each in bruno.news()] == ['Anonymous message: "the tap leaks"']


@pytest.mark.parametrize(
    "text",
    [
        "I'm not sure I can accept",
        "let me check before I accept",
        "I'll confirm later",
        "I might have to cancel my meeting with Ana",
        "I might leave Chess next month",
        "cancel the order with Ana",
    ],
)
async def test_hedged_speech_waits_for_a_yes(ana, bruno, text):
    await ana.say(CHESS, MEET)
    asked = await bruno.last(text)
    if asked["status"] == "offered":
        asked = await bruno.last("yes")
    assert asked["awaiting"] == "agreement"
    assert not ana.news()
    assert (await bruno.last("yes"))["status"] == "done"
    assert len(ana.news()) == 1


async def test_cancelling_a_message_leaves_the_appointment(ana, bruno):
    assert (await ana.last(MEET, "cancel the message to Bruno"))["status"] == "refused"
    assert "dropped the message" in (await ana.say("send a message to Bruno", "cancel the message"))[0].text
    assert len(bruno.news()) == len(await ana.stored("appointments")) == 1


async def test_cancelling_all_covers_those_that_were_shown(ana, dan):
    question = await ana.last(MEET, "meet Carla tomorrow at 10am", "cancel all my meetings")
    assert question["awaiting"] == "agreement"
    await dan.say("meet Ana on Thursday at 11am")
    await ana.chat.press("task.confirm")
    assert [each["start"][:10] for each in await ana.stored("appointments")] == ["2027-03-11"]


async def test_cancelling_all_spares_the_exception(ana):
    await ana.say(MEET, "meet Carla tomorrow at 10am", "cancel all my meetings except Friday", "yes")
    assert [each["start"][:10] for each in await ana.stored("appointments")] == ["2027-03-12"]


async def test_a_corrected_time_is_no_place(ana):
    made = (await ana.outcome("meet Carla tomorrow at 3pm, no wait, 4pm"))["appointment"]
    assert not made["place"]
    assert made["start"][11:16] == "16:00"


@pytest.mark.parametrize(
    ("when", "awaiting", "answer", "start"),
    [
        ("any day but Friday at 3pm", "day", "Thursday", "2027-03-11T15"),
        ("Tuesday or Thursday at 3pm", "day", "Tuesday", "2027-03-09T15"),
        ("Friday March 11 at 3pm", "day", "2", "2027-03-12T15"),
        ("tomorrow before 3pm", "time", "2pm", "2027-03-09T14"),
        ("every Tuesday at 3pm", "agreement", "yes", "2027-03-09T15"),
    ],
)
async def test_an_unsettled_moment_gets_a_question(ana, carla, when, awaiting, answer, start):
    assert (await ana.last(f"meet Carla {when}"))["awaiting"] == awaiting
    assert not carla.news()
    assert (await ana.outcome(answer))["appointment"]["start"].startswith(start)


async def test_being_unable_to_accept_declines(ana, bruno):
    await ana.say(MEET)
    await bruno.do("I can't accept that")
    assert "declined the appointment" in ana.news("appointment_declined")[0].text
    assert await ana.stored("appointments") == []


@pytest.mark.parametrize(
    ("text", "hour"), [("yes but at 4pm", "16"), ("can we do 11 instead?", "11"), ("I accept, but at 4pm", "16")]
)
async def test_a_counter_offer_proposes_the_change(ana, bruno, text, hour):
    await ana.say(MEET)
    assert (await bruno.outcome(text))["appointment"]["start"].startswith(f"2027-03-12T{hour}")
    assert ana.news("appointment_moved")


async def test_questions_about_the_other_person(ana):
    assert "only your own calendar" in (await ana.say(MEET, "is Bruno free on Friday at 3?"))[0].text
    assert [each["status"] for each in (await ana.last("has Bruno confirmed?"))["appointments"]] == ["pending"]


async def test_a_second_request_borrows_from_the_first(ana, bruno, dan):
    await ana.do(MEET, "cancel my meeting with Bruno and tell him I'm sick")
    assert bruno.news("appointment_cancelled")
    assert [each.text for each in bruno.news("message")] == ['Message from Ana Lima: "I\'m sick"']
    await ana.do(CHESS, "remove Bruno from Chess and add Dan")
    assert bruno.news("group_removed")
    assert dan.news("group_added")
    await ana.do("add Bruno to Chess and remove Dan and check my inbox")
    assert dan.news("group_removed")
