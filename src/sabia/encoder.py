"""The sentence encoder: quantised MiniLM, on one thread."""

from __future__ import annotations

from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from sabia.assets import hub_file

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
LANGUAGE = "en"
"""What it was trained on. In other languages it sees spelling and shared roots more than meaning."""
DIMENSIONS = 384


def encoder_files() -> tuple[Path, Path]:
    return hub_file(REPOSITORY, "onnx/model_quantized.onnx"), hub_file(REPOSITORY, "tokenizer.json")


class MiniLM:
    def __init__(self, max_pieces: int) -> None:
        import onnxruntime
        from tokenizers import Tokenizer

        model, tokenizer = encoder_files()
        self._tokenizer = Tokenizer.from_file(str(tokenizer))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(max_pieces)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        self._session = onnxruntime.InferenceSession(str(model), options, providers=["CPUExecutionProvider"])

    def __call__(self, text: str) -> NDArray[np.float32]:
        """A row for each word piece, between those of the start and end marks.

        One text at a time: quantisation scales are per call, so in a batch a result would depend on the rest.
        """
        pieces = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        inputs = {"input_ids": pieces, "attention_mask": np.ones_like(pieces), "token_type_ids": np.zeros_like(pieces)}
        vectors: NDArray[np.float32] = self._session.run(None, inputs)[0][0]
        return vectors
