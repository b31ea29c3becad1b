import pytest

UNFINISHED = [
    "make an appointment",
    "meet Bruno",
    "meet Smith",
    "send a message to Bruno",
    "make a group",
    "change my name",
]


def steps(replies):
    return [(each.data["task"], each.data["status"]) for each in replies if "task" in each.data]


@pytest.mark.parametrize("start", UNFINISHED)
async def test_any_task_can_be_left_for_another_and_then_dropped(ana, bruno, start):
    question = await ana.outcome(start)
    replies = await ana.do("check my inbox")
    assert steps(replies) == [("check_inbox", "done"), (question["task"], "asking")]
    assert replies[-1].data["awaiting"] == question["awaiting"]
    assert steps(await ana.do("never mind")) == [(question["task"], "dropped")]
    assert not steps(await ana.do("resume"))
    assert not bruno.news()


@pytest.mark.parametrize("text", ["nope, forget it", "cancel", "stop", "I changed my mind", "don't send it"])
async def test_dropping_is_not_taken_for_the_text(ana, bruno, text):
    assert steps(await ana.do("send a message to Bruno", text)) == [("send_message", "dropped")]
    assert not bruno.news()


async def test_an_earlier_task_is_resumed_by_name(ana, bruno, carla):
    await ana.do("meet Bruno tomorrow", "send a message to Carla", "back to the appointment", "3", "see you there")
    assert bruno.news()[0].data["appointment"]["start"][11:16] == "20:00"
    assert carla.news()[0].data["item"]["text"] == "see you there"


@pytest.mark.parametrize(
    "texts",
    [
        ["I need an appointment", "Carla, Friday at 2pm"],
        ["meet Dan on Friday", "sorry, I meant Carla", "2pm"],
        ["meet Carla tomorrow", "actually make it Friday", "at 2"],
        ["meet Carla tomorrow", "change it to Friday at 2pm"],
        ["meet Carla on Thursday, no, Friday at 2pm"],
        ["meet Carla on Friday at 1pm", "no, make it 2pm"],
        ["meet Smith on Friday at 2pm", "Carla"],
        ["shcedule an apointment with carla on friday at 2"],
        ["meet Carla on Friday", "2pm, and check my inbox"],
        ["make a group", "never mind, meet Carla on Friday at 2pm"],
    ],
)
async def test_slots_come_in_any_order_and_can_be_corrected(ana, carla, dan, texts):
    await ana.do(*texts)
    assert [each["start"][:16] for each in await carla.stored("appointments")] == ["2027-03-12T14:00"]
    assert not dan.news()


@pytest.mark.parametrize(
    ("text", "tasks"),
    [
        ("meet Carla tomorrow at 2pm and tell Bruno that I am away", ["make_appointment", "send_message"]),
        (
            "tell Bruno that I am late and book a meeting with Carla tomorrow at 2pm",
            ["send_message", "make_appointment"],
        ),
        ("call me Nita, then list the roster", ["set_name", "list_roster"]),
        ("tell Bruno hi and tell Carla bye", ["send_message", "send_message"]),
        (
            "create a group called Chess with Bruno and announce that we start today",
            ["make_group", "send_announcement"],
        ),
    ],
)
async def test_two_things_in_one_message(ana, text, tasks):
    assert steps(await ana.do(text)) == [(task, "done") for task in tasks]


async def test_the_second_thing_waits_for_the_first_one_s_question(ana, bruno):
    assert steps(await ana.do("meet Carla tomorrow and tell Bruno that I am away")) == [("make_appointment", "asking")]
    assert steps(await ana.do("2pm")) == [("make_appointment", "done"), ("send_message", "done")]


async def test_what_is_not_understood_gets_a_choice_of_tasks(ana, bruno):
    await ana.do("create a group called Chess with Bruno")
    offer = await bruno.outcome("something with Ana maybe")
    assert 0 < len(offer["offered"]) <= 3
    assert steps(await bruno.do("1"))[0][0] == offer["offered"][0]
    assert "offered" not in await bruno.outcome("never mind", "what is the weather in Lisbon?")


@pytest.mark.parametrize("start", [None, *UNFINISHED])
async def test_odd_input_always_gets_a_reply(ana, start):
    odd = ["?", '""', "😀", "@assistant", "tell", "meet Bruno in 99999 years", "meet Bruno on 12/31/9999 at 11pm"]
    for text in [*odd, "tell Bruno " + "x " * 1900, "a, and " * 500]:
        assert await ana.do("never mind", *filter(None, [start]), text), text
