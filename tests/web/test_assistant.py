import uuid

from playwright.sync_api import expect

from tests.web.people import messages, write

WATCH_NOTIFICATIONS = """
window.notified = [];
window.Notification = class { static permission = "granted"; constructor(title, { body }) { notified.push(body); } };
"""


def test_unread_count_notification_and_download(new_page, guest):
    name = "Q" + uuid.uuid4().hex.translate(str.maketrans("0123456789", "ghijklmnop"))[:10]
    sender, recipient = guest("Ana"), guest(name)
    theirs, room = (each.post("/v1/rooms", json={"app": "assistant"}).json() for each in (sender, recipient))
    recipient.say(room, "hello")
    sender.say(theirs, f"tell {name} that <b>tea</b> is ready")
    page = new_page()
    page.add_init_script(WATCH_NOTIFICATIONS)
    recipient.visit(page, room)
    inbox = page.locator("button.inbox")
    expect(inbox).to_have_text("Inbox: 1 unread")
    expect(messages(page).last).to_contain_text("<b>tea</b> is ready")
    expect(page.get_by_role("button", name="Invite")).to_have_count(0)

    sender.say(theirs, f"meet {name} tomorrow at 3pm")
    expect(inbox).to_have_text("Inbox: 2 unread")
    assert "asks for an appointment" in page.evaluate("notified.at(-1)")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download .ics").click()
    assert "STATUS:TENTATIVE" in download.value.path().read_text()
    write(page, "accept")
    expect(inbox).to_have_text("Inbox: 1 unread")
    inbox.click()
    expect(inbox).to_have_text("Inbox: 0 unread")
