import pytest


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("tomorrow at 3pm", "date 2027-02-11; time 15:00"),
        ("the day after tomorrow", "date 2027-02-12"),
        ("next Friday", "date 2027-02-12"),
        ("Wednesday", "date 2027-02-10"),
        ("next Wednesday", "date 2027-02-17"),
        ("last Friday", "date 2027-02-05"),
        ("Friday next week", "date 2027-02-19"),
        ("March 3rd", "date 2027-03-03"),
        ("the twenty-second of January", "date 2028-01-22"),
        ("Feb 29", "date 2028-02-29"),
        ("on the 5th", "date 2027-03-05"),
        ("on 3/4", "date 2027-03-04"),
        ("22/04/2028", "date 2028-04-22"),
        ("in 2027-03-01", "date 2027-03-01"),
        ("the first Monday of next month", "date 2027-03-01"),
        ("next week", "date 2027-02-15..2027-02-21"),
        ("from 2 to 3pm", "time 14:00..15:00"),
        ("11-1pm", "time 11:00..13:00"),
        ("between 9 and 10:30 am", "time 09:00..10:30"),
        ("12am", "time 00:00"),
        ("at noon", "time 12:00"),
        ("quarter to 4 pm", "time 15:45"),
        ("at 3", "time 15:00|03:00"),
        ("at 09:30", "time 09:30"),
        ("tomorrow evening at 8", "date 2027-02-11; time 20:00"),
        ("good morning, at 8", "time 08:00|20:00"),
        ("at 5%", "percent 5"),
        ("from 2 to 3 years", "duration P2Y; duration P3Y"),
        ("it may work", ""),
    ],
)
def test_english_on_wednesday_10_february(read, text, expected):
    assert read(text, "en") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("sexta às 15h30", "date 2027-02-12; time 15:30"),
        ("amanha as 9", "date 2027-02-11; time 09:00"),
        ("depois de amanhã", "date 2027-02-12"),
        ("segunda-feira que vem", "date 2027-02-15"),
        ("dia 3 de março", "date 2027-03-03"),
        ("dia 3/4", "date 2027-04-03"),
        ("3 da tarde", "time 15:00"),
        ("meio-dia e meia", "time 12:30"),
        ("das 14h às 15h30", "time 14:00..15:30"),
        ("a segunda coisa", ""),
    ],
)
def test_portuguese_on_wednesday_10_february(read, text, expected):
    assert read(text, "pt") == expected


@pytest.mark.parametrize(
    ("zone", "today"),
    [("America/Sao_Paulo", "2027-02-10"), ("Pacific/Auckland", "2027-02-11"), ("../no/such", "2027-02-10")],
)
def test_today_is_the_speakers_own(read, zone, today):
    assert read("today", time_zone=zone) == f"date {today}"
