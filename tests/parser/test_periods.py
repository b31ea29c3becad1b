import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("six months", "duration P6M"),
        ("2 years", "duration P2Y"),
        ("18 months", "duration P18M"),
        ("90 days", "duration P90D"),
        ("1.500 days", "duration P1500D"),
        ("one hundred and twenty days", "duration P120D"),
        ("3 wks", "duration P3W"),
        ("2.5 years", "duration P30M"),
        ("two and a half years", "duration P30M"),
        ("a year and a half", "duration P18M"),
        ("half a year", "duration P6M"),
        ("1 year and 6 months", "duration P18M"),
        ("1 year, 6 months", "duration P18M"),
        ("a month and a half", "duration P1M15D"),
        ("6 months and 1 year", "duration P6M; duration P1Y"),
        ("a couple of years", "duration P2Y"),
        ("a decade", "duration P10Y"),
        ("a 2-year CDB", "duration P2Y"),
        ("an hour and a half", "duration PT90M"),
        ("45 min", "duration PT45M"),
        ("-2 years", "duration -P2Y"),
        ("99999 years", "duration P99999Y"),
        ("10k for 6m", "money 10000.00; duration P6M"),
        ("invest 1m for 2y", "money 1000000.00; duration P2Y"),
        ("500 a month for 2 years", "money 500.00; duration P2Y"),
        ("twice a year", ""),
        ("a second option", ""),
        ("wait a minute", ""),
    ],
)
def test_english(read, text, expected):
    assert read(text, "en") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 anos e meio", "duration P30M"),
        ("em seis meses", "duration P6M"),
        ("um ano e meio", "duration P18M"),
        ("meio ano", "duration P6M"),
        ("1 mes", "duration P1M"),
        ("dois semestres", "duration P12M"),
        ("de 2 a 3 anos", "duration P2Y; duration P3Y"),
        ("por 8h", "duration PT8H"),
        ("por 1h30", "duration PT90M"),
        ("meia hora", "duration PT30M"),
        ("252 dias úteis", "count 252"),
        ("um dia eu invisto", ""),
    ],
)
def test_portuguese(read, text, expected):
    assert read(text, "pt") == expected
