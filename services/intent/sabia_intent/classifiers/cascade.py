"""The default classifier: a linear SVM on TF-IDF, and when that is unsure, kernel ridge regression with the encoder.

The constants were chosen on validation data; docs/understanding.md has the method.
"""

from __future__ import annotations

import numpy as np

from sabia.examples import OUT_OF_SCOPE
from sabia_intent.arrays import Arrays, Floats, unit, unpack_texts
from sabia_intent.classifiers.prediction import NOTHING, Prediction
from sabia_intent.encoder import Encode
from sabia_intent.lexical import SAME_TEXT, Postings, Vocabulary
from sabia_intent.masking import tokens

# The first step is sure with this lead over the runner-up, and this similarity to an example of the winner.
# The more intents there are, the more close pairs, and the more it takes.
_INTENTS = (30, 150)
_SURE_MARGIN = (0.6, 1.3)
_SURE_SIMILARITY = (0.4, 0.5)
_KERNEL_SHARPNESS = 2.0
_KERNEL_LEXICAL_SHARE = 0.25
# A close call between the first few intents is settled by how well their examples cover each word piece.
_CLOSE_CALL = 0.3
_FINALISTS = 3
_COVERAGE_SHARE = 0.4
PIECE_SCALE = 127
"""Word pieces' vectors are stored as bytes."""


def kernel(semantic: Floats, lexical: Floats) -> Floats:
    """How alike texts are, from the cosines of their sentence vectors and of their TF-IDF vectors."""
    return np.asarray(np.exp(_KERNEL_SHARPNESS * (semantic - 1)) + _KERNEL_LEXICAL_SHARE * lexical, dtype=np.float32)


class Cascade:
    def __init__(self, arrays: Arrays, encode: Encode) -> None:
        self._encode = encode
        self._classes = unpack_texts(arrays["classes"])
        self._outside = np.array([name == OUT_OF_SCOPE for name in self._classes])
        self._targets = arrays["targets"]
        self._members = [np.flatnonzero(self._targets == target) for target in range(len(self._classes))]
        self._vocabulary = Vocabulary(unpack_texts(arrays["features"]), arrays["idf"])
        self._postings = Postings(arrays["starts"], arrays["rows"], arrays["values"])
        self._svm_weights, self._svm_bias = arrays["svm_weights"], arrays["svm_bias"]
        self._centre, self._sentences = arrays["centre"], arrays["sentences"]
        self._ridge_weights = arrays["ridge_weights"]
        self._pieces = np.split(arrays["pieces"], arrays["piece_ends"][:-1])
        self._sure_margin = float(np.interp(len(self._classes), _INTENTS, _SURE_MARGIN))
        self._sure_similarity = float(np.interp(len(self._classes), _INTENTS, _SURE_SIMILARITY))
        self._least_confidence, self._least_overlap = map(float, arrays["thresholds"])

    def __call__(self, masked: str) -> Prediction:
        if not tokens(masked):
            return NOTHING
        vector = self._vocabulary.vector(masked)
        lexical = self._postings.similarities(vector, len(self._targets))
        nearest = int(lexical.argmax())
        if lexical[nearest] > SAME_TEXT:
            return Prediction(self._classes[self._targets[nearest]], 1, True, "lexical")
        if len(self._classes) > 1:
            scores = vector.values @ self._svm_weights[vector.columns] + self._svm_bias
            runner_up, winner = scores.argsort()[-2:]
            similarity = float(lexical[self._members[winner]].max())
            if scores[winner] - scores[runner_up] >= self._sure_margin and similarity >= self._sure_similarity:
                # From 0.7 up, where the encoder puts its own sure answers.
                return Prediction(self._classes[winner], (1 + similarity) / 2, True, "lexical")
        return self._with_encoder(masked, lexical)

    def _with_encoder(self, masked: str, lexical: Floats) -> Prediction:
        encoding = self._encode(masked)
        semantic = self._sentences @ unit(encoding.sentence - self._centre)
        scores = kernel(semantic, lexical) @ self._ridge_weights
        winner = self._winner(scores, encoding.pieces)
        members = self._members[winner]
        # The nearest example's similarity, averaged with the vote of all examples, each weighed by its own.
        confidence = min(max(float(semantic[members].max() + scores[winner]) / 2, 0), 1)
        near = confidence >= self._least_confidence and float(lexical[members].max()) >= self._least_overlap
        doubt = max(float(scores[self._outside].sum()), 0)
        return Prediction(self._classes[winner], confidence, near, "encoder", doubt)

    def _winner(self, scores: Floats, pieces: Floats) -> int:
        finalists = [int(each) for each in np.argsort(-scores)[:_FINALISTS]]
        if len(finalists) == 1 or scores[finalists[0]] - scores[finalists[1]] > _CLOSE_CALL:
            return finalists[0]

        def with_coverage(target: int) -> float:
            nearest = (self._pieces[target].astype(np.float32) @ pieces.T).max(axis=0) / PIECE_SCALE
            return float(scores[target] + _COVERAGE_SHARE * nearest.mean())

        return max(finalists, key=with_coverage)
