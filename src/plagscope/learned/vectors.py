"""Word meanings from a table of vectors for word pieces."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from plagscope.runtime.kernels import kernel
from plagscope.text.analysis import AnalysedText
from plagscope.text.pieces import Pieces, shipped_pieces

SHIPPED = Path(__file__).parent / "data" / "vectors.npy"
UNRELATED, SYNONYMOUS = 0.24, 0.7
"""Word cosines up to the first are chance; from the second on, words mean the same."""


class WordVectors:
    def __init__(self, pieces: Pieces, table: NDArray[np.int8]) -> None:
        self.pieces = pieces
        self.table = table

    def of(self, text: AnalysedText) -> NDArray[np.int8]:
        """Vectors of length 127, to be indexed with `text.rows`."""
        return text.lexicon.column(self.describe, text.rows)

    def describe(self, spellings: Sequence[str]) -> NDArray[np.int8]:
        split = self.pieces.split(spellings)
        return _pool(self.table, split.pieces, split.bounds, self.pieces.costs)


@cache
def shipped_vectors() -> WordVectors:
    return WordVectors(shipped_pieces(), np.asarray(np.load(SHIPPED, mmap_mode="r")))


@kernel
def _pool(
    table: NDArray[np.int8],
    pieces: NDArray[np.int32],
    bounds: NDArray[np.int64],
    costs: NDArray[np.float32],
) -> NDArray[np.int8]:
    size = table.shape[1]
    vectors = np.zeros((len(bounds) - 1, size), np.int8)
    for word in range(len(vectors)):
        total = np.zeros(size, np.float32)
        for piece in pieces[bounds[word] : bounds[word + 1]]:
            # A piece beyond the table borrows a row: it has no meaning, but still equals itself.
            row = table[piece % len(table)]
            weight = np.float32(max(costs[piece] - 5, 0.5))
            for axis in range(size):
                total[axis] += weight * row[axis]
        squares = 1e-6
        for axis in range(size):
            squares += total[axis] * total[axis]
        scale = 127 / np.sqrt(squares)
        for axis in range(size):
            vectors[word, axis] = np.rint(total[axis] * scale)
    return vectors
