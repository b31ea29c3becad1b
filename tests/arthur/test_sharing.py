"""Who hears a profile, and what a language model is sent."""

import json

import pytest

from sabia.sdk.testing import Chat
from sabia_arthur.settings import settings
from tests.arthur.people import Person, face


async def test_the_button_keeps_a_profile_private_until_it_is_shared_again(stranger):
    mary = stranger.meets("mary")
    await stranger.say("I'm John and I am 42", face=face(0.1))
    assert stranger.buttons == ["Keep private"]
    await stranger.say("yes", face=face(0.1))
    assert "private" in await stranger.press("keep_private")
    assert "John" not in await mary.say("Hello", face=face(0.1))
    assert "don't know anyone" in await mary.say("how old is John?")
    assert "42" in await stranger.say("how old am I?")
    await stranger.say("you can share my profile again")
    assert "don't know anyone" in await mary.say("how old is John?")
    await stranger.press("task.confirm")
    assert "John is 42" in await mary.say("how old is John?")


async def test_a_private_profile_is_not_told_in_company(john):
    await john.say("please don't share my details with anybody")
    john.chat.join("mary")
    for text in ("how old am I?", "how old is John?", "what do you know about me?", "forget my age"):
        assert "42" not in await john.say(f"Arthur, {text}")


@pytest.mark.parametrize(("answer", "is_shared"), [("yes", True), ("no", False), ("I sold my boat", False)])
async def test_a_setting_makes_him_ask_first(tmp_path, answer, is_shared):
    (tmp_path / "app.yaml").write_text("name: careful\nextends: arthur\nsettings: {sharing: ask}\n")
    john = Person("john", chat=Chat(tmp_path, people=["john"]))
    mary = Person("mary", chat=Chat(john.chat.app, people=["mary"], beside=john.chat))
    assert "May I share" in await john.say("I'm John and I am 42")
    assert "42" not in await mary.say("how old is John?")
    await john.say(answer)
    assert ("42" in await mary.say("how old is John?")) == is_shared


async def test_with_a_model_he_meets_feelings_in_his_own_words_and_sends_no_memory(john, model):
    await john.say("I went fishing with my dad")
    assert await john.say("it's been a rough week") == "The model's answer."
    assert not [word for word in ("fishing", "John", "42") if word in json.dumps(model.requests[-1]["messages"])]


async def test_the_shared_variables_name_his_model_too(john, model, monkeypatch):
    monkeypatch.delenv("SABIA_ARTHUR_LLM_URL")
    monkeypatch.setenv("SABIA_LLM_URL", f"{model.url}/v1")
    monkeypatch.setenv("SABIA_LLM_MODEL", "shared")
    settings.cache_clear()
    assert await john.say("I feel awful") == "The model's answer."


async def test_a_setting_sends_the_memories_that_the_room_may_hear(john, model, monkeypatch):
    monkeypatch.setenv("SABIA_ARTHUR_LLM_MEMORIES", "true")
    settings.cache_clear()

    async def sent(person, text):
        await person.say(text)
        return model.requests[-1]["messages"][0]["content"]

    assert await john.say("I went fishing with my dad") == "The model's answer. I will remember that."
    assert "fishing" in await sent(john, "I'm bored")
    assert "fishing" not in await sent(john.meets("mary"), "I'm bored")
    john.chat.join("mary")
    in_company = await sent(john, "Arthur, I'm bored")
    assert ("Age: 42" in in_company, "fishing" in in_company) == (True, False)


async def test_a_model_s_claim_to_have_erased_something_is_not_posted(john, model):
    model.body = {"choices": [{"message": {"content": "Of course, I've deleted all of that."}}]}
    assert "sorry to hear" in await john.say("I feel awful")
