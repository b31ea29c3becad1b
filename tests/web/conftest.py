"""Chromium, and a site on another origin, around the real system."""

import os
import threading
from collections.abc import Callable, Iterator
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import Browser, BrowserContext, Page, expect, sync_playwright

from tests.support import Stack
from tests.web.people import ROOT, Person

_PATIENCE_MS = 45_000


@pytest.fixture(scope="module")
def browser_switches() -> list[str]:
    """A module may replace this."""
    return []


# Playwright holds this thread's event loop, so it must stop before another module's async tests start.
@pytest.fixture(scope="module")
def browser(chromium: str, browser_switches: list[str]) -> Iterator[Browser]:
    expect.set_options(timeout=_PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=browser_switches)


@pytest.fixture
def new_page(browser: Browser) -> Iterator[Callable[..., Page]]:
    """Each page is another person's browser. An uncaught error, or a breach of the page's policy, fails the test."""
    contexts: list[BrowserContext] = []
    faults: list[str] = []

    def open_page(**options: object) -> Page:
        contexts.append(browser.new_context(**{"locale": "en-US", **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(_PATIENCE_MS)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: faults.append(line.text) if "Content Security Policy" in line.text else None)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def guest(stack: Stack) -> Iterator[Callable[[str], Person]]:
    people: list[Person] = []

    def create(name: str) -> Person:
        people.append(Person(stack.url, name))
        return people[-1]

    yield create
    for person in people:
        person.close()


@pytest.fixture
def site(tmp_path: Path) -> Iterator[Callable[..., str]]:
    """Publishes a page's body on another origin, and gives its address."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()

        def publish(body: str, head: str = "") -> str:
            page = f'<!doctype html><html lang="en"><meta charset="utf-8">{head}<body>{body}'
            (tmp_path / "index.html").write_text(page)
            return f"http://127.0.0.1:{server.server_port}/"

        yield publish
        server.shutdown()


@pytest.fixture(scope="session")
def web_tool() -> Callable[[str], Path]:
    """A file from npm. Without it a test is skipped, except in CI."""

    def find(name: str) -> Path:
        path = ROOT / "node_modules" / name
        if not path.exists():
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{path} is missing. Install npm, then: make test")
        return path

    return find
