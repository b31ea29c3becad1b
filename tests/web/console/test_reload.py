"""`sabia up --reload`."""

import re

import pytest

from tests.support.waiting import until


@pytest.fixture
def save(stack, shop):
    """Changes the app's files, and gives what `sabia up` then says. They are put back afterwards."""
    originals = {}

    def write(files):
        start = len(stack.output())
        for name, text in files.items():
            path = shop / name
            originals.setdefault(name, path.read_text() if path.exists() else None)
            path.unlink() if text is None else path.write_text(text)
        return until(lambda: re.search(r"Reloaded .*|(?s:Not reloaded.*save again)", stack.output()[start:]))[0]

    yield write
    assert write(dict(originals)).startswith("Reloaded support")


def test_code_applies_to_an_open_room_and_an_error_stops_nothing(save, shop, ana, stack):
    room, code = ana.open(), (shop / "bot.py").read_text()
    services = [each for each in stack.processes() if each.get("bot") != "helper"]

    def answer():
        return ana.say(room, "where is order A-10293?")["replies"][0]["text"]

    assert "being packed" in answer()
    assert save({"bot.py": code.replace("being packed", "on the lorry")}).startswith("Reloaded support")
    assert "on the lorry" in answer()
    for files, shown in (
        ({"bot.py": "def broken(:\n"}, 'bot.py", line 1'),
        ({"bot.py": code + "missing_name\n"}, "NameError"),
        ({"bot.py": code, "intents.yaml": "refund: {needs: [nothing]}\n"}, "intents.yaml:1"),
    ):
        assert shown in save(files)
        assert "on the lorry" in answer()
    assert [each for each in stack.processes() if each.get("bot") != "helper"] == services


def test_examples_replies_slots_and_a_new_bot_apply(save, shop, ana, stack):
    room, manifest = ana.open(), (shop / "app.yaml").read_text()
    manifest = manifest.replace("slots:\n", "slots:\n  town: {values: [Ouro Preto]}\n").replace(
        "Shop support", "Corner shop"
    )
    files = {
        "app.yaml": manifest + '  porter: {name: Porter, role: assistant, run: "porter.py:bot"}\n',
        "porter.py": "from sabia.sdk import Bot\nbot = Bot()\n@bot.otherwise\nasync def any(turn): return 'Coming.'\n",
        "en/examples_more.yaml": "parking: [can I park my bicycle there, is there a car park]\n",
        "flow.yaml": "edges: [{intent: parking, answer: parking}]\n",
        "en/replies.yaml": (shop / "en/replies.yaml").read_text() + "parking: Behind the shop.\n",
    }
    assert save(files).startswith("Reloaded support")
    assert ana.say(room, "is there a car park")["replies"][0]["text"] == "Behind the shop."
    assert ana.say(room, "@Porter come here")["replies"][0]["text"] == "Coming."
    assert [each["value"] for each in ana.parse("to Ouro Preto")["entities"]] == ["Ouro Preto"]
    assert "Corner shop" in ana.get("/v1/apps").text
    assert stack.processes("porter")
