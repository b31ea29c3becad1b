"""Buckets that refuse, and buckets that hold back, on a clock that the test moves."""

from types import SimpleNamespace

import pytest

from sabia_hub import rates
from sabia_hub.problems import Problem
from sabia_hub.rates import Pace, RateLimit


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(rates, "time", clock)
    return clock


def test_a_refusal_costs_no_token(clock):
    limit = RateLimit("calls", 0.5, 1, enabled=True)
    limit.spend("ana")
    for _ in range(5):
        with pytest.raises(Problem, match="Too many calls") as refusal:
            limit.spend("ana")
    clock.now += refusal.value.retry_after
    limit.spend("ana")
    assert clock.now == 2


def test_a_flood_is_spaced_out_holds_up_nobody_else_and_is_forgiven(clock):
    pace = Pace(4, 2, 1, enabled=True)
    assert [pace.delay("flood") for _ in range(8)] == [0, 0, 0.25, 0.5, 0.75, 1, 1, 1]
    assert pace.delay("other") == 0
    clock.now += 1.25
    assert pace.delay("flood") == 0


def test_with_limits_off_nothing_waits(clock):
    pace = Pace(1, 1, 1, enabled=False)
    assert [pace.delay("flood") for _ in range(3)] == [0, 0, 0]
