from datetime import date

import pytest

from sabia.memory.dates import find_days
from sabia.memory.language import significant, tells_of_own_life

WEDNESDAY = date(2024, 5, 15)


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("en", "I am going on vacation with my dad to Glasgow", ["vacation", "dad", "Glasgow"]),
        ("en", "I didn’t see O'Brien's dog", ["see", "Brien", "dog"]),
        ("en", "We won! I won't lose", ["won", "lose"]),
        ("pt", "Eu fui à praia com meu irmão", ["praia", "irmão"]),
        ("de", "der Hund", ["der", "Hund"]),
        ("en", "?! 🙂", []),
    ],
)
def test_significant_words(language, text, words):
    assert list(significant(text, language).values()) == words


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [("en", "Fishing", "fish"), ("en", "bought", "buying"), ("pt", "pescaria", "pescar"), ("pt", "IRMÃO", "irmao")],
)
def test_forms_of_a_word_share_a_stem(language, one, other):
    assert significant(one, language).keys() == significant(other, language).keys()


@pytest.mark.parametrize(
    ("language", "text", "is_episode"),
    [
        ("en", "I went fishing with my dad", True),
        ("en", "My dog died", True),
        ("en", "How are you? We moved to Lisbon.", True),
        ("en", "Did I tell you about my trip to Lisbon?", False),
        ("en", "I think that is great, thanks", False),
        ("en", "The weather in Lisbon is mild", False),
        ("pt", "Viajei para Lisboa", True),
        ("pt", "Eu acho muito legal", False),
    ],
)
def test_episodes_are_statements_about_oneself(language, text, is_episode):
    assert tells_of_own_life(text, language) is is_episode


@pytest.mark.parametrize(
    ("language", "text", "first", "last"),
    [
        ("en", "yesterday", "2024-05-14", "2024-05-14"),
        ("en", "the day before yesterday", "2024-05-13", "2024-05-13"),
        ("en", "last week", "2024-05-06", "2024-05-12"),
        ("en", "last month", "2024-04-01", "2024-04-30"),
        ("en", "in June", "2023-06-01", "2023-06-30"),
        ("en", "on May 3rd, 2022", "2022-05-03", "2022-05-03"),
        ("en", "on 20 May", "2023-05-20", "2023-05-20"),
        ("en", "the last week of March 2021", "2021-03-01", "2021-03-31"),
        ("en", "on 31 February 2024", "2024-02-01", "2024-02-29"),
        ("en", "back in 2019", "2019-01-01", "2019-12-31"),
        ("pt", "em 7 de março de 2023", "2023-03-07", "2023-03-07"),
        ("pt", "no mês passado", "2024-04-01", "2024-04-30"),
    ],
)
def test_days_in_a_cue(language, text, first, last):
    days, _ = find_days(text, language, WEDNESDAY)
    assert (days.first.isoformat(), days.last.isoformat()) == (first, last)


@pytest.mark.parametrize("text", ["may I ask about April?", "we march at 12", ""])
def test_a_month_as_a_verb_or_a_name_is_no_date(text):
    assert find_days(text, "en", WEDNESDAY) == (None, text)
