"""Fits the two steps of the default classifier."""

from __future__ import annotations

import re
import warnings
from dataclasses import replace

import numpy as np
import scipy.linalg
import scipy.sparse
from sklearn.svm import LinearSVC

from sabia.language.encoder import LANGUAGE
from sabia.language.examples import OUT_OF_SCOPE
from sabia_intent import encoder
from sabia_intent.arrays import Arrays, Floats, Integers, pack_texts, unit
from sabia_intent.classifiers.cascade import FOREIGN_LEXICAL_SHARE, LEXICAL_SHARE, PIECE_SCALE, kernel
from sabia_intent.corpus import Corpus
from sabia_intent.lexical import Postings, Vocabulary
from sabia_intent.masking import mask, tokens

_RIDGE = 0.05
# Sentence vectors are centred on their mean, less so when it is the mean of only a few.
_CENTRE_PRIOR = 50
# The covariance within intents is shrunk towards a sphere of this many times its own mean variance.
_SHRINKAGE = 2
_COVERED_UP_TO = 190
# To an English encoder all texts of another language look alike, so there some spelling must be shared too.
_LEAST_FOREIGN_OVERLAP = 0.2
_BLOCK = 1000
_DENSE_SHARE = 0.02


def fit_cascade(given: Corpus, encode: encoder.Encode) -> Arrays:
    native = given.language == LANGUAGE
    corpus = _with_names(given) if native else given
    vocabulary = Vocabulary.of(corpus.texts)
    postings = Postings.of([vocabulary.vector(text) for text in corpus.texts], len(vocabulary.names))
    shape = (len(corpus.texts), len(vocabulary.names))
    tfidf = scipy.sparse.csc_matrix((postings.values, postings.rows, postings.starts), shape=shape)
    encodings = [encode(text) for text in corpus.texts]
    encoded = np.array([encoding.sentence for encoding in encodings])
    centre = encoded.sum(axis=0) / (len(encoded) + _CENTRE_PRIOR)
    sentences = unit(encoded - centre)
    lexical_share = LEXICAL_SHARE if native else FOREIGN_LEXICAL_SHARE
    whitening, means = _fit_means(encoded - centre, corpus.targets)
    return {
        "classes": pack_texts(corpus.classes),
        "targets": corpus.targets,
        "features": pack_texts(vocabulary.names),
        "idf": vocabulary.weights,
        **postings._asdict(),
        "centre": centre,
        # They are the largest array. Half precision moves a similarity by less than 0.001.
        "sentences": sentences.astype(np.float16),
        "ridge_weights": _fit_ridge(sentences, tfidf, corpus.targets, lexical_share),
        "lexical_share": np.array(lexical_share),
        "kin": np.unique([corpus.kin_of(label) for label in corpus.classes], return_inverse=True)[1],
        **_pieces_by_class(encodings, corpus.targets),
        **_fit_svm(tfidf, corpus.targets),
        "whitening": whitening,
        "means": means,
        # `calibration` sets the first.
        "thresholds": np.array([0, 0 if native else _LEAST_FOREIGN_OVERLAP]),
    }


def _with_names(corpus: Corpus) -> Corpus:
    """An intent's name, such as `card_arrival`, is one more example of it."""
    taken = {tuple(tokens(text)) for text in corpus.texts}
    names = {}
    for label in corpus.classes:
        name = mask(re.sub(r"[\W_]+", " ", label.partition("@")[0]))
        words = tuple(tokens(name))
        if label != OUT_OF_SCOPE and words not in taken and any(word.isalpha() for word in words):
            names[name] = label
    return replace(corpus, texts=(*corpus.texts, *names), labels=(*corpus.labels, *names.values()))


def _pieces_by_class(encodings: list[encoder.Encoding], targets: Integers) -> Arrays:
    """A very large intent keeps none: they would be slow to search, and its many examples already speak for it."""
    classes = []
    for target in range(targets.max() + 1):
        rows = np.flatnonzero(targets == target)
        pieces = np.concatenate([encodings[row].pieces for row in rows])[: None if len(rows) <= _COVERED_UP_TO else 0]
        classes.append(np.round(pieces * PIECE_SCALE).astype(np.int8))
    return {"pieces": np.concatenate(classes), "piece_ends": np.cumsum([len(each) for each in classes], dtype=np.int32)}


def _fit_means(centred: Floats, targets: Integers) -> tuple[Floats, Floats]:
    """A map that shrinks the directions in which one intent's examples differ, and each intent's mean under it."""
    means = np.array([centred[targets == target].mean(axis=0) for target in range(targets.max() + 1)])
    spread = centred - means[targets]
    variances, directions = np.linalg.eigh(spread.T @ spread / len(spread))
    whitening = (directions / np.sqrt(variances + _SHRINKAGE * variances.mean() + 1e-4)).astype(np.float32)
    return whitening, unit(means @ whitening)


def _fit_svm(tfidf: scipy.sparse.csc_matrix, targets: Integers) -> Arrays:
    if not targets.any():
        return {"svm_weights": np.empty(0), "svm_bias": np.empty(0)}
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The number of unique classes")  # Intents with one example each are fine.
        svm = LinearSVC(dual=True, tol=0.01, random_state=0).fit(tfidf, targets)
    weights, bias = svm.coef_, svm.intercept_
    if len(bias) == 1:
        weights, bias = np.vstack([-weights, weights]), np.hstack([-bias, bias])
    return {"svm_weights": np.ascontiguousarray(weights.T, dtype=np.float32), "svm_bias": bias.astype(np.float32)}


def _fit_ridge(sentences: Floats, tfidf: scipy.sparse.csc_matrix, targets: Integers, lexical_share: float) -> Floats:
    count = len(targets)
    # Common features multiply faster as a dense matrix. Cholesky reads one triangle, so only that is filled.
    common = np.diff(tfidf.indptr) > _DENSE_SHARE * count
    dense, sparse = tfidf[:, common].toarray(), tfidf[:, ~common].tocsr()
    gram = np.zeros((count, count), dtype=np.float32)
    for start in range(0, count, _BLOCK):
        block, before = slice(start, start + _BLOCK), slice(0, start + _BLOCK)
        lexical = dense[block] @ dense[before].T + (sparse[block] @ sparse[before].T).toarray()
        gram[block, before] = kernel(sentences[block] @ sentences[before].T, lexical, lexical_share)
    gram[np.diag_indices(count)] += _RIDGE
    factor = scipy.linalg.cho_factor(gram.T, lower=False, overwrite_a=True, check_finite=False)
    one_hot = np.eye(targets.max() + 1, dtype=np.float32)[targets]
    return np.ascontiguousarray(scipy.linalg.cho_solve(factor, one_hot, check_finite=False), dtype=np.float32)
