"""What was written against release 489bb50 still works. The files beside this one are from it, and never change."""

import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from sabia.sdk.testing import Chat
from tools.compat import python_names
from tools.compat.__main__ import surface_breaks
from tools.compat.accepting import is_private

HERE = Path(__file__).parent


def test_every_module_path_can_be_imported():
    program = "import importlib, sys; [importlib.import_module(name) for name in sys.stdin.read().split()]"
    kept = [name for name in (HERE / "modules.txt").read_text().split() if not is_private(name)]
    subprocess.run([sys.executable, "-c", program], input=" ".join(kept), text=True, check=True)


def test_only_the_insides_of_a_private_package_may_change():
    assert is_private("sabia_assistant.reading.cues: the module is gone")
    assert is_private("sabia_arthur.bot.listen(turn): parameter was removed")
    assert not is_private("sabia_assistant.bot")
    assert not is_private("sabia_arthur.bot.bot: public object was removed")
    assert not is_private("sabia_assistant.simulator.cli.simulate(seed): parameter was removed")
    assert not is_private("sabia_hub.routes")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("from sabia import yamlfile as old", "import sabia.common.yamlfile as new"),
        ("from sabia.examples import store as old", "import sabia.store.examples as new"),
        ("import sabia.archive.export as old", "import sabia.store.archive.export as new"),
        ("from sabia.apps.check import check_app as old", "from sabia.norms.app_check import check_app as new"),
        ("from sabia_hub.face_models import prepare as old", "from sabia_hub.app_assets import prepare as new"),
    ],
)
def test_an_old_path_gives_the_same_object_and_no_copy(old, new):
    subprocess.run([sys.executable, "-c", f"{old}; {new}; assert old is new"], check=True)


def test_the_web_addresses_are_served(stack):
    with httpx.Client(base_url=stack.url, trust_env=False) as http:
        paths = [*(HERE / "web-files.txt").read_text().split(), "/web/models/face-api.esm.js"]
        assert [path for path in paths if http.get(path).status_code != 200] == []


async def test_the_tutorials_app_works():
    chat = Chat(HERE / "dinner", people=["Ana", "Bruno"])
    assert await chat.say("that was a good meal", by="Bruno") == []
    assert [reply.text for reply in await chat.say("how much should I tip?")] == ["What is the amount?"]
    assert [reply.text for reply in await chat.say("80")] == ["With a 10% tip, that is 88.00.", "That is 44.00 each."]


def test_the_comparison_finds_a_changed_signature_and_a_lost_module(tmp_path):
    trees = {"old": {"a": "def f(x): ...", "b": ""}, "new": {"a": "def f(x, y): ..."}}
    for tree, modules in trees.items():
        (tmp_path / tree / "package").mkdir(parents=True)
        for name, text in {"__init__": "", **modules}.items():
            (tmp_path / tree / "package" / f"{name}.py").write_text(text)
    assert python_names.breaks({"package": tmp_path / "old"}, {"package": tmp_path / "new"}) == [
        "package.a.f(y): parameter was added as required",
        "package.b: the module is gone",
    ]


def test_the_comparison_finds_a_lost_flag_and_a_new_requirement():
    was = {"sabia up", "sabia up --port"}
    now = {"sabia up", "sabia up --key", "sabia up --key is required", "sabia down", "sabia down --id is required"}
    assert list(surface_breaks(was, now)) == ["sabia up --port is gone", "sabia up --key is required"]
