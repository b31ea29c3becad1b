import pytest

from sabia.memory import Kind, Memory, Slept
from sabia.sdk import Bot
from sabia.sdk.testing import Chat
from tests.support.apps import write_app

SMALL_TALK = "Nice weather"
WORTH_KEEPING = {
    "I went fishing with my dad": {},
    "The match was cancelled": {"emotion": "sadness"},
    "Such a horrible film": {"polarity": -0.6},
}
TAUGHT = {"Met Ana": {"kind": Kind.MEETING}, "A cup": {"kind": Kind.LEARNING}}


@pytest.mark.parametrize(
    ("policy", "kept"),
    [
        ("paper", [*TAUGHT]),
        ("default", [*WORTH_KEEPING, *TAUGHT]),
        ("keep-all", [SMALL_TALK, *WORTH_KEEPING, *TAUGHT]),
    ],
)
async def test_what_each_policy_keeps(world, policy, kept):
    await world.mind(policy=policy).learn_facts({"age": "31"})
    for text, how in {SMALL_TALK: {}, **WORTH_KEEPING, **TAUGHT}.items():
        await world.mind(policy=policy).remember(text, **how)
    assert len(await world.texts(policy=policy)) == 6
    assert await world.mind(policy=policy).sleep() == Slept(len(kept), 6 - len(kept))
    assert await world.texts(policy=policy) == kept
    assert await world.mind().facts() == {"age": "31"}
    assert await world.mind().short_term() == []
    assert await world.mind(policy=policy).sleep() == Slept(0, 0)


async def test_activation_decays_by_the_tick_and_rehearsal_restores_it(world):
    await world.mind().remember("vacation with dad")
    world.wait(seconds=10)
    await world.mind().remember("dad")
    world.wait(seconds=5)
    vacation, dad = await world.mind(tick=5).short_term()
    assert vacation == ("vacation", 0.1, pytest.approx(0.4230, abs=1e-4))
    assert dad == ("dad", 0.1, pytest.approx(0.6931, abs=1e-4))


async def test_short_term_memory_has_seven_places_for_each_person(world):
    await world.mind().remember("one two three four five six seven eight nine")
    await world.mind("bia").remember("ten")
    assert " ".join(item.text for item in await world.mind().short_term()) == "three four five six seven eight nine"


@pytest.mark.parametrize(("seconds", "weight"), [(17, 0.9), (18, 0.6419)])
async def test_the_weight_falls_once_if_sleep_comes_after_the_ninth_tick(world, seconds, weight):
    id = await world.mind(policy="paper").remember("cup", kind=Kind.LEARNING)
    world.wait(seconds=seconds)
    await world.mind(policy="paper").sleep()
    await world.mind(policy="paper").remember(SMALL_TALK)
    await world.mind(policy="paper").sleep()
    assert (await world.mind().get(id)).resources[0].weight == weight


async def test_a_long_day_and_an_old_event_in_mind_are_each_consolidated_once(world):
    def mind():
        return world.mind(policy="paper")

    old = await mind().remember("cup", kind=Kind.LEARNING)
    await mind().sleep()
    for number in range(40):
        await mind().remember(f"note{number}")
    await mind().rehearse(old)
    new = await mind().remember("pen", kind=Kind.LEARNING)
    world.wait(minutes=1)
    assert await mind().sleep() == Slept(kept=2, forgotten=40)
    assert [(await mind().get(id)).resources[0].weight for id in (old, new)] == [0.6419, 0.6419]


async def test_what_was_recalled_or_said_twice_is_kept(world):
    recalled = await world.mind().remember("The shop shuts early")
    for text in ("The code is 4512", "Again, the code is 4512", "Morse code sounds odd"):
        await world.mind().remember(text)
    await world.mind().rehearse(recalled)
    await world.mind().sleep()
    assert await world.texts() == ["The shop shuts early", "Again, the code is 4512"]


@pytest.mark.parametrize(("policy", "left"), [("default", []), ("paper", [SMALL_TALK])])
async def test_only_the_default_sleeps_by_itself(world, policy, left):
    await world.mind(policy=policy).remember(SMALL_TALK)
    world.wait(seconds=599)
    assert await world.texts(policy=policy) == [SMALL_TALK]
    world.wait(seconds=1)
    assert await world.texts(policy=policy) == left


async def test_an_alarm_puts_a_bot_to_sleep_once_the_person_is_idle(tmp_path):
    bot, memory = Bot(), Memory(idle=60, alarm="doze")

    @bot.otherwise
    async def listen(turn):
        await memory.of(turn).remember(turn.text)
        return "Noted."

    @bot.on("doze")
    async def doze(turn):
        person = await memory.doze(turn)
        return person and f"Asleep for {person}."

    chat = Chat(write_app(tmp_path, extends="base"), bots={"echo": bot})
    await chat.say("@echo the kettle is blue")
    assert await chat.wait(40) == []
    await chat.say("@echo I went fishing with my dad")
    assert len(chat.memory.effects) == 1
    assert await chat.wait(59) == []
    assert [reply.text for reply in await chat.wait(1)] == ["Asleep for Ana."]
    stored = str(chat.memory.collections)
    assert ("kettle" in stored, "fishing" in stored, chat.memory.effects) == (False, True, [])
