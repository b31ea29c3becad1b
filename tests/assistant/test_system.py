"""The assistant on real servers, with two replicas of everything."""

import asyncio
import json
import os
import signal
import subprocess
import uuid
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime, timedelta

import pytest

from sabia.client import Client, Room
from sabia.common import tokens
from sabia.model import Message
from sabia_assistant.records import tag_of
from tests.support import Stack, eventually
from tests.support.stack import SABIA, clean_env

SECRET = "a secret for these tests alone, of enough length"


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    env = {"SABIA_RATE_LIMIT": "off", "SABIA_JWT_SECRET": SECRET}
    with Stack(tmp_path_factory.mktemp("assistant"), replicas=2, built_in=["assistant"], env=env) as running:
        yield running


@pytest.fixture
async def enrol(system):
    ours = uuid.uuid4().hex
    async with AsyncExitStack() as clients:

        async def open_room(name: str, org: str = ours, user: str = "") -> Room:
            token = tokens.sign(SECRET, user or uuid.uuid4().hex, name, 3600, org=org, zoneinfo="UTC")
            room = await (await clients.enter_async_context(Client(system.url, token))).create_room("assistant")
            await room.ask("hello")
            return room

        yield open_room


async def stored(room: Room, part: str) -> list[dict]:
    return (await room.ask("show my data"))[0].data["stored"][part]


async def news(room: Room, kind: str) -> list[str]:
    told = [event.data for event in await room.history() if isinstance(event, Message) and "notification" in event.data]
    return [data["item"]["text"] for data in told if data["item"]["kind"] == kind]


def sabia(system: Stack, *arguments: str) -> str:
    env = clean_env() | {"SABIA_JWT_SECRET": SECRET, "SABIA_URL": system.url}
    return subprocess.run([*SABIA, *arguments], env=env, capture_output=True, text=True, check=True).stdout


async def test_of_many_racing_for_a_slot_one_gets_it(enrol):
    host = await enrol("Hedy")
    racers = [await enrol(f"Racer {letter}") for letter in "ABCDEF"]
    hours = range(10, 15)
    for hour in hours:
        replies = await asyncio.gather(*(each.ask(f"meet Hedy tomorrow at {hour}:00") for each in racers))
        assert sorted(each[0].data["status"] for each in replies) == ["asking"] * 5 + ["done"]
    assert [int(each["start"][11:13]) for each in await stored(host, "appointments")] == list(hours)


async def test_the_roster_is_the_organisation_s_and_namesakes_get_a_choice(enrol):
    second_id = uuid.uuid4().hex
    bruno, first, second = await enrol("Bruno"), await enrol("Ana"), await enrol("Ana", user=second_id)
    outsider = await enrol("Eve", org=uuid.uuid4().hex)
    assert (await outsider.ask("list the roster"))[0].data["count"] == 1
    assert (await outsider.ask("tell Bruno that I see him"))[0].data["choices"] == []
    assert len((await bruno.ask("tell Ana that it is done"))[0].data["choices"]) == 2
    await bruno.ask(tag_of(second_id))
    await bruno.ask("yes")
    await bruno.ask(f"tell Ana {tag_of(second_id)} that it works")
    assert [len(await stored(each, "inbox")) for each in (first, second)] == [0, 2]


async def test_export_has_a_person_s_data_until_they_are_erased(system, enrol):
    user = uuid.uuid4().hex
    zelda, bruno = await enrol("Zelda", user=user), await enrol("Bruno")
    for text in (
        "meet Bruno tomorrow at 3pm",
        "anonymously tell Bruno that quokkas smile",
        "create a group called Quiz with Bruno",
    ):
        assert (await zelda.ask(text))[0].data["status"] == "done"
    await bruno.ask("accept")

    def records() -> str:
        lines = sabia(system, "export", f"--data={system.data}").splitlines()
        return "".join(line for line in lines if json.loads(line)["type"] == "record")

    traces = (user, "Zelda", "quokkas", "Quiz")
    before = records()
    assert all(trace in before for trace in traces)
    async with Client(system.url, system.operator_token()) as operator:
        await operator.call("DELETE", f"/v1/people/{user}")
    after = records()
    assert not [trace for trace in traces if trace in after]
    assert [await stored(bruno, part) for part in ("appointments", "inbox", "groups")] == [[], [], []]


def test_the_simulator_runs_over_the_public_api(system):
    report = json.loads(sabia(system, "simulate", "--users=4", "--groups=2", "--turns=80", "--json"))
    assert 60 < report["runs"][0]["turns"] <= 80
    assert report["overall"]["tasks"] >= 10
    assert report["overall"]["task_completion"]["suc"] >= 80


def test_the_app_s_dialogue(system):
    sabia(system, "test", "apps/assistant/dialogues/alone.yaml", "apps/assistant/dialogues/sozinha.yaml")


async def test_everything_takes_effect_once_through_kills(system, enrol):
    """Each kill falls while messages, their deliveries and a reminder are on their way."""
    hedy = await enrol("Hedy")
    senders = [await enrol(f"Sender {letter}") for letter in "ABCD"]
    soon = datetime.now(UTC) + timedelta(minutes=10)
    await senders[0].ask(f"meet Hedy on {soon:%Y-%m-%d} at {soon:%H:%M}")
    sent: list[str] = []
    killing = True

    async def keep_sending(room: Room) -> None:
        while killing:
            text = f"note {uuid.uuid4().int % 10**9}"
            replies = await room.ask(f"tell Hedy: {text}")
            # While understanding is down, a person is told so, and nothing is done.
            if [each.intent for each in replies] != ["unavailable"]:
                assert [each.data["status"] for each in replies] == ["done"]
                sent.append(text)

    async with asyncio.TaskGroup() as running:
        for room in senders:
            running.create_task(keep_sending(room))
        for service in ("assistant", "enforcer", "assistant", "redis", "nats"):
            count = len(sent) + 8
            await eventually(lambda count=count: len(sent) >= count)
            if service == "enforcer":
                running.create_task(hedy.ask("accept"))
            for process in system.processes(service):
                with suppress(ProcessLookupError):
                    os.kill(process["pid"], signal.SIGKILL)
        count = len(sent) + 8
        await eventually(lambda: len(sent) >= count)
        killing = False

    async def all_told() -> bool:
        reminded = await news(hedy, "reminder") and await news(senders[0], "reminder")
        return bool(reminded) and set(await news(hedy, "message")) >= set(sent)

    await eventually(all_told)
    assert (await hedy.ask("hello"))[0].data["unread"] == len(sent) + 1
    assert sorted(await news(hedy, "message")) == sorted(sent)
    assert [len(await news(each, "reminder")) for each in (hedy, senders[0])] == [1, 1]
