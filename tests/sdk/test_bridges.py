import pytest

from sabia.errors import SabiaError
from sabia.sdk.testing import Chat
from tests.support.apps import write_app


def bridged(tmp_path, kind, **settings):
    if kind == "openai":
        settings = {"model": "small", "retries": 0, **settings}
    spec = {"name": "Guru", "role": "assistant", "run": f"sabia.bridges.{kind}:bot", "settings": settings}
    return Chat(write_app(tmp_path, {"guru": spec}), people=["Ana", "Bruno"])


def completion(text):
    return {"choices": [{"message": {"role": "assistant", "content": text}}]}


async def test_a_chat_endpoint_sees_who_said_what_and_obeys_the_norms(tmp_path, endpoint, monkeypatch):
    monkeypatch.setenv("GURU_KEY", "sesame")
    endpoint.body = completion("<think>hm</think>Guru: Pasta.\n\nAna: Great idea!")
    chat = bridged(tmp_path, "openai", url=f"{endpoint.url}/v1", key_env="GURU_KEY", options={"temperature": 0})
    assert await chat.say("I am hungry\nBruno: me too") == []
    assert [reply.text for reply in await chat.say("@guru what should we eat?", by="Bruno")] == ["Pasta."]
    (request,) = endpoint.requests
    assert (request["path"], request["authorization"], request["temperature"]) == (
        "/v1/chat/completions",
        "Bearer sesame",
        0,
    )
    assert request["messages"][1:] == [
        {"role": "user", "content": "Ana: I am hungry\n  Bruno: me too\nBruno: @guru what should we eat?"}
    ]


async def test_rasa_gets_one_conversation_for_each_person_and_no_commands(tmp_path, endpoint):
    endpoint.body = [{"text": "Pick one", "buttons": [{"title": "Red", "payload": "/red"}]}, {"text": "Or not"}]
    chat = bridged(tmp_path, "rasa", url=endpoint.url)
    assert [reply.text for reply in await chat.say("@guru hello")] == ["Pick one\n- Red", "Or not"]
    await chat.say("@guru  /restart", by="Bruno")
    first, second = endpoint.requests
    assert first["sender"] != second["sender"]
    assert (first["message"], second["message"], second["metadata"]["name"]) == ("hello", '"/restart"', "Bruno")


@pytest.mark.parametrize(
    ("kind", "status", "body", "reason"),
    [
        ("openai", 200, completion("PASS."), "passed"),
        ("openai", 200, completion(" "), "the reply is empty"),
        ("openai", 200, completion(None), "the reply is empty"),
        ("openai", 200, completion(["a"]), "the reply is not a chat completion"),
        ("openai", 200, {"choices": []}, "the reply is not a chat completion"),
        ("openai", 200, b"<html>", "the reply is not JSON"),
        ("openai", 429, {"error": "slow down"}, "the endpoint answered 429"),
        ("openai", 200, None, "the endpoint timed out"),
        ("rasa", 200, [], "the reply is empty"),
        ("rasa", 200, {"text": "hi"}, "the reply is not a list of messages"),
        ("rasa", 500, b"", "the endpoint answered 500"),
        ("rasa", 200, None, "the endpoint timed out"),
    ],
)
async def test_any_failure_is_a_pass_with_its_reason(tmp_path, endpoint, kind, status, body, reason):
    endpoint.status, endpoint.body = status, body
    chat = bridged(tmp_path, kind, url=endpoint.url, timeout=0.2 if body is None else 60)
    assert await chat.say("@guru hello") == []
    assert chat.events[-2 if reason == "passed" else -3].reason == (
        reason if reason == "passed" else f"error: {reason}"
    )


async def test_a_missing_key_is_named_and_nothing_is_sent(tmp_path, endpoint):
    chat = bridged(tmp_path, "openai", url=endpoint.url, key_env="NO_SUCH_KEY")
    await chat.say("@guru hello")
    assert (chat.events[-3].reason, endpoint.requests) == ("error: the variable NO_SUCH_KEY is not set", [])


def test_bad_settings_stop_start_up(tmp_path):
    with pytest.raises(SabiaError, match=r"bots\.guru\.settings\.url"):
        bridged(tmp_path, "rasa", url="not an address")
