"""Webhooks in a whole system, whose enforcer is killed."""

import re

import httpx

from sabia.client import Client
from tests.support import Stack
from tests.support.apps import write_app
from tests.support.receiver import SECRET, Receiver
from tests.support.waiting import eventually


async def test_nothing_is_lost_when_the_enforcer_is_killed_during_a_request(tmp_path, receiver):
    with Receiver() as dead:
        pass
    hooks = [
        {"name": "live", "url": receiver.url, "secret_env": "SHOP_SECRET", "events": ["message"]},
        {"name": "dead", "url": dead.url, "secret_env": "SHOP_SECRET"},
        {"name": "unset", "url": dead.url, "secret_env": "NO_SUCH_SECRET"},
    ]
    app = write_app(tmp_path / "app", understanding=False, webhooks=hooks)
    env = {"SHOP_SECRET": SECRET, "SABIA_RATE_LIMIT": "off"}
    receiver.answer = lambda event: receiver.hang(event) if event["text"] == "two" else 200
    with Stack(tmp_path / "data", apps=[app], built_in=[], env=env) as stack:
        async with await Client.guest(stack.url, "Ana") as ana:
            room = await ana.create_room("small")
            for text in ("one", "two", "three"):
                await room.say(text)
            await eventually(lambda: "two" in receiver.texts())
            stack.kill("enforcer")
            receiver.resume.set()
            await room.say("four")
            await eventually(lambda: "four" in receiver.texts())
            events = (await ana.call("GET", f"{room.path}/events"))["events"]
            apps = str(await ana.call("GET", "/v1/apps"))
        async with httpx.AsyncClient(trust_env=False) as http:
            metrics = (await http.get(stack.processes("enforcer")[0]["metrics"])).text

    assert receiver.texts() == ["one", "two", "two", "three", "four"]
    assert receiver.requests[1].headers["webhook-id"] == receiver.requests[2].headers["webhook-id"]
    first = next(event for event in events if event["type"] == "message")
    about = {"room": room.id, "app": "small", "organisation": "guests", "external_id": None}
    assert receiver.requests[0].event == first | about
    lags = dict(re.findall(r'^sabia_webhook_lag_seconds\{app="small",hook="(\w+)"\} (\S+)$', metrics, re.MULTILINE))
    assert float(lags["live"]) < float(lags["dead"])
    assert float(lags["unset"]) > 0
    assert "the variable NO_SUCH_SECRET is not set" in stack.output()
    assert "the variable NO_SUCH_SECRET is not set" in stack.logs()
    assert "SHOP_SECRET" not in apps
    assert not any(word in apps + metrics + stack.logs() for word in ("private-path", SECRET))
