"""The sentence encoder: quantised MiniLM, on one thread."""

from __future__ import annotations

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sabia.assets import hub_file
from sabia_intent.lexical import Floats, Integers

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
_MAX_TOKENS = 64


class Encoding(NamedTuple):
    pieces: Integers
    vectors: Floats
    """One row for each word piece, in its context."""


def encoder_files() -> tuple[Path, Path]:
    return hub_file(REPOSITORY, "onnx/model_quantized.onnx"), hub_file(REPOSITORY, "tokenizer.json")


class Encoder:
    def __init__(self) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        model, tokenizer = encoder_files()
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(_MAX_TOKENS)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])

    def encode(self, text: str) -> Encoding:
        """One text at a time: quantisation scales are per call, so in a batch a result would depend on the rest."""
        pieces = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": pieces, "attention_mask": np.ones_like(pieces), "token_type_ids": np.zeros_like(pieces)}
        return Encoding(pieces[0].astype(np.int32), self._session.run(None, inputs)[0][0])


@cache
def shared_encoder() -> Encoder:
    return Encoder()
