from random import Random

import pytest

from sabia.apps import load_apps
from sabia.bridges.openai import ChatEndpoint
from sabia.sdk import app_examples
from sabia_assistant.simulator import wording
from sabia_assistant.simulator.goals import Goal, is_met
from sabia_assistant.simulator.personas import SETTINGS, make_personas
from sabia_assistant.simulator.planning import next_user
from sabia_assistant.simulator.simulation import Options, simulate


def test_a_notification_weighs_two_and_a_half_tasks():
    one, two, three = make_personas(2, 1, Random(1))
    assert next_user({one: (1, 0), two: (0, 2), three: (9, 9)}, three, Random(1)) is one
    assert next_user({one: (1, 0), two: (0, 3), three: (9, 9)}, three, Random(1)) is two
    assert next_user({one: (0, 0), two: (0, 0)}, one, Random(1)) is None


@pytest.mark.parametrize(("users", "groups"), SETTINGS)
def test_every_student_has_a_class_and_every_class_an_instructor(users, groups):
    people = make_personas(users, groups, Random(1))
    assert sum(bool(each.classes) for each in people) == users
    assert {each.teaches for each in people[:groups]} == {name for each in people for name in each.classes}


def test_the_wording_is_apart_from_the_training_examples():
    examples = {each.text.lower().rstrip("?") for each in app_examples(load_apps()["assistant"], "en")}
    assert not examples & {text.lower().rstrip("?") for texts in wording.REQUESTS.values() for text in texts}


def test_the_judge_believes_the_data_and_not_the_reply():
    one, two = make_personas(1, 1, Random(1))
    goal = Goal("send_message", one, [two], values={"text": "hi"}, anonymous=True)
    item = {"id": "a", "kind": "message", "from": None, "text": "hi"}

    def met(*inbox):
        before, after = ({one: {}, two: {"inbox": list(items)}} for items in ((), inbox))
        return is_met(goal, before, after, [{"task": "send_message", "status": "done"}])

    assert met(item)
    assert not met()
    assert not met(item, item | {"id": "b"})
    assert not met(item | {"text": "ho"})
    assert not met(item | {"from": {"name": one.name, "tag": one.tag}})


async def test_llm_personas_that_talk_nonsense_complete_nothing(stack, server):
    server.answer = lambda body: "I like turtles"
    voice = ChatEndpoint(url=server.url, model="small")
    tally, _ = await simulate(2, 1, Options(stack.url, max_turns=20, voice=voice))
    assert tally.tasks.total() >= 3
    assert tally.report()["task_completion"]["suc"] == 0
