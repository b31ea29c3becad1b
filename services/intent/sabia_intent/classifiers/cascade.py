"""The default classifier: a linear SVM on TF-IDF, and when that is unsure, kernel ridge regression with the encoder.

The constants were chosen on validation data; docs/bots/understanding.md has the method.
"""

from __future__ import annotations

import math

import numpy as np

from sabia.language.examples import OUT_OF_SCOPE
from sabia_intent.arrays import Arrays, Floats, unit, unpack_texts
from sabia_intent.classifiers.prediction import NOTHING, Prediction
from sabia_intent.encoder import Encode
from sabia_intent.lexical import SAME_TEXT, Nearness, Postings, Vocabulary
from sabia_intent.masking import tokens

# The first step is sure with this lead over the runner-up, and this similarity to an example of the winner.
# The more intents there are, the more close pairs, and the more it takes.
_INTENTS = (30, 150)
_SURE_MARGIN = (0.6, 1.3)
_SURE_SIMILARITY = (0.4, 0.5)
_KIN_LEAD = 3
_KERNEL_SHARPNESS = 2.0
LEXICAL_SHARE = 0.25
FOREIGN_LEXICAL_SHARE = 1.0
"""Spelling counts for more in a language that the encoder does not know."""
# A close call between the first few intents is settled by how well their examples cover each word piece.
_CLOSE_CALL = 0.3
_FINALISTS = 3
_RANKED = 6
_SURE_CONFIDENCE = 0.95
_COVERAGE_SHARE = 0.4
# A text's fit is a sum of signs that it belongs to the winner, and not to some intent that the app lacks.
_FIT_WEIGHTS = np.array(
    [
        -4.2,  # How far the scores are from a plain vote for the winner.
        6.4,  # The cosine with the winner's mean, after shrinking the directions in which each intent varies.
        1.2,  # The likeness in spelling to the winner's nearest example.
        -1.8,  # The likeness in meaning to that one example, which a near miss has too.
        2.3,  # The share of its words, the rarer the weightier, that the winner's examples use.
    ]
)
_CLOSE_WITHIN = 1.3
PIECE_SCALE = 127
"""Word pieces' vectors are stored as bytes."""


def kernel(semantic: Floats, lexical: Floats, lexical_share: float = LEXICAL_SHARE) -> Floats:
    """How alike texts are, from the cosines of their sentence vectors and of their TF-IDF vectors."""
    return np.asarray(np.exp(_KERNEL_SHARPNESS * (semantic - 1)) + lexical_share * lexical, dtype=np.float32)


def confidence_of(lead: float) -> float:
    """From the lead of a text's fit over the app's threshold: one half at the threshold, and always under one."""
    return 1 / (1 + math.exp(-lead / 2))


class Cascade:
    def __init__(self, arrays: Arrays, encode: Encode) -> None:
        self._encode = encode
        self._classes = unpack_texts(arrays["classes"])
        self._outside = np.array([name == OUT_OF_SCOPE for name in self._classes])
        self._targets = arrays["targets"]
        self._members = [np.flatnonzero(self._targets == target) for target in range(len(self._classes))]
        self._vocabulary = Vocabulary(unpack_texts(arrays["features"]), arrays["idf"])
        self._postings = Postings(arrays["starts"], arrays["rows"], arrays["values"])
        self._nearness = Nearness(self._postings, len(self._targets))
        self._svm_weights, self._svm_bias = arrays["svm_weights"], arrays["svm_bias"]
        self._centre, self._sentences = arrays["centre"], arrays["sentences"].astype(np.float32, copy=False)
        self._ridge_weights = arrays["ridge_weights"]
        self._pieces = np.split(arrays["pieces"], arrays["piece_ends"][:-1])
        self._sure_margin = float(np.interp(len(self._classes), _INTENTS, _SURE_MARGIN))
        self._sure_similarity = float(np.interp(len(self._classes), _INTENTS, _SURE_SIMILARITY))
        self._whitening, self._means = arrays["whitening"], arrays["means"]
        self._lexical_share, self._kin = float(arrays["lexical_share"]), arrays["kin"]
        self._least_fit, self._least_overlap = map(float, arrays["thresholds"])

    def __call__(self, masked: str) -> Prediction:
        if not tokens(masked):
            return NOTHING
        vector = self._vocabulary.vector(masked)
        lexical = self._nearness(vector)
        nearest = int(lexical.argmax())
        if lexical[nearest] > SAME_TEXT:
            return Prediction(self._classes[self._targets[nearest]], 1, True, "lexical")
        if len(self._classes) > 1:
            scores = vector.values @ self._svm_weights[vector.columns] + self._svm_bias
            winner = scores.argmax()
            # Mistaking an intent for one that is `like` it does little harm, so a narrower lead will do.
            leads = (scores[winner] - scores) * np.where(self._kin == self._kin[winner], _KIN_LEAD, 1)
            similarity = float(lexical[self._members[winner]].max())
            if np.partition(leads, 1)[1] >= self._sure_margin and similarity >= self._sure_similarity:
                return Prediction(self._classes[winner], _SURE_CONFIDENCE, True, "lexical")
        return self._with_encoder(masked, lexical)

    def _with_encoder(self, masked: str, lexical: Floats) -> Prediction:
        encoding = self._encode(masked)
        centred = encoding.sentence - self._centre
        semantic = self._sentences @ unit(centred)
        scores = kernel(semantic, lexical, self._lexical_share) @ self._ridge_weights
        to_means = self._means @ unit(centred @ self._whitening)
        winner = self._winner(scores, encoding.pieces)
        members = self._members[winner]
        overlap = float(lexical[members].max())
        signs = [
            np.linalg.norm(np.bincount(self._kin, scores - (np.arange(len(scores)) == winner))),
            to_means[winner],
            overlap,
            semantic[members].max(),
            self._share_used(masked, winner),
        ]
        lead = float(_FIT_WEIGHTS @ signs) - self._least_fit
        is_spelt_alike = overlap >= self._least_overlap
        ranked = [winner, *(int(each) for each in np.argsort(-scores)[:_RANKED] if each != winner)]
        return Prediction(
            label=self._classes[winner],
            confidence=confidence_of(lead),
            near=lead >= 0 and is_spelt_alike,
            step="encoder",
            doubt=max(float(scores[self._outside].sum()), 0),
            close=-_CLOSE_WITHIN <= lead < 0 and is_spelt_alike,
            ranked=[(self._classes[each], float(scores[each])) for each in ranked],
            sentence=encoding.sentence,
        )

    def _share_used(self, masked: str, target: int) -> float:
        columns = self._vocabulary.word_columns(masked)
        rarity = self._vocabulary.weights[columns]
        used = [column >= 0 and target in self._targets[self._postings.having(column)] for column in columns]
        return float(rarity @ used / rarity.sum())

    def _winner(self, scores: Floats, pieces: Floats) -> int:
        finalists = [int(each) for each in np.argsort(-scores)[:_FINALISTS]]
        is_clear = len(finalists) == 1 or scores[finalists[0]] - scores[finalists[1]] > _CLOSE_CALL
        if is_clear or not all(len(self._pieces[each]) for each in finalists):
            return finalists[0]

        def with_coverage(target: int) -> float:
            nearest = (self._pieces[target].astype(np.float32) @ pieces.T).max(axis=0) / PIECE_SCALE
            return float(scores[target] + _COVERAGE_SHARE * nearest.mean())

        return max(finalists, key=with_coverage)
