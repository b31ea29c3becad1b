"""Which pages may call the hub."""

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from sabia.errors import SabiaError
from sabia_hub.origins import origin_pattern

ELSEWHERE = {"Origin": "https://elsewhere.example"}


@pytest.mark.parametrize(
    ("setting", "origin", "allowed"),
    [
        ("https://a.example, https://B.example/", "https://b.example", True),
        ("https://a.example:443", "https://a.example", True),
        ("https://a.example", "http://a.example", False),
        ("https://a.example", "https://a.example:8443", False),
        ("https://a.example,https://b.example", "https://a.example.other.example", False),
        ("https://*.a.example", "https://x.y.a.example", True),
        ("https://*.a.example", "https://xa.example", False),
        ("http://localhost:*", "http://localhost:5173", True),
        ("http://localhost:*", "http://localhost.example", False),
        ("*", "null", True),
        ("none", "http://localhost", False),
    ],
)
def test_the_list(setting, origin, allowed):
    assert bool(origin_pattern(setting).fullmatch(origin)) == allowed


@pytest.mark.parametrize("entry", ["a.example", "https://a.example/chat", "https://a.*"])
def test_a_bad_entry_is_named(entry):
    with pytest.raises(SabiaError, match=r"SABIA_ORIGINS: .*a\..* is not an origin"):
        origin_pattern(f"https://good.example,{entry}")


def test_a_listed_origin_may_send_web_chats_headers_and_read_refusals(guest):
    ana, origin = guest("Ana"), "http://localhost:5173"
    asked = "authorization,x-ms-bot-agent,x-requested-with"
    headers = {"Origin": origin, "Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": asked}
    assert ana.options("/v3/directline/conversations", headers=headers).headers["access-control-allow-headers"] == asked
    refused = ana.get("/v1/rooms/unknown", headers={"Origin": origin})
    assert (refused.status_code, refused.headers["access-control-allow-origin"]) == (404, origin)


def test_another_origin_is_refused_but_for_the_public_files(guest):
    ana = guest("Ana")
    refused = ana.post("/v1/rooms", json={}, headers=ELSEWHERE)
    assert refused.status_code == 403
    assert "SABIA_ORIGINS" in refused.json()["detail"]
    assert ana.get("/v1/rooms").json()["rooms"] == []
    with pytest.raises(InvalidStatus, match="403"):
        connect(f"ws{ana.url.removeprefix('http')}/v1/rooms/any/stream", origin=ELSEWHERE["Origin"], proxy=None)
    assert ana.get("/web/client.js", headers=ELSEWHERE).headers["access-control-allow-origin"] == "*"


def test_the_hubs_own_origin_needs_no_listing(guest):
    assert guest("Ana").get("/v1/rooms", headers=ELSEWHERE | {"Host": "elsewhere.example"}).status_code == 200
