"""One test for each row of the paper's table of 18 interaction norms."""

import pytest

from sabia.apps import load_apps
from sabia.norms.load import read_norms
from sabia.sdk import Bot
from sabia.sdk.testing import Chat, Refused
from sabia.v1.bus_pb2 import AddBot
from sabia.v1.room_pb2 import Mark

EXPERTS = {"cdbguru", "poupancaguru"}


def with_experts(**options):
    chat = Chat("cognia", **options)
    for handle in sorted(EXPERTS):
        chat.propose("Ana", add_bot=AddBot(handle=handle))
    return chat


def senders(replies):
    return [reply.sender for reply in replies]


def decisions(chat, seq=None):
    return {each.member: (each.verdict, each.norm) for each in chat.why(seq).decisions}


def test_every_row_is_claimed_by_a_norm():
    norms = read_norms(load_apps()["cognia"]).norms
    assert {row for norm in norms for row in norm.paper} == set(range(1, 19))


def test_1_a_new_room_has_its_owner_and_the_mediator():
    chat = Chat("cognia")
    assert {member.id: member.role for member in chat.snapshot.roster.members.values()} == {
        "Ana": "owner",
        "cognia": "mediator",
    }
    assert decisions(chat, 1) == {"cognia": ("obliged", "open-room")}


async def test_2_the_mediator_invites_an_absent_expert_and_repeats_the_question():
    chat = Chat("cognia")
    relay, answer = await chat.say("is a cdb taxed?")
    assert (relay.sender, relay.text) == ("cognia", "@CDBExpert is a cdb taxed?")
    assert (answer.sender, answer.intent) == ("cdbguru", "cdb_tax")
    assert chat.members == ["Ana", "cognia", "cdbguru"]


async def test_3_an_expert_in_the_room_answers_while_the_mediator_waits():
    chat = with_experts()
    assert senders(await chat.say("is a savings account safe?")) == ["poupancaguru"]
    assert decisions(chat) == {
        "cognia": ("forbidden", "mediator-waits"),
        "poupancaguru": ("permitted", "expert-has-floor"),
        "cdbguru": ("silent", None),
    }


async def test_4_the_mediator_stops_waiting_when_the_expert_passes():
    shy = Bot()

    @shy.move("answer")
    async def say_nothing(turn):
        return None

    chat = with_experts(bots={"cdbguru": shy})
    (reply,) = await chat.say("is a cdb taxed?")
    assert (reply.sender, reply.intent) == ("cognia", "cdb_tax")
    assert chat.why(reply.seq).cause.norm == "mediator-covers"


async def test_4_the_mediator_waits_for_both_simulations_before_it_speaks():
    chat = with_experts(bots={"cdbguru": None})
    assert senders(await chat.say("simulate 7000 for 3 years")) == ["cognia", "poupancaguru"]
    assert await chat.wait(4) == []


@pytest.mark.parametrize("name", ["@cdbguru", "@CDBExpert", "@cdbexpert,", "CDBExpert,"])
async def test_5_a_mentioned_expert_handles_it_alone_even_when_absent(name):
    chat = Chat("cognia")
    (reply,) = await chat.say(f"{name} what is cdb?")
    assert (reply.sender, reply.intent) == ("cdbguru", "cdb_definition")
    assert "cdbguru" in chat.members


async def test_6_the_mediator_replies_when_no_expert_simulates():
    chat = Chat("cognia", bots=dict.fromkeys(EXPERTS))
    assert senders(await chat.say("simulate 7000 for 3 years")) == ["cognia"]
    (reply,) = await chat.wait(60)
    assert "SavingsAccountExpert and CDBExpert did not answer" in reply.text
    assert chat.why(reply.seq).cause.norm == "simulation-unanswered"
    assert chat.events[-1].type == "turn_closed"


async def test_7_the_mediator_replies_for_a_mentioned_expert_that_is_mute():
    chat = Chat("cognia", bots={"cdbguru": None})
    assert await chat.say("@cdbguru is it safe?") == []
    (reply,) = await chat.wait(60)
    assert (reply.sender, reply.text) == ("cognia", "Sorry, CDBExpert did not answer. Please try again in a moment.")


@pytest.mark.parametrize(("text", "slot"), [("I want to invest 7000", "period"), ("simulate it for 3 years", "amount")])
async def test_8_the_mediator_asks_for_what_is_missing(text, slot):
    (reply,) = await with_experts().say(text)
    assert (reply.sender, reply.data) == ("cognia", {"awaiting": slot})


async def test_9_a_complete_simulation_brings_in_the_absent_experts():
    chat = Chat("cognia")
    await chat.say("simulate 7000 for 3 years")
    assert decisions(chat)["cognia"] == ("obliged", "convene-experts")
    assert set(chat.members) >= EXPERTS


async def test_10_the_mediator_asks_both_experts_and_restates_the_values():
    chat = with_experts()
    relay, *_ = await chat.say("simulate 7000 for 3 years")
    assert decisions(chat)["cognia"] == ("obliged", "relay-simulation")
    assert set(relay.mentions) == EXPERTS
    assert "R$7,000.00 for 3 years" in relay.text


async def test_11_values_are_kept_until_the_rest_arrives():
    chat = Chat("cognia")
    await chat.say("I want to invest 7000")
    relay, *_ = await chat.say("3 years")
    assert relay.data == {"amount": "7000.00", "period": "P3Y"}


async def test_12_each_expert_computes():
    _, *simulations, _, _ = await with_experts().say("simulate 7000 for 3 years")
    assert set(senders(simulations)) == EXPERTS
    for simulation in simulations:
        assert (simulation.speech_act, simulation.data["amount"]) == ("inform_calculation", "7000.00")
        assert float(simulation.data["net"]) > 7000


async def test_13_the_mediator_thanks_them_and_compares():
    *_, first, second, thanks, comparison = await with_experts().say("simulate 7000 for 3 years")
    best = max(first, second, key=lambda reply: float(reply.data["net"]))
    assert (thanks.sender, thanks.speech_act) == ("cognia", "thank")
    assert comparison.data["best"] == best.sender
    assert float(comparison.data["difference"]) == pytest.approx(
        abs(float(first.data["net"]) - float(second.data["net"]))
    )


@pytest.mark.parametrize("handle", ["cognia", *sorted(EXPERTS)])
async def test_14_a_bare_mention_gets_an_offer_of_help(handle):
    (reply,) = await Chat("cognia").say(f"@{handle}")
    assert (reply.sender, reply.text) == (handle, "How can I help you, Ana?")


@pytest.mark.parametrize(
    ("name", "handle", "topics"), [("", "cognia", "investments"), ("@cdbguru ", "cdbguru", "CDBs")]
)
async def test_15_a_question_out_of_scope_gets_the_bots_topics(name, handle, topics):
    (reply,) = await with_experts().say(f"{name}how tall is the eiffel tower?")
    assert reply.sender == handle
    assert f"only talk about {topics}" in reply.text


async def test_16_anything_else_that_is_not_understood_is_admitted():
    (reply,) = await with_experts().say("flibber wobble grunt")
    assert (reply.sender, reply.text) == ("cognia", "Sorry, I didn't understand.")


@pytest.mark.parametrize("text", ["hello everyone", "thank you all", "goodbye"])
async def test_17_courtesy_to_all_gets_every_bot_once(text):
    assert sorted(senders(await with_experts().say(text))) == sorted({"cognia", *EXPERTS})


async def test_17_a_plain_greeting_gets_one_voice_that_mirrors_the_word():
    (reply,) = await with_experts().say("good morning")
    assert reply.sender == "cognia"
    assert reply.text.startswith("Good morning!")


async def test_17_without_one_voice_the_row_holds_as_printed(tmp_path):
    (tmp_path / "app.yaml").write_text("{name: printed, extends: cognia}")
    (tmp_path / "norms.yaml").write_text("drop: [one-voice]")
    chat = Chat(tmp_path)
    for handle in EXPERTS:
        chat.propose("Ana", add_bot=AddBot(handle=handle))
    assert len(await chat.say("thanks")) == 3


async def test_18_when_the_room_ends_the_bots_leave_and_the_time_is_recorded():
    chat = with_experts()
    await chat.wait(90)
    chat.propose("Ana", end=Mark())
    assert [event.type for event in chat.events[-4:]] == ["left", "left", "left", "ended"]
    assert chat.members == ["Ana"]
    assert round(chat.events[-1].at.timestamp() * 1000) == chat.now
    with pytest.raises(Refused, match="has ended"):
        await chat.say("hello")
