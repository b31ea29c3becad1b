"""Trying a picture on the page at /docs."""

import json

from playwright.sync_api import expect

from tests.support.pictures import picture
from tests.web.people import file


def test_a_picture_is_uploaded_sent_and_shown(stack, new_page):
    page = new_page()
    page.goto(f"{stack.url}/docs")

    def call(method, path, body=None, upload=None, **parameters):
        route = page.locator(f".opblock-{method}").filter(has=page.locator(f'[data-path="{path}"]'))
        route.locator(".opblock-summary-control").click()
        for name, value in parameters.items():
            route.locator(f'[data-param-name="{name}"] input').fill(value)
        if upload:
            route.locator("input[type=file]").set_input_files(upload)
        if body:
            example = route.locator("textarea")
            expect(example).not_to_be_empty()
            example.fill(json.dumps(json.loads(example.input_value()) | body))
        route.get_by_role("button", name="Execute").click()
        return route.locator(".live-responses-table")

    def post(path, **options):
        return json.loads(call("post", path, **options).locator(".highlight-code code").inner_text())

    post("/v1/guests")
    room = post("/v1/rooms")["id"]
    cup = post("/v1/rooms/{id}/attachments", id=room, upload=file("cup.jpg", picture(kind="JPEG"), "image/jpeg"))
    assert (cup["width"], cup["height"]) == (40, 20)
    assert "seq" in post("/v1/rooms/{id}/messages", id=room, body={"attachments": [cup["id"]]})
    shown = call("get", "/v1/rooms/{id}/attachments/{attachment}", id=room, attachment=cup["id"])
    expect(shown.locator("img")).to_have_js_property("naturalWidth", 40)
