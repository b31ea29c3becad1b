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


@pytest.mark.parametrize(
    ("text", "task"),
    [
        ("please don't write to Carla about the raffle", "nothing"),
        ("don't cancel Bruno, move him to Thursday at 3pm", "reschedule_appointment"),
        ("order a van for Thursday at 10am", "unsupported"),
        ("tell Carla I can't come", "send_message"),
    ],
)
async def test_what_only_looks_like_another_request(ana, text, task):
    assert (await ana.last(MEET, text))["task"] == task


@pytest.mark.parametrize(
    ("text", "task"),
    [("tell her I'm going to come", "confirm_appointment"), ("busy all month, say no", "decline_appointment")],
)
async def test_an_answer_to_pass_on_answers_the_invitation(ana, bruno, text, task):
    await ana.say(MEET)
    (reply,) = await bruno.say(text)
    assert (reply.data["task"], reply.data["awaiting"]) == (task, "agreement")
    assert "all of these" not in reply.text


@pytest.mark.parametrize(
    ("text", "task"),
    [
        ("could you print that for me", "unsupported"),
        ("any more mail", "check_inbox"),
        ("I'll print it", "send_message"),
    ],
)
async def test_after_a_message_only_a_reply_is_offered_as_one(ana, bruno, text, task):
    await ana.say("tell Bruno: we need the floor plan")
    assert (await bruno.say(text))[0].data["task"] == task


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("get me in with Carla on Tuesday at 2pm no hold on make it 4pm", "March 9, 2027 at 4:00 PM"),
        ("a meeting with Carla on day 16 of March, 11h", "March 16, 2027 at 11:00 AM"),
        ("see Carla on Tuesday, nine forty", "March 9, 2027 at 9:40 AM"),
    ],
)
async def test_a_loosely_given_moment_is_shown_with_no_note(ana, text, shown):
    (reply,) = await ana.say(text)
    assert shown in reply.text


@pytest.mark.parametrize(
    ("answer", "is_sent"),
    [
        ("ok delete it", False),
        ("sure, toss it", False),
        ("Yes, destroy it please.", False),
        ("yes, I'll tell him myself", False),
        ("no changes, but not today", False),
        ("yes, you can send that to him", True),
        ("Send it, he has been waiting.", True),
        ("is this ok to send", False),
        ("ok I can send it", False),
        ("no edits, go ahead", True),
    ],
)
async def test_a_yes_to_a_preview_has_every_word_accounted_for(ana, bruno, answer, is_sent):
    await ana.say(*PREVIEW, answer)
    assert bool(bruno.news()) == is_sent


async def test_a_text_may_come_before_its_reader(ana):
    (reply,) = await ana.say("The lift works again. Let Bruno know.")
    assert '"The lift works again"' in reply.text


async def test_a_refusal_that_names_the_day_is_no_acceptance(ana, bruno):
    await ana.say(MEET)
    assert (await bruno.last("I am never in on Fridays. Say no."))["task"] == "decline_appointment"
