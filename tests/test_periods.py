from datetime import date

import pytest

from sabia.errors import SabiaError
from sabia.periods import Period


@pytest.mark.parametrize("text", ["P1Y", "P18M", "P2W", "P40D", "P1Y2M3W4D", "P0D"])
def test_a_period_is_written_as_it_was_read(text):
    assert str(Period.parse(text)) == text


@pytest.mark.parametrize("text", ["", "P", "1Y", "P1.5Y", "P-1D", "PT1H", "P1D1Y", "P1Y\n", "P١Y", f"P{'9' * 5000}D"])
def test_anything_else_is_refused(text):
    with pytest.raises(SabiaError, match="is not a period"):
        Period.parse(text)


@pytest.mark.parametrize(
    ("start", "text", "end"),
    [
        ("2026-01-31", "P1M", "2026-02-28"),
        ("2028-01-31", "P1M", "2028-02-29"),
        ("2028-02-29", "P1Y", "2029-02-28"),
        ("2026-01-31", "P1M1D", "2026-03-01"),
        ("2026-12-15", "P40M", "2030-04-15"),
        ("2026-12-25", "P1W3D", "2027-01-04"),
    ],
)
def test_the_end_follows_the_calendar(start, text, end):
    assert Period.parse(text).after(date.fromisoformat(start)) == date.fromisoformat(end)


@pytest.mark.parametrize("text", ["P9000Y", "P99999999999999Y", "P99999999999999D"])
def test_an_end_beyond_the_calendar_is_a_plain_error(text):
    with pytest.raises(SabiaError, match="beyond the calendar"):
        Period.parse(text).after(date(2026, 1, 1))


def test_equal_periods_have_equal_approximate_days():
    assert Period(years=50).approximate_days == Period(months=600).approximate_days == 18_262
    assert Period(months=1, weeks=1, days=1).approximate_days == 38
