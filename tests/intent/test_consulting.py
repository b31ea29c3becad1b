"""With SABIA_LLM_URL, what stays unsure goes to a language model. Here that is a mock on the loopback address."""

import asyncio
from dataclasses import replace
from pathlib import Path

import pytest

from sabia.bridges import ModelSettings
from sabia.errors import SabiaError
from sabia.sdk.testing import Chat
from tests.support.endpoint import completion, mock_endpoint

SHOP = Path(__file__).with_name("data") / "shop"
UNSURE = "I had 500 in mind for Bath but 50 is what the present may cost"


@pytest.fixture(scope="module")
def server():
    with mock_endpoint() as mock:
        yield mock


@pytest.fixture
def model(server):
    server.requests, server.status, server.body = [], 200, completion({"intent": "none"})
    return server


@pytest.fixture(scope="module")
def shop(server):
    """A copy of the app, whose pipeline reads the settings when it first classifies."""
    app = replace(Chat(SHOP).app)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SABIA_LLM_URL", f"http://127.0.0.1:{server.server_port}/v1")
        patch.setenv("SABIA_LLM_MODEL", "small")
        patch.setenv("SABIA_LLM_TIMEOUT", "1")
        asyncio.run(Chat(app).say("hello"))
    return app


async def reply_to(app, text):
    return " ".join(reply.text for reply in await Chat(app).say(text))


async def test_it_is_off_by_default(model):
    assert (await reply_to(SHOP, UNSURE)).startswith(("Sorry", "Did you mean"))
    assert (ModelSettings.read().llm_url, model.requests) == (None, [])


def test_an_address_needs_a_model(monkeypatch, server):
    monkeypatch.setenv("SABIA_LLM_URL", f"http://127.0.0.1:{server.server_port}")
    with pytest.raises(SabiaError, match="needs SABIA_LLM_MODEL"):
        ModelSettings.read()


async def test_the_model_gets_the_message_and_the_apps_schema(shop, model, monkeypatch):
    monkeypatch.setenv("SABIA_LLM_KEY", "not-a-key")
    await reply_to(shop, UNSURE)
    [sent] = model.requests
    assert (sent["path"], sent["model"], sent["authorization"]) == ("/v1/chat/completions", "small", "Bearer not-a-key")
    assert sent["messages"][-1] == {"role": "user", "content": UNSURE}
    schema = sent["response_format"]["json_schema"]["schema"]["properties"]
    assert set(schema["intent"]["enum"]) == {*shop.intents, "none"} - {"greet", "thank", "bye", "cancel"}
    assert schema["slots"]["properties"].keys() == shop.manifest.slots.keys()


@pytest.mark.parametrize(
    ("answer", "reply"),
    [
        ({"intent": "gift_card", "slots": {"amount": "50", "city": None}}, 'gift_card 50.00. (I did not use "500".)'),
        ({"intent": "delivery", "slots": {"city": "bath"}}, 'delivery Bath. (I did not use "50" and "500".)'),
    ],
)
async def test_values_are_read_from_the_words_that_the_model_points_at(shop, model, answer, reply):
    model.body = completion(answer)
    assert await reply_to(shop, UNSURE) == reply


@pytest.mark.parametrize(
    ("status", "body"),
    [
        (200, completion({"intent": "none"})),
        (200, completion({"intent": "transfer"})),
        (200, completion({"intent": "gift_card", "slots": {"amount": "75"}})),
        (200, completion({"intent": "gift_card", "slots": {"amount": 50}})),
        (200, completion({"intent": "gift_card", "slots": {"colour": "Bath"}})),
        (200, completion({"intent": "delivery", "slots": {"city": "Bat"}})),
        (200, completion("It is a gift card.")),
        (200, completion("")),
        (200, b"<html>"),
        (200, b"[]"),
        (500, completion({"intent": "hours"})),
        (None, b""),
        (200, None),
    ],
)
async def test_any_failure_leaves_the_reply_as_it_was(shop, model, status, body):
    model.status, model.body = status, body
    assert await reply_to(shop, UNSURE) == await reply_to(SHOP, UNSURE)
    assert len(model.requests) == 1


async def test_only_unsure_messages_to_the_bots_are_sent(shop, model):
    chat = Chat(shop, people=["Ana", "Bruno"])
    texts = ["did the doctor call you?", "Bruno, can I pay with bitcoin?", "@clerk is my repair done?", "RX77"]
    assert [len(await chat.say(text)) for text in texts] == [0, 0, 1, 1]
    assert model.requests == []
