"""A message is read by what came just before it, and one that asks for nothing changes nothing."""

import pytest

MEET = "meet Bruno on Friday at 3pm"
PREVIEW = ("send a message to Bruno", "the tap leaks")


@pytest.mark.parametrize(
    "wish",
    ["on the sly", "covertly", "omit my details", "under a false name", "sans byline", "🤫", "and conceal the origin"],
)
async def test_a_text_that_may_speak_of_its_sending_is_shown_first(ana, bruno, wish):
    assert (await ana.last(f"tell Bruno that the tap leaks {wish}"))["status"] == "asking"
    assert not bruno.news()


@pytest.mark.parametrize(
    "text", ["I am on my way", "the exam is on Friday at 3pm", "my train is late", "the <b>R&D</b> budget is ready"]
)
async def test_a_plain_text_in_the_released_form_goes_at_once(ana, text):
    assert (await ana.last(f"tell Bruno that {text}"))["status"] == "done"


@pytest.mark.parametrize(
    ("texts", "shown"),
    [
        (["send a message to Bruno", "tell him the tap leaks"], "the tap leaks"),
        (["send a message to Bruno", "that I am away"], "I am away"),
        ([*PREVIEW, "and add that it is urgent"], "the tap leaks. It is urgent"),
        ([*PREVIEW, "change it to the plumber comes at 4"], "the plumber comes at 4"),
        (["could you tell Bruno that the tap leaks?"], "the tap leaks"),
    ],
)
async def test_words_for_the_assistant_are_no_part_of_the_text(ana, texts, shown):
    assert f'"{shown}"' in (await ana.say(*texts))[-1].text


@pytest.mark.parametrize(
    ("before", "question", "answer", "awaiting"),
    [
        (PREVIEW[:1], "can he tell who it came from?", "with your name", "text"),
        (PREVIEW, "is that too harsh?", "Nothing has been done", "agreement"),
        ((MEET, "meet Carla on Tuesday"), "is Bruno's at 3 or at 4?", "Friday, March 12", "time"),
    ],
)
async def test_a_question_is_answered_and_gives_no_value(ana, before, question, answer, awaiting):
    replies = await ana.say(*before, question)
    assert answer in replies[0].text
    assert replies[-1].data["awaiting"] == awaiting


@pytest.mark.parametrize(
    ("text", "task"),
    [
        ("if I decline does she find out why", "explain_changes"),
        ("Carla keeps cancelling on people", "remark"),
        ("how lovely, it has been months. yes!", "confirm_appointment"),
        ("my apologies, I am travelling all day", "decline_appointment"),
    ],
)
async def test_replies_to_an_invitation(ana, bruno, text, task):
    await ana.say(MEET)
    assert (await bruno.last(text))["task"] == task
    assert not ana.news()


async def test_an_unclear_reply_to_an_invitation_gets_its_buttons_again(ana, bruno):
    await ana.say(MEET)
    (reply,) = await bruno.say("hang on")
    assert [each.label for each in reply.actions] == ["Accept", "Decline", "Reschedule"]


async def test_a_question_about_a_poll_or_an_abstention_is_no_answer(ana, bruno):
    await ana.say("create a group called Chess with Bruno", "ask Chess: how was it, from 1 to 5?")
    assert (await bruno.last("does Ana see who said 1"))["task"] == "explain_feedback"
    assert (await bruno.last("I didn't go to that one"))["task"] == "nothing"
    assert (await bruno.last("4"))["task"] == "send_feedback"


@pytest.mark.parametrize(
    ("answer", "clock"),
    [("half four", "16:30"), ("1015", "10:15"), ("9.45", "09:45"), ("same time as Bruno's", "15:00")],
)
async def test_ways_to_give_a_time(ana, answer, clock):
    made = (await ana.outcome(MEET, "meet Carla on Tuesday", answer))["appointment"]
    assert (made["start"][11:16], [each["name"] for each in made["people"]]) == (clock, ["Ana Lima", "Carla Smith"])
