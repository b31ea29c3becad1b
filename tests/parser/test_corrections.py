import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("not 300, 3000", "number 3000"),
        ("300, sorry, 3000", "number 3000"),
        ("300... 3000 actually", "number 3000"),
        ("invest 3000 not 300", "money 3000.00"),
        ("3000 instead of 300 reais", "money 3000.00 BRL"),
        ("not 2 years, 3", "duration P3Y"),
        ("5000 for 2 years, sorry, 3", "money 5000.00; duration P3Y"),
        ("5000 for 2 years, I mean 6000", "duration P2Y; money 6000.00"),
        ("5000 for 2 years, no wait, 6000 for 3 years", "money 6000.00; duration P3Y"),
        ("Monday, sorry, Tuesday", "date 2027-02-16"),
        ("5000 reais, sorry, dollars", "money 5000.00 USD"),
        ("5000 reais, not dollars", "money 5000.00 BRL"),
        ("not 300", ""),
        ("actually 3000", "number 3000"),
        ("why not 3000", "number 3000"),
        ("isn't 300 enough?", "number 300"),
        ("why don't I invest 500 or 600", "money 500.00; money 600.00"),
        ("5000 with no tax, or 6000", "number 5000; number 6000"),
    ],
)
def test_english(read, text, expected):
    assert read(text, "en") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("300, na verdade 3000", "number 3000"),
        ("não 300, 3000", "number 3000"),
        ("300 não, 3000", "number 3000"),
        ("3000 e não 300", "number 3000"),
        ("500 reais, não dólares", "money 500.00 BRL"),
        ("não 3000", "number 3000"),
        ("10 mil, aliás, 20", "money 20000.00"),
        ("não quero 2 anos, quero 3", "duration P3Y"),
        ("por 1 ano ou é melhor 2 anos?", "duration P1Y; duration P2Y"),
    ],
)
def test_portuguese(read, text, expected):
    assert read(text, "pt") == expected
