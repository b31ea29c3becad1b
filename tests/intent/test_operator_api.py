"""An operator teaches the running system."""

import httpx
import pytest

from tests.support import until

BASE = "/v1/apps/cognia/languages/en"


@pytest.fixture
def operator(stack):
    headers = {"Authorization": f"Bearer {stack.operator_token()}"}
    with httpx.Client(base_url=stack.url, headers=headers, trust_env=False, timeout=40) as client:
        yield client


@pytest.fixture
def guest(stack):
    with httpx.Client(base_url=stack.url, trust_env=False, timeout=40) as client:
        client.headers["Authorization"] = f"Bearer {client.post('/v1/guests', json={'name': 'Ana'}).json()['token']}"
        yield client


def test_what_was_not_understood_can_be_taught(operator, guest):
    text = "where may I park my zeppelin?"
    room = guest.post("/v1/rooms", json={"app": "cognia", "language": "en"}).json()["id"]

    def say(message_id):
        return guest.post(f"/v1/rooms/{room}/messages?wait=true", json={"id": message_id, "text": text}).json()

    def intent():
        return guest.post("/v1/parse", json={"text": text}).json()["intent"]

    seq = say("1")["seq"]
    [missed] = [
        each for each in operator.get("/v1/apps/cognia/not-understood").json()["messages"] if each["room"] == room
    ]
    assert (missed["seq"], missed["text"]) == (seq, text)

    created = operator.put(f"{BASE}/intents/parking", json={"answer": "On the {roof}.", "examples": ["airship hangar"]})
    assert created.json() == {"name": "parking", "act": "question", "answer": "On the {roof}.", "examples": 1}
    try:
        example = operator.post(f"{BASE}/examples", json={"text": text, "intent": "parking"}).json()
        assert example in operator.get(f"{BASE}/examples").json()["examples"]
        until(lambda: intent() == "parking")
        assert [reply["text"] for reply in say("2")["replies"]] == ["On the {roof}."]
        assert operator.delete(f"{BASE}/examples/{example['id']}").status_code == 204
        assert created.json() in operator.get(f"{BASE}/intents").json()["intents"]
    finally:
        assert operator.delete(f"{BASE}/intents/parking").status_code == 204
    until(lambda: intent() is None)


@pytest.mark.parametrize(
    "call",
    [
        f"GET {BASE}/examples",
        f"POST {BASE}/examples",
        f"DELETE {BASE}/examples/a",
        f"GET {BASE}/intents",
        f"PUT {BASE}/intents/a",
        f"DELETE {BASE}/intents/a",
        "GET /v1/apps/cognia/not-understood",
    ],
)
def test_only_an_operator_may(guest, call):
    assert guest.request(*call.split()).status_code == 403
    assert guest.request(*call.split(), headers={"Authorization": ""}).status_code == 401


@pytest.mark.parametrize(
    ("call", "body", "status", "cause"),
    [
        (f"POST {BASE}/examples", {"text": "hi", "intent": "gret"}, 422, "no intent 'gret'"),
        (f"POST {BASE}/examples", {"text": " ", "intent": "greet"}, 422, "no words"),
        (f"PUT {BASE}/intents/a", {"act": "shout"}, 422, "no speech act 'shout'"),
        (f"PUT {BASE}/intents/greet", {"act": "bye"}, 422, "gives greet the act greet"),
        (f"PUT {BASE}/intents/a b", {}, 422, "cannot name an intent"),
        (f"DELETE {BASE}/intents/greet", None, 404, "no added intent"),
        ("GET /v1/apps/nope/languages/en/examples", None, 404, "no app 'nope'"),
    ],
)
def test_a_bad_request_names_its_cause(operator, call, body, status, cause):
    response = operator.request(*call.split(" ", 1), json=body)
    assert (response.status_code, cause in response.json()["detail"]) == (status, True), response.text
