"""The sentence encoder, which sees that two sentences say the same in other words."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from plagscope.learned.hub import download
from plagscope.model import PlagscopeError

MODEL = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
FILES = _VOCABULARY, _NETWORK = "tokenizer.json", "onnx/model_quantized.onnx"
SIZE = 384
_BATCH = 4
_LONGEST_REMEMBERED = 200


class Encoder(Protocol):
    def encode(self, sentences: Sequence[str]) -> NDArray[np.float32]:
        """A row of `SIZE` numbers and of length 1 for each sentence."""
        ...


def fetch(folder: str | os.PathLike[str] | None = None) -> Path:
    """The folder with the encoder's files: the given one, or the hub's at the pinned revision."""
    if folder is None:
        return download(MODEL, REVISION, FILES, "the sentence encoder (24 MB)", "--encoder")
    for name in FILES:
        if not Path(folder, name).is_file():
            raise PlagscopeError(
                f"{folder} is not the encoder's folder: it has no {name}. "
                "Name a copy of the folder that `plagscope model fetch` prints."
            )
    return Path(folder).resolve()


@dataclass(frozen=True)
class OnnxEncoder:
    """Loads on first use."""

    folder: Path

    def encode(self, sentences: Sequence[str]) -> NDArray[np.float32]:
        rows = {sentence: row for row, sentence in enumerate(dict.fromkeys(sentences))}
        encode = _remembered if len(rows) <= _LONGEST_REMEMBERED else _encode
        return encode(self.folder, tuple(rows))[[rows[sentence] for sentence in sentences]]


def _encode(folder: Path, sentences: tuple[str, ...]) -> NDArray[np.float32]:
    tokenizer, session = _load(folder)
    tokens = [tokenizer.encode(sentence, padding=None).ids for sentence in sentences]
    vectors = np.empty((len(tokens), SIZE), np.float32)
    order = sorted(range(len(tokens)), key=lambda number: len(tokens[number]))
    for first in range(0, len(order), _BATCH):
        batch = order[first : first + _BATCH]
        ids, mask = np.zeros((2, len(batch), len(tokens[batch[-1]])), np.int64)
        for row, number in enumerate(batch):
            ids[row, : len(tokens[number])] = tokens[number]
            mask[row, : len(tokens[number])] = 1
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * mask}
        states = session.run(None, inputs)[0]
        vectors[batch] = np.einsum("stv,st->sv", states, mask.astype(np.float32))
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors


# Whole calls, as a vector depends slightly on its batch and must not depend on earlier work.
_remembered = lru_cache(512)(_encode)


@cache
def _load(folder: Path) -> tuple[Any, Any]:
    # A cluster's worker may keep its models elsewhere than the machine that started the check.
    folder = folder if folder.exists() else fetch()
    # Its official builds report to their maker unless told otherwise before they start.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    from tokenizers import Tokenizer

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    try:
        return (
            Tokenizer.from_file(str(folder / _VOCABULARY)).compile(),
            onnxruntime.InferenceSession(str(folder / _NETWORK), options, ["CPUExecutionProvider"]),
        )
    except Exception as error:  # onnxruntime's errors share no base class.
        raise PlagscopeError(
            f"The sentence encoder in {folder} cannot be loaded ({type(error).__name__}). "
            "Delete that folder and run `plagscope model fetch`."
        ) from error
