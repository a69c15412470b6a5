"""Which words edited English has, and which of its common words follow each other."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from plagscope.style.arrays import Integers, Reals

Hashes = NDArray[np.uint64]
MODELS = Path(__file__).parent / "data"
FILTER_BITS = 1 << 22


@dataclass(frozen=True, eq=False)
class Usage:
    listed: NDArray[np.uint8]
    """A Bloom filter of words. It takes about one misspelling in 200 for a word."""
    common: Hashes
    """Sorted."""
    counts: Reals
    pair_counts: NDArray[np.uint8]
    """For two common words, the rounded log2 of one more than how often they stand together."""

    def lists(self, words: Hashes) -> NDArray[np.bool_]:
        bits = filter_bits(words)
        return np.asarray((self.listed[bits >> 3] >> (7 - (bits & 7)) & 1).all(axis=0))

    def rank(self, words: Hashes) -> Integers:
        """Each word's place among the common ones, or -1."""
        places = self.common.searchsorted(words)
        return np.where(self.common.take(places, mode="clip") == words, places, -1)

    def attraction(self, ranks: Integers) -> Reals:
        """Log of how much oftener than by chance each word follows the one before; 0 if unknown."""
        first, second = np.roll(ranks, 1), ranks
        seen = np.exp2(self.pair_counts[first, second], dtype=np.float32)
        chance = self.counts[first] * self.counts[second] / self.counts.sum()
        return np.where((first >= 0) & (second >= 0), np.log(seen / (chance + 1)), 0)

    def save(self, path: Path) -> None:
        np.savez_compressed(path, **vars(self))

    @classmethod
    def load(cls, path: Path) -> "Usage":
        with np.load(path) as saved:
            return cls(**saved)


def filter_bits(words: Hashes) -> Integers:
    halves = np.stack([words >> np.uint64(40), words >> np.uint64(16)])
    return halves.astype(np.int64) & (FILTER_BITS - 1)


@cache
def shipped_usage() -> Usage:
    return Usage.load(MODELS / "usage.npz")
