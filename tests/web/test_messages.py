"""Replies, edits, deletions and reactions, as two people see them."""

import pytest
from playwright.sync_api import expect

from tests.web.people import box, choose, messages, write


@pytest.fixture
def couple(guest):
    ana, bruno = guest("Ana"), guest("Bruno")
    room = ana.create_room()
    bruno.join(room)
    return room, ana, bruno


def test_a_reply_quotes_a_message_through_its_edit_and_its_deletion(couple, new_page):
    room, ana, bruno = couple
    ana.say(room, "@Bruno lunch at one?")
    ana.say(room, "@Bruno or later")
    hers, his = ana.visit(new_page(), room), bruno.visit(new_page(), room)
    choose(messages(his).first, "Reply")
    expect(his.get_by_text("Replying to Ana")).to_be_visible()
    write(his, "fine by me")
    expect(hers.locator(".quote")).to_contain_text("lunch at one?")

    box(hers).fill("a draft")
    choose(messages(hers).first, "Edit")
    expect(box(hers)).to_have_value("@Bruno lunch at one?")
    write(hers, "@Bruno lunch at two?")
    expect(box(hers)).to_have_value("a draft")
    expect(messages(his).first.locator(".bubble")).to_have_text("@Bruno lunch at two?edited")
    expect(his.locator(".quote")).to_contain_text("lunch at two?")

    messages(his).first.get_by_role("button", name="More for this message").click()
    expect(his.get_by_role("menuitem", name="Reply")).to_be_visible()
    expect(his.get_by_role("menuitem", name="Edit").or_(his.get_by_role("menuitem", name="Delete"))).to_have_count(0)
    choose(messages(hers).first, "Delete")
    hers.get_by_role("button", name="Delete message").click()
    expect(his.locator(".quote")).to_contain_text("This message was deleted")
    expect(messages(his).first.locator(".avatar")).to_be_visible()
    assert "lunch" not in his.locator("sabia-chat").evaluate("chat => JSON.stringify(chat.connection.events)")
    his.reload()
    expect(his.get_by_text("This message was deleted")).to_have_count(2)


def test_reactions_by_keyboard_are_counted_and_taken_back(couple, new_page):
    room, ana, bruno = couple
    ana.say(room, "@Bruno done")
    hers, his = ana.visit(new_page(), room), bruno.visit(new_page(), room)
    more = his.get_by_role("button", name="More for this message")
    more.press("Enter")
    his.keyboard.press("ArrowRight")
    his.keyboard.press("Enter")
    expect(more).to_be_focused()
    hers.get_by_role("button", name="❤️ 1 from Bruno").click()
    both = his.get_by_role("button", name="❤️ 2 from Bruno and Ana", pressed=True)
    expect(both).to_have_text("❤️ 2")
    both.press("Enter")
    expect(his.get_by_role("button", name="❤️ 1 from Ana", pressed=False)).to_be_focused()
    hers.reload()
    expect(hers.locator(".reactions button")).to_have_text(["❤️ 1"])


def test_a_quote_jumps_to_a_message_that_is_not_loaded(couple, new_page):
    room, ana, bruno = couple
    ana.say(room, "@Bruno the first")
    first = ana.messages(room)[0]["seq"]
    for number in range(125):
        bruno.say(room, f"@Ana line {number}.")
    reply = {"id": "reply", "text": "@Ana about that", "reply_to": first}
    bruno.post(f"/v1/rooms/{room['id']}/messages", json=reply).raise_for_status()
    page = ana.visit(new_page(), room)
    page.get_by_role("button", name="the first").click()
    target = page.locator(f'[data-seq="{first}"]')
    expect(target).to_be_in_viewport()
    expect(target).to_be_focused()


def test_a_text_that_is_too_long_comes_back_to_be_shortened(couple, new_page):
    room, ana, _ = couple
    page, text = ana.visit(new_page(), room), "@Bruno " + "long " * 1000 + "end"
    write(page, text)
    expect(page.get_by_role("alert")).to_contain_text("the limit is 4,000")
    expect(box(page)).to_have_value(text)
    write(page, "@Bruno short")
    expect(page.locator(".bubble")).to_have_text(["@Bruno short"])
    expect(page.get_by_role("alert")).to_have_count(0)


def test_a_double_click_sends_a_suggestion_once(guest, new_page):
    ana = guest("Ana")
    room = ana.create_room()
    page = ana.visit(new_page(), room)
    page.get_by_role("group", name="Suggestions").get_by_role("button").first.dblclick(delay=80)
    write(page, "thanks")
    expect(page.locator("article.mine").last).to_contain_text("thanks")
    assert len([message for message in ana.messages(room) if not message["bot"]]) == 2
