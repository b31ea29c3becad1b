import pytest


@pytest.mark.parametrize("language", ["en", "pt"])
@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("R$ 1.000,50", "money 1000.50 BRL"),
        ("R$ 1,000.50", "money 1000.50 BRL"),
        ("R$ 10.000", "money 10000.00 BRL"),
        ("R$10,000", "money 10000.00 BRL"),
        ("R$ 1.500", "money 1500.00 BRL"),
        ("R$ 1,500", "money 1500.00 BRL"),
        ("R$ 1.234.567", "money 1234567.00 BRL"),
        ("R$ 10 000", "money 10000.00 BRL"),
        ("R$ 99,9", "money 99.90 BRL"),
        ("R$ 0,001", "money 0.001 BRL"),
        ("1.5k", "money 1500.00"),
        ("1,5k", "money 1500.00"),
        ("50,0000?", "number 500000"),
        ("50.0000?", "number 500000"),
        ("R$ -500", "money -500.00 BRL"),
        ("-R$ 500", "money -500.00 BRL"),
        ("R$ 123456789012345678901234567890123", "money 123456789012345678901234567890123.00 BRL"),
        ("$20", "money 20.00 USD"),
        ("C$ 20", "money 20.00 CAD"),
        ("nzd$20", "money 20.00 NZD"),
        ("20€", "money 20.00 EUR"),
        ("20 SEK", "money 20.00 SEK"),
        ("$500 reais", "money 500.00 BRL"),
        ("110%", "percent 110"),
        ("1e3", "number 1000"),
        ("mp3 29km B3 https://example.org/2027/500", ""),
    ],
)
def test_digits_read_alike_in_both_languages(read, language, text, expected):
    assert read(text, language) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0.1 million", "money 100000.00"),
        ("eight thousand", "number 8000"),
        ("and 24?", "number 24"),
        ("1.500", "number 1500|1.5"),
        ("1,500", "number 1500"),
        ("invest 1.500", "money 1500.00"),
        ("invest about two hundred and fifty", "money 250.00"),
        ("invest half a million", "money 500000.00"),
        ("invest a million and three quarters", "money 1750000.00"),
        ("invest two point five million", "money 2500000.00"),
        ("invest -500", "money -500.00"),
        ("CDB - 500 reais", "money 500.00 BRL"),
        ("put in 2000", "money 2000.00"),
        ("I have 5000", "money 5000.00"),
        ("5 grand", "money 5000.00"),
        ("20 bucks", "money 20.00 USD"),
        ("5 dollars and 20 cents", "money 5.20 USD"),
        ("5000 Swiss francs", "money 5000.00 CHF"),
        ("TRY 5000", "number 5000"),
        ("5000 for 2 years, in euros", "money 5000.00 EUR; duration P2Y"),
        ("10 in 3 years", "money 10.00; duration P3Y"),
        ("5000 over 3 years", "money 5000.00; duration P3Y"),
        ("500 180 days", "money 500.00; duration P180D"),
        ("five thousand and two years", "money 5000.00; duration P2Y"),
        ("simulate 5000 for 24", "money 5000.00; number 24"),
        ("5000 at 110% of CDI for a year", "money 5000.00; percent 110; duration P1Y"),
        ("which one is better", ""),
        ("the safe one", ""),
        ("a real problem", ""),
        ("one", "number 1"),
    ],
)
def test_english(read, text, expected):
    assert read(text, "en") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("R$ 10 mil", "money 10000.00 BRL"),
        ("10 mil", "money 10000.00"),
        ("três mil e quinhentos reais", "money 3500.00 BRL"),
        ("tres mil e quinhentos reais", "money 3500.00 BRL"),
        ("1,500", "number 1500|1.5"),
        ("1,5 milhao", "money 1500000.00"),
        ("um milhão e meio de reais", "money 1500000.00 BRL"),
        ("2 milhões de dólares", "money 2000000.00 USD"),
        ("10 mil e 500", "money 10500.00"),
        ("10 mil e 2 anos", "money 10000.00; duration P2Y"),
        ("10 mil e 2 filhos", "money 10000.00; count 2"),
        ("50 conto", "money 50.00 BRL"),
        ("200 pila", "money 200.00 BRL"),
        ("um real", "money 1.00 BRL"),
        ("pelo menos 500 reais", "money 500.00 BRL"),
        ("mais ou menos 500 reais", "money 500.00 BRL"),
        ("menos 500 reais", "money -500.00 BRL"),
        ("investir até 2000", "money 2000.00"),
        ("cento e dez por cento do CDI", "percent 110"),
        ("quero fazer um investimento", ""),
        ("tenho uma dúvida", ""),
    ],
)
def test_portuguese(read, text, expected):
    assert read(text, "pt") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("5,000 for 1 or 2 years", "money 5000.00; duration P1Y; duration P2Y"),
        ("one or two years", "duration P1Y; duration P2Y"),
        ("1, 2 or 3 years", "duration P1Y; duration P2Y; duration P3Y"),
        ("12-18 months", "duration P12M; duration P18M"),
        ("2 years or 3", "duration P2Y; duration P3Y"),
        ("5 or 10 thousand", "money 5000.00; money 10000.00"),
        ("500 or 2 thousand", "money 500.00; money 2000.00"),
        ("between 5 thousand and 10 thousand", "money 5000.00; money 10000.00"),
        ("R$ 500 or 600", "money 500.00 BRL; money 600.00 BRL"),
        ("500 or 600 for a year", "money 500.00; money 600.00; duration P1Y"),
        ("100 or 110% of CDI", "percent 100; percent 110"),
        ("5000 and 2 years", "money 5000.00; duration P2Y"),
        ("50, 60 months", "money 50.00; duration P60M"),
    ],
)
def test_lists_share_what_is_said_once(read, text, expected):
    assert read(text, "en") == expected
