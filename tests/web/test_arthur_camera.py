"""Arthur's camera: the real models in Chromium, whose fake camera plays a picture."""

import json
import re

import pytest
from PIL import Image, ImageOps
from playwright.sync_api import expect

from tests.web.people import ROOT, live, messages, write

FACES = ROOT.parent / "shared/data/faces"
KEEP_STREAMS = """
const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
window.streams = [];
navigator.mediaDevices.getUserMedia = async (wanted) => streams[streams.push(await open(wanted)) - 1];
"""
KEEP_STORED = """
const store = Storage.prototype.setItem;
window.stored = [];
Storage.prototype.setItem = function (key, value) { stored.push(value); store.call(this, key, value); };
"""


@pytest.fixture(scope="module")
def film(tmp_path_factory):
    """Chromium reads this file anew each time that the camera starts."""
    return tmp_path_factory.mktemp("camera") / "film.mjpeg"


@pytest.fixture(scope="module")
def browser_switches(film):
    fake = ["--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}"]
    return [*fake, "--deny-permission-prompts"]


@pytest.fixture(autouse=True)
def empty_wall(film):
    Image.new("RGB", (640, 480), "beige").save(film, "JPEG")


def camera(page):
    return page.get_by_role("button", name="Camera")


@pytest.mark.skipif(not FACES.is_dir(), reason=f"The photographs in {FACES} are not part of the project.")
def test_he_learns_a_face_knows_it_again_and_takes_another_for_a_stranger(guest, new_page, film):
    def appear(photo):
        if camera(page).get_attribute("aria-pressed") == "true":
            camera(page).click()
        ImageOps.pad(Image.open(FACES / f"{photo}.jpg"), (640, 480)).save(film, "JPEG", quality=90)
        camera(page).click()

    john, page, requests, frames = guest("John"), new_page(permissions=["camera"]), [], []
    page.context.on("request", lambda request: requests.append(request))
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: frames.append(frame)))
    page.add_init_script(KEEP_STORED)
    room = john.create_room(app="arthur")
    john.visit(page, room)
    log, last = page.get_by_role("log"), messages(page).last

    def has_face():
        return john.get(f"/v1/rooms/{room['id']}/panels/arthur").json()["face"]

    appear("a1")
    expect(log).to_contain_text("Hello stranger")
    expect(page.locator(".arthur-caption")).to_have_text("You look happy.")
    write(page, "My name is John")
    expect(last).to_contain_text("May I remember your face?")
    assert not has_face()
    write(page, "yes")
    expect(log).to_contain_text("I will remember your face")
    assert has_face()

    appear("a2")
    expect(log).to_contain_text("Greetings John! I recognise your face")
    appear("b1")
    expect(log).to_contain_text("I don't recognise your face")
    expect(last).to_contain_text("May I know your name?")

    assert all(request.url.startswith(f"{john.url}/") and len(request.url) < 200 for request in requests)
    assert {json.loads(frame)["type"] for frame in frames} <= {"auth", "ping", "typing"}
    writes = [request for request in requests if request.method not in ("GET", "HEAD")]
    # Beside its messages, the page sends only the number of the last one that was read.
    markers = [request for request in writes if request.url.endswith("/read")]
    assert all(re.fullmatch(r'{"seq":\d{1,3}}', marker.post_data) for marker in markers)
    sent = [request.post_data_json for request in writes if request not in markers]
    assert [message["text"] for message in sent] == ["Hello", "My name is John", "yes", "Hello", "Hello"]
    for message in sent:
        assert (set(message), set(message["senses"])) == ({"id", "text", "senses"}, {"face", "emotion"})
        assert [type(number) in (int, float) for number in message["senses"]["face"]] == [True] * 128
    assert [message["senses"]["emotion"] for message in sent] == ["joy"] * 3 + ["neutral"] * 2
    stored = page.evaluate("stored.join()")
    assert "My name is John" in stored
    assert "senses" not in stored


def test_embedded_under_a_strict_policy_it_is_off_until_asked_and_then_lets_go(guest, new_page, site):
    ana, page, fetched = guest("Ana"), new_page(permissions=["camera"]), []
    page.context.on("request", lambda request: fetched.append(request.url))
    page.add_init_script(KEEP_STREAMS)
    hub, socket = ana.url, ana.url.replace("http", "ws")
    policy = (
        f"default-src 'none'; script-src {hub} 'wasm-unsafe-eval'; worker-src blob: {hub}; style-src {hub}; "
        f"connect-src {hub} {socket}; img-src blob:"
    )
    head = f'<meta http-equiv="Content-Security-Policy" content="{policy}">'
    body = f'<script type="module" src="{hub}/web/sabia-chat.js"></script><sabia-chat token="{ana.token}" app="arthur">'
    page.goto(site(body, head))
    expect(camera(live(page))).to_have_attribute("aria-pressed", "false")
    assert page.evaluate("streams.length") == 0
    assert not [url for url in fetched if "/models/" in url]

    camera(page).click()
    expect(page.locator(".arthur-caption")).to_have_text("He sees no face.")
    expect(page.locator(".arthur-notices")).to_contain_text("The video stays on this device")
    assert page.evaluate("streams.map((stream) => stream.active)") == [True]
    expect(messages(page)).to_have_count(0)
    page.locator("sabia-chat").evaluate("chat => chat.remove()")
    assert page.evaluate("streams.map((stream) => stream.active)") == [False]


def test_a_camera_that_cannot_work_says_why(guest, new_page, film):
    def refused(reason):
        camera(page).click()
        expect(page.locator(".arthur-notices")).to_contain_text(reason)
        expect(camera(page)).to_have_attribute("aria-pressed", "false")

    ana = guest("Ana")
    page = ana.visit(new_page(), ana.create_room(app="arthur"))
    refused("The camera is blocked")
    page.context.grant_permissions(["camera"])
    page.context.route("**/face_expression_model.bin", lambda route: route.abort())
    refused("models could not run")
    film.unlink()
    refused("No camera was found")
    page.route("**/web/apps/arthur/assets/*", lambda route: route.fulfill(status=404))
    refused("sabia setup")


def test_only_the_worker_may_compile_webassembly_and_only_the_models_are_served(guest):
    ana = guest("Ana")
    page, worker = (ana.get(path).headers for path in ("/", "/web/apps/arthur/sight-worker.js"))
    assert "unsafe" not in page["content-security-policy"]
    assert "script-src 'self' 'wasm-unsafe-eval';" in worker["content-security-policy"]
    weights = ana.get("/web/models/face_expression_model.bin").raise_for_status()
    assert ana.get(weights.url, headers={"If-None-Match": weights.headers["etag"]}).status_code == 304
    assert ana.get("/web/models/age_gender_model.bin").status_code == 404
