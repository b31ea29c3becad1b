"""The sentence encoder: quantised MiniLM, on one thread."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sabia.assets import hub_file
from sabia_intent.arrays import Floats, unit
from sabia_intent.masking import readable

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
LANGUAGE = "en"
"""What it was trained on. In other languages it sees spelling and shared roots more than meaning."""
_MAX_PIECES = 64


class Encoding(NamedTuple):
    """Every vector has length one."""

    sentence: Floats
    pieces: Floats
    """A row for each word piece, in its context."""


Encode = Callable[[str], Encoding]
"""From a masked text."""


def encoder_files() -> tuple[Path, Path]:
    return hub_file(REPOSITORY, "onnx/model_quantized.onnx"), hub_file(REPOSITORY, "tokenizer.json")


class Encoder:
    def __init__(self) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        model, tokenizer = encoder_files()
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MAX_PIECES)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])

    def __call__(self, masked: str) -> Encoding:
        """One text at a time: quantisation scales are per call, so in a batch a result would depend on the rest."""
        pieces = np.array([self._tokenizer.encode(readable(masked)).ids], dtype=np.int64)
        inputs = {"input_ids": pieces, "attention_mask": np.ones_like(pieces), "token_type_ids": np.zeros_like(pieces)}
        vectors = self._session.run(None, inputs)[0][0]
        return Encoding(unit(vectors.mean(axis=0)), unit(vectors[1:-1] if len(vectors) > 2 else vectors))


@cache
def shared_encoder() -> Encoder:
    return Encoder()
