"""The npm package as its users get it: packed, installed into examples/react, and served from another origin."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from tests.support import Stack, until
from tests.web.people import INVESTMENT, ROOT, live, messages, write

_LEFT_BEHIND = shutil.ignore_patterns("node_modules", "dist", "*.tgz")
_INSTALL = ("npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline")
_VITE = ("node", "node_modules/vite/bin/vite.js")

_TYPED_USES = """
import type { Message } from "sabia-chat";
import { SabiaClient } from "https://chat.example.com/web/client.js";
import { useRoom } from "sabia-chat/react";

const client = new SabiaClient({ token: async () => "token" });
export const useLast = (): Message | undefined => useRoom(client, "room").messages.at(-1);
document.querySelector("sabia-chat")?.addEventListener("sabia-open", (event) => event.detail.send("hello"));
export const good = <sabia-chat theme="dark" ref={(chat) => void chat?.connection?.send("hello")} />;
// @ts-expect-error There is no such theme.
export const badTheme = <sabia-chat theme="pink" />;
// @ts-expect-error A room's id is a string.
export const badId = client.open(7);
"""
_ON_A_SERVER = """
import { createElement } from "react";
import { renderToString } from "react-dom/server";
import { SabiaClient } from "sabia-chat";
import "sabia-chat/element";
import { useRoom } from "sabia-chat/react";

const client = new SabiaClient({ hub: "https://chat.example.com" });
const Page = () => createElement("sabia-chat", { app: "cognia" }, useRoom(client, "room").status);
console.log(renderToString(createElement(Page)));
"""


def run(folder: Path, *command: str, **env: str) -> str:
    done = subprocess.run(command, cwd=folder, env=os.environ | env, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, f"{' '.join(command)}\n{done.stdout}\n{done.stderr}"
    return done.stdout


@pytest.fixture(scope="module")
def checkout(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A copy of web/, in which `npm pack` has run."""
    if not shutil.which("npm"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("npm is not installed.")
    root = tmp_path_factory.mktemp("checkout")
    shutil.copytree(ROOT / "web", root / "web", ignore=_LEFT_BEHIND)
    shutil.copy(ROOT / "LICENSE", root)
    run(root / "web", "npm", "pack")
    return root


@pytest.fixture(scope="module")
def example(checkout: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("example") / "react"
    shutil.copytree(ROOT / "examples/react", folder, ignore=_LEFT_BEHIND)
    (tarball,) = checkout.glob("web/*.tgz")
    run(folder, *_INSTALL, str(tarball))
    return folder


@contextmanager
def served(example: Path, stack: Stack, mode: str) -> Iterator[str]:
    """Runs one of Vite's two servers, and gives its address."""
    settings = {"VITE_HUB": stack.url, "NO_COLOR": "1"}
    if mode == "preview":
        run(example, "npm", "run", "build", **settings)
    log = example / f"{mode}.log"
    with log.open("w") as output:
        command = [*_VITE, mode, "--host", "127.0.0.1", "--port", "0"]
        server = subprocess.Popen(command, cwd=example, env=os.environ | settings, stdin=subprocess.PIPE, stdout=output)
    with server:
        try:
            yield until(lambda: next((word for word in log.read_text().split() if word.startswith("http://")), None))
        finally:
            server.kill()


@pytest.mark.parametrize("mode", ["preview", "dev"])
def test_the_example_talks_through_the_element_and_the_hook(example, stack, new_page, mode):
    page, sockets = new_page(), []
    page.on("websocket", lambda socket: sockets.append(socket) if "/v1/rooms/" in socket.url else None)
    own = page.get_by_role("region", name="The hook's chat")
    with served(example, stack, mode) as address:
        page.goto(address)
        write(live(page), "what is cdb?")
        expect(own.get_by_role("listitem").first).to_have_text("Guest: what is cdb?")
        expect(own.get_by_role("listitem").last).to_contain_text("CDBExpert:")
        expect(page.locator(".chat")).to_have_css("display", "grid")

        own.get_by_label("Message").fill(INVESTMENT)
        own.get_by_role("button", name="Send").click()
        expect(messages(page).filter(has_text=INVESTMENT)).to_have_count(1)
        expect(own.get_by_role("listitem").filter(has_text=INVESTMENT)).to_have_text([f"Guest: {INVESTMENT}"])
        # CognIA's view, which comes from the hub, draws this table in the bundled element.
        expect(messages(page).get_by_role("table").first).to_be_visible()

        # StrictMode runs each effect twice under the dev server. Still the element and the hook have a socket each.
        assert len(sockets) == 2
        page.get_by_label("Show the hook's chat").uncheck()
        until(lambda: page.title() and [socket.is_closed() for socket in sockets].count(True) == 1)
        page.get_by_label("Show the hook's chat").check()
        expect(own.get_by_role("status")).to_have_text("live")
        expect(own.get_by_role("listitem").first).to_have_text("Guest: what is cdb?")

        # CognIA writes no Markdown, so some is put in its history, which a change of language loads again.
        page.route("**/events?*", _as_markdown)
        page.locator("sabia-chat").evaluate("chat => { chat.lang = 'pt' }")
        expect(messages(page).locator(".markdown strong").first).to_have_text("bundled")


def _as_markdown(route):
    response = route.fetch()
    events = [event | {"text": "**bundled**", "format": "markdown"} for event in response.json()["events"]]
    route.fulfill(response=response, json={"events": events})


@pytest.mark.parametrize("react", [19, 18])
def test_the_types_check_and_a_server_can_render(example, tmp_path, react):
    folder = shutil.copytree(example, tmp_path / "react", symlinks=True)
    if react == 18:
        # The tarball's path in package.json is relative, so this copy must be as deep as the first.
        run(folder, *_INSTALL, *(f"{name}@18" for name in ("react", "react-dom", "@types/react", "@types/react-dom")))
    (folder / "src/uses.tsx").write_text(_TYPED_USES)
    config = json.loads((folder / "tsconfig.json").read_text())
    config["compilerOptions"]["paths"] = {"https://chat.example.com/web/*": ["./node_modules/sabia-chat/dist/*"]}
    (folder / "tsconfig.json").write_text(json.dumps(config))
    run(folder, "npm", "run", "check")
    rendered = run(folder, "node", "--input-type=module", "--eval", _ON_A_SERVER)
    assert rendered.strip() == '<sabia-chat app="cognia">connecting</sabia-chat>'


def test_the_elements_types_do_not_need_react(example, tmp_path):
    shutil.copytree(example / "node_modules/sabia-chat", tmp_path / "node_modules/sabia-chat")
    (tmp_path / "page.mts").write_text('import "sabia-chat/element"; document.createElement("sabia-chat").token = "";')
    tsc = str(example / "node_modules/typescript/bin/tsc")
    assert run(tmp_path, "node", tsc, "--strict", "--noEmit", "--module", "nodenext", "page.mts") == ""


def test_the_package_has_its_licence_and_the_projects_version(example):
    installed = example / "node_modules/sabia-chat"
    assert {"LICENSE", "README.md"} <= {path.name for path in installed.iterdir()}
    version = json.loads((installed / "package.json").read_text())["version"]
    assert f'\nversion = "{version}"\n' in (ROOT / "pyproject.toml").read_text()


def test_neither_the_wheel_nor_the_hub_has_what_packing_leaves(checkout, stack):
    for name in ("pyproject.toml", "README.md", "tools/scripts/hatch_build.py"):
        (checkout / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, checkout / name)
    run(checkout, sys.executable, "-m", "hatchling", "build", "--target", "wheel")
    with zipfile.ZipFile(next(checkout.glob("dist/*.whl"))) as wheel:
        shipped = {name.split("/")[2] for name in wheel.namelist() if name.startswith("sabia_hub/web/")}
    assert {"sabia-chat.js", "chat", "index.html"} <= shipped
    assert not [name for name in shipped if name.startswith(("dist", "node_modules", "package", "sabia-chat-"))]
    assert httpx.get(f"{stack.url}/web/package.json", trust_env=False).status_code == 404
