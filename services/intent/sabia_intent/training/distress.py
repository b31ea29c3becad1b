"""Fits the shipped model of distress: `make distress`, after a change to its examples, which are model-written."""

from __future__ import annotations

import random
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix, hstack
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict

from sabia.apps import load_apps
from sabia.language.examples import app_examples
from sabia.language.examples.csvfile import read_csv
from sabia.norms.vocabulary import DISTRESS
from sabia_intent.arrays import Arrays, pack_texts, to_bytes
from sabia_intent.distress import FOLDER, MODEL, word_features
from sabia_intent.encoder import shared_encoder
from sabia_intent.masking import mask
from sabia_intent.training.digest import digest_of

_FROM_EACH_APP = 1500
# The share of the look-alikes that may set it off when they are held out. Ordinary talk does so far less.
_FALSE_ALARMS = 0.04


def data_digest() -> str:
    return digest_of(FOLDER.glob("*.csv"))


def ordinary_talk() -> list[str]:
    texts: list[str] = []
    for app in load_apps().values():
        for language in app.understood_languages:
            own = [example.text for example in app_examples(app, language)]
            texts += random.Random(0).sample(own, min(len(own), _FROM_EACH_APP))
    return texts


def fit(statements: Sequence[str], look_alikes: Sequence[str], ordinary: Sequence[str]) -> Arrays:
    masked = [mask(text) for text in (*statements, *look_alikes, *ordinary)]
    kinds = np.repeat([0, 1, 2], [len(statements), len(look_alikes), len(ordinary)])
    words = DictVectorizer()
    sentences = np.array([each.sentence for each in shared_encoder().many(masked)])
    rows = hstack([words.fit_transform(map(word_features, masked)), csr_matrix(sentences)]).tocsr()
    model = LogisticRegression(C=10, max_iter=1000)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    held_out = cross_val_predict(model, rows, kinds == 0, cv=folds, method="decision_function")
    least = np.quantile(held_out[kinds == 1], 1 - _FALSE_ALARMS)
    for kind, name in enumerate(("statements", "look-alikes", "ordinary talk")):
        print(f"Held out, it takes {np.mean(held_out[kinds == kind] > least):.1%} of the {name} for distress.")
    weights = model.fit(rows, kinds == 0).coef_[0].astype(np.float32)
    count = len(words.feature_names_)
    return {
        "features": pack_texts(words.feature_names_),
        "word_weights": weights[:count],
        "vector_weights": weights[count:],
        "bias": np.array(model.intercept_[0] - least),
    }


def main() -> None:
    examples = [example for path in sorted(FOLDER.glob("*.csv")) for example in read_csv(path)]
    statements = [each.text for each in examples if each.intent == DISTRESS]
    look_alikes = [each.text for each in examples if each.intent != DISTRESS]
    arrays = fit(statements, look_alikes, ordinary_talk())
    MODEL.write_bytes(to_bytes({**arrays, "digest": pack_texts([data_digest()])}))


if __name__ == "__main__":
    main()
