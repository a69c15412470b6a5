"""Turns a transformer's vocabulary and bare token table into caseless piece vectors."""

import json
import math
from collections import defaultdict
from pathlib import Path

import numpy as np
import regex
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from plagscope.model import PlagscopeError
from plagscope.runtime.threads import single_threaded
from plagscope.text.pieces import WORD_START
from plagscope.text.words import plain_spelling

VOCABULARY_FILE = "tokenizer.json"
WEIGHTS_FILE = "model.safetensors"
_PART_OF_A_WORD = regex.compile(rf"{WORD_START}?[\p{{L}}\p{{N}}\p{{M}}]*")
_TABLE_NAMES = ("word_embeddings.weight", "embedding.weight", "embeddings")
_CHUNK_ROWS = 8192


def read_token_table(folder: Path) -> tuple[dict[str, float], NDArray[np.float32]]:
    """Each piece's cost, cheapest first, and centred unit vectors in the same order."""
    try:
        vocabulary = _vocabulary(folder / VOCABULARY_FILE)
        with safe_open(folder / WEIGHTS_FILE, "np") as weights:
            names = [name for name in weights.keys() if name.endswith(_TABLE_NAMES)]  # noqa: SIM118
            table = weights.get_tensor(names[0]).astype(np.float32, copy=False)
    except (OSError, ValueError, LookupError, TypeError, SafetensorError) as error:
        raise PlagscopeError(
            f"{folder.name} is not a usable model ({error}). It needs a Unigram or WordPiece "
            f"{VOCABULARY_FILE} and a {WEIGHTS_FILE} with a token table."
        ) from error

    variants: dict[str, list[tuple[int, float]]] = defaultdict(list)
    for row, (piece, log_probability) in enumerate(vocabulary):
        if _PART_OF_A_WORD.fullmatch(piece):
            variants[plain_spelling(piece)].append((row, math.exp(log_probability)))
    costs = {piece: -math.log(sum(p for _, p in rows)) for piece, rows in variants.items()}
    costs = dict(sorted(costs.items(), key=lambda item: item[1]))
    vectors = np.zeros((len(costs), table.shape[1]), np.float32)
    for vector, piece in zip(vectors, costs, strict=True):
        for row, probability in variants[piece]:
            vector += table[row] * (probability * math.exp(costs[piece]))
    normalise(vectors)
    vectors -= vectors.mean(axis=0)
    return costs, normalise(vectors)


def _vocabulary(path: Path) -> list[tuple[str, float]]:
    model = json.loads(path.read_bytes())["model"]
    if isinstance(model["vocab"], list):
        return [(piece, score) for piece, score in model["vocab"]]
    prefix = model["continuing_subword_prefix"]
    if not prefix:
        raise ValueError("its tokeniser is of another type")
    # WordPiece has no probabilities, so the split with the fewest pieces wins.
    return [
        (piece.removeprefix(prefix) if piece.startswith(prefix) else WORD_START + piece, -10.0)
        for piece in sorted(model["vocab"], key=model["vocab"].get)
    ]


def normalise(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    """Scale each row to length 1, in place."""
    vectors /= np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None] + np.float32(1e-9)
    return vectors


@single_threaded()
def reduced(vectors: NDArray[np.float32], size: int, whitening: float) -> NDArray[np.int8]:
    """The main `size` directions, evened out by `whitening` from 0 to 1, as bytes."""
    # Stored vectors must agree between machines. In single precision the order of a sum would show.
    chunks = np.array_split(vectors, 1 + len(vectors) // _CHUNK_ROWS)
    products = np.zeros((vectors.shape[1],) * 2)
    for chunk in chunks:
        exact = chunk.astype(np.float64)
        products += exact.T @ exact
    variances, directions = np.linalg.eigh(products)
    variances, directions = variances[::-1][:size], directions[:, ::-1][:, :size]
    directions = directions * np.sign(directions.sum(axis=0))  # An eigenvector's sign is arbitrary.
    projection = directions / np.maximum(variances, variances[0] * 1e-3) ** (whitening / 2)
    return np.concatenate([_as_bytes(chunk @ projection) for chunk in chunks])


def _as_bytes(rows: NDArray[np.float64]) -> NDArray[np.int8]:
    rows *= 127 / 0.35 / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-9)
    return np.clip(rows, -127, 127).round().astype(np.int8)
