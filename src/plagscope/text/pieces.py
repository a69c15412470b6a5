"""Words split into the pieces of a multilingual vocabulary, which tells how rare they are."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from plagscope.runtime.kernels import kernel
from plagscope.text.hashing import SEED, hash_strings, hash_table, mix, packed, slot_of
from plagscope.text.tokens import UNSPACED

SHIPPED = Path(__file__).parent / "data" / "pieces.npz"
WORD_START = "▁"
_LONGEST_PIECE = 17
_UNKNOWN_COST = 16.0


@dataclass(frozen=True)
class Split:
    pieces: NDArray[np.int32]
    bounds: NDArray[np.int64]
    """Word i has pieces[bounds[i]:bounds[i + 1]]. Unknown characters have none."""
    costs: NDArray[np.float32]
    """Minus the log probability of each word."""


class Pieces:
    def __init__(self, hashes: NDArray[np.uint64], costs: NDArray[np.float32]) -> None:
        self.hashes = hashes
        self.costs = costs
        self._table, self._numbers = hash_table(hashes, 2 * len(hashes))

    @classmethod
    def from_costs(cls, costs: Mapping[str, float]) -> "Pieces":
        return cls(hash_strings(list(costs)), np.array(list(costs.values()), np.float32))

    @classmethod
    def load(cls, path: Path) -> "Pieces":
        with np.load(path) as arrays:
            return cls(arrays["hashes"], arrays["costs"].astype(np.float32))

    def save(self, path: Path) -> None:
        np.savez(path, hashes=self.hashes, costs=self.costs.astype(np.float16))

    def split(self, words: Sequence[str]) -> Split:
        """The likeliest split of each word."""
        marked = [
            word if not word.isascii() and UNSPACED.match(word) else WORD_START + word
            for word in words
        ]
        return Split(*_viterbi(*packed(marked), self._table, self._numbers, self.costs))


@cache
def shipped_pieces() -> Pieces:
    return Pieces.load(SHIPPED)


@kernel
def _viterbi(
    codes: NDArray[np.uint32],
    words: NDArray[np.int64],
    table: NDArray[np.uint64],
    numbers: NDArray[np.int32],
    costs: NDArray[np.float32],
) -> tuple[NDArray[np.int32], NDArray[np.int64], NDArray[np.float32]]:
    pieces = np.empty(len(codes), np.int32)
    bounds = np.zeros(len(words), np.int64)
    totals = np.empty(len(words) - 1, np.float32)
    rest = np.empty(len(codes) + 1)  # The cheapest split of a word's tail from each position.
    piece_at = np.empty(len(codes), np.int32)
    end_at = np.empty(len(codes), np.int64)
    count = 0
    for word in range(len(totals)):
        first, last = words[word], words[word + 1]
        rest[last] = 0.0
        for start in range(last - 1, first - 1, -1):
            rest[start] = rest[start + 1] + _UNKNOWN_COST
            piece_at[start], end_at[start] = -1, start + 1
            state = SEED
            for end in range(start + 1, min(last, start + _LONGEST_PIECE) + 1):
                state = mix(state, np.uint64(codes[end - 1]))
                piece = numbers[slot_of(table, state)]
                if piece >= 0 and costs[piece] + rest[end] < rest[start]:
                    rest[start] = costs[piece] + rest[end]
                    piece_at[start], end_at[start] = piece, end
        totals[word] = rest[first]
        while first < last:
            if piece_at[first] >= 0:
                pieces[count] = piece_at[first]
                count += 1
            first = end_at[first]
        bounds[word + 1] = count
    return pieces[:count], bounds, totals
