"""One person's erasure, one bot's notices and one bot's notes cost nobody else anything."""

import pytest

from sabia.sdk.testing import Chat, Refused
from sabia.v1.bus_pb2 import AddBot, Effect, Remove
from sabia.v1.room_pb2 import Notice
from tests.support.apps import always, write_app


@pytest.fixture
def folder(tmp_path):
    return write_app(tmp_path, extends="base", understanding=False)


def notify(chat):
    chat.propose("", effect=Effect(id=str(len(chat.log)), app="small", notice=Notice(bot="echo")))


async def test_erasing_one_person_leaves_anothers_turn_open(folder):
    chat = Chat(folder, people=["Ana", "Bruno"], bots={"echo": None})
    for person in ("Ana", "Bruno"):
        await chat.say("@echo are you there?", by=person)
    chat.propose("", forget=Remove(member="Bruno"))
    chat.bots["echo"] = always(lambda turn: f"Here, {turn.speaker.name}.")
    await chat.run_bots()
    assert [event.message.text for event in chat.log if event.message.bot] == ["Here, Ana."]


@pytest.mark.parametrize("erased", ["Bruno", "1"])
async def test_a_turn_that_only_mentions_an_erased_person_is_still_answered(folder, erased):
    chat = Chat(folder, people=["Ana", erased], bots={"echo": None})
    await chat.say(f"@echo what do I owe @{erased}?", by="Ana")
    chat.propose("", forget=Remove(member=erased))
    assert erased not in chat.snapshot.room.turns[0].rounds[0].trigger.message.mentions
    chat.bots["echo"] = always(lambda turn: "Nothing.")
    await chat.run_bots()
    assert [event.message.text for event in chat.log if event.message.bot] == ["Nothing."]


def test_a_bot_that_the_first_release_seated_again_gets_its_notices(folder):
    chat = Chat(folder, bots={"echo": None})
    chat.snapshot.room.dismissed.append("echo")
    notify(chat)
    assert len(chat.held) == 1


async def test_notices_leave_room_for_people(folder):
    chat = Chat(folder, bots={"echo": None})
    with pytest.raises(Refused, match="too many turns"):
        for _ in range(500):
            notify(chat)
    await chat.say("hello")
    assert chat.log[-1].message.text == "hello"


def test_a_room_that_removed_a_bot_takes_no_notice_for_it_until_it_is_back(folder):
    chat = Chat(folder, bots={"echo": None})
    chat.propose("Ana", remove=Remove(member="echo"))
    with pytest.raises(Refused, match="removed that bot"):
        notify(chat)
    chat.propose("Ana", add_bot=AddBot(handle="echo"))
    notify(chat)
    assert len(chat.held) == 1


async def test_notes_past_the_limit_are_refused_and_the_earlier_ones_stay(folder):
    def note(turn):
        turn.remember(**{turn.text: "x" * (1 if turn.text == "small" else 20_000)})
        return ",".join(turn.notes) or "none"

    chat = Chat(folder, bots={"echo": always(note)})
    await chat.say("first")
    assert await chat.say("second") == []
    assert "its notes on this person" in chat.events[-3].reason
    assert [reply.text for reply in await chat.say("small")] == ["first"]
