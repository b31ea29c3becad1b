import pytest

from sabia.apps import load_app
from sabia.errors import FileError, SabiaError
from sabia.v1.understanding_pb2 import Utterance
from sabia_parser.pipeline import Pipeline
from sabia_parser.prepare import prepare

SPANISH = """\
numbers:
  decimal_mark: ","
  words: {un|uno|una: 1, dos: 2, cinco: 5, treinta: 30}
  multipliers: {mil: 1000}
  fractions: {medio|media: 2}
  plus: [y]
periods:
  units: {año|años: P1Y, mes|meses: P1M}
  lead_ins: [por|durante]
roles:
  age: ["tengo {years}"]
"""


def app_with(folder, language, grammar):
    (folder / "app.yaml").write_text(f"name: demo\nlanguages: [{language}]\n")
    (folder / language).mkdir()
    (folder / language / "topics.yaml").write_text("gold: [oro, gold]\n")
    if grammar is not None:
        (folder / language / "grammar.yaml").write_text(grammar, encoding="utf-8")
    return {"demo": load_app(folder, {})}


def test_an_app_brings_a_language_as_data(tmp_path):
    pipeline = Pipeline(app_with(tmp_path, "es", SPANISH))
    text = "tengo treinta y cinco años: cinco mil euros en oro por dos años y medio"

    [parse] = pipeline.parse([Utterance(app="demo", language="es", text=text)])

    assert [(each.value, each.currency) for each in parse.entities] == [("35", ""), ("5000.00", "EUR"), ("P30M", "")]
    assert parse.topics == ["gold"]


def test_an_app_adds_to_a_built_in_language_for_itself_alone(tmp_path):
    pipeline = Pipeline(app_with(tmp_path, "en", "periods:\n  units: {sprint|sprints: P2W}\n"))

    own, other = pipeline.parse([Utterance(app=app, language="en", text="3 sprints, a year") for app in ("demo", "")])

    assert [each.value for each in own.entities] == ["P6W", "P1Y"]
    assert "P6W" not in [each.value for each in other.entities]


def test_a_language_with_no_grammar_names_the_file_to_write(tmp_path):
    with pytest.raises(SabiaError, match=r"es/grammar\.yaml"):
        prepare(app_with(tmp_path, "es", None))


@pytest.mark.parametrize(
    ("grammar", "cause"),
    [
        ("numbers:\n  wordz: {uno: 1}", "unknown key"),
        ("numbers:\n  words: {uno: one}", "integer"),
        ("numbers:\n  multipliers: {mil: 0}", "greater than 0"),
        ("periods:\n  units: {año: year}", "should match"),
        ("roles:\n  age: ['tengo {yeers}']", "the slots are"),
        ("roles:\n  age: ['[tengo {years}']", "never closed"),
        ("idioms:\n  - '[hola]'", "not optional"),
        ("idioms:\n  - " + "a|b " * 20, "split it"),
    ],
)
def test_a_fault_in_a_grammar_names_its_line_and_cause(tmp_path, grammar, cause):
    with pytest.raises(FileError, match=cause) as raised:
        Pipeline(app_with(tmp_path, "es", grammar))

    assert raised.value.line == 2
