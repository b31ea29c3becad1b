"""The travel app in the running system, and its utilities in the web chat."""

from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from sabia.planner import Agent, load_domain
from tests.web.people import Person, messages

SEAT = load_domain(Path(__file__).parents[2] / "apps/travel/seat.yaml")


def test_why_shows_the_utilities_and_a_seat_is_booked(stack, chromium):
    ana = Person(stack.url, "Ana")
    room = ana.post("/v1/rooms", json={"app": "travel"}).json()
    ana.say(room, "Book a flight to Lisbon tomorrow")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page(locale="en-US")
        page.set_default_timeout(45_000)
        ana.visit(page, room)
        question = messages(page).last
        question.get_by_role("button", name="Why?").click()
        expect(question).to_contain_text(f"ask-seat: {Agent(SEAT).decide().utility:g}, book-window: ", timeout=45_000)
        page.get_by_role("button", name="An aisle seat", exact=True).click()
        expect(messages(page).last).to_contain_text("an aisle seat to Lisbon", timeout=45_000)
    ana.close()
