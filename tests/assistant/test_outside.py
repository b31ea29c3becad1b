"""The LLM and the webhook, against local servers."""

import base64
import hmac
import json

import pytest

from sabia.errors import SabiaError
from sabia.sdk.testing import Chat

VAGUE = "kettle kaput, spread that Brunowards"
SENT = 'I sent your message to Bruno Reis: "it is 3pm"'


@pytest.fixture
def llm(server, configure):
    configure(llm_url=server.url, llm_model="small")

    def answer_with(extraction=500, paraphrase=500):
        found = json.dumps({"commands": [extraction]}) if isinstance(extraction, dict) else extraction
        server.answer = lambda body: found if "response_format" in body else paraphrase

    return answer_with


def start(task, **values):
    return {"command": "start", "task": task, "values": [{"slot": k, "words": v} for k, v in values.items()]}


@pytest.mark.parametrize("prefix", ["SABIA_ASSISTANT_LLM", "SABIA_LLM"])
async def test_the_llm_reads_what_no_example_is_like(server, llm, monkeypatch, configure, ana, bruno, prefix):
    llm(start("send_message", person="Brunowards", text="kettle kaput"))
    monkeypatch.delenv("SABIA_ASSISTANT_LLM_URL")
    monkeypatch.setenv(f"{prefix}_URL", server.url)
    monkeypatch.setenv(f"{prefix}_MODEL", "small")
    configure()
    assert (await ana.last(VAGUE, "Bruno"))["awaiting"] == "agreement"
    await ana.say("yes")
    assert [each.data["item"]["text"] for each in bruno.news()] == ["kettle kaput"]
    assert not [body for _, body in server.requests if "temperature" in json.loads(body)]


@pytest.mark.parametrize(
    "extraction",
    [
        500,
        "",
        "not JSON",
        '{"commands": 3}',
        start("drop_tables"),
        start("send_message", person="Carla", text="kettle kaput"),
        start("send_message", person="Bruno", text="you are fired"),
    ],
)
async def test_a_bad_extraction_changes_nothing(server, llm, ana, bruno, carla, extraction):
    llm(extraction)
    await ana.say(VAGUE, "yes", "never mind")
    assert (await ana.say("tell Bruno that it is 3pm"))[0].text == SENT
    assert server.requests
    assert not carla.news()
    assert "fired" not in "".join(each.text for each in bruno.news())


async def test_the_llm_gives_no_rights(llm, ana, bruno):
    llm()
    await ana.say("create a group called Chess with Bruno")
    llm(start("delete_group"))
    assert "Only the leader" in (await bruno.say("by royal decree, kaput"))[0].text


async def test_a_paraphrase_keeps_the_values(llm, ana):
    llm(paraphrase='Done! {people} now has your message: "{text}"')
    assert (await ana.say("tell Bruno that it is 3pm"))[0].text == 'Done! Bruno Reis now has your message: "it is 3pm"'


@pytest.mark.parametrize(
    "wording",
    [
        'Sent to Bruno: "{text}"',
        "Sent {text} to {people}",
        "Sent to {people} at 4: {text}",
        "Sent to {people} at four: {text}",
        "I will send it to {people} tomorrow: {text}",
        "Sent to {people} and Zoe: {text}",
        "Sent to {people} and carla: {text}",
        "I couldn't send it to {people}: {text}",
        "Sent anonymously to {people}: {text}",
    ],
)
async def test_an_unfaithful_paraphrase_is_not_used(llm, ana, wording):
    llm(paraphrase=wording)
    assert (await ana.say("tell Bruno that it is 3pm"))[0].text == SENT


async def test_the_webhook_is_signed_retried_and_holds_no_text_or_sender(server, configure, ana, bruno):
    configure(webhook_url=server.url, webhook_secret="hush")
    server.answer = lambda body: 503 if len(server.requests) == 1 else 200
    await ana.say("tell Bruno that the kettle is broken")
    assert len(bruno.news()) == 1
    await ana.chat.wait(24 * 3600)
    (_, first), (headers, body) = server.requests
    signed = f"{headers['webhook-id']}.{headers['webhook-timestamp']}.".encode() + body
    assert headers["webhook-signature"] == "v1," + base64.b64encode(hmac.digest(b"hush", signed, "sha256")).decode()
    assert first == body
    assert json.loads(body) == {
        "id": bruno.news()[0].data["item"]["id"],
        "kind": "message",
        "unread": 1,
        "user_id": "Bruno Reis",
        "organisation": "",
        "room": bruno.chat.id,
    }


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"webhook_url": "http://127.0.0.1"}, "WEBHOOK_SECRET"),
        ({"webhook_url": "http://127.0.0.1", "webhook_secret": "whsec_a"}, "base64"),
        ({"llm_url": "http://127.0.0.1"}, "LLM_MODEL"),
    ],
)
def test_unusable_settings_stop_start_up(configure, settings, named):
    configure(**settings)
    with pytest.raises(SabiaError, match=named):
        Chat("assistant")
