"""Texts cut to an essay's length, and a first score for every pair of such sheets."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.weigh.bags import Bags
from plagscope.weigh.chains import chain_odds
from plagscope.weigh.units import Units

Vectors = NDArray[np.float32]

SHEET_UNITS = 70
# Honest writers on one subject say the same in the same words, and a rewrite in other words.
_SAME_WORDS = 0.5
# A pair of units is evidence from this far below what is usual, by a factor of e for each step.
_ALLOWANCE, _STEP, _MOST_STEPS = 0.115, 0.065, 3.0


class Sheet(NamedTuple):
    """An essay, or as much of a longer text."""

    owner: int
    first: int
    last: int

    @property
    def rows(self) -> slice:
        return slice(self.first, self.last)


def sheets_of(texts: Mapping[int, Units]) -> list[Sheet]:
    return [
        Sheet(owner, *cut)
        for owner, units in texts.items()
        for count in [-(-len(units) // SHEET_UNITS)]
        for cut in pairwise(np.linspace(0, len(units), count + 1).round().astype(int).tolist())
    ]


class Stack(NamedTuple):
    """The units of some sheets, one after the other."""

    starts: NDArray[np.int64]
    """Each sheet's first row, then the number of rows."""
    points: Vectors
    usual: Vectors
    bags: Bags

    def odds(self, other: "Stack") -> NDArray[np.float64]:
        """For each of our sheets, the log odds of a chain with `other`."""
        likeness = other.points @ self.points.T
        usual = (other.usual[:, None] + self.usual) / 2
        return chain_odds(cell_odds(likeness - usual, other.bags.cosines(self.bags)), self.starts)


def cell_odds(excess: Vectors, same_words: Vectors) -> Vectors:
    """Roughly, how much likelier each pair of units is if one renders the other."""
    steps = excess - np.float32(_SAME_WORDS) * same_words
    steps += np.float32(_ALLOWANCE)
    steps *= np.float32(1 / _STEP)
    return np.asarray(np.exp(np.minimum(steps, np.float32(_MOST_STEPS), out=steps), out=steps))
