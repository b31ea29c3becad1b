"""One system, with a copy of the example shop, a copy that is kept out of review, and agents on a mock model."""

import re
import shutil
import uuid

import httpx
import pytest

from sabia.common import tokens
from tests.support import Stack
from tests.support.model import Model, serving
from tests.support.waiting import until
from tests.web.people import ROOT


@pytest.fixture(scope="package")
def shop(tmp_path_factory):
    folder = shutil.copytree(ROOT / "examples/support", tmp_path_factory.mktemp("apps") / "support")
    manifest = folder / "app.yaml"
    manifest.write_text(manifest.read_text().partition("webhooks:")[0])
    return folder


@pytest.fixture(scope="package")
def stack(tmp_path_factory, shop):
    model = Model()
    model.script = [["Use ", "a loop."]]
    with serving(model.app):
        settings = {"SABIA_RATE_LIMIT": "off", "SABIA_DEFAULT_APP": "support", "SABIA_LLM_MODEL": "mock"}
        settings |= {"SABIA_LLM_URL": model.url}
        with Stack(
            tmp_path_factory.mktemp("console"), apps=[shop], built_in=["trio"], env=settings, reload=True
        ) as running:
            yield running


class Caller(httpx.Client):
    def __init__(self, stack, name, **claims):
        self.id = f"{name}-{uuid.uuid4().hex[:6]}"
        self.token = tokens.sign(stack.setting("SABIA_JWT_SECRET"), self.id, name, 3600, **claims)
        headers = {"Authorization": f"Bearer {self.token}"}
        super().__init__(base_url=stack.url, headers=headers, timeout=60, trust_env=False, verify=False)

    def read(self, path, **query):
        return self.get(f"/v1/operator{path}", params=query).raise_for_status().json()

    def items(self, app="support"):
        return {item["text"]: item for item in self.read("/review", app=app, limit=100)["items"]}

    def open(self, app="support", **details):
        return self.post("/v1/rooms", json={"app": app, **details}).raise_for_status().json()["id"]

    def say(self, room, text):
        """Gives the message's `seq` and its `replies`."""
        message = {"id": uuid.uuid4().hex, "text": text}
        return self.post(f"/v1/rooms/{room}/messages?wait=true", json=message).raise_for_status().json()

    def parse(self, text):
        return self.post("/v1/parse", json={"app": "support", "text": text}).raise_for_status().json()


@pytest.fixture
def caller(stack):
    made = []
    yield lambda name, **claims: made.append(Caller(stack, name, **claims)) or made[-1]
    for each in made:
        each.close()


@pytest.fixture
def org():
    return uuid.uuid4().hex[:8]


@pytest.fixture
def ana(caller, org):
    return caller("Ana", org=org)


@pytest.fixture
def operator(caller):
    return caller("Olga", scope="operator")


@pytest.fixture
def confined(caller, org):
    return caller("Carla", scope="operator", org=org)


@pytest.fixture
def console(stack, new_page):
    """Opens a view: by the link that `sabia up` printed, or with a caller's token."""
    link = until(lambda: re.search(r"http://\S+/console#token=\S+", stack.output()))[0]

    def visit(view, who=None, **options):
        page = new_page(**options)
        page.goto(f"{stack.url}/console#token={who.token}" if who else link)
        page.get_by_role("heading", level=2).wait_for()
        assert "token" not in page.url
        page.evaluate("view => { location.hash = view }", view)
        page.locator(f"main[data-view={view.partition('?')[0]}]:not([aria-busy])").wait_for()
        return page

    return visit
