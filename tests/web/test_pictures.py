"""Pictures in any room, and what an open page does when a person is erased."""

import httpx
from playwright.sync_api import expect

from tests.support.pictures import picture
from tests.web.people import attach, box, file, messages, write

GIVE = """(target, [how, bytes]) => {
  const files = new DataTransfer();
  files.items.add(new File([new Uint8Array(bytes)], `${how}.png`, { type: "image/png" }));
  const options = { bubbles: true, cancelable: true, clipboardData: files, dataTransfer: files };
  target.dispatchEvent(how === "paste" ? new ClipboardEvent(how, options) : new DragEvent(how, options));
}"""


def send_picture(person, room, text):
    path = f"/v1/rooms/{room['id']}"
    upload = person.post(f"{path}/attachments", content=picture((800, 400)), headers={"Content-Type": "image/png"})
    message = {"id": "picture", "text": text, "attachments": [upload.raise_for_status().json()["id"]]}
    person.post(f"{path}/messages?wait=true", json=message).raise_for_status()


def test_pictures_are_chosen_pasted_and_dropped_and_go_without_text(guest, new_page):
    ana = guest("Ana")
    room = ana.create_room()
    page = ana.visit(new_page(), room)
    attach(page, file("wide.png", picture((600, 20))), file("unwanted.png", picture()))
    box(page).evaluate(GIVE, ["paste", list(picture((30, 30)))])
    page.get_by_role("log").evaluate(GIVE, ["drop", list(picture((20, 600)))])
    expect(page.locator(".previews img")).to_have_count(4)
    attach(page, file("fifth.png", picture()))
    expect(page.get_by_role("alert")).to_have_text("fifth.png was not attached. A message takes at most 4 pictures.")
    page.get_by_role("button", name="Remove unwanted.png").click()
    box(page).press("Enter")

    shown = messages(page).get_by_role("img", name="Picture from Ana")
    expect(shown).to_have_count(3)
    expect(shown.first).to_have_js_property("naturalWidth", 600)
    expect(page.locator(".previews img")).to_have_count(0)
    assert [each["width"] for each in ana.messages(room)[0]["attachments"]] == [600, 30, 20]
    frames = [each.bounding_box() for each in page.locator(".picture").all()]
    assert [(each["width"], each["height"]) for each in frames] == [(320, 96), (96, 96), (96, 260)]
    shown.last.click()
    expect(page.get_by_role("dialog").get_by_role("img")).to_have_js_property("naturalHeight", 600)


def test_a_refused_picture_says_why_and_the_text_waits(guest, new_page):
    ana = guest("Ana")
    room = ana.create_room()
    page = ana.visit(new_page(), room)
    attach(page, file("<b>notes</b>.pdf", b"%PDF", "application/pdf"))
    refusal = page.get_by_role("alert")
    expect(refusal).to_have_text("<b>notes</b>.pdf was not attached. A picture must be PNG, JPEG or WebP.")

    uploads = []
    page.route("**/attachments", lambda route: uploads.append(route))
    attach(page, file("broken.png", picture()[:30]))
    write(page, "look at this")
    with page.expect_response("**/attachments") as answer:
        uploads[0].continue_()
    expect(refusal).to_have_text(f"broken.png was not attached. {answer.value.json()['detail']}")
    expect(box(page)).to_have_value("look at this")
    assert ana.messages(room) == []


def test_a_picture_keeps_its_place_while_it_loads_fails_or_is_gone(guest, new_page):
    ana, page, downloads = guest("Ana"), new_page(), []
    room = ana.create_room()
    send_picture(ana, room, "my garden")
    page.route("**/attachments/*", lambda route: downloads.append(route))
    with page.expect_request("**/attachments/*"):
        frame = ana.visit(page, room).locator(".picture")
    sizes = [frame.bounding_box()]
    downloads[0].abort()
    page.unroute("**/attachments/*")
    frame.get_by_role("button", name="Try again").click()
    expect(frame.get_by_role("img", name="Picture from Ana: my garden")).to_have_js_property("naturalWidth", 800)
    sizes.append(frame.bounding_box())

    page.route("**/attachments/*", lambda route: route.continue_(url=f"{route.request.url[:-4]}0000"))
    page.reload()
    expect(frame).to_have_text("This picture was erased")
    sizes.append(frame.bounding_box())
    assert [(size["width"], size["height"]) for size in sizes] == [(320, 160)] * 3


def test_an_open_page_drops_what_an_erased_person_said(stack, guest, new_page):
    ana, bruno, carla = guest("Ana"), guest("Bruno"), guest("Carla")
    room = ana.create_room()
    for person in (bruno, carla):
        person.join(room)
    send_picture(bruno, room, "@Ana my secret")
    carla.say(room, "@Ana goodbye")
    page = ana.visit(new_page(), room)
    log = page.get_by_role("log")
    expect(log.get_by_role("img", name="my secret")).to_be_visible()

    carla.delete(f"/v1/rooms/{room['id']}/members/me").raise_for_status()
    operator = {"Authorization": f"Bearer {stack.operator_token()}"}
    httpx.delete(f"{stack.url}/v1/people/{bruno.id}", headers=operator, trust_env=False).raise_for_status()
    expect(log).to_contain_text("This was erased")
    expect(page.locator(".chat")).not_to_contain_text("Bruno")
    expect(page.locator(".picture")).to_have_count(0)
    write(page, "@Cognia hello")
    expect(log).to_contain_text("@Cognia hello")
    expect(log).to_contain_text("goodbye")
