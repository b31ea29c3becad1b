"""Buttons, forms, Markdown, notices, handoff and hidden history, in a room that a backend runs."""

import re
import uuid

import httpx
import pytest
from playwright.sync_api import expect

from sabia.common import tokens
from tests.support import Stack
from tests.web.people import PHONE, ROOT, choose, live, messages, serious_faults, write

MARKDOWN = (ROOT / "tests/web/desk/order.txt").read_text().strip()


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    settings = {"SABIA_RATE_LIMIT": "off", "SABIA_DEFAULT_APP": "desk"}
    with Stack(tmp_path_factory.mktemp("desk"), apps=[ROOT / "tests/web/desk"], built_in=[], env=settings) as running:
        yield running


@pytest.fixture
def backend(stack):
    token = tokens.sign(stack.setting("SABIA_JWT_SECRET"), "shop", "The shop", 600, scope="service")
    with httpx.Client(base_url=stack.url, headers={"Authorization": f"Bearer {token}"}, trust_env=False) as client:
        yield client


@pytest.fixture
def desk(backend, guest):
    """A room, its customer and its agent."""
    ana, sam = guest("Ana"), guest("Sam")
    members = [{"id": ana.id, "name": "Ana", "role": "customer"}, {"id": sam.id, "name": "Sam", "role": "agent"}]
    made = backend.post("/v1/rooms", json={"app": "desk", "title": "Order 17", "members": members})
    return made.raise_for_status().json(), ana, sam


def test_a_button_is_for_its_role_and_counts_once(desk, new_page):
    room, ana, sam = desk
    ana.say(room, "@Clerk refund")
    customer, agent, presses = ana.visit(new_page(), room), sam.visit(new_page(), room), []
    expect(customer.get_by_role("button", name="Approve")).to_be_disabled()
    expect(customer.get_by_text("Only for: agent")).to_be_visible()
    expect(customer.get_by_label("Grounds")).to_be_hidden()
    expect(agent.get_by_label("Grounds")).to_be_editable()

    agent.on("request", lambda request: request.url.endswith("/messages") and presses.append(request))
    agent.get_by_role("button", name="Approve").dblclick()
    expect(messages(customer).last).to_contain_text("Refunded.")
    customer.reload()
    for page in (customer, agent):
        expect(page.get_by_text("Sam chose “Approve”")).to_be_visible()
        expect(page.get_by_role("button", name="Deny")).to_be_disabled()
    assert len(presses) == 1


def test_a_form_keeps_what_was_typed_through_a_reaction_and_a_failure(desk, new_page):
    room, ana, sam = desk
    ana.say(room, "@Clerk return")
    page = ana.visit(new_page(), room)
    page.get_by_label("Reason").select_option("Damaged")
    page.get_by_label("How many").fill("2")
    sam.put(f"/v1/rooms/{room['id']}/messages/{sam.messages(room)[-1]['seq']}/reactions/👍").raise_for_status()
    expect(page.get_by_role("button", name="👍 1 from Sam")).to_be_visible()

    page.route("**/messages", lambda route: route.abort(), times=1)
    page.get_by_label("How many").press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.get_by_role("button", name="Request return").click()
    expect(messages(page).last).to_contain_text("A label is on its way.")
    expect(page.locator(".values div")).to_have_text(["ReasonDamaged", "How many2"])
    assert ana.messages(room)[-2]["action"]["values"] == {"why": "Damaged", "count": "2"}


def test_only_a_bots_markdown_is_drawn_and_only_its_safe_subset(desk, new_page):
    room, ana, _ = desk
    page, requested = new_page(), []
    page.on("request", lambda request: requested.append(request.url))
    ana.visit(page, room)
    assert not [url for url in requested if "/web/libraries/" in url]
    ana.say(room, "@Clerk order")

    drawn = messages(page).last.locator(".markdown")
    expect(drawn.get_by_role("listitem")).to_have_text(["two mugs", "one lid"])
    expect(drawn.get_by_role("cell", name="$20")).to_have_attribute("align", "right")
    expect(drawn.locator("pre")).to_have_text("<b>code</b>")
    expect(drawn).to_contain_text('script here logo <img src=x> <a href="')
    expect(drawn.locator("img, b, h2")).to_have_count(0)
    expect(drawn.get_by_role("link", name="track")).to_have_attribute("rel", "noopener noreferrer nofollow")
    assert all(link.get_attribute("href").startswith("https://shop.example/") for link in drawn.locator("a").all())
    assert all(url.startswith(ana.url) for url in requested)

    without = new_page()
    without.route("**/web/libraries/*", lambda route: route.abort())
    with without.expect_console_message(lambda line: "Markdown is shown as text" in line.text):
        ana.visit(without, room)
    expect(messages(without).last.locator(".text")).to_have_text(MARKDOWN)


def test_a_persons_markup_stays_text_where_a_bot_quotes_it(desk, new_page):
    room, ana, _ = desk
    typed = "a **free** [prize](https://shop.example/3) `now` at https://shop.example/a_b"
    ana.say(room, f"@Clerk {typed}")
    page = ana.visit(new_page(), room)
    expect(page.locator(".markdown strong")).to_have_text(["You said:"])
    expect(page.locator(".bubble")).to_have_text([f"@Clerk {typed}", f"You said: {typed}"])


def test_a_handoff_is_asked_for_withdrawn_claimed_and_handed_back(desk, new_page):
    room, ana, sam = desk
    customer, agent = ana.visit(new_page(**PHONE), room), sam.visit(new_page(), room)
    ask = customer.get_by_role("button", name="Talk to a person")
    ask.click()
    customer.get_by_role("button", name="Cancel the request").click()
    expect(customer.get_by_role("log")).to_contain_text("The bots are answering again")
    ask.click()
    expect(customer.locator(".handoff")).to_contain_text("Waiting for a person")
    expect(customer.get_by_role("button", name="Take over")).to_have_count(0)
    agent.get_by_role("button", name="Take over").click()
    expect(customer.locator(".handoff")).to_contain_text("Sam has taken over")

    customer.reload()
    expect(live(customer).locator(".handoff")).to_contain_text("Sam has taken over")
    expect(customer.locator(".handoff").get_by_role("button")).to_have_count(0)
    write(customer, "@Clerk hello")
    messages(customer).last.get_by_role("button", name="Why?").click()
    expect(customer.locator(".gist")).to_contain_text("No bot was allowed to respond. The room has asked for a human")
    agent.get_by_role("button", name="Hand back").click()
    expect(customer.locator(".handoff")).to_be_hidden()
    expect(ask).to_be_visible()


def test_an_agent_whom_the_backend_lets_in_gets_the_room_without_a_reload(desk, backend, guest, new_page):
    (room, ana, _), kim, page = desk, guest("Kim"), new_page()
    page.goto(f"{kim.url}/#room={room['id']}")
    page.get_by_label("Access token").fill(kim.token)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not a member")
    ana.post(f"/v1/rooms/{room['id']}/handoff").raise_for_status()
    backend.post(f"/v1/rooms/{room['id']}/handoff/claim", json={"member": kim.id, "name": "Kim"}).raise_for_status()
    page.get_by_role("button", name="Hand back").click()
    expect(page.get_by_text("Choose a room")).to_be_visible()


def test_a_newcomer_sees_notices_and_calls_but_not_what_came_before(desk, backend, guest, new_page):
    (room, ana, _), bo = desk, guest("Bo")
    ana.say(room, "@Sam my card ends in 4242")
    bo.join(room)
    reply = {"id": "reply", "text": "@Sam that one", "reply_to": ana.messages(room)[0]["seq"]}
    ana.post(f"/v1/rooms/{room['id']}/messages", json=reply).raise_for_status()
    page = bo.visit(new_page(), room)
    notice = {"id": uuid.uuid4().hex, "text": "Your order has <b>shipped</b>."}
    backend.post(f"/v1/rooms/{room['id']}/notices", json=notice).raise_for_status()

    expect(page.get_by_role("note")).to_contain_text(notice["text"])
    expect(page.get_by_text("before you joined is hidden")).to_be_visible()
    expect(page.get_by_role("button", name="An earlier message")).to_be_disabled()
    expect(page.get_by_role("button", name="Show earlier")).to_be_hidden()
    expect(page.get_by_text("4242")).to_have_count(0)

    backend.patch(f"/v1/rooms/{room['id']}/members/{bo.id}", json={"role": "agent"}).raise_for_status()
    expect(page.get_by_role("button", name="Manage Ana")).to_be_visible()
    backend.put(f"/v1/rooms/{room['id']}/members/cy", json={"name": "Cy", "role": "customer"}).raise_for_status()
    expect(page.get_by_text("Cy joined")).to_be_visible()
    expect(page.locator(".calling").last).to_contain_text("An agent greets each newcomer.")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 320)])
def test_every_part_is_accessible_and_fits_the_screen(desk, new_page, web_tool, scheme, width):
    room, ana, sam = desk
    for request in ("refund", "return", "order"):
        ana.say(room, f"@Clerk {request}")
    ana.post(f"/v1/rooms/{room['id']}/handoff").raise_for_status()
    page = sam.visit(new_page(color_scheme=scheme, viewport={"width": width, "height": 800}), room)
    choose(messages(page).last, "React with 👍")
    choose(messages(page).last, "Reply")
    write(page, "On it")
    expect(messages(page).last).to_contain_text("On it")
    choose(messages(page).last, "Edit")
    messages(page).last.get_by_role("button", name="More for this message").click()

    assert serious_faults(page, web_tool("axe-core/axe.min.js")) == []
    for part in page.locator(".bubble, .actions form, .handoff button, .popup, .header button:visible").all():
        place = part.bounding_box()
        assert 0 <= place["x"] <= place["x"] + place["width"] <= width


@pytest.fixture
def long_room(desk):
    """Its first message is three pages of events back."""
    room, ana, _ = desk
    for text in ["@Sam the <b>parcels</b> were crushed", *(f"@Sam line {number}" for number in range(190))]:
        ana.post(f"/v1/rooms/{room['id']}/messages", json={"id": uuid.uuid4().hex, "text": text}).raise_for_status()
    return desk


def test_a_search_jumps_to_a_message_far_back_in_any_room(long_room, new_page, web_tool):
    _, ana, _ = long_room
    page = ana.visit(new_page(), ana.create_room(app="desk"))
    found = page.get_by_role("log").locator(":scope > :focus")
    page.get_by_label("Search messages").fill("nowhere")
    expect(page.get_by_text("No message has all these words.")).to_be_visible()
    page.get_by_label("Search messages").fill("crush parcel")
    expect(page.locator("mark")).to_have_text(["parcels", "crushed"])
    assert not serious_faults(page, web_tool("axe-core/axe.min.js"))
    page.keyboard.press("ArrowDown")
    page.keyboard.press("ArrowUp")
    expect(page.get_by_label("Search messages")).to_be_focused()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(found).to_contain_text("the <b>parcels</b> were crushed")
    expect(found).to_be_in_viewport()

    page.get_by_role("button", name="Search this room").click()
    page.keyboard.type("line 150")
    page.get_by_role("dialog").get_by_role("button", name="@Sam line 150").click()
    expect(found).to_contain_text("line 150")
    expect(found).to_be_in_viewport()


def test_a_room_opens_and_goes_on_while_old_history_gets_503(long_room, new_page):
    room, ana, sam = long_room
    kept_from = ana.get(f"/v1/rooms/{room['id']}").json()["seq"] - 20
    page = new_page()

    def refuse_what_is_old(route):
        if int(re.search(r"after=(\d+)", route.request.url)[1]) >= kept_from:
            return route.continue_()
        return route.fulfill(status=503, json={"code": "unavailable", "detail": "The database is down."})

    page.route("**/events?*", refuse_what_is_old)
    ana.visit(page, room)
    page.get_by_role("button", name="earlier messages").dispatch_event("click")
    again = page.get_by_role("button", name="Earlier messages cannot be loaded now")
    expect(again).to_be_visible()
    page.get_by_label("Search messages").fill("parcels")
    page.get_by_role("button", name="were crushed").click()
    expect(page.get_by_text("The database is down.")).to_be_visible()
    write(page, "@Sam still here")
    sam.say(room, "@Ana so am I")
    expect(page.get_by_role("log")).to_contain_text("so am I")

    page.unroute("**/events?*")
    again.click()
    expect(page.get_by_role("log")).to_contain_text("line 170")
