"""A bot's draft as it grows, its activity, and the Stop button."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.support import Stack, until
from tests.support.dictation import SCRIBE, Dictation
from tests.web.people import PHONE, serious_faults


@pytest.fixture(scope="module")
def stack(tmp_path_factory):
    settings = {"SABIA_RATE_LIMIT": "off", "SABIA_DEFAULT_APP": "scribe"}
    with Stack(tmp_path_factory.mktemp("scribe"), apps=[SCRIBE], built_in=[], env=settings) as running:
        yield running


@pytest.fixture
def dictation():
    with closing(Dictation()) as serving:
        yield serving


def ask(person, room, dictation):
    person.post(f"/v1/rooms/{room['id']}/messages", json={"id": "m", "text": f"@scribe {dictation}"}).raise_for_status()
    until(lambda: dictation.requests)


def test_a_draft_grows_as_safe_markdown_for_everyone_and_becomes_one_message(new_page, guest, dictation, web_tool):
    ana, bruno = guest("Ana"), guest("Bruno")
    room = ana.create_room()
    page = ana.visit(new_page(), room)
    ask(ana, room, dictation)
    dictation.write("!Searching the web")
    expect(page.locator(".draft")).to_contain_text("Searching the web")
    dictation.write("A **bold** <img src=x onerror=alert(1)> [link](https://example.com)", "\\n\\n- one\\n- tw")
    expect(page.locator(".draft li")).to_have_text(["one", "tw"])
    expect(page.locator(".draft strong")).to_have_text("bold")
    expect(page.locator(".draft .step")).to_be_empty()
    assert page.locator(".draft :is(img, a)").count() == 0
    expect(page.get_by_role("button", name="Stop")).to_be_visible()
    assert serious_faults(page, web_tool("axe-core/axe.min.js")) == []

    bruno.join(room)
    late = bruno.visit(new_page(), room)
    expect(late.locator(".draft li")).to_have_text(["one", "tw"])
    expect(late.get_by_role("button", name="Stop")).to_be_hidden()
    page.context.set_offline(True)
    expect(page.locator(".chat")).to_have_attribute("data-status", "reconnecting")
    dictation.write("o")
    page.context.set_offline(False)
    for each in (page, late):
        expect(each.locator(".draft li")).to_have_text(["one", "two"])
    dictation.finish()
    for each in (page, late):
        expect(each.locator("[data-sender=scribe] a")).to_have_text("link")
        expect(each.locator(".draft")).to_have_count(0)
    expect(page.get_by_role("button", name="Stop")).to_be_hidden()


def test_the_button_stops_a_turn_in_portuguese_on_a_phone(new_page, guest, dictation):
    ana = guest("Ana")
    room = ana.create_room("pt")
    page = ana.visit(new_page(**PHONE, locale="pt-BR"), room)
    ask(ana, room, dictation)
    dictation.write("Era uma vez um **sabiá** que cantava. " * 30, "!Procurando o final")
    expect(page.locator(".draft .heading")).to_contain_text("escrevendo…")
    expect(page.get_by_text("Procurando o final")).to_be_in_viewport()
    page.get_by_role("button", name="Parar").tap()
    expect(page.get_by_text("A resposta de Scribe foi interrompida")).to_be_visible()
    expect(page.locator(".draft")).to_have_count(0)
    until(dictation.is_hung_up)
