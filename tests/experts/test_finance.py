import json
from dataclasses import replace
from datetime import date, timedelta
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal, localcontext
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sabia.errors import SabiaError
from sabia_experts.finance import Rates, simulate_cdb, simulate_savings
from sabia_experts.finance.business_days import business_days
from sabia_experts.finance.cdb import cdi_factors, daily_rate
from sabia_experts.finance.savings import anniversaries, monthly_yield
from sabia_experts.finance.simulation import MAX_GROWTH_POINTS
from sabia_experts.finance.taxes import income_tax_percent, iof_percent, tax_on

START = date(2026, 11, 16)
RATES = Rates(START, Decimal("13.75"), Decimal("13.65"), Decimal("0.6700"))
WORKED_EXAMPLES = Path(__file__).parents[3] / "shared/data/finance/worked-examples.jsonl"
day = date.fromisoformat
both = pytest.mark.parametrize("simulate", [simulate_savings, simulate_cdb])


@pytest.mark.skipif(not WORKED_EXAMPLES.exists(), reason="the published results are not part of the project")
def test_the_twelve_published_results_are_reproduced():
    examples = [json.loads(line) for line in WORKED_EXAMPLES.read_text().splitlines()]
    assert len(examples) == 12
    for example in examples:
        if example["kind"] == "cdi_factor":
            stretches = [(Decimal(cdi), days) for cdi, days in example["annual_cdi_pct_and_business_days"]]
            result = cdi_factors(stretches, Decimal(example["percent_of_cdi"]))[-1]
            if example["period"]:
                assert business_days(*map(day, example["period"])) == sum(days for _, days in stretches)
        else:
            result = monthly_yield(Decimal(example["selic_target"]), Decimal(example["tr_pct"]))
        assert str(result) == example["expected"], example


@pytest.mark.parametrize(
    ("days", "percent"), [(0, 100), (1, 96), (2, 93), (3, 90), (15, 50), (28, 6), (29, 3), (30, 0), (31, 0)]
)
def test_iof_falls_to_nothing_on_day_thirty(days, percent):
    assert iof_percent(days) == percent


@pytest.mark.parametrize(
    ("days", "percent"), [(30, "22.5"), (180, "22.5"), (181, 20), (360, 20), (361, "17.5"), (720, "17.5"), (721, 15)]
)
def test_income_tax_steps_down_after_each_boundary(days, percent):
    assert income_tax_percent(days) == Decimal(percent)
    result = simulate_cdb(Decimal(100_000), f"P{days}D", START, RATES)
    assert abs(result.tax - (result.gross - result.amount) * Decimal(percent) / 100) <= Decimal("0.005")


@pytest.mark.parametrize(("days", "tax"), [(1, "96.90"), (15, "61.25"), (29, "24.83"), (30, "22.50")])
def test_income_tax_applies_to_what_iof_leaves(days, tax):
    assert tax_on(Decimal(100), days) == Decimal(tax)


@pytest.mark.parametrize(
    ("selic", "tr", "percent"), [("8.51", "0", "0.5000"), ("8.5", "0", "0.4828"), ("13.75", "0.1692", "0.6700")]
)
def test_the_savings_rule_changes_above_a_selic_of_eight_and_a_half(selic, tr, percent):
    assert str(monthly_yield(Decimal(selic), Decimal(tr))) == percent


@pytest.mark.parametrize(
    ("deposit", "withdrawal", "count"),
    [
        ("2026-04-10", "2026-05-09", 0),
        ("2026-04-10", "2026-05-10", 1),
        ("2026-04-10", "2027-04-09", 11),
        ("2026-04-10", "2027-04-10", 12),
        ("2026-01-28", "2026-02-28", 1),
        ("2026-01-29", "2026-01-31", 0),
        ("2026-01-29", "2026-02-28", 0),
        ("2026-01-29", "2026-03-01", 1),
        ("2026-03-30", "2026-04-30", 0),
        ("2026-03-30", "2026-05-01", 1),
        ("2026-12-31", "2027-01-31", 0),
        ("2026-12-31", "2027-02-01", 1),
        ("2028-02-29", "2028-03-31", 0),
        ("2028-02-29", "2028-04-01", 1),
    ],
)
def test_savings_pay_on_anniversaries_only(deposit, withdrawal, count):
    assert anniversaries(day(deposit), day(withdrawal)) == count


@pytest.mark.parametrize(("period", "net"), [("P29D", "1000.00"), ("P1M", "1006.70"), ("P2M20D", "1013.44")])
def test_savings_compound_untaxed(period, net):
    result = simulate_savings(Decimal(1000), period, START, RATES)
    assert (result.gross, result.tax, result.net) == (Decimal(net), 0, Decimal(net))


@pytest.mark.parametrize(
    ("when", "count"),
    [
        ("2026-02-16", 0),  # Carnival
        ("2026-02-17", 0),
        ("2026-02-18", 1),
        ("2026-04-03", 0),  # Good Friday
        ("2026-06-04", 0),  # Corpus Christi
        ("2023-11-20", 1),  # A national holiday from 2024
        ("2024-11-20", 0),
        ("2026-12-24", 1),
        ("2026-12-25", 0),
        ("2026-12-26", 0),
        ("2026-12-31", 1),
    ],
)
def test_business_days_include_the_start_and_exclude_the_end(when, count):
    assert business_days(day(when), day(when) + timedelta(1)) == count


def test_business_days_add_up_across_years():
    assert business_days(day("2024-01-01"), day("2025-01-01")) == 253
    days = [START + timedelta(offset) for offset in range(1200)]
    assert business_days(START, days[-1] + timedelta(1)) == sum(business_days(one, one + timedelta(1)) for one in days)


@pytest.mark.parametrize("share", [Decimal(100), Decimal("103.5"), Decimal(300)])
def test_a_long_cdb_equals_the_rule_applied_day_by_day(share):
    result = simulate_cdb(Decimal(10**8), "P50Y", START, RATES, share)
    with localcontext(prec=80):
        factor = Decimal(1)
        for _ in range(business_days(START, result.end)):
            factor = (factor * (1 + daily_rate(RATES.cdi) * share / 100)).quantize(Decimal("1e-16"), ROUND_DOWN)
        assert result.gross == factor.quantize(Decimal("1e-8"), ROUND_HALF_UP) * 10**8


def test_the_data_of_a_cdb():
    # One business day at 13.65% a year is 0.050788%. IOF takes 96% of the gain, and income tax 22.5% of the rest.
    assert simulate_cdb(Decimal(100_000), "P1D", START, RATES).data() == {
        "amount": "100000.00",
        "period": "P1D",
        "start": "2026-11-16",
        "end": "2026-11-17",
        "gross": "100050.79",
        "tax": "49.22",
        "net": "100001.57",
        "rates": {"as_of": "2026-11-16", "cdi": "13.65", "percent_of_cdi": "100"},
        "insured_up_to": "250000.00",
        "growth": [["2026-11-16", "100000.00"], ["2026-11-17", "100001.57"]],
    }


def test_the_data_of_savings_names_the_monthly_rate():
    data = simulate_savings(Decimal(50), "P6M", START, RATES).data()
    assert (data["rates"], data["tax"]) == ({"as_of": "2026-11-16", "monthly": "0.6700"}, "0.00")


@both
def test_new_rates_are_not_answered_from_the_cache(simulate):
    lower = replace(RATES, cdi=Decimal(10), savings_monthly=Decimal("0.5"))
    assert simulate(Decimal(1000), "P1Y", START, RATES).net > simulate(Decimal(1000), "P1Y", START, lower).net


def test_interest_counts_towards_the_insured_limit():
    assert not simulate_savings(Decimal(250_000), "P29D", START, RATES).exceeds_insurance
    assert simulate_savings(Decimal(250_000), "P1M", START, RATES).exceeds_insurance


@both
@settings(deadline=None, max_examples=60)
@given(start=st.dates(date(2020, 1, 1), date(2040, 1, 1)), days=st.integers(1, 400) | st.integers(1, 18_000))
def test_each_growth_point_is_what_a_withdrawal_on_that_day_pays(simulate, start, days):
    result = simulate(Decimal("1234.56"), f"P{days}D", start, RATES)
    assert len(result.growth) <= MAX_GROWTH_POINTS
    assert (result.growth[0], result.growth[-1]) == ((start, result.amount), (start + timedelta(days), result.net))
    when, net = result.growth[len(result.growth) // 2]
    assert simulate(result.amount, f"P{(when - start).days}D", start, RATES).net == net


def test_the_largest_simulation_keeps_its_cents():
    result = simulate_cdb(Decimal(10**15), "P100Y", START, replace(RATES, cdi=Decimal(100)), Decimal(1000))
    assert result.data()["net"][-3] == "."


@both
@pytest.mark.parametrize(
    ("amount", "period", "cause"),
    [
        ("-5", "P1Y", "amount"),
        ("0.001", "P1Y", "amount"),
        ("NaN", "P1Y", "amount"),
        ("1e500", "P1Y", "amount"),
        ("5", "P0D", "period"),
        ("5", "P101Y", "period"),
        ("5", "a year", "period"),
    ],
)
def test_absurd_input_is_refused(simulate, amount, period, cause):
    with pytest.raises(SabiaError, match=cause):
        simulate(Decimal(amount), period, START, RATES)


@pytest.mark.parametrize("share", ["0", "-100", "1001", "NaN"])
def test_an_absurd_share_of_cdi_is_refused(share):
    with pytest.raises(SabiaError, match="share of CDI"):
        simulate_cdb(Decimal(5), "P1Y", START, RATES, Decimal(share))
