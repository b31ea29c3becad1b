"""CognIA hands "and 24?" to the planner."""

import subprocess
import sys

import orjson
import pytest

from sabia.sdk.testing import Chat


async def simulated(chat, text, by=None):
    replies = await chat.say(text, by=by)
    return {(each.data["amount"], each.data["period"]) for each in replies if each.speech_act == "inform_calculation"}


def counts(chat):
    records = chat.memory.collections.get(("cognia", "planner.counts"), {})
    return {name: orjson.loads(record)["value"] for name, record in records.items()}


async def taught(answer, number=24):
    """A room beside those in which people gave this answer, until Cognia stopped asking."""
    first = Chat("cognia")
    for _ in range(9):
        chat = Chat("cognia", beside=first)
        await chat.say("simulate 5000 for 1 year")
        (question,) = await chat.say(f"and {number}?")
        assert question.data == {"awaiting": "amount"}
        await chat.say(answer)
    return Chat("cognia", people=["Ana", "Bruno"], beside=first)


async def test_with_no_history_it_asks_and_why_has_the_utilities():
    chat = Chat("cognia")
    await chat.say("simulate 5000 for 1 year")
    (question,) = await chat.say("and 24?")
    assert "an amount or a period" in question.text
    explanation = chat.why(question.seq).cause.explanation
    assert explanation["act"] == "ask"
    assert explanation["utilities"] == {"ask": 96} | {
        f"assume-{each}": 88 for each in ("amount", "days", "months", "years")
    }
    assert await simulated(chat, "24 months") == {("5000.00", "P24M")}
    assert counts(chat) == {"follow-up-2-digits": {"wants-months": 1}}


async def test_once_people_mean_months_it_assumes_so_with_the_speakers_own_amounts():
    chat = await taught("24 months")
    await chat.say("@cognia simulate 700 or 800 for 1 year")
    await chat.say("@cognia simulate 90000 for 5 years", by="Bruno")
    relay, *rest = await chat.say("and 36?")
    assert "36 months" in relay.text
    assert chat.why(relay.seq).cause.explanation["act"] == "assume-months"
    compared = {(each.data["amount"], each.data["period"]) for each in rest if each.intent == "comparison"}
    assert compared == {("700.00", "P36M"), ("800.00", "P36M")}
    assert counts(chat) == {"follow-up-2-digits": {"wants-months": 10}}

    for text in ("and 300?", "@cdbguru and 18?"):
        await chat.say("@cognia simulate 700 for 1 year")
        (question,) = await chat.say(text)
        assert question.data == {"awaiting": "amount"}


@pytest.mark.parametrize(
    ("usual", "correction", "result", "recounted"),
    [
        ("24 months", "no, 36 reais", ("36.00", "P1Y"), {"wants-months": 9, "wants-amount": 1}),
        ("24 reais", "I meant 36 months", ("700.00", "P36M"), {"wants-amount": 9, "wants-months": 1}),
    ],
)
async def test_a_correction_undoes_the_guess_and_its_count(usual, correction, result, recounted):
    chat = await taught(usual)
    await chat.say("@cognia simulate 700 for 1 year")
    assert len(await simulated(chat, "and 36?")) == 1
    assert await simulated(chat, correction) == {result}
    assert counts(chat) == {"follow-up-2-digits": recounted}


async def test_a_question_invites_nobody_and_an_unrelated_answer_is_not_counted():
    chat = Chat("cognia")
    await chat.say("@cdbguru simulate 5000 for 1 year")
    await chat.say("and 24?")
    assert "poupancaguru" not in chat.members
    await chat.say("simulate 300 for 3 years")
    assert counts(chat) == {}


async def test_a_reading_past_the_slots_limit_is_no_alternative():
    chat = Chat("cognia")
    await chat.say("simulate 5000 for 1 year")
    (question,) = await chat.say("and 60?")
    assert set(chat.why(question.seq).cause.explanation["utilities"]) == {
        "ask",
        "assume-amount",
        "assume-days",
        "assume-months",
    }


def test_the_mediator_starts_without_the_planner():
    code = "import sys, sabia_mediator.bot; sys.exit('sabia.planner' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
