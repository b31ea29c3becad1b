"""Fits the paper's classifiers on mean word vectors."""

from __future__ import annotations

import warnings
from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import GridSearchCV, StratifiedKFold
from sklearn.svm import SVC

from sabia_intent.arrays import Arrays, Floats, Integers, pack_texts
from sabia_intent.classifiers.word_vectors import mean_vector
from sabia_intent.corpus import Corpus
from sabia_intent.encoder import Encode
from sabia_intent.masking import tokens

_GRID = {"C": [1, 10, 100], "gamma": [0.5, 2, 8]}
_UNSEARCHED = {"C": 10, "gamma": 2.0}
_FOLDS = 3
_SEARCH_EXAMPLES_PER_CLASS = 15
_THRESHOLD_SAMPLE = 2000
_REJECTED_SHARE = 0.02
_MAX_THRESHOLD = 0.9


@dataclass
class Grid:
    best: dict[str, float] | None = None


def fit_nearest_neighbour(corpus: Corpus, encode: Encode) -> Arrays:
    words = {word: encode(word).sentence for text in corpus.texts for word in tokens(text)}
    means = np.array([mean_vector(text, words, encode) for text in corpus.texts])
    return {
        "classes": pack_texts(corpus.classes),
        "targets": corpus.targets,
        "words": pack_texts(list(words)),
        "word_vectors": np.array(list(words.values())),
        "means": means,
        "threshold": np.array(_threshold(means)),
    }


def fit_radial_svm(corpus: Corpus, encode: Encode, grid: Grid) -> Arrays:
    arrays = fit_nearest_neighbour(corpus, encode)
    if len(corpus.classes) == 1:
        return arrays
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The number of unique classes")  # Intents with one example each are fine.
        grid.best = grid.best or _search(arrays["means"], corpus.targets)
        svm = SVC(**grid.best).fit(arrays["means"], corpus.targets)
    sign = -1 if len(corpus.classes) == 2 else 1  # scikit-learn flips libsvm's signs for two classes.
    return {
        **arrays,
        "gamma": np.array(grid.best["gamma"]),
        "support": svm.support_,
        "class_starts": np.cumsum(svm.n_support_) - svm.n_support_,
        "coefficients": (sign * svm.dual_coef_).astype(np.float32),
        "intercepts": sign * svm.intercept_,
    }


def _search(means: Floats, targets: Integers) -> dict[str, float]:
    """Cross-validates on a sample of each class that has enough examples for every fold."""
    random = np.random.default_rng(0)
    members = [np.flatnonzero(targets == target) for target in np.unique(targets)]
    samples = [random.permutation(rows)[:_SEARCH_EXAMPLES_PER_CLASS] for rows in members if len(rows) >= _FOLDS]
    if len(samples) < 2:
        return _UNSEARCHED
    rows = np.concatenate(samples)
    search = GridSearchCV(SVC(), _GRID, cv=StratifiedKFold(_FOLDS), refit=False).fit(means[rows], targets[rows])
    return dict(search.best_params_)


def _threshold(means: Floats) -> float:
    """The similarity that nearly every example has with its own nearest neighbour."""
    if len(means) == 1:
        return _MAX_THRESHOLD
    similarities = means[:: 1 + len(means) // _THRESHOLD_SAMPLE] @ means.T
    nearest_other = np.partition(similarities, -2, axis=1)[:, -2]
    return min(float(np.quantile(nearest_other, _REJECTED_SHARE)), _MAX_THRESHOLD)
