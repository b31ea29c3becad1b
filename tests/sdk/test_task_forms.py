"""Exact forms, read with no room and no model."""

import re
from datetime import UTC, datetime

import pytest

from sabia.apps import load_apps
from sabia.sdk.tasks import Said, Slot, Span, Tasks
from sabia.sdk.tasks.forms import in_forms
from sabia.sdk.tasks.values import read_values
from sabia.v1.understanding_pb2 import Clause

tasks = Tasks()
people = Slot(several=True, known=True)
tasks.task("invite", slots={"person": people}, at_once=["invite {person}"])(None)
tasks.task("note", slots={"person": people, "text": "draft"}, at_once=["tell {person} that {text}"])(None)
tasks.task("list", at_once=["list the guests"])(None)


def said(*clauses):
    text = "".join(clauses)
    known = [Span(slot="person", value=m[0], start=m.start(), end=m.end()) for m in re.finditer("Ana|Bo", text)]
    places = [Clause(start=text.index(each), end=text.index(each) + len(each)) for each in clauses]
    words = load_apps()["assistant"].words["en"]
    return Said(text, 0, len(text), datetime.now(UTC), "en", words, known=known, clauses=places)


@pytest.mark.parametrize(
    ("clauses", "requests"),
    [
        (["invite Ana and Bo"], [("invite", {"person": ["Ana", "Bo"]})]),
        (["invite Ana and her dog"], []),
        (["invite trouble"], []),
        (["tell Ana that Bo and Ana won"], [("note", {"person": ["Ana"], "text": "Bo and Ana won"})]),
        (["invite Bo,", " and then list the guests"], [("invite", {"person": ["Bo"]}), ("list", {})]),
        (["invite Bo,", " but not yet"], []),
    ],
)
def test_a_form_accounts_for_every_word(clauses, requests):
    assert [(each.task, each.found.values) for each in in_forms(tasks.specs, said(*clauses))] == requests


def test_a_draft_may_follow_a_colon():
    assert read_values(tasks.specs["note"], said("a note: come at 3:30")).values == {"text": "come at 3:30"}
