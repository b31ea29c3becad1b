"""The list of rooms, and what a room's manager does on the screen."""

import re

import pytest
from playwright.sync_api import expect

from sabia.common import tokens
from tests.web.people import INVESTMENT, PHONE, box, choose, live, messages, write


def entry(page, room):
    return page.get_by_role("navigation").locator("li").filter(has=page.locator(f'[href="#room={room["id"]}"]'))


def test_the_list_tells_rooms_apart_and_counts_what_is_unread(guest, new_page):
    ana, bruno = guest("Ana"), guest("Bruno")
    first, second, shared = ana.create_room(), ana.create_room(), ana.create_room()
    bruno.join(shared)
    ana.say(shared, "@Bruno hi")
    page = ana.visit(new_page(), shared)
    entry(page, first).get_by_role("link").click()
    expect(page.locator(".rooms b")).to_have_text(["CognIA with Bruno", "CognIA (2)", "CognIA"])
    expect(entry(page, second)).to_contain_text("No messages yet")

    bruno.say(shared, "@Ana one")
    bruno.say(shared, "@Ana two")
    expect(entry(page, shared).get_by_role("img", name="2 unread")).to_be_visible()
    expect(entry(page, shared)).to_contain_text("Bruno: @Ana two")
    expect(page).to_have_title("(1) Sabiá")
    entry(page, shared).get_by_role("link").click()
    expect(page.get_by_role("log")).to_contain_text(re.compile("hi.*New messages.*one"))
    expect(page).to_have_title("Sabiá")
    assert ana.get(f"/v1/rooms/{shared['id']}").json()["unread"] == 0


def test_a_room_is_renamed_ended_put_away_and_brought_back(guest, new_page):
    ana = guest("Ana")
    room = ana.create_room()
    page = ana.visit(new_page(), room)
    choose(entry(page, room), "Rename")
    page.get_by_label("Title").fill("<i>House</i>")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="<i>House</i>")).to_be_visible()
    expect(page.get_by_role("log")).to_contain_text("now called “<i>House</i>”")
    ana.delete(f"/v1/rooms/{room['id']}").raise_for_status()
    expect(entry(page, room)).to_contain_text(re.compile("<i>House</i>.*ended"))

    choose(entry(page, room), "Put away")
    expect(entry(page, room)).to_be_hidden()
    page.get_by_text("Put away (1)").click()
    choose(entry(page, room), "Bring back")
    expect(page.get_by_text(re.compile(r"Put away \("))).to_be_hidden()
    expect(entry(page, room)).to_be_visible()


def test_an_owner_manages_members_on_a_phone_and_a_member_cannot(guest, new_page):
    ana, bruno = guest("Ana"), guest("Bruno")
    room = ana.create_room()
    bruno.join(room)
    owner, member = ana.visit(new_page(**PHONE), room), bruno.visit(new_page(), room)
    expect(member.get_by_role("button", name=re.compile("Manage|Bring in|Invite|Rename|End room"))).to_have_count(0)

    owner.get_by_role("button", name="Members").click()
    dialog = owner.get_by_role("dialog", name="Members")
    dialog.get_by_role("button", name="Bring in CDBExpert").click()
    expect(member.get_by_role("log")).to_contain_text("Ana brought in CDBExpert")
    row = dialog.get_by_role("listitem").filter(has_text="Bruno")
    choose(row, "Change role to owner")
    expect(row).to_contain_text("owner")
    choose(row, "Remove from the room")
    owner.get_by_role("button", name="Remove from the room").click()
    expect(row).to_have_count(0)
    expect(box(member)).to_be_disabled()


def test_the_invite_on_screen_is_always_the_current_one(guest, new_page):
    ana, bruno = guest("Ana"), guest("Bruno")
    room = ana.create_room()
    page = ana.visit(new_page(), room)
    replaced = ana.post(f"/v1/rooms/{room['id']}/invite").json()["invite"]
    page.get_by_role("button", name="Invite").click()
    link = page.get_by_label("Invite link")
    expect(link).to_have_value(re.compile(f"invite={replaced}$"))

    page.get_by_role("button", name="Replace the link").click()
    expect(page.get_by_text("The old one no longer works")).to_be_visible()
    assert not bruno.post(f"/v1/rooms/{room['id']}/members", json={"invite": replaced}).is_success
    bruno.join(room | {"invite": link.input_value().rpartition("=")[2]})
    replaced = ana.post(f"/v1/rooms/{room['id']}/invite").json()["invite"]
    page.get_by_role("button", name="Copy").click()
    expect(link).to_have_value(re.compile(f"invite={replaced}$"))


def test_offline_another_room_opens_styled_and_the_first_rooms_message_still_goes(guest, new_page):
    ana = guest("Ana")
    first, second = ana.create_room(), ana.create_room()
    page = ana.visit(new_page(), first)
    page.context.set_offline(True)
    write(page, "hello")
    entry(page, second).get_by_role("link").click()
    expect(page.locator(".placeholder")).to_have_css("display", "grid")
    expect(entry(page, first)).to_contain_text("Waiting to be sent")

    page.context.set_offline(False)
    expect(live(page).locator(".chat")).to_have_css("display", "grid")
    expect(entry(page, first)).to_contain_text("Cognia: ")
    assert ana.messages(first)[0]["text"] == "hello"
    expect(messages(page)).to_have_count(0)


@pytest.mark.parametrize("guests", [True, False])
def test_signing_in_with_a_token_opens_the_room_in_the_address(stack, guest, new_page, guests):
    ana, page = guest("Ana"), new_page()
    wanted, _ = ana.create_room(title="Wanted"), ana.create_room()
    apps = ana.get("/v1/apps").json() | {"guests": guests}
    page.route("**/v1/apps", lambda route: route.fulfill(json=apps))
    page.goto(f"{stack.url}/#room={wanted['id']}")
    if guests:
        page.get_by_role("button", name="Start as a guest").click()
        expect(page.get_by_label("Your name")).to_be_focused()
        page.get_by_role("button", name="Sign in with a token").click()
    page.get_by_label("Access token").fill(ana.token)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Wanted")).to_be_visible()


def test_an_embed_outlasts_a_failing_token_function_and_a_lost_style_sheet(stack, new_page, site):
    secret, page = stack.setting("SABIA_JWT_SECRET"), new_page()
    good, expired = (tokens.sign(secret, "outlasting", "Ana", seconds) for seconds in (600, -600))
    answers = ["<h1>502</h1>", "<h1>502</h1>", good]
    page.expose_function("newToken", lambda: answers.pop(0) if answers else good)
    page.route("**/chat/chat.css", lambda route: route.abort(), times=1)
    script = f'<script type="module" src="{stack.url}/web/sabia-chat.js"></script>'
    page.goto(site(f"{script}<sabia-chat></sabia-chat>"))
    chat = page.locator("sabia-chat")
    chat.evaluate("chat => { chat.token = () => newToken() }")
    expect(live(page).locator(".chat")).to_have_css("display", "grid")

    answers += [expired, expired]
    chat.evaluate("""chat => new Promise((reopened) => {
        chat.addEventListener("sabia-open", () => reopened());
        chat.connection.client.setToken(chat.token);
        dispatchEvent(new Event("offline"));
    })""")
    write(live(page), "hello")
    expect(messages(page)).to_have_count(2)


def test_at_320_pixels_the_figures_stay_on_the_screen_and_names_stay_whole(guest, new_page):
    ana = guest("Ana")
    room = ana.create_room()
    ana.say(room, INVESTMENT)
    page = ana.visit(new_page(**PHONE | {"viewport": {"width": 320, "height": 640}}), room)
    expect(page.locator("tbody .net")).to_have_count(2)
    for figure in page.locator("tbody .net").all():
        place = figure.bounding_box()
        assert place["x"] + place["width"] <= 320
    page.get_by_role("button", name="Members").click()
    for name in page.get_by_role("dialog").locator("li b").all():
        assert name.bounding_box()["height"] < 24
