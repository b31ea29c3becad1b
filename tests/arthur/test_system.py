"""Arthur on real servers."""

import asyncio
import json
import subprocess
import uuid
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path

import psutil
import pytest

from sabia.client import ApiError, Client, Room
from sabia.common import tokens
from sabia.local.dialogues.player import play
from sabia.local.dialogues.script import load_dialogue
from sabia.local.ports import Ports
from sabia.local.process import ProcessSpec
from sabia.local.readiness import service_ready
from sabia.local.supervisor import Supervisor
from tests.arthur.people import face
from tests.support import Stack
from tests.support.pictures import picture
from tests.support.stack import SABIA, clean_env

SECRET = "a secret for Arthur's tests, of enough length"
DIALOGUES = Path(__file__).parents[2] / "apps/arthur/dialogues"


@pytest.fixture(scope="module")
def system(tmp_path_factory):
    settings = {"SABIA_JWT_SECRET": SECRET, "SABIA_RATE_LIMIT": "off"}
    with Stack(tmp_path_factory.mktemp("arthur"), built_in=["arthur", "cognia"], env=settings) as stack:
        yield stack


@pytest.fixture
def second_replica(system, tmp_path):
    """Of Arthur alone, which starts far sooner than a second of everything."""
    (entry,) = system.processes("arthur")
    first = psutil.Process(entry["pid"])
    with Ports() as ports, Supervisor(tmp_path) as supervisor:
        port = ports.pick()
        env = first.environ() | {"SABIA_METRICS_PORT": str(port)}
        supervisor.start([ProcessSpec("arthur", first.cmdline(), partial(service_ready, port), env)], timeout=60)
        yield


@pytest.fixture
async def room_of(system):
    ours = uuid.uuid4().hex
    async with AsyncExitStack() as clients:

        async def open_room(user: str, org: str = ours) -> Room:
            client = Client(system.url, tokens.sign(SECRET, user, "Guest", 3600, org=org))
            return await (await clients.enter_async_context(client)).create_room("arthur")

        yield open_room


async def say(room: Room, *texts: str, **extras) -> str:
    for text in texts:
        (reply,) = await room.ask(text, **extras)
    return reply.text


def run(system: Stack, *arguments: object) -> str:
    env = clean_env() | {"SABIA_URL": system.url}
    done = subprocess.run([*SABIA, *map(str, arguments)], env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_dialogues_pass_for_several_users_at_once(system):
    run(system, "test", *sorted(DIALOGUES.glob("*.yaml")), "--users=3")


async def test_the_paper_s_scenarios_pass_across_a_restart(system):
    """Each stops where he falls asleep, and goes on in a new room of the restarted system."""

    async def play_half(name: str, *, second: bool) -> None:
        async def sign_in(person: str) -> Client:
            return Client(system.url, tokens.sign(SECRET, name, person, 3600, org=name))

        dialogue = load_dialogue(DIALOGUES / f"{name}.yaml")
        middle = [step.say for step in dialogue.steps].index("Go to sleep") + 1
        steps = dialogue.steps[middle:] if second else dialogue.steps[:middle]
        played = await play(dialogue.model_copy(update={"steps": steps}), sign_in, 1, 60)
        assert played.mismatch is None
        assert played.responses

    for name in ("introduction", "learning"):
        await play_half(name, second=False)
    system.stop()
    system.start()
    for name in ("introduction", "learning"):
        await play_half(name, second=True)


async def test_two_replicas_ask_nothing_twice_and_stand_in_for_each_other(system, second_replica, room_of):
    rooms = [await room_of("ana") for _ in range(6)]
    await say(rooms[0], "My name is Ana and I am 30", "I sold my kayak")
    replies = await asyncio.gather(*(room.ask("hello") for room in rooms))
    asked = [reply.data["awaiting"] for (reply,) in replies if "awaiting" in reply.data]
    assert sorted(asked) == ["has_children", "studies"]
    system.kill("arthur")
    assert "kayak" in await say(rooms[1], "what did I sell?")


async def test_facts_stay_within_the_organisation(room_of):
    await say(await room_of("john"), "I am John and I am 42")
    assert "John is 42" in await say(await room_of("mary"), "how old is John?")
    assert "don't know anyone" in await say(await room_of("eve", org="elsewhere"), "how old is John?")


@pytest.mark.parametrize("by_operator", [False, True])
async def test_erasure_leaves_no_record_picture_or_panel(system, room_of, by_operator):
    user = uuid.uuid4().hex
    room = await room_of(user)
    await say(room, "I am Zelda", "yes", "I saw quokkas on my holiday", senses={"face": face(0.4321)})
    await say(room, "this is a theremin", pictures=[picture()])
    (shown,) = await room.ask("show me the theremin")
    assert await room.download(shown.attachments[0])
    assert (await room.panel("arthur"))["face"]

    def traces() -> list[str]:
        lines = run(system, "export", f"--data={system.data}").splitlines()
        records = "".join(line for line in lines if json.loads(line)["type"] in ("record", "picture"))
        sought = (user, "Zelda", "quokkas", "theremin", "0.4321", shown.attachments[0].id)
        return [trace for trace in sought if trace in records]

    assert len(traces()) == 6
    if by_operator:
        async with Client(system.url, system.operator_token()) as operator:
            await operator.call("DELETE", f"/v1/people/{user}")
    else:
        await say(room, "Forget everything about me")
        with pytest.raises(ApiError) as refused:
            await room.download(shown.attachments[0])
        assert refused.value.status == 404
    assert traces() == []
    afresh = await room_of(user)
    assert await afresh.panel("arthur") == {}
    assert "Hello stranger" in await say(afresh, "Hello")


async def test_what_people_confide_is_not_listed_for_operators(system):
    async with await Client.guest(system.url, "Ana") as ana, Client(system.url, system.operator_token()) as operator:
        listed = {}
        for app in ("arthur", "cognia"):
            await (await ana.create_room(app)).ask("my quokka swallowed a trombone in Ouagadougou")
            listed[app] = (await operator.call("GET", f"/v1/apps/{app}/not-understood"))["messages"]
    assert (listed["arthur"], len(listed["cognia"])) == ([], 1)
