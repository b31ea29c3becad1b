"""A service leaves a faulty app out, and serves the others."""

import pytest
from prometheus_client import REGISTRY

from sabia.common.settings import Settings
from sabia.room.limits import Limits
from sabia.runtime.apps import served_apps
from sabia_enforcer.rulebook import Rulebook


def serve(parent, apps):
    for name, files in apps.items():
        for path, text in files.items():
            (parent / name / path).parent.mkdir(parents=True, exist_ok=True)
            (parent / name / path).write_text(text)
    return served_apps(Settings(apps=[parent / name for name in apps]))


def is_reported(app):
    return REGISTRY.get_sample_value("sabia_app_faulty", {"app": app}) == 1


@pytest.mark.parametrize(
    ("name", "files"),
    [
        ("syntax", {"app.yaml": "name: [syntax"}),
        ("field", {"app.yaml": "name: field\nlangauges: [en]"}),
        ("replies", {"app.yaml": "name: replies", "en/replies.yaml": "- a list"}),
        ("empty", {"README": ""}),
    ],
)
def test_a_typo_costs_only_its_own_app(tmp_path, name, files):
    apps = serve(tmp_path, {name: files, "good": {"app.yaml": "name: good\nextends: base"}})
    assert {"good", "cognia"} <= apps.keys() and name not in apps
    assert is_reported(name) and not is_reported("good")


def test_an_app_is_not_served_without_the_faulty_one_that_changes_it(tmp_path):
    assert "travel" not in serve(tmp_path, {"mine": {"app.yaml": "name: travel\nextends: travel\ntitel: Mine"}})


def test_unsound_norms_cost_only_their_own_app(tmp_path):
    unsound = {"app.yaml": "name: unsound\nextends: base", "norms.yaml": "norms: [{id: x}]"}
    apps = serve(tmp_path, {"unsound": unsound, "good": {"app.yaml": "name: good\nextends: base"}})
    rulebook = Rulebook({name: apps[name] for name in ("unsound", "good")}, Limits())
    assert rulebook.get("good") and not rulebook.get("unsound") and is_reported("unsound")
