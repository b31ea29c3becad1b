"""The sentence encoder: quantised MiniLM, on one thread."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sabia.assets import hub_file

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
_REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_MODEL_SHA256 = "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1"
_TOKENIZER_SHA256 = "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0"
LANGUAGE = "en"
"""What it was trained on. In other languages it sees spelling and shared roots more than meaning."""
DIMENSIONS = 384
# The last layer is tuned to the whole sentence. The third of the six says more about each word.
_MIDDLE_LAYER = "/encoder/layer.2/output/LayerNorm/Add_1_output_0"
_PIECES_IN_A_BATCH = 512


class Pieces(NamedTuple):
    """A row for each word piece, between those of the start and end marks."""

    last: NDArray[np.float32]
    middle: NDArray[np.float32]
    offsets: Sequence[tuple[int, int]]


def encoder_files() -> tuple[Path, Path]:
    return (
        hub_file(REPOSITORY, "onnx/model_quantized.onnx", revision=_REVISION, sha256=_MODEL_SHA256),
        hub_file(REPOSITORY, "tokenizer.json", revision=_REVISION, sha256=_TOKENIZER_SHA256),
    )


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
        graph = model.read_bytes() + _extra_output(_MIDDLE_LAYER)
        self._session = onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
        # Without this, the session keeps the file's bytes, in order to start again on another provider.
        self._session.disable_fallback()
        self._session._model_bytes = None

    def __call__(self, text: str) -> NDArray[np.float32]:
        """A row for each word piece, between those of the start and end marks.

        One text at a time: quantisation scales are per call, so in a batch a result would depend on the rest.
        """
        return self.read([text])[0].last

    def knows(self, word: str) -> bool:
        """Whether a word is one whole piece of its vocabulary."""
        return self._tokenizer.token_to_id(word) is not None

    def read(self, texts: Sequence[str]) -> list[Pieces]:
        """Texts of one length share a call. That halves the cost, and moves each vector to a cosine of about 0.99."""
        encodings = [self._tokenizer.encode(text) for text in texts]
        read = {}
        for batch in _batches([len(each.ids) for each in encodings]):
            ids = np.array([encodings[index].ids for index in batch], dtype=np.int64)
            inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
            for index, last, middle in zip(batch, *self._session.run(None, inputs), strict=True):
                read[index] = Pieces(last, middle, encodings[index].offsets)
        return [read[index] for index in range(len(texts))]


def _batches(lengths: Sequence[int]) -> Iterator[list[int]]:
    by_length: dict[int, list[int]] = {}
    for index, length in enumerate(lengths):
        by_length.setdefault(length, []).append(index)
    for length, indices in by_length.items():
        size = max(_PIECES_IN_A_BATCH // length, 1)
        yield from (indices[start : start + size] for start in range(0, len(indices), size))


def _extra_output(name: str) -> bytes:
    """An ONNX model whose graph (field 7) has one output (12) with this name (1). Protobuf merges what is joined."""
    encoded = name.encode()
    for field in (1, 12, 7):
        encoded = bytes([field << 3 | 2, len(encoded)]) + encoded
    return encoded
