import pytest

from tests.arthur.people import Person, face
from tests.support.pictures import picture

HIS, HIS_AGAIN, ANOTHER = face(0.1234), face(0.6234), face(0.7234)


@pytest.fixture
async def seen(stranger):
    """John, whose face Arthur keeps."""
    await stranger.say("Hello", "John", "yes", "42", "I went fishing with my dad", face=HIS)
    await stranger.say("this is a mug", picture=picture(), face=HIS)
    return stranger


async def test_he_says_that_facts_are_shared_as_he_first_takes_one(stranger):
    assert "shared within your organisation" in await stranger.say("I am 30")
    assert "shared" not in await stranger.say("my name is Ana")


@pytest.mark.parametrize("answers", [["no"], ["why?"], ["I'd rather not"], ["what is your name?", "yes"]])
async def test_no_descriptor_is_stored_without_a_yes(stranger, answers):
    assert "May I remember your face?" in await stranger.say("Hello", "John", face=HIS)
    await stranger.say(*answers, face=HIS)
    assert "0.1234" not in stranger.stored
    assert not stranger.panel["face"]


async def test_after_a_no_he_does_not_ask_again(stranger):
    assert "face" not in await stranger.say("Hello", "John", "no", "hello", face=HIS)
    assert "I will remember your face" in await stranger.say("remember my face", face=HIS)


async def test_a_yes_with_the_camera_off_waits_for_the_face(stranger):
    await stranger.say("Hello", "John", face=HIS)
    assert "cannot see you" in await stranger.say("yes")
    assert "I will remember your face" in await stranger.say("42", face=HIS)


async def test_he_knows_a_face_until_told_to_forget_it(seen):
    assert "Greetings John! I recognise your face." in await seen.elsewhere().say("Hello", face=HIS_AGAIN)
    assert seen.panel["face"]
    await seen.say("forget my face", face=HIS)
    assert "0.1234" not in seen.stored


@pytest.mark.parametrize("sensed", [[0.5] * 127, "a face", [None] * 128, [True] * 128, [1e300] * 128])
async def test_a_broken_descriptor_is_no_face(seen, sensed):
    assert (await seen.say("Hello", face=sensed)).startswith("Greetings John! Do")


async def test_another_face_on_his_account_hears_and_changes_nothing(seen):
    before = seen.panel
    assert "Hello stranger!" in await seen.say("Hello", face=ANOTHER)
    assert (seen.panel["name"], seen.panel["episodes"]) == (None, [])
    assert "Nice to meet you, Bob" in await seen.say("Bob")
    tries = ("I am 20", "I sold my boat", "who am I?", "do you remember my dad?", "fishing", "show me the mug")
    for text in (*tries, "remember my face", "forget everything about me"):
        reply = await seen.say(text, face=ANOTHER)
        assert not [word for word in ("John", "42", "fishing") if word in reply]
        assert not seen.last.attachments
    assert not [word for word in ("Bob", "boat", "0.7234") if word in seen.stored]
    await seen.say("thanks", face=HIS)
    assert [seen.panel[part] for part in ("facts", "episodes", "face")] == [before["facts"], before["episodes"], True]


async def test_neither_his_face_nor_his_name_is_a_login(seen):
    other = seen.meets("user-2")
    assert "You look like John, but a face is not a login" in await other.say("Hello", face=HIS)
    await other.say("I am John", "no", "I am 20", face=HIS)
    cues = ("who did I go fishing with?", "what did John tell you?", "tell me about John", "what do you know about me?")
    for text in (*cues, "show me the mug", "forget everything about me"):
        assert "dad" not in await other.say(text, face=HIS)
        assert not other.last.attachments
    assert "You are 42" in await seen.say("how old am I?")


async def test_an_account_s_holder_needs_no_camera_after_a_stranger(seen):
    await seen.say("Hello", face=ANOTHER)
    assert "my dad" in await seen.say("who did I go fishing with?")


async def test_episodes_are_not_recited_in_company(john):
    await john.say("I went fishing with my dad")
    john.chat.join("mary")
    mary = Person("mary", chat=john.chat)
    cues = (
        "do you remember my fishing trip?",
        "what do you know about me?",
        "fishing",
        "I went fishing with my dad too",
    )
    for text in (*cues, "it was hunting, not fishing"):
        for person in (john, mary):
            reply = await person.say(f"Arthur, {text}")
            assert reply
            assert "dad" not in reply
    assert "dad" in await john.elsewhere().say("what did I tell you?")


async def test_forgetting_everything_leaves_nothing(seen):
    await seen.say("show me the mug", face=HIS)
    assert len(seen.chat.memory.pictures) == 2
    await seen.elsewhere().say("Forget everything about me", face=HIS)
    await seen.chat.wait(3600)
    assert (seen.stored, seen.chat.memory.pictures) == ("[]", {})
    assert await seen.say("Hello", face=HIS) == "Hello stranger! May I know your name?"
