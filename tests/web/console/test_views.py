"""Each view in Chromium."""

import subprocess
import zipfile

import pytest
from playwright.sync_api import expect

from tests.support.stack import SABIA, clean_env
from tests.support.waiting import until
from tests.web.people import PHONE, live, messages, serious_faults, write

MARKUP = "<img src=x onerror=alert(1)> wibble"


def test_a_room_is_found_read_and_saved_as_a_dialogue_that_passes(ana, confined, console, stack, shop, tmp_path):
    room = ana.open(title="<b>Kettle</b>")
    ana.open(title="Another")
    for text in ("where is order A-10293?", MARKUP, "I want a refund"):
        ana.say(room, text)
    page = console("conversations", confined)
    expect(page.locator("tbody tr")).to_have_count(2)
    page.get_by_role("searchbox").fill("wibbles")
    page.keyboard.press("Enter")
    expect(page.locator("tbody tr")).to_contain_text([MARKUP.split()[-1]])
    expect(page.locator("tbody tr")).to_have_count(1)
    page.get_by_role("link", name="<b>Kettle</b>").press("Enter")

    expect(page.locator(".explained:focus .bubble")).to_have_text(MARKUP)
    expect(page.locator(".explained:focus .reading")).to_contain_text("No intent")
    asked = page.locator(".explained", has_text="where is order").locator(".reading")
    expect(asked).to_contain_text("order_statusfor the botsNormanswerHelper must answerTurn")
    expect(page.locator(".explained", has_text="being packed").locator(".reading")).to_contain_text("answerafter ")
    assert page.locator("main img").count() == 0

    with page.expect_download() as download:
        page.get_by_role("button", name="Save as a dialogue test").click()
    download.value.save_as(saved := tmp_path / download.value.suggested_filename)
    assert saved.read_text().count("matches:") == 3
    played = subprocess.run(
        [*SABIA, "test", saved, "--url", stack.url], env=clean_env(), capture_output=True, text=True
    )
    assert played.returncode == 0, played.stdout + played.stderr


def test_one_press_teaches_a_group_and_the_box_tries_it(ana, operator, console):
    room = ana.open()
    for text in ("Gimme the doubloons now", "gimme the doubloons now pal", "gimme the doubloons now"):
        ana.say(room, text)
    page = console("review?app=support", viewport={"width": 1280, "height": 400})
    page.locator("main").evaluate("main => { main.querySelector('.queue').style.paddingTop = '2000px' }")
    item = page.get_by_role("article", name="gimme the doubloons now")
    expect(item).to_contain_text("3 times")
    item.get_by_label("Another intent").select_option("refund")
    item.get_by_role("button", name="Teach").press("Enter")
    expect(item).to_have_count(0)
    expect(page.get_by_role("region", name="Try it")).to_contain_text("Read asrefund")
    expect(page.get_by_role("region", name="Try it")).to_be_in_viewport()
    assert not [text for text in operator.items() if "doubloons" in text]
    assert "order" in ana.say(room, "gimme the doubloons now")["replies"][0]["text"]

    with page.expect_download() as download:
        page.get_by_role("button", name="Export as the app’s files").click()
    with zipfile.ZipFile(download.value.path()) as files:
        assert b'refund:\n- "gimme the doubloons now"' in b"".join(map(files.read, files.namelist()))
    page.get_by_role("button", name="Take back “gimme the doubloons now”").click()
    until(lambda: operator.parse("gimme the doubloons now")["intent"] is None)


def test_a_slot_is_marked_by_selecting_its_words(ana, operator, console):
    ana.say(ana.open(), "flummox A-10293 gadzooks")
    page = console("review?app=support")
    item = page.get_by_role("article", name="flummox")
    item.get_by_text("Mark slots").click()
    item.get_by_label("The example to teach").evaluate("field => field.setSelectionRange(8, 16)")
    item.get_by_role("group", name="Mark as").get_by_role("button", name="order").click()
    item.get_by_label("Another intent").select_option("order_status")
    item.get_by_role("button", name="Teach").click()
    expect(page.get_by_role("region", name="Taught so far")).to_contain_text("flummox [A-10293](order) gadzooks")
    expect(page.get_by_role("region", name="Try it")).to_contain_text("order_statusSlotsorder: A-10293")


def test_a_taught_addressee_decides_among_people(ana, caller, org, confined, console):
    bruno, shop = caller("Bruno", org=org), caller("Shop", scope="service", org=org)

    def among_people(text):
        room = shop.open(members=[{"id": who.id, "name": who.id, "role": "customer"} for who in (ana, bruno)])
        return ana.say(room, text)["replies"]

    # Which of these the model finds borderline changes when it is fitted again, and any one will do.
    tried = ("did it come?", "is it late?", "did we pay for it?", "is the box still outside?", "is the kettle late?")
    tried += ("where could it be?", "the parcel is late", "was the parcel late?", "did the kettle arrive?")
    for text in tried:
        among_people(text)
    text = until(lambda: [text for text, item in confined.items().items() if item["reason"] == "nearly"])[0]
    assert not among_people(text)
    page = console("review?app=support&reason=nearly")
    page.get_by_role("article", name=text).get_by_role("button", name="The bots").click()
    expect(page.get_by_role("region", name="Try it")).to_contain_text("for the bots: 100%")
    assert among_people(text)


def test_what_if_shows_faults_and_changed_decisions_and_saves_nothing(ana, confined, console):
    room = ana.open()
    ana.say(room, "where is order A-10293?")
    page = console("norms?app=support", confined)
    page.locator(".node", has_text="offer-help").first.press("Enter")
    expect(page.get_by_role("region", name="Chosen norm")).to_contain_text("offer-help")
    page.get_by_role("button", name="What if").click()
    page.get_by_text("handoff/norms.yaml").click()
    expect(page.get_by_text("id: ask-for-human")).to_be_visible()
    editor, result = page.get_by_role("textbox"), page.get_by_role("region", name="Result")
    quiet = "norms:\n  - id: quiet\n    because: Hush.\n    when: {intent: order_status}\n    forbid: {who: bots}\n"
    for source, shown in (
        ("norms: [", "invalid YAML"),
        (quiet, "conflict"),
        (quiet + "    overrides_all: true\n", "helper obliged by answer → forbidden by quiet"),
    ):
        editor.fill(source)
        page.get_by_role("button", name="Check and replay").click()
        expect(result).to_contain_text(shown)
    assert "quiet" not in confined.get("/v1/operator/norms?app=support").text.replace("bots-quiet", "")
    result.get_by_role("link", name="Ana: where is order").click()
    expect(page.locator(".explained:focus")).to_contain_text("where is order")


def test_a_waiting_room_is_claimed_answered_and_handed_back(ana, confined, operator, console):
    room = ana.open(title=ana.id)
    page = console("inbox", operator)
    ana.say(room, "refund order A-10293")
    page.get_by_role("listitem").filter(has_text=ana.id).get_by_role("button", name="Claim").press("Enter")
    live(page)
    assert confined.post(f"/v1/operator/rooms/{room}/claim").status_code == 409
    assert confined.post(f"/v1/operator/rooms/{room}/seat").status_code == 409
    write(page, "I am looking into it")
    expect(messages(page).last).to_contain_text("I am looking into it")
    page.get_by_role("button", name="Approve refund").click()
    expect(messages(page).last).to_contain_text("Olga approved the refund")
    page.get_by_role("button", name="Hand back to the bots").click()
    expect(page.get_by_text("Claim a room to answer it here")).to_be_visible()

    assert [member["name"] for member in ana.get(f"/v1/rooms/{room}").json()["members"] if not member["bot"]] == ["Ana"]
    assert ana.say(room, "where is order A-10294?")["replies"]
    changes = [each["action"] for each in confined.read("/audit")["entries"] if each["name"] == "Olga"]
    assert {"claim_as_operator", "stream", "send_message", "hand_back"} <= set(changes)


@pytest.mark.parametrize("options", [{}, {"color_scheme": "dark", "locale": "pt-BR", **PHONE}], ids=["light", "dark"])
def test_every_view_is_accessible_and_fits(options, ana, confined, operator, console, web_tool):
    room = ana.open()
    for text in ("where is order A-10293?", MARKUP, "refund order A-10294"):
        ana.say(room, text)
    until(lambda: confined.read("/overview", app="support")["intents"])
    page = console("audit", operator, **options)
    views = ("overview", f"conversations?room={room}", "review", "conversations", "norms", "inbox", "norms?tab=what-if")
    for view in (*views, "audit"):
        page.evaluate("view => { location.hash = view }", view)
        expect(page.locator(f"main[data-view={view.partition('?')[0]}] h2")).to_be_focused()
        assert not serious_faults(page, web_tool("axe-core/axe.min.js")), view
        assert page.locator("main").evaluate("main => main.scrollWidth <= main.clientWidth"), view
    expect(page.locator("h2")).to_have_text("Auditoria" if options else "Audit log")


def test_a_token_without_the_scope_is_told_so(ana, operator, stack, new_page):
    page = new_page()
    page.goto(f"{stack.url}/console")
    for who in (ana, operator):
        page.get_by_label("Access token").fill(who.token)
        page.keyboard.press("Enter")
        expect(page.get_by_text("needs a token with the scope" if who is ana else "Top intents")).to_be_visible()
