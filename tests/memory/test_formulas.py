"""The paper's formulas, against values worked from them."""

import math
from datetime import UTC, datetime

import pytest

from sabia.memory import Event, Kind, Medium, Resource
from sabia.memory.formulas import activation, consolidated_weight, is_forgotten
from sabia.memory.policies import POLICIES, consolidate
from sabia.memory.short_term import attend


def resources(weight, *words):
    return [Resource(Medium.WORD, word, word, weight) for word in words]


def test_activation_is_the_logarithm_of_itself_plus_one_at_each_tick():
    # ln 2, ln 1.6931, ln 1.5266, and so on.
    worked = [1, 0.6931, 0.5266, 0.4230, 0.3528, 0.3022, 0.2640, 0.2343, 0.2105, 0.1910]
    assert [activation(ticks, tick=1) for ticks in range(10)] == pytest.approx(worked, abs=1e-4)


@pytest.mark.parametrize(("seconds", "tick", "expected"), [(1.9, 2, 1), (2, 2, 0.6931), (60, 30, 0.5266), (-5, 2, 1)])
def test_only_whole_ticks_count(seconds, tick, expected):
    assert activation(seconds, tick) == pytest.approx(expected, abs=1e-4)


def test_a_long_absence_agrees_with_ticking_through_it():
    value = 1.0
    for _ in range(50_000):
        value = math.log(value + 1)
    assert activation(50_000, tick=1) == pytest.approx(value, rel=1e-4)
    assert 0 < activation(1e12, tick=0.001) < value


@pytest.mark.parametrize(
    ("weight", "active", "expected", "forgotten"),
    [
        (0.9, 0.19, 0.6419, False),
        (0.9, 0.2, 0.9, False),
        (0.1, 0.19, 0.0953, True),
        (0.1, 1, 0.1, True),
        (0.21, 0.1, 0.1906, True),
        (0.2, 1, 0.2, False),
    ],
)
def test_sleep_lowers_the_weight_of_what_is_inactive(weight, active, expected, forgotten):
    after = consolidated_weight(weight, active)
    assert after == pytest.approx(expected, abs=1e-4)
    assert is_forgotten(after) is forgotten


def test_an_eighth_resource_displaces_the_lightest_and_of_those_the_stalest():
    places = attend([], resources(0.9, "heavy"), 0, now=0)
    places = attend(places, resources(0.1, *"abcdef"), 1, now=1)
    places = attend(places, resources(0.1, "a", "g"), 2, now=2)
    assert [place.text for place in places] == ["heavy", *"cdefag"]


def test_a_resource_seen_again_is_active_again_and_no_lighter():
    places = attend([], resources(0.9, "cup"), 0, now=0)
    (place,) = attend(places, resources(0.1, "cup"), 1, now=30)
    assert (place.weight, place.since) == (0.9, 30)


def test_an_event_lasts_until_its_last_resource_is_forgotten():
    held = tuple(resources(0.21, "dad", "Glasgow"))
    event = Event(0, datetime.now(UTC), Kind.LEARNING, "my dad in Glasgow", held, meaning=b"vector")
    partly = consolidate(event, {"dad": 1.0}, POLICIES["paper"])
    assert (partly.words, partly.text, partly.meaning) == (["dad"], "dad", b"")
    assert consolidate(partly, {}, POLICIES["paper"]) is None
