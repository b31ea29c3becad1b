"""Arthur's face, voice and memory panel, with the real bot. Chromium has no speech engine, so one is simulated."""

import pytest
from playwright.sync_api import expect

from tests.support.pictures import picture
from tests.web.people import PHONE, attach, file, live, messages, serious_faults, write

SPEECH = """
window.spoken = [];
window.SpeechRecognition = class {
  static available = async () => window.onDevice ? "available" : "downloadable";
  start() { window.microphone = this; }
  abort() { window.microphone = null; }
};
window.hear = (transcript, isFinal) => microphone.onresult({ results: [Object.assign([{ transcript }], { isFinal })] });
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.getVoices = () => [{ lang: "en-US", localService: Boolean(window.onDevice) }];
speechSynthesis.speak = (utterance) => spoken.push(utterance);
speechSynthesis.cancel = () => spoken.at(-1)?.onerror({ error: "interrupted" });
"""
NO_SPEECH = "delete window.SpeechRecognition; delete window.webkitSpeechRecognition;"
# Which parts of the face change while the page's clock runs.
WATCH = """(face) => {
  window.moved = new Set();
  const note = ({ target, attributeName, oldValue }) =>
    target.getAttribute(attributeName) !== oldValue && moved.add(target.getAttribute("class"));
  new MutationObserver((changes) => changes.forEach(note)).observe(face, { subtree: true, attributeOldValue: true });
}"""


@pytest.fixture
def meet(guest, new_page):
    def open_room(*said, script="", clock=False, **options):
        person, page = guest("Ana"), new_page(**options)
        room = person.create_room(app="arthur")
        for text in said:
            person.say(room, text)
        if clock:
            page.clock.install()
        page.add_init_script(script)
        return person.visit(page, room)

    return open_room


def face(page):
    return page.locator(".arthur-face")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_by_keyboard_he_feels_remembers_sleeps_wakes_and_forgets(meet):
    page = meet("My name is Wilhelmina", "I am 31 years old", reduced_motion="reduce")
    memory = page.get_by_role("region", name="What he remembers")
    expect(memory.locator(".facts")).to_contain_text("Wilhelmina")
    write(page, "My dog <b>Rex</b> died yesterday and I am very sad")
    expect(face(page)).to_have_accessible_name("Arthur looks sad")
    expect(memory.locator(".episodes")).to_contain_text("My dog <b>Rex</b> died")
    expect(memory.locator(".short-term")).to_be_visible()

    button(page, "Sleep").press("Enter")
    expect(face(page)).to_have_accessible_name("Arthur is asleep")
    expect(memory.locator(".short-term")).to_have_count(0)
    page.reload()
    expect(face(live(page))).to_have_accessible_name("Arthur is asleep")
    expect(memory.locator(".episodes")).to_contain_text("Rex")

    attach(page, file("mug.png", picture()))
    write(page, "This is a mug")
    expect(memory.locator(".objects")).to_contain_text("mug")
    expect(face(page)).not_to_have_accessible_name("Arthur is asleep")
    write(page, "Show me a mug")
    expect(page.get_by_role("img", name="Picture from Arthur")).to_have_js_property("naturalWidth", 40)

    button(memory, "Forget me").press("Enter")
    button(page.get_by_role("dialog"), "Forget me").press("Enter")
    expect(memory).to_contain_text("Nothing yet")
    expect(memory).to_be_focused()
    expect(page.locator(".picture").last).to_have_text("This picture was erased")


def test_the_buttons_keep_private_and_forget_in_a_shared_room(guest, new_page):
    ana = guest("Ana")
    room = ana.create_room(app="arthur")
    guest("Bruno").join(room)
    ana.say(room, "Arthur, my name is Wilhelmina")
    page = ana.visit(new_page(reduced_motion="reduce"), room)
    button(page, "Keep private").click()
    expect(page.get_by_text("Your profile facts are private").first).to_be_visible()

    memory = page.get_by_role("region", name="What he remembers")
    expect(memory.locator(".facts")).to_contain_text("Wilhelmina")
    button(memory, "Forget me").click()
    button(page.get_by_role("dialog"), "Forget me").click()
    expect(memory).to_contain_text("Nothing yet")


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_he_blinks_glances_and_moves_his_lips_unless_motion_is_reduced(meet, motion):
    page = meet(script=SPEECH, clock=True, reduced_motion=motion)
    face(page).evaluate(WATCH)
    page.clock.run_for(20_000)
    assert page.evaluate("[...moved].sort()") == ([] if motion == "reduce" else ["glance", "lashes", "opening"])

    button(page, "Voice").click()
    write(page, "Hello")
    expect(face(page)).to_have_attribute("data-mode", "talking")
    page.clock.run_for(1_000)
    page.evaluate("moved.clear()")
    page.clock.run_for(500)
    assert page.evaluate("moved.has('lips')") == (motion != "reduce")


def test_he_hears_and_speaks_and_never_listens_to_himself(meet):
    page = meet(script=SPEECH)
    button(page, "Voice").click()
    notices = page.locator(".arthur-notices")
    expect(notices).to_contain_text("may send your audio")
    expect(notices).to_contain_text("voice is an online one")
    page.evaluate("hear('who are', false)")
    expect(page.locator(".arthur-caption")).to_contain_text("who are")
    page.evaluate("hear('who are you', true)")
    expect(messages(page).first).to_contain_text("who are you")

    expect(face(page)).to_have_attribute("data-mode", "talking")
    assert page.evaluate("microphone") is None
    expect(messages(page).nth(1)).to_contain_text(page.evaluate("spoken[0].text"))
    page.evaluate("speechSynthesis.speak = (utterance) => utterance.onend(); spoken[0].onend()")
    expect(page.locator(".arthur-caption")).to_have_text("He is listening.")
    expect(face(page)).to_have_attribute("data-mode", "listening")

    button(page, "Voice").click()
    assert page.evaluate("microphone") is None
    page.evaluate("window.onDevice = true")
    button(page, "Voice").click()
    expect(page.locator(".arthur-caption")).to_have_text("He is listening.")
    assert page.evaluate("microphone.processLocally")
    expect(notices).to_be_empty()
    page.evaluate("microphone.onerror({ error: 'not-allowed' })")
    expect(notices).to_contain_text("The microphone is blocked")


def test_on_a_dark_phone_without_speech_all_is_in_reach_and_accessible(meet, web_tool):
    silent = "speechSynthesis.speak = (it) => it.onerror({ error: 'synthesis-failed' });"
    page = meet("My name is Wilhelmina", script=NO_SPEECH + silent, color_scheme="dark", **PHONE)
    button(page, "Voice").tap()
    write(page, "I won a prize today and I am so happy")
    expect(page.locator(".arthur-notices p")).to_contain_text(["no speech recognition", "no voice for Arthur"])
    for part in (face(page), messages(page).last, button(page, "Memory"), button(page, "Send")):
        expect(part).to_be_in_viewport(ratio=0.99)
    assert serious_faults(page, web_tool("axe-core/axe.min.js")) == []
    button(page, "Memory").tap()
    expect(page.get_by_role("dialog")).to_contain_text("I won a prize")
    assert serious_faults(page, web_tool("axe-core/axe.min.js")) == []
