"""`released-records.json` is what the assistant of 489bb50 stored, with each person halfway through something."""

import json
from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def released(ana):
    stored = json.loads(Path(__file__).with_name("released-records.json").read_text())
    for name, records in stored.items():
        ana.chat.memory.collections["assistant", name] = {key: json.dumps(each) for key, each in records.items()}


async def test_two_unfinished_tasks_go_on(ana, bruno, carla):
    replies = await ana.do("the tap leaks")
    assert [each.text for each in bruno.news()] == ['Anonymous message: "the tap leaks"']
    assert replies[-1].data["awaiting"] == "time"
    await ana.do("11am")
    assert carla.news()[0].data["appointment"]["start"][:16] == "2027-03-11T11:00"


async def test_a_question_for_a_yes_is_shown_again(ana, bruno):
    assert (await bruno.last("yes"))["awaiting"] == "agreement"
    assert (await bruno.last("yes"))["appointment"]["purpose"] == "the budget"
    assert await ana.stored("appointments") == []


async def test_a_choice_and_a_change_go_on(bruno, carla, dan):
    await dan.do("1")
    assert bruno.news()[0].data["item"]["text"] == "the tap leaks"
    assert (await carla.outcome("Friday"))["appointment"]["start"][:16] == "2027-03-12T14:00"


async def test_groups_and_answers_open(ana):
    assert [(each["name"], each["size"]) for each in await ana.stored("groups")] == [("Chess", 2)]
    assert [each["average"] for each in await ana.stored("feedback")] == [4]


@pytest.mark.parametrize(("hours", "is_sent"), [(23, True), (25, False)])
async def test_an_unfinished_message_waits_for_a_day(ana, bruno, hours, is_sent):
    ana.chat.now += hours * 3_600_000
    await ana.do("the lab is closed today")
    assert [each.data["item"]["text"] for each in bruno.news("message")] == ["the lab is closed today"] * is_sent
