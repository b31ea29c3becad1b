"""A person at the API, and what a person does at the page."""

import json
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx
from playwright.sync_api import FilePayload, Locator, Page, expect
from websockets.sync.client import ClientConnection, connect

from sabia.local.dialogues.script import Dialogue, load_dialogue

ROOT = Path(__file__).parents[2]
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
INVESTMENT = "I want to invest R$ 20,000 for 3 years"


class Person(httpx.Client):
    def __init__(self, url: str, name: str) -> None:
        super().__init__(base_url=url, timeout=60, trust_env=False, verify=False)
        guest = self.post("/v1/guests", json={"name": name}).raise_for_status().json()
        self.url, self.id, self.token = url, guest["user_id"], guest["token"]
        self.headers["Authorization"] = f"Bearer {self.token}"

    def create_room(self, language: str = "en", **options: str) -> dict[str, str]:
        return self.post("/v1/rooms", json={"language": language, **options}).raise_for_status().json()

    def join(self, room: dict[str, str]) -> None:
        self.post(f"/v1/rooms/{room['id']}/members", json={"invite": room["invite"]}).raise_for_status()

    def say(self, room: dict[str, str], text: str) -> None:
        """Returns once the turn has closed."""
        message = {"id": uuid.uuid4().hex, "text": text}
        self.post(f"/v1/rooms/{room['id']}/messages?wait=true", json=message).raise_for_status()

    def messages(self, room: dict[str, str]) -> list[dict[str, Any]]:
        events = self.get(f"/v1/rooms/{room['id']}/events?limit=1000").raise_for_status().json()["events"]
        return [event for event in events if event["type"] == "message"]

    @contextmanager
    def follow(self, room: dict[str, str], **auth: object) -> Iterator[ClientConnection]:
        with connect(f"ws{self.url.removeprefix('http')}/v1/rooms/{room['id']}/stream", proxy=None) as socket:
            socket.send(json.dumps({"type": "auth", "token": self.token, **auth}))
            yield socket

    def visit(self, page: Page, room: dict[str, str]) -> Page:
        """Opens the room as someone who has been here before."""
        page.add_init_script(f"localStorage.setItem('sabia:token', {json.dumps(json.dumps(self.token))})")
        page.goto(f"{self.url}/#room={room['id']}")
        return live(page)


def serious_faults(page: Page, axe: Path) -> list[tuple[str, str, str]]:
    """Those of accessibility, as axe-core finds them."""
    page.evaluate(axe.read_text())
    found = page.evaluate("axe.run({preload: false, resultTypes: ['violations']})")["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    return [(each["id"], each["nodes"][0]["html"], each["nodes"][0]["failureSummary"]) for each in serious]


def dialogue(name: str) -> Dialogue:
    return load_dialogue(ROOT / "apps/cognia/dialogues" / f"{name}.yaml")


def live(page: Page) -> Page:
    expect(page.locator(".chat")).to_have_attribute("data-status", "live")
    return page


def box(page: Page) -> Locator:
    return page.locator("sabia-chat").locator("textarea")


def write(page: Page, text: str) -> None:
    box(page).fill(text)
    box(page).press("Enter")


def choose(place: Locator, item: str) -> None:
    """Picks from the menu of a message, a room or a member."""
    place.locator("[aria-haspopup=menu]").click()
    place.page.get_by_role("menuitem", name=item, exact=True).click()


def file(name: str, content: bytes, kind: str = "image/png") -> FilePayload:
    return {"name": name, "mimeType": kind, "buffer": content}


def attach(page: Page, *files: FilePayload) -> None:
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Attach a picture").click()
    chooser.value.set_files(list(files))


def messages(page: Page) -> Locator:
    return page.get_by_role("log").get_by_role("article")


def senders(page: Page) -> list[str]:
    return messages(page).evaluate_all("rows => rows.map(row => row.dataset.sender)")
