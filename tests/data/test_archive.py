"""Export, import, backup, erasure, and the stored data of format version 1."""

import base64
import json
import shutil
import subprocess
from pathlib import Path

import pytest
import redis

from sabia.client import ApiError, Client
from sabia.common import tokens
from sabia.local.stored import redis_of
from sabia.store import keys
from tests.support import Stack
from tests.support.pictures import opened
from tests.support.stack import SABIA, clean_env

FORMAT_1 = Path(__file__).with_name("format-1")


def sabia(*arguments, given=None, **variables):
    command = [*SABIA, *map(str, arguments)]
    return subprocess.run(command, input=given, env=clean_env() | variables, capture_output=True, text=True)


def load_commands(data):
    """`redis.jsonl` holds the commands that rebuild every key, with binary arguments in base64."""
    with redis_of(data, must_exist=False) as url, redis.Redis.from_url(url) as server:
        for line in (FORMAT_1 / "redis.jsonl").read_text().splitlines():
            command = [part if isinstance(part, str) else base64.b64decode(part["base64"]) for part in json.loads(line)]
            server.execute_command(*command)


def lines_of(export):
    return [json.loads(line) for line in export.splitlines()]


def contains(whole, part):
    """A later release may add fields, and nothing else."""
    if isinstance(part, dict):
        return all(key in whole and contains(whole[key], value) for key, value in part.items())
    if isinstance(part, list):
        return len(whole) == len(part) and all(map(contains, whole, part))
    return whole == part


@pytest.mark.parametrize("source", ["redis", "export"])
def test_format_1_opens_whole(tmp_path, source):
    if source == "redis":
        load_commands(tmp_path)
    else:
        assert "rooms: 2" in sabia("import", FORMAT_1 / "export.jsonl", "--data", tmp_path).stdout
        assert "rooms already there: 2" in sabia("import", FORMAT_1 / "export.jsonl", "--data", tmp_path).stdout
    expected = lines_of((FORMAT_1 / "export.jsonl").read_text())
    kinds = {"header", "room", "picture", "event", "notice", "record", "examples", "end"}
    assert {line["type"] for line in expected} == kinds
    assert contains(lines_of(sabia("export", "--data", tmp_path).stdout)[1:], expected[1:])


def test_standard_input_and_output_carry_an_export_even_of_an_app_that_is_faulty(tmp_path):
    (tmp_path / "app.yaml").write_text("name: [mine")
    lines = lines_of((FORMAT_1 / "export.jsonl").read_text())
    lines = [line | {"app": "mine"} if line["type"] == "examples" else line for line in lines]
    whole = "".join(json.dumps(line) + "\n" for line in lines)
    with redis_of(tmp_path / "data", must_exist=False) as url:
        variables = {"SABIA_REDIS_URL": url, "SABIA_APPS": str(tmp_path)}
        cut = sabia("import", "-", given=whole[: whole.rindex("{")], **variables)
        assert cut.returncode and "Traceback" not in cut.stderr
        assert "rooms: 2" in sabia("import", "-", given=whole, **variables).stdout
        assert contains(lines_of(sabia("export", "-", **variables).stdout)[1:], lines[1:])


async def test_a_copied_data_folder_of_format_1_goes_on_where_it_stopped(tmp_path):
    load_commands(tmp_path / "original")
    shutil.copytree(tmp_path / "original", tmp_path / "restored")
    with Stack(tmp_path / "restored", built_in=["cognia"]) as stack:
        async with Client(stack.url, tokens.sign(stack.setting("SABIA_JWT_SECRET"), "ana", "Ana", 600)) as ana:
            room = ana.room(next(each.id for each in await ana.rooms() if not each.ended_at))
            history = await room.history()
            assert await room.say("again", id="first") == next(each.seq for each in history if each.type == "message")
            assert opened(await room.download(history[2].attachments[0])).size == (40, 20)
            relay, *_ = await room.ask("@cognia how about 3 years?")
            assert (relay.turn, relay.data["amount"]) == (len(history) + 1, "5000.00")
        async with Client(stack.url, stack.operator_token()) as operator:
            erased = await operator.call("DELETE", "/v1/people/ana")
            assert (erased["rooms"], erased["records"], erased["pictures"]) == (2, 1, 1)


def test_every_id_that_an_event_answers_survives_a_round_trip(tmp_path):
    """A new invite adds no event, so during a turn its id has the `seq` of the message that opened it."""
    load_commands(tmp_path / "first")
    ids = keys.ids(lines_of((FORMAT_1 / "export.jsonl").read_text())[1]["room"]["id"])
    with redis_of(tmp_path / "first", must_exist=True) as url, redis.Redis.from_url(url) as server:
        server.hset(ids, "f" * 32, 3)
        before = server.hgetall(ids)
        sabia("export", tmp_path / "all.jsonl", "--data", tmp_path / "first")
    with redis_of(tmp_path / "second", must_exist=False) as url, redis.Redis.from_url(url) as server:
        sabia("import", tmp_path / "all.jsonl", "--data", tmp_path / "second")
        assert server.hgetall(ids) == before


def test_newer_data_is_refused(tmp_path):
    with redis_of(tmp_path, must_exist=False) as url, redis.Redis.from_url(url) as server:
        server.set("sabia:format", 2)
    assert "format version 2, and this release reads up to 1" in sabia("export", "--data", tmp_path).stderr


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        (lambda lines: [lines[0].replace('"format":1', '"format":2'), *lines[1:]], ":1: this export has format 2"),
        (lambda lines: lines[:-1], "cut short"),
        (lambda lines: lines[:4] + lines[5:], ":5: event 3 is out of its place"),
        (lambda lines: lines[:-2] + lines[-1:], "lines of data"),
        (lambda lines: [*lines[:-1], lines[-1][:5]], "not a line of JSON"),
    ],
)
def test_a_damaged_export_is_refused_before_anything_is_written(tmp_path, redis_url, damage, problem):
    (tmp_path / "bad.jsonl").write_text("\n".join(damage((FORMAT_1 / "export.jsonl").read_text().splitlines())))
    env = clean_env() | {"SABIA_REDIS_URL": f"{redis_url}/7"}
    result = subprocess.run([*SABIA, "import", tmp_path / "bad.jsonl"], env=env, capture_output=True, text=True)
    assert (result.returncode, problem in result.stderr) == (1, True), result.stderr
    with redis.Redis.from_url(f"{redis_url}/7") as server:
        assert sorted(server.keys()) == [b"sabia:format", b"sabia:store"]


async def test_erasure_leaves_tombstones_and_nothing_else_of_the_person(stack):
    async with await Client.guest(stack.url, "Zuleica") as zuleica, await Client.guest(stack.url, "Bruno") as bruno:
        shared, ended = await zuleica.create_room(), await zuleica.create_room()
        his = await bruno.join(shared.id, shared.invite)
        await his.ask("what is a cdb?")
        for room in (shared, ended):
            await room.ask("@cognia I want to invest 918273 for 2 years")
        await ended.end()
        user_id, before = (await shared.info()).owner, await his.history()

        def exported():
            return sabia("export", "--data", stack.data, "--room", shared.id, "--room", ended.id).stdout

        traces = ("Zuleica", user_id, "918273", "918,273")
        text = exported()
        assert all(trace in text for trace in traces)
        result = sabia("erase", user_id, "--url", stack.url, "--token", stack.operator_token())
        assert "in 2 rooms" in result.stdout, result.stderr
        text = exported()
        assert "what is a cdb?" in text
        assert not [trace for trace in traces if trace in text]

        after = await his.history()
        assert [event.seq for event in after] == list(range(1, len(after) + 1))
        assert [event.at for event in after[: len(before)]] == [event.at for event in before]
        assert await zuleica.rooms() == []
        with pytest.raises(ApiError, match="not a member"):
            await shared.history()
        assert (await his.ask("how about 3 years?"))[0].data == {"awaiting": "amount"}
        await his.end()


async def test_a_released_folder_with_all_four_apps_opens_whole_and_goes_on(tmp_path):
    shutil.unpack_archive(FORMAT_1 / "four-apps.tar.gz", tmp_path)
    expected = lines_of((FORMAT_1 / "four-apps.jsonl").read_text())
    assert contains(lines_of(sabia("export", "--data", tmp_path).stdout)[1:], expected[1:])
    with Stack(tmp_path) as stack:
        async with Client(stack.url, tokens.sign(stack.setting("SABIA_JWT_SECRET"), "ana", "Ana", 600)) as ana:
            rooms = {each.app: ana.room(each.id) for each in await ana.rooms()}

            async def reply(app, text):
                return " ".join(each.text for each in await rooms[app].ask(text))

            assert "R$7,000.00 for 6 months" in await reply("cognia", "6 months")
            assert "31 years old" in await reply("arthur", "How old is Ana?")
            assert (await rooms["arthur"].ask("Do you know what a cellphone is?"))[0].attachments
            assert "Porto Alegre" in await reply("travel", "actually, I would rather sit by the window")
            # The folder's unfinished message is over a day old, and so forgotten. tests/assistant resumes it in time.
            assert "Nothing is in progress" in await reply("assistant", "where were we?")
            assert "sent your message to Bruno" in await reply("assistant", "tell Bruno that the lab is closed today")
            assert "March 5, 2036" in await reply("assistant", "show my calendar for March 5th, 2036")
