"""A person whose bot failed is told so, unless another reply made up for it."""

import pytest

from sabia.sdk import Bot, Pass
from sabia.sdk.testing import Chat

APP = """
name: pair
extends: base
languages: [en, pt]
understanding: false
bots:
  ada: {name: Ada, role: assistant}
  bob: {name: Bob, role: assistant}
"""
NORMS = """
norms:
  - {id: both, because: Both., when: {from: person, to: bots, degraded: false}, overrides: [answer, offer-help], %s}
"""
HEED_BOB = """
norms:
  - {id: answer, when: {from: person, to: bots, degraded: false}, oblige: {who: bob, do: [answer]}}
  - {id: may, when: {from: person, to: bots, degraded: false, bare: false}, permit: {who: ada, do: [answer]}}
"""
COVER = "  - {id: cover, because: Cover., after: {answer: none}, oblige: {who: bob, do: [answer]}}\n"


def bot(result):
    made = Bot()

    @made.move("answer")
    async def answer(turn):
        if isinstance(result, Exception):
            raise result
        return result

    return made


def chat(folder, ada, bob="Hello.", norms="", language="en"):
    (folder / "app.yaml").write_text(APP)
    if norms:
        (folder / "norms.yaml").write_text(norms)
    return Chat(folder, bots={"ada": ada and bot(ada), "bob": bot(bob)}, language=language)


def told(room):
    return [event.notice.text for event in room.log if event.notice.intent == "bot_failed"]


@pytest.mark.parametrize("result", [RuntimeError("secret"), Pass("error: the endpoint answered 500"), "x" * 100_000])
async def test_a_failure_is_told_before_the_turn_closes(tmp_path, result):
    room = chat(tmp_path, result)
    await room.say("@ada tell me more")
    assert [event.WhichOneof("kind") for event in room.log[-3:]] == ["passed", "notice", "turn_closed"]
    assert told(room) == ["Sorry, Ada could not answer. Please try again in a moment."]


async def test_a_dead_bot_is_told_of_at_its_deadline_in_the_rooms_language(tmp_path):
    room = chat(tmp_path, None, language="pt")
    await room.say("@ada conte mais")
    assert not told(room)
    await room.wait(120)
    assert told(room) == ["Desculpe, houve uma falha e ficou faltando a resposta de Ada. Tente de novo daqui a pouco."]


async def test_a_bot_that_chooses_silence_has_not_failed(tmp_path):
    room = chat(tmp_path, Pass())
    await room.say("@ada tell me more")
    assert room.log[-2].HasField("passed") and not told(room)


@pytest.mark.parametrize(
    ("norms", "is_told"),
    [
        (NORMS % "oblige: {who: bots, do: [answer]}", True),
        (HEED_BOB, False),
        (NORMS % "oblige: {who: bots, do: [answer], pick: rotation}", False),
        ("norms:\n" + COVER, False),
    ],
)
async def test_another_bots_reply_makes_up_for_it_only_if_one_was_enough(tmp_path, norms, is_told):
    room = chat(tmp_path, RuntimeError(), norms=norms)
    assert [reply.text for reply in await room.say("@ada tell me more")] == ["Hello."]
    assert any(event.passed.member == "ada" for event in room.log)
    assert bool(told(room)) == is_told
