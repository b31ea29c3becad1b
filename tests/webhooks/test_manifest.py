"""`webhooks` in app.yaml."""

import pytest

from sabia.apps import load_app
from sabia.errors import FileError
from sabia.local.prepare import report_unusable_webhooks
from sabia_hub.routes.bots import _public_manifest
from tests.support.apps import write_app

HOOK = {"url": "http://127.0.0.1:1/private-path", "secret_env": "SHOP_SECRET"}


@pytest.mark.parametrize(
    ("webhooks", "advice"),
    [
        ([HOOK | {"events": ["mesage"]}], "no event type 'mesage'. Did you mean 'message'"),
        ([HOOK | {"events": []}], "at least one event type"),
        ([HOOK | {"url": "ftp://127.0.0.1"}], "http"),
        ([HOOK | {"secret_env": "whsec_c2VjcmV0"}], "not the secret itself"),
        ([HOOK | {"name": "A b"}], "use a letter"),
        ([{"url": HOOK["url"]}], "secret_env"),
        ([HOOK, HOOK], "a `name` of its own"),
        ([HOOK | {"name": f"n{number}"} for number in range(11)], "at most 10"),
    ],
)
def test_a_fault_is_named_with_its_line(tmp_path, webhooks, advice):
    with pytest.raises(FileError, match=advice) as raised:
        load_app(write_app(tmp_path, webhooks=webhooks), {})
    assert raised.value.line
    assert "c2VjcmV0" not in str(raised.value)


def test_an_extending_app_keeps_the_webhooks_unless_it_lists_its_own(tmp_path):
    base = load_app(write_app(tmp_path / "base", webhooks=[HOOK | {"name": "first"}]), {})

    def extended(**more):
        app = load_app(write_app(tmp_path / "more", name="more", extends="small", **more), {"small": base})
        return [hook.id for hook in app.manifest.webhooks]

    assert extended() == ["first"]
    assert extended(webhooks=[HOOK | {"name": "second"}]) == ["second"]
    assert extended(webhooks=[]) == []


@pytest.mark.parametrize("hello", [{}, {"whole_manifest": True}])
def test_a_remote_bot_learns_nothing_of_them(tmp_path, hello):
    told = _public_manifest(load_app(write_app(tmp_path, webhooks=[HOOK]), {}), "echo", hello)
    assert told["name"] == "small"
    assert not any(word in str(told) for word in ("webhooks", *HOOK.values()))


@pytest.mark.parametrize(
    ("secret", "advice"), [("", "SHOP_SECRET is not set"), ("whsec_a", "must be base64"), ("whsec_", "is empty")]
)
def test_sabia_up_names_a_variable_with_no_usable_secret(tmp_path, secret, advice):
    apps, hints = [load_app(write_app(tmp_path, webhooks=[HOOK]), {})], []
    report_unusable_webhooks(apps, {"SHOP_SECRET": "plain words"}, hints.append)
    report_unusable_webhooks(apps, {"SHOP_SECRET": secret}, hints.append)
    assert [advice in hint and "SHOP_SECRET" in hint for hint in hints] == [True]
