"""A third party's app, with its own view and no understanding, as the hub's default."""

import shutil

import httpx
import pytest
from playwright.sync_api import expect

from sabia.apps import load_app, load_apps
from sabia.errors import FileError, SabiaError
from sabia.sdk.testing import Chat
from sabia_hub.web_files import MAX_VIEW_BYTES, WebFiles
from tests.support import Stack
from tests.support.apps import write_app
from tests.web.people import ROOT, live, write

DICE = ROOT / "examples/dice"


def test_a_new_user_gets_the_default_app_and_its_view_and_nothing_is_parsed(tmp_path, new_page):
    settings = {"SABIA_DEFAULT_APP": "dice"}
    with Stack(tmp_path, apps=[DICE], built_in=[], env=settings) as stack:
        page = new_page()
        page.goto(stack.url)
        page.get_by_label("Your name").fill("Ana")
        page.keyboard.press("Enter")
        write(live(page), "3")
        expect(page.locator(".dice")).to_have_css("font-size", "44px")
        assert len(page.locator(".dice").inner_text().split()) == 3

        metrics = httpx.get(stack.processes("enforcer")[0]["metrics"], trust_env=False).text
        assert 'sabia_stage_seconds_count{stage="understand"} 0.0' in metrics
        with httpx.Client(base_url=stack.url, trust_env=False) as http:
            http.headers["Authorization"] = f"Bearer {http.post('/v1/guests', json={'name': 'Bo'}).json()['token']}"
            assert "dice has understanding turned off" in http.post("/v1/parse", json={"text": "3"}).text
            for path in ("bot.py", "%2e%2e/app.yaml"):
                assert http.get(f"/web/apps/dice/{path}").status_code == 404


def test_a_view_must_exist_within_the_folder_and_the_limit(tmp_path):
    for view, problem in (("view.js", "no file web/view.js"), ("../app.yaml", "give a path")):
        with pytest.raises(FileError, match=problem):
            load_app(write_app(tmp_path / "small", web={"view": view}), {})
    folder = shutil.copytree(DICE, tmp_path / "dice")
    (folder / "web/board.png").write_bytes(bytes(MAX_VIEW_BYTES + 1))
    with pytest.raises(SabiaError, match="more than 20 MB"):
        WebFiles({"dice": load_app(folder, {})})


def test_an_app_keeps_the_view_of_the_one_that_it_extends_or_replaces(tmp_path):
    apps = load_apps([ROOT / "examples/gold", write_app(tmp_path, name="arthur")])
    web = WebFiles(apps)
    assert web.views["cognia-gold"] == "apps/cognia-gold/comparison.js"
    assert web.views["arthur"] == "apps/arthur/stage.js"
    assert set(web.views.values()) <= web.files.keys()


def test_a_bot_in_the_apps_own_package_loads_and_its_examples_need_understanding(tmp_path):
    (tmp_path / "own_package").mkdir()
    code = "from sabia.sdk import Bot\nbot = Bot()\n@bot.on('hi', examples=['hi'])\nasync def hi(turn): ..."
    (tmp_path / "own_package/__init__.py").write_text(code)
    bots = {"one": {"name": "One", "role": "assistant", "run": "own_package:bot"}}
    with pytest.raises(SabiaError, match="one has examples"):
        Chat(write_app(tmp_path, bots, understanding=False))
