"""Buttons, forms, notices, handoffs and Markdown through Direct Line: on the wire, and in the stock Web Chat."""

import json
from pathlib import Path

import httpx
import pytest
from markdown_it import MarkdownIt
from playwright.sync_api import expect

from sabia_hub.directline.markup import safe_markdown
from tests.support import until
from tests.support.shop import backend_headers, shop_stack

_BUBBLES = ".webchat__bubble__content"
_RENDER = "it => WebChat.renderWebChat({directLine: WebChat.createDirectLine(it)}, document.body.firstChild)"


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    with shop_stack(tmp_path_factory.mktemp("shop")) as running:
        yield running


@pytest.fixture
def backend(stack):
    with httpx.Client(base_url=stack.url, headers=backend_headers(stack), trust_env=False) as client:
        yield client


@pytest.fixture
def web_chat(new_page, site, web_tool):
    def open_room(person, room):
        page = new_page()
        page.goto(site('<div style="height: 700px"></div>'))
        page.add_script_tag(path=web_tool("webchat.js"))
        options = {"domain": f"{person.url}/v3/directline", "token": person.token, "conversationId": room["id"]}
        page.evaluate(_RENDER, options | {"watermark": "0"})
        return page

    return open_room


def room_of(backend, language="en", **people):
    members = [{"id": person.id, "name": role.title(), "role": role} for role, person in people.items()]
    return backend.post("/v1/rooms", json={"language": language, "members": members}).raise_for_status().json()


def path_of(room):
    return f"/v3/directline/conversations/{room['id']}/activities"


def last(person, room):
    return person.get(path_of(room)).json()["activities"][-1]


def post(person, room, **activity):
    return person.post(path_of(room), json={"type": "message", **activity})


def test_web_chat_presses_a_button_fills_a_form_and_draws_safe_markdown(guest, web_chat):
    ana = guest("Ana")
    room = ana.create_room()
    page, fetched = web_chat(ana, room), []
    page.on("request", lambda request: fetched.append(Path(request.url).suffix))
    bubbles = page.locator(_BUBBLES)

    ana.say(room, "menu")
    page.get_by_role("toolbar").get_by_role("button", name="Savings").click()
    expect(bubbles).to_have_text(["menu", "Clerk: Choose.", "Savings", "Clerk: pressed savings"])

    ana.say(room, "form")
    bubbles.get_by_label("Reason").fill("a gift")
    bubbles.get_by_label("Count").fill("2")
    bubbles.get_by_label("Size").select_option("large")
    bubbles.get_by_role("button", name="Order").click()
    expect(bubbles.last).to_have_text("Clerk: pressed order 2 large a gift")
    expect(page.get_by_text("Send failed")).to_have_count(0)

    ana.say(room, "markdown")
    expect(bubbles.last.locator("td")).to_have_text(["1", "2"])
    expect(bubbles.last.locator("li strong")).to_have_text("one")
    assert bubbles.last.locator("pre").text_content() == "<b>code</b>\n"
    assert bubbles.last.locator("a").evaluate_all("all => all.map(a => a.protocol)")[-1] == "https:"
    expect(bubbles.last.locator('img[src$=".png"], i, b')).to_have_count(0)
    assert ".png" not in fetched


def test_an_agent_sees_a_notice_and_a_handoff_and_approves_after_more_talk(guest, backend, web_chat):
    ana, bruno = guest("Ana"), guest("Bruno")
    room = room_of(backend, customer=ana)
    base = f"/v1/rooms/{room['id']}"
    ana.say(room, "refund")
    backend.post(f"{base}/notices", json={"id": "n1", "text": "Order *7* shipped"}).raise_for_status()
    ana.post(f"{base}/handoff", json={}).raise_for_status()
    backend.post(f"{base}/handoff/claim", json={"member": bruno.id, "name": "Bruno"}).raise_for_status()
    ana.say(room, "thanks")
    page = web_chat(bruno, room)
    for text in ("Order *7* shipped", "Waiting for a person to join.", "Bruno has taken over", "Customer: thanks"):
        expect(page.locator(_BUBBLES).filter(has_text=text)).to_have_count(1)
    page.locator(_BUBBLES).get_by_role("button", name="Approve").click()
    expect(page.locator(_BUBBLES).last).to_have_text("Clerk: pressed approve")


def test_a_handoff_is_told_in_the_rooms_language(guest):
    ana = guest("Ana")
    room = ana.create_room("pt")
    ana.post(f"/v1/rooms/{room['id']}/handoff", json={}).raise_for_status()
    assert last(ana, room)["text"] == "*Aguardando a entrada de uma pessoa.*"


def test_a_button_is_offered_to_its_role_and_counts_once(guest, backend):
    ana, bruno = guest("Ana"), guest("Bruno")
    room = room_of(backend, customer=ana)
    ana.say(room, "refund")
    backend.put(f"/v1/rooms/{room['id']}/members/{bruno.id}", json={"name": "Bruno", "role": "agent"})
    offer = last(bruno, room)
    approve, _ = offer["suggestedActions"]["actions"]
    assert [each["title"] for each in last(ana, room)["suggestedActions"]["actions"]] == ["Never mind"]
    assert "attachments" not in last(ana, room)

    refused = post(ana, room, value=approve["value"])
    assert (refused.status_code, refused.json()["code"]) == (400, "forbidden")
    assert post(guest("Carla"), room, value=approve["value"]).status_code == 403
    press = {"value": approve["value"], "channelData": {"clientActivityID": "p1"}}
    assert post(bruno, room, **press).json()["id"] == post(bruno, room, **press).json()["id"]
    assert post(bruno, room, value=approve["value"]).json()["code"] == "spent"
    (reread,) = (each for each in bruno.get(path_of(room)).json()["activities"] if each["id"] == offer["id"])
    assert not {"suggestedActions", "attachments"} & reread.keys()


@pytest.mark.parametrize("naming", [{"value": {"choice": "cdb"}}, {"value": "cdb"}, {"text": "cdb"}])
def test_a_postback_presses_the_button_that_it_names(guest, naming):
    ana = guest("Ana")
    room = ana.create_room()
    ana.say(room, "menu")
    post(ana, room, **naming, channelData={"postBack": True}).raise_for_status()
    until(lambda: last(ana, room)["text"] == "**Clerk:** pressed cdb")


def test_text_stays_text_and_an_unclear_press_is_refused(guest, backend):
    ana = guest("Ana")
    room = room_of(backend, agent=ana)
    ana.say(room, "refund")
    first = last(ana, room)["id"]
    ana.say(room, "refund")
    for activity in ({"text": "approve"}, {"text": "other", "channelData": {"postBack": True}}):
        post(ana, room, **activity).raise_for_status()
        until(lambda text=activity["text"]: last(ana, room)["text"] == f"**Clerk:** heard {text}")
    bad = ["nothing", "approve", {"sabia:action": 1}, {"sabia:action": {"seq": -1, "id": "approve"}}]
    bad += [{"sabia:action": {"seq": 4, "id": "approve"}, "why": each} for each in ([], "\ud800")]
    for value in bad:
        body, headers = json.dumps({"type": "message", "value": value}), {"Content-Type": "application/json"}
        refusal = ana.post(path_of(room), content=body, headers=headers)
        assert (refusal.status_code, refusal.json()["detail"][:6]) == (422, "value:"), value
    post(ana, room, value="approve", replyToId=first).raise_for_status()
    assert ["answered" in each for each in ana.messages(room) if "actions" in each] == [True, False]


def test_reply_to_id_counts_only_when_it_names_a_message_of_the_room(guest):
    ana = guest("Ana")
    room = ana.create_room()
    ana.say(room, "hello")
    answer = last(ana, room)
    for target in (answer["id"], f"{room['id']}|0000001", f"{room['id']}|9999999", "other|0000003", 7):
        post(ana, room, text="again", replyToId=target).raise_for_status()
    replies = [each.get("reply_to") for each in ana.messages(room) if each["text"] == "again"]
    assert replies == [answer["channelData"]["sabia"]["seq"], None, None, None, None]


@pytest.mark.parametrize(
    "markdown",
    [
        "<img src=x> <!-- c --> </p>",
        "<div>\n```\n<img src=x>\n```",
        "``` `\n<img src=x>\n```",
        "- ```\n<img src=x>",
        "a\r```\rb\r```\r<img src=x>",
        "| `a | <img src=x>` |\n|---|---|",
        "![a][b] !![c](http://d.example)\n\n[b]: http://e.example",
        "[a](tel:1) [b]( <ftp://c>) <mailto:d@e.example> <1@e.example> [f]\n\n[f]:\n  data:image/png;base64,AA",
    ],
)
def test_no_markdown_gives_html_a_picture_or_another_kind_of_link(markdown):
    blocks = MarkdownIt("js-default", {"html": True}).parse(safe_markdown(markdown))
    tokens = [*blocks, *(child for block in blocks for child in block.children or ())]
    assert not [token for token in tokens if token.type in ("html_block", "html_inline", "image")]
    assert all(token.attrs["href"].startswith("http") for token in tokens if token.type == "link_open")


def test_safe_markdown_is_left_as_it_is():
    markdown = "1 < 2, [a](https://b.example) <https://c.example>\n\n- x\n  ```\n  a[0](<b>)\n  ```"
    assert safe_markdown(markdown) == markdown
