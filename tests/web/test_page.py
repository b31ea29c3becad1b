"""The page at /, as people use it."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.web.people import INVESTMENT, PHONE, box, dialogue, live, messages, senders, serious_faults, write


def test_two_browsers_share_a_room_and_play_the_couple(stack, new_page):
    ana, bruno = new_page(), new_page(**PHONE)
    ana.goto(stack.url)
    ana.get_by_label("Your name").fill("Ana")
    ana.keyboard.press("Enter")
    ana.get_by_role("button", name="Invite").click()
    bruno.goto(ana.get_by_label("Invite link").input_value())
    ana.keyboard.press("Escape")
    bruno.get_by_label("Your name").fill("Bruno")
    bruno.get_by_role("button", name="Join the room").click()
    expect(ana.get_by_role("log")).to_contain_text("Bruno joined")
    expect(ana.get_by_role("group", name="Members")).to_contain_text("Bruno")
    assert "invite" not in live(bruno).url

    count = 0
    for step in dialogue("couple").steps:
        write({"Ana": ana, "Bruno": bruno}[step.by], step.say)
        for page in (ana, bruno):
            expect(messages(page)).to_have_count(count + 1 + step.responses)
        expect(messages(ana).nth(count)).to_contain_text(re.compile(f"{step.by}.*{re.escape(step.say)}"))
        replies = iter(senders(ana)[count + 1 :])
        for expected in step.expect:
            assert {next(replies) for _ in expected.group} == {each.sender for each in expected.group}
        count += 1 + step.responses
    assert senders(ana) == senders(bruno)
    expect(ana.get_by_text("not financial advice")).to_be_visible()
    expect(messages(bruno).last).to_be_in_viewport()


def test_a_comparison_is_a_table_and_a_chart_and_why_names_the_norm(guest, new_page):
    ana = guest("Ana")
    room = ana.create_room()
    ana.say(room, INVESTMENT)
    page = ana.visit(new_page(), room)

    results = ana.messages(room)[-1]["data"]["results"]
    assert len(results) == 2
    for result in results:
        expect(page.get_by_role("row", name=result["product"])).to_contain_text(f"{float(result['net']):,.2f}")
    expect(page.get_by_role("img", name="Net value").locator("polyline")).to_have_count(2)

    why = ana.get(f"/v1/rooms/{room['id']}/events/{ana.messages(room)[0]['seq']}/why").json()
    asked = messages(page).first
    asked.get_by_role("button", name="Why?").click()
    expect(asked.locator(".gist")).to_have_text(f"Cognia had to respond. {why['decisions'][0]['reason']}")
    expect(asked.get_by_text("What the norms read")).to_be_hidden()
    asked.get_by_text("Details").click()
    for shown in ("must answer", why["decisions"][0]["norm"], why["decisions"][0]["reason"], why["facts"]["intent"]):
        expect(asked).to_contain_text(shown)


def test_mentions_complete_and_the_others_see_who_types(guest, new_page):
    ana, joao = guest("Ana"), guest("João Lima")
    room = ana.create_room()
    joao.join(room)
    writer, reader = ana.visit(new_page(), room), joao.visit(new_page(), room)

    expect(box(writer)).to_be_focused()
    writer.keyboard.type("hi @joa")
    expect(writer.get_by_role("option")).to_have_text([re.compile("João Lima")])
    expect(reader.get_by_text("Ana is typing")).to_be_visible()
    writer.keyboard.press("Enter")
    expect(box(writer)).to_have_value("hi @João Lima ")
    writer.keyboard.press("Enter")
    expect(messages(reader).locator(".mention")).to_have_text("@João Lima")
    expect(reader.get_by_text("Ana is typing")).to_be_hidden()


def test_a_portuguese_room_from_the_list_and_its_quick_replies(guest, new_page):
    ana = guest("Ana")
    page = ana.visit(new_page(), ana.create_room())
    page.get_by_role("button", name="New room").click()
    page.get_by_label("Language").select_option("pt")
    page.get_by_role("button", name="Create room").click()
    page.get_by_role("button", name="O que é um CDB?").click()
    expect(messages(page).last).to_contain_text("especialista")
    expect(page.get_by_role("button", name="O que é um CDB?")).to_be_hidden()

    rooms = page.get_by_role("navigation", name="Salas").get_by_role("listitem")
    expect(rooms).to_have_count(2)
    rooms.last.click()
    expect(page.get_by_role("textbox", name="Message", exact=True)).to_be_visible()
    expect(messages(page)).to_have_count(0)


def test_text_is_always_text(guest, new_page):
    ana, other = guest("Ana"), guest("<b>Bo</b>")
    room = ana.create_room()
    other.join(room)
    text = "@Ana <img src=x> [a](javascript:void(0)) ftp://a.example data:text/html,x (https://a.example/b?c=1&d)."
    other.say(room, text)
    page = ana.visit(new_page(), room)

    message = messages(page).first
    expect(message.locator(".text")).to_have_text(text)
    expect(message.locator(".name")).to_have_text(other.messages(room)[0]["name"])
    expect(message.locator("img")).to_have_count(0)
    assert message.locator("a").evaluate_all("links => links.map(link => link.href)") == ["https://a.example/b?c=1&d"]
    policy = ana.get("/").headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "unsafe" not in policy


def test_refusals_say_why(guest, new_page):
    ana, bruno = guest("Ana"), guest("Bruno")
    room = ana.create_room()
    page = bruno.visit(new_page(), bruno.create_room())
    page.goto(f"{ana.url}/#room={room['id']}&invite=wrong")
    expect(page.get_by_role("alert")).to_contain_text("invite is not valid")

    page.goto(f"{ana.url}/#room={room['id']}&invite={room['invite']}")
    refusal = {"code": "forbidden", "detail": "A norm forbids it."}
    page.route("**/messages", lambda route: route.fulfill(status=403, json=refusal), times=2)
    write(live(page), "first try")
    page.get_by_role("button", name="Edit").click()
    expect(box(page)).to_have_value("first try")
    write(page, "second try")
    expect(page.get_by_role("alert")).to_have_text("Not sent · A norm forbids it.")
    write(page, "@Ana the room goes on")
    expect(messages(page)).to_have_count(1)
    page.get_by_role("button", name="Discard").click()
    expect(page.get_by_role("alert")).to_have_count(0)

    ana.delete(f"/v1/rooms/{room['id']}/members/{bruno.id}").raise_for_status()
    expect(page.get_by_role("status")).to_contain_text("not a member")
    expect(box(page)).to_be_disabled()


def test_a_member_leaves_and_the_owner_ends_the_room(guest, new_page):
    ana, bruno = guest("Ana"), guest("Bruno")
    room = ana.create_room()
    bruno.join(room)
    owner, member = ana.visit(new_page(), room), bruno.visit(new_page(), room)
    for page, action in ((member, "Leave room"), (owner, "End room")):
        page.get_by_role("button", name=action).click()
        page.get_by_role("dialog").get_by_role("button", name=action).click()
        expect(member.get_by_text("Choose a room")).to_be_visible()
    expect(owner.get_by_role("log")).to_contain_text(re.compile("Bruno left.*This room has ended"))
    expect(box(owner)).to_be_disabled()


def test_history_loads_as_you_scroll_and_few_rows_are_kept(guest, new_page):
    ana, bruno = guest("Ana"), guest("Bruno")
    room = ana.create_room()
    bruno.join(room)
    for number in range(260):
        bruno.say(room, f"@Ana line {number}.")
    page = ana.visit(new_page(), room)
    expect(messages(page).last).to_be_in_viewport()
    assert messages(page).count() < 100

    scroller = page.get_by_role("region", name="Conversation")
    scroll_until = """([scroller, top, text]) => {
        scroller.scrollTop = top;
        return scroller.textContent.includes(text);
    }"""
    page.wait_for_function(scroll_until, arg=[scroller.element_handle(), 0, "line 0."])
    texts = messages(page).locator(".text").all_text_contents()
    assert texts == [f"@Ana line {number}." for number in range(len(texts))]
    assert len(texts) <= 200

    page.wait_for_function(scroll_until, arg=[scroller.element_handle(), 10**6, "line 259."])
    scroller.evaluate("scroller => scroller.scrollTop -= 1500")
    expect(page.get_by_role("button", name="Latest messages")).to_be_visible()
    bruno.say(room, "@Ana one more")
    page.get_by_role("button", name="Latest messages").click()
    expect(page.get_by_role("log").get_by_text("one more")).to_be_in_viewport()


@pytest.mark.parametrize(("scheme", "device"), [("light", {}), ("dark", PHONE)], ids=["light-desktop", "dark-phone"])
def test_axe_finds_nothing_serious(guest, new_page, web_tool, scheme, device):
    def check():
        assert serious_faults(page, web_tool("axe-core/axe.min.js")) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

    ana, bruno = guest("Ana"), guest("Bruno")
    room = ana.create_room()
    bruno.join(room)
    bruno.say(room, "@Ana see https://bank.example")
    ana.say(room, INVESTMENT)
    page = new_page(color_scheme=scheme, **device)
    page.goto(ana.url)
    expect(page.get_by_label("Your name")).to_be_visible()
    check()

    page.goto("about:blank")
    ana.visit(page, room)
    page.get_by_role("button", name="Why?").nth(2).click()
    page.get_by_text("Details").click()
    expect(page.get_by_text("What the norms read")).to_be_visible()
    box(page).fill("@")
    expect(page.get_by_role("listbox")).to_be_visible()
    check()
    page.get_by_role("button", name="Invite").click()
    check()


def test_the_reference_lists_every_route_calls_one_and_needs_only_the_hub(guest, new_page):
    ana, page, requested = guest("Ana"), new_page(), []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(f"{ana.url}/docs")
    paths = ana.get("/openapi.json").json()["paths"]
    expect(page.locator(".opblock")).to_have_count(sum(map(len, paths.values())))
    expect(page.get_by_role("heading", name="WebSocket")).to_be_visible()

    def send(path, **parameters):
        route = page.locator(".opblock-post").filter(has=page.locator(f'[data-path="{path}"]'))
        route.locator(".opblock-summary-control").click()
        for name, value in parameters.items():
            route.locator(f'[data-param-name="{name}"] input').fill(value)
        route.get_by_role("button", name="Execute").click()
        return json.loads(route.locator(".live-responses-table .highlight-code code").inner_text())

    assert "user_id" in send("/v1/guests")
    assert "seq" in send("/v1/rooms/{id}/messages", id=send("/v1/rooms")["id"])
    assert all(url.startswith((ana.url, "data:")) for url in requested)
