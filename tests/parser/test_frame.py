import json

import pytest


def test_the_papers_example(parse):
    result = parse("I would like to invest 10 thousands in 40 months", with_tree=True)

    assert result.converted == "I would like to invest 10000 in 40 months"
    assert [(each.value, each.start, each.end) for each in result.numbers] == [("10000", 23, 27), ("40", 32, 33)]
    assert result.template == "I would like to invest #v in #dt months"
    assert [(each.kind, each.value, each.text) for each in result.entities] == [
        ("money", "10000.00", "10 thousands"),
        ("duration", "P40M", "40 months"),
    ]
    root = json.loads(result.tree)["like VERB ROOT"]
    assert root["I PRON nsubj"] == {}
    assert "10000 NUM dobj" in root["invest VERB xcomp"]


def test_the_template_masks_currencies_and_compound_periods(parse):
    result = parse("põe R$ 10 mil por dois anos e meio a 110%", "pt")

    assert result.converted == "põe R$ 10000 por 2 anos e meio a 110%"
    assert result.template == "põe #v por #dt anos a 110%"
    assert result.tree == ""


def test_repeated_words_all_stay_in_the_tree(parse):
    tree = parse("It is a big, big, big house", with_tree=True).tree

    assert tree.count('"big ') == 3


@pytest.mark.parametrize(
    ("language", "text", "is_question"),
    [
        ("en", "cdb?", True),
        ("en", "what is cdb", True),
        ("en", "hi, so can you help", True),
        ("en", "is it safe", True),
        ("en", "do it", False),
        ("en", "what a day", False),
        ("en", "I know what it is", False),
        ("pt", "o que e cdb", True),
        ("pt", "oi, vc sabe a taxa", True),
        ("pt", "5 mil rende quanto", True),
        ("pt", "quero investir", False),
    ],
)
def test_questions_need_no_mark(parse, language, text, is_question):
    assert parse(text, language).question is is_question
