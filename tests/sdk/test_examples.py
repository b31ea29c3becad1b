"""The examples, `sabia new` and the tutorial work as they are published."""

import json
import subprocess
import sys

import pytest

from sabia.client import Client
from sabia.sdk.testing import Chat, Refused
from sabia.v1.bus_pb2 import SetRole
from tests.sdk.conftest import EXAMPLES, ROOT
from tests.support import eventually
from tests.support.stack import SABIA


def sabia(*arguments):
    return subprocess.run([*SABIA, *map(str, arguments)], capture_output=True, text=True)


def test_their_dialogues_pass(served, apps):
    files = [
        *apps.glob("*/dialogues/*.yaml"),
        *(file for name in EXAMPLES for file in ROOT.glob(f"examples/{name}/dialogues/*.yaml")),
    ]
    result = sabia("test", *files, "--url", served.url)
    assert result.stdout.count("PASS") == 6, result.stdout + result.stderr


def test_the_tutorials_own_test_passes(apps):
    result = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=apps / "dinner", capture_output=True, text=True)
    assert "1 passed" in result.stdout, result.stdout


def test_the_tutorials_mistake_is_found(apps, tmp_path):
    (tmp_path / "norms.yaml").write_text((apps / "dinner/norms.yaml").read_text().replace(", to: room", ""))
    result = sabia("norms", "check", tmp_path / "norms.yaml", "--app", apps / "dinner")
    assert "split-the-total and answer-bot" in result.stdout


@pytest.mark.parametrize(("name", "problem"), [("fresh", "already exists"), ("my app", "cannot name an app")])
def test_new_overwrites_nothing_and_checks_the_name(apps, name, problem):
    assert problem in sabia("new", apps / name).stderr


async def test_in_a_debate_a_silent_speaker_loses_the_floor():
    chat = Chat(ROOT / "examples/debate", people=["Clara", "Paulo", "Carla"])
    for name, role in (("Paulo", "pro"), ("Carla", "con")):
        chat.propose("Clara", set_role=SetRole(member=name, role=role))
    await chat.say("Moderator, let's begin")
    with pytest.raises(Refused, match="Someone else has the floor") as refusal:
        await chat.say("me first", by="Carla")
    assert refusal.value.norm == "wait-your-turn"
    assert [reply.text[:11] for reply in await chat.wait(121)] == ["Time is up.", "@Carla, you"]
    assert (await chat.wait(600))[-1].text.startswith("The debate is over")
    assert not chat.snapshot.room.turns


async def test_norms_change_with_no_restart_and_an_unsound_change_is_ignored(served, apps):
    file = apps / "small/norms.yaml"
    hush = "norms: [{id: hush, because: No thanks here., when: {act: thank, from: person}, forbid: {who: sender}}]"
    async with await Client.guest(served.url, "Ana") as ana:
        room = await ana.create_room("small")
        thanked = await room.say("thanks")

        async def version():
            return (await (await ana.create_room("small")).why(1)).version

        first = await version()
        file.write_text("drop: [answer, offer-help]")
        await eventually(lambda: "norms_rejected" in served.logs())
        assert await version() == first

        file.write_text(hush)
        replayed = sabia(
            "norms", "replay", file, "--room", room.id, "--token", ana.token, "--url", served.url, "--json"
        )
        (difference,) = json.loads(replayed.stdout)["differences"]
        assert (difference["seq"], difference["now"]) == (thanked, "forbidden by hush")
        await eventually(lambda: "norms_changed" in served.logs())
        assert await version() != first
        assert (await room.why(thanked)).version == first
        with pytest.raises(Exception, match="The norm hush refuses this message: No thanks here"):
            await room.say("thanks")


def test_a_chat_gives_out_roles():
    chat = Chat(ROOT / "examples/support", people=["Ana", "Sam"], roles={"Sam": "agent"})
    assert [person.role for person in chat.snapshot.roster.people] == ["customer", "agent"]
    with pytest.raises(Refused, match="one of: customer, agent"):
        Chat(ROOT / "examples/support", roles={"Ana": "boss"})
