"""Access and limits, for every route that the hub's schema lists."""

import re

import pytest

from sabia.client import Client
from sabia.common import tokens

PUBLIC = {"/v1/guests", "/v1/apps", "/healthz", "/readyz"}
# One body with the fields that any route requires, so that none is refused for its form alone.
BODY = {"id": "1", "text": "hi", "invite": "wrong", "handle": "cdbguru", "role": "member", "type": "message"}
BODY |= {"collection": "notes", "keys": None, "once": "1", "seq": 1}


@pytest.fixture
async def routes(http):
    paths = (await http.get("/openapi.json")).json()["paths"]
    return [(method, path, operation) for path in paths for method, operation in paths[path].items()]


def filled(path, room):
    values = {"id": room.id, "app": "cognia", "language": "en", "bot": "cognia", "member": "cognia"}
    return re.sub(r"{(\w+)}", lambda name: values.get(name[1], "1"), path)


async def statuses(http, room, routes, token):
    headers = {"Authorization": f"Bearer {token}"}
    return {
        (method, path): (await http.request(method, filled(path, room), json=BODY, headers=headers)).status_code
        for method, path, _ in routes
    }


async def test_a_forged_token_opens_no_route(http, room, routes):
    guarded = [route for route in routes if route[1] not in PUBLIC]
    found = await statuses(http, room, guarded, tokens.sign("x" * 32, "ana", "Ana", 60, scope="operator"))
    assert len(found) > 30
    assert {route for route, status in found.items() if status != 401} == set()


@pytest.mark.parametrize("stranger", ["a guest", "the owner's id elsewhere", "a bot not in the room", "another app's"])
async def test_a_stranger_is_refused_by_every_route_of_a_room_or_an_operator(stack, http, room, routes, stranger):
    user_id, claims = {
        "a guest": ("stranger", {}),
        "the owner's id elsewhere": ((await room.info()).owner, {"org": "elsewhere"}),
        "a bot not in the room": ("cdbguru", {"bot_of": "cognia"}),
        "another app's": ("assistant", {"bot_of": "assistant"}),
    }[stranger]
    token = tokens.sign(stack.setting("SABIA_JWT_SECRET"), user_id, "Stranger", 600, **claims)
    guarded = [route for route in routes if re.search("{id}|{app}|{user_id}", route[1])]
    found = await statuses(http, room, guarded, token)
    assert len(found) > 25
    assert {route: status for route, status in found.items() if status != 403} == {}


async def test_every_json_body_is_limited_even_where_its_path_looks_like_an_upload(http, room, routes):
    takes_json = [route for route in routes if "application/json" in route[2].get("requestBody", {}).get("content", {})]
    calls = [(method, filled(path, room)) for method, path, _ in takes_json]
    for method, path in [*calls, ("patch", f"{room.path}/members/rooms/1/attachments")]:
        assert (await http.request(method, path, json={"text": "x" * 70_000})).status_code == 413, path


@pytest.mark.parametrize("user_id", ["me", "a/b?c#d", "../..", "é %2F"])
async def test_the_owner_can_remove_a_person_whatever_their_id(stack, room, user_id):
    before = (await room.info()).members
    async with Client(stack.url, tokens.sign(stack.setting("SABIA_JWT_SECRET"), user_id, "Odd", 600)) as odd:
        await odd.join(room.id, room.invite)
    await room.remove(user_id)
    assert (await room.info()).members == before
