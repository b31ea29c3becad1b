"""One bot at a time: by relevance or in rotation, within a stated bound and a budget."""

import json

import pytest
from typer.testing import CliRunner

from sabia.cli.norms import commands
from sabia.errors import SabiaError
from sabia.norms.replay import replay
from sabia.sdk.testing import Chat
from tests.support.apps import always, write_app

BOTS = {
    "chef": {"name": "Chef", "role": "assistant", "description": "Cooking, recipes and ingredients."},
    "coder": {"name": "Coder", "role": "assistant", "description": "Programming, Python, databases and bugs."},
    "guide": {"name": "Guide", "role": "assistant", "description": "Trips, flights, hotels and sights."},
}
PICK = """
drop: [answer-bot]
norms:
  - {id: answer, when: {from: person, to: bots, degraded: false}, oblige: {who: bots, pick: %s}}
  - {id: cover, after: {answer: none}, oblige: {who: chef, do: [not_understood]}}
"""


def room(tmp_path, norms=None, quiet=(), people=("Ana",), beside=None, **manifest):
    def speak(turn):
        turn.used(70, 30)
        return None if turn.handle in quiet else f"{turn.handle} here"

    app = beside.app if beside else write_app(tmp_path, BOTS, norms, extends="base", **manifest)
    return Chat(app, bots={handle: always(speak) for handle in BOTS}, people=people, beside=beside)


async def speakers(chat, text, **more):
    return [reply.sender for reply in await chat.say(text, **more)]


@pytest.mark.parametrize("norms", [None, PICK % "relevance"])
async def test_the_best_fit_answers_and_why_ranks_them_all(tmp_path, norms):
    chat = room(tmp_path, norms)
    assert await speakers(chat, "my script crashes with a KeyError") == ["coder"]
    assert await speakers(chat, "what is worth visiting in Kyoto?") == ["guide"]
    why = chat.why()
    assert (why.ranking[0].member, len(why.ranking)) == ("guide", 3)
    assert why.ranking[0].fit > why.ranking[1].fit
    assert [each.member for each in why.decisions if each.verdict == "obliged"] == ["guide"]
    assert await speakers(chat, "why is that?") == ["guide"]


async def test_a_mention_comes_before_a_description(tmp_path):
    assert await speakers(room(tmp_path), "@chef my script crashes with a KeyError") == ["chef"]


async def test_with_no_understanding_shared_words_decide(tmp_path):
    assert await speakers(room(tmp_path, understanding=False), "any cheap hotel in Rome?") == ["guide"]


async def test_when_the_picked_bot_passes_the_next_one_tries(tmp_path):
    chat = room(tmp_path, PICK % "relevance", quiet=["coder"])
    answered = await speakers(chat, "my script crashes with a KeyError")
    assert answered == [chat.why().ranking[1].member]
    assert [event.member for event in chat.events if event.type == "passed"] == ["coder"]
    log = [(event, chat.why(event.seq)) for event in chat.events]
    assert replay(chat.app, chat.rules.norms, log) == []


async def test_a_follow_up_on_none_waits_until_all_have_passed(tmp_path):
    chat = room(tmp_path, PICK % "rotation", quiet=list(BOTS))
    assert [reply.intent for reply in await chat.say("anyone?")] == ["not_understood"]
    assert [event.member for event in chat.events if event.type == "passed"] == list(BOTS)


async def test_rotation_goes_round_and_steps_over_a_pass(tmp_path):
    chat = room(tmp_path, PICK % "rotation", quiet=["coder"])
    assert [await speakers(chat, "and now?") for _ in range(3)] == [["chef"], ["guide"], ["chef"]]


async def test_a_message_between_people_gives_no_bot_the_floor(tmp_path):
    chat = room(tmp_path, PICK % "relevance", people=["Ana", "Bruno"])
    assert await speakers(chat, "@Bruno did you book the hotel?") == []
    assert chat.why().ranking == []


def check(tmp_path, norms):
    write_app(tmp_path, BOTS, norms, extends="base", understanding=False)
    return CliRunner().invoke(commands, ["check", str(tmp_path / "norms.yaml"), "--json"])


CHATTER = """
drop: [answer-bot, offer-help, apologise]
max_bot_chain: 3
norms:
  - {id: answer, when: {from: person, to: bots}, oblige: {who: bots%s}}
  - {id: chime-in, when: {from: bot}, permit: {who: bots%s}}
"""


@pytest.mark.parametrize(("pick", "most", "warned"), [("", 21, True), (", pick: rotation", 3, False)])
async def test_the_checkers_bound_is_what_eager_bots_reach(tmp_path, pick, most, warned):
    report = json.loads(check(tmp_path, CHATTER % (pick, pick)).stdout)
    assert (report["max_bot_messages"], bool(report["warnings"])) == (most, warned)
    assert len(await speakers(room(tmp_path, CHATTER % (pick, pick), understanding=False), "go")) == most


def test_the_checker_explains_a_list_and_names_the_other_file(tmp_path):
    assert "one name, not a list" in str(check(tmp_path, "norms: [{id: a, oblige: {who: [chef, coder]}}]").exception)
    (finding, *_) = json.loads(check(tmp_path, "norms: [{id: a, oblige: {who: chef}}]").stdout)["findings"]
    assert "base/norms.yaml)" in finding["problem"]


BUDGET = """
norms:
  - id: spent
    when: {budget: [room_spent, organisation_spent]}
    forbid: {who: bots}
    overrides_all: true
"""


async def test_a_spent_budget_silences_a_room_and_then_the_organisation_until_the_next_period(tmp_path):
    first = room(tmp_path, BUDGET, understanding=False, budgets={"room": 200, "organisation": 300, "per": "1h"})
    second = room(tmp_path, beside=first)
    first.now -= first.now % 3_600_000
    assert [len(await first.say("go")) for _ in range(3)] == [1, 1, 0]
    assert first.why().facts["budget"] == "room_spent"
    assert [len(await second.say("go")) for _ in range(2)] == [1, 0]
    assert second.why().facts["budget"] == "organisation_spent"
    await first.wait(3600)
    assert len(await first.say("go")) == 1


def test_a_budget_that_no_norm_reads_is_refused(tmp_path):
    with pytest.raises(SabiaError, match="no norm reads the fact `budget`"):
        room(tmp_path, budgets={"room": 100})
