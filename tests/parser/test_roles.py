import pytest

from sabia.v1.understanding_pb2 import Utterance


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I'm 35 years old and want to invest 5000 for 2 years", "age 35; money 5000.00; duration P2Y"),
        ("im 35 and have 5k", "age 35; money 5000.00"),
        ("my son is 5", "age 5"),
        ("3 years ago", "date 2024-02-10"),
        ("in 2030", "year 2030"),
        ("in 2030 days", "duration P2030D"),
        ("the 4 of us want 2000 each for 3 years", "count 4; money 2000.00; duration P3Y"),
        ("2 kids, 5000 for a year", "count 2; money 5000.00; duration P1Y"),
    ],
)
def test_english(read, text, expected):
    assert read(text, "en") == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("tenho 35 anos e quero investir 5000 por 2 anos", "age 35; money 5000.00; duration P2Y"),
        ("tenho 2 anos para investir 5 mil", "duration P2Y; money 5000.00"),
        ("meu filho tem 5", "age 5"),
        ("há 3 anos", "date 2024-02-10"),
        ("somos 4", "count 4"),
        ("até 2030", "year 2030"),
    ],
)
def test_portuguese(read, text, expected):
    assert read(text, "pt") == expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "I kept 3 cats for a year", "count 3; duration P1Y"),
        ("en", "Maria is 35", "age 35"),
        ("en", "my son who lives abroad is 5", "age 5"),
        ("en", "the term is 5 years", "duration P5Y"),
        ("pt", "Maria tem 5 anos", "age 5"),
        ("pt", "o contrato tem 5 anos", "duration P5Y"),
    ],
)
def test_the_tree_settles_what_the_rules_cannot(pipeline, read, language, text, expected):
    assert pipeline.draft(Utterance(language=language, text=text)).model
    assert read(text, language) == expected


@pytest.mark.parametrize("text", ["hello", "and 24?", "invest 5000 for 2 years", "my son is 5", "the 4 of us"])
def test_plain_messages_need_no_tree(pipeline, text):
    assert pipeline.draft(Utterance(language="en", text=text)).model is None
