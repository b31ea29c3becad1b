import io
import json
import subprocess
import sys

import numpy as np
import pytest
from sklearn.svm import SVC
from threadpoolctl import threadpool_info, threadpool_limits
from typer.testing import CliRunner

from sabia.errors import SabiaError
from sabia.language.examples import Example, app_examples
from sabia.v1.understanding_pb2 import Query
from sabia_intent import models
from sabia_intent.arrays import from_bytes
from sabia_intent.classifiers import CLASSIFIERS, load_classifier
from sabia_intent.classifiers.word_vectors import mean_vector
from sabia_intent.cli import commands
from sabia_intent.corpus import Corpus
from sabia_intent.encoder import shared_encoder
from sabia_intent.interpreter import Interpreter
from sabia_intent.pipeline import Pipeline
from sabia_intent.prepare import prepare
from sabia_intent.training import Trainer
from sabia_intent.training.word_vectors import Grid, fit_radial_svm

SHOP = """
hours: [when do you open, what are your opening hours, what time do you close, are you open on sunday]
refund: [i want my money back, can i get a refund, how do i return this item, please refund my order]
delivery: [where is my parcel, when will my package arrive, track my delivery, my parcel has not arrived]
"""


def intents(app, *texts, language="en"):
    queries = [Query(app="shop", language=language, text=text) for text in texts]
    return [found.intent for found in Pipeline({"shop": app}).classify(queries)]


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_an_app_chooses_its_classifier(make_app, classifier):
    app = make_app({"app.yaml": f"name: shop\nsettings: {{intent_classifier: {classifier}}}", "en/examples.yaml": SHOP})
    found = intents(app, "what time do you open", "can i get my money back", "photosynthesis explained", "")
    assert found == ["hours", "refund", "", ""]


def test_an_unknown_classifier_is_named(make_app):
    with pytest.raises(SabiaError, match=r"intent_classifier is 'bert'; it can be cascade, 1nn, svm"):
        Pipeline({"shop": make_app({"app.yaml": "name: shop\nsettings: {intent_classifier: bert}"})})


@pytest.mark.parametrize(
    ("examples", "expected"),
    [
        ("", ["", "", ""]),
        ("hours: [what are your opening hours]", ["hours", "", ""]),
        ("hours: [what are your opening hours]\nrefund: [i want a refund]", ["hours", "refund", ""]),
    ],
)
def test_an_app_with_few_examples(make_app, examples, expected):
    app = make_app({"en/examples.yaml": examples})
    assert intents(app, "tell me the opening times", "refund me please", "who won the cup?") == expected


def test_a_small_portuguese_app_rejects_other_portuguese(make_app):
    examples = "horario: [qual o horário de funcionamento, que horas vocês abrem]"
    app = make_app({"app.yaml": "name: shop\nlanguages: [pt]", "pt/examples.yaml": examples})
    found = intents(app, "a que horas abre a loja", "quem ganhou a copa do mundo", "quero um bolo", language="pt")
    assert found == ["horario", "", ""]
    assert intents(app, "que horas vocês abrem", language="fr") == [""]


def test_the_encoder_runs_only_when_the_first_step_is_unsure(cognia):
    encoded = []

    def encode(text):
        encoded.append(text)
        return shared_encoder()(text)

    arrays = models.load_model(models.corpus_of(cognia, "en", app_examples(cognia, "en")))
    cascade = load_classifier("cascade", arrays, encode)
    assert cascade("please simulate 0 for 0 years").label == "simulate"
    assert cascade("is § hazardous").label == "risk"
    assert encoded == ["is § hazardous"]


@pytest.mark.parametrize("names", [("tax", "risk"), ("tax", "risk", "fees", "term", "yield")])
def test_the_svm_scores_as_scikit_learn_does(cognia, names):
    examples = app_examples(cognia, "en")
    corpus = Corpus.of("svm", "en", [each for each in examples if each.intent in names])
    texts = Corpus.of("svm", "en", examples[::25]).texts
    encode, grid = shared_encoder(), Grid()
    arrays = fit_radial_svm(corpus, encode, grid)
    reference = SVC(**grid.best).fit(arrays["means"], corpus.labels)
    expected = list(reference.predict([mean_vector(text, {}, encode) for text in texts]))
    ours = load_classifier("svm", arrays, encode)
    assert [ours(text).label for text in texts] == expected
    assert len(set(expected)) == len(names)


def test_the_digest_follows_the_data_and_not_its_order():
    one, two = Example("Invest 50", "a"), Example("goodbye", "b")

    def digest(*examples):
        return Corpus.of("cascade", "en", examples).digest

    assert digest(one, two) == digest(two, Example("invest R$ 70", "a")) != digest(one, Example("goodbye", "c"))


def test_a_pickle_is_never_loaded():
    file = io.BytesIO()
    np.savez(file, classes=np.array([{"a": 1}], dtype=object))
    with pytest.raises(ValueError, match="not a model"):
        from_bytes(file.getvalue())


def test_a_damaged_model_is_trained_anew(make_app, tmp_path, monkeypatch):
    shared_encoder()
    monkeypatch.setenv("SABIA_CACHE", str(tmp_path / "cache"))
    app = make_app({"en/examples.yaml": SHOP})
    models.bake(models.corpus_of(app, "en", app_examples(app, "en"))).write_bytes(b"PK")
    assert intents(app, "where is my package") == ["delivery"]


def test_too_many_examples_get_an_error():
    corpus = Corpus("cascade", "en", ("a",) * 25_001, ("b",) * 25_001)
    with pytest.raises(SabiaError, match="the limit is 25,000"):
        Trainer(shared_encoder()).fit(corpus)


def test_models_that_are_baked_side_by_side_each_sum_on_one_thread(cognia, monkeypatch):
    seen = []
    monkeypatch.setattr(Interpreter, "load", lambda *_: seen.extend(threadpool_info()))
    with threadpool_limits(2):
        prepare({"cognia": cognia})
    assert {each["num_threads"] for each in seen if each["user_api"] == "blas"} == {1}


def test_serving_a_baked_model_imports_no_trainer(cognia):
    prepare({"cognia": cognia})
    script = """
import sys, sabia_intent.service
from sabia.apps import load_apps
sabia_intent.service.Pipeline({"cognia": load_apps()["cognia"]})
print(sorted({"sklearn", "scipy", "spacy", "huggingface_hub"} & sys.modules.keys()))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


def evaluate(*arguments):
    return CliRunner().invoke(commands, ["eval", *map(str, arguments)], catch_exceptions=False).stdout


def test_eval_reports_on_a_test_file(tmp_path):
    train, test = tmp_path / "train.yaml", tmp_path / "test.csv"
    train.write_text(SHOP)
    test.write_text(
        "text,intent\nwhat time do you open,hours\ngive me a refund,refund\nhas my parcel arrived,delivery\n"
        "where is my parcel,refund\nexplain photosynthesis,oos\nwhen do you open,oos\n"
    )
    report = json.loads(evaluate("--train", train, "--test", test, "--json"))
    assert (report["accuracy"], report["accuracy_with_rejection"], report["oos_recall"]) == (0.75, 0.75, 0.5)
    assert report["most_confused"] == [{"intent": "refund", "taken_for": "delivery", "count": 1}]
    assert "refund as delivery" in evaluate("--train", train, "--test", test)


@pytest.mark.parametrize("classifier", CLASSIFIERS)
def test_leave_one_out_never_sees_the_example(tmp_path, classifier):
    train = tmp_path / "train.yaml"
    train.write_text("a: [red apple, red apples, a red apple]\nb: [fast car, fast cars, a fast car]\nc: [only this]")
    report = json.loads(evaluate("--train", train, "--leave-one-out", "--classifier", classifier, "--json"))
    assert report["in_scope_rows"] == 7
    assert "c" in [pair["intent"] for pair in report["most_confused"]]
    assert report["accuracy"] > 0.5


def test_eval_says_what_is_missing():
    with pytest.raises(SabiaError, match="either --test FILE or --leave-one-out"):
        evaluate("--app", "cognia")
