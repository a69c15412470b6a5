"""Array types and the windows of sentences that every measure is taken over."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Reals = NDArray[np.floating[Any]]


class Ranges(NamedTuple):
    """Half-open runs of sentences."""

    first: Integers
    stop: Integers


@dataclass(frozen=True)
class Ruler:
    """Measures runs of sentences in words. A boundary is the index of the sentence it precedes."""

    words_before: Integers

    @property
    def sentences(self) -> int:
        return len(self.words_before) - 1

    @property
    def total(self) -> int:
        return int(self.words_before[-1])

    def each_sentence(self) -> Ranges:
        return Ranges(np.arange(self.sentences), np.arange(1, self.sentences + 1))

    def words(self, ranges: Ranges) -> Integers:
        return self.words_before[ranges.stop] - self.words_before[ranges.first]

    def after(self, boundaries: Integers, words: int | Integers) -> Ranges:
        """The fewest sentences after each boundary that hold so many words, or all there are."""
        stop = np.searchsorted(self.words_before, self.words_before[boundaries] + words)
        return Ranges(boundaries, np.minimum(stop, self.sentences))

    def before(self, boundaries: Integers, words: int | Integers) -> Ranges:
        first = np.searchsorted(self.words_before, self.words_before[boundaries] - words, "right")
        return Ranges(np.maximum(first - 1, 0), boundaries)

    def widened(self, ranges: Ranges, words: int | Integers) -> Ranges:
        return Ranges(self.before(ranges.first, words).first, self.after(ranges.stop, words).stop)

    def samples(self, words: int, most: int) -> Ranges:
        """Evenly spread windows, which show what is ordinary in this text."""
        places = np.linspace(0, max(self.total - words, 0), most)
        return self.after(np.unique(np.searchsorted(self.words_before, places, "right") - 1), words)


class Sums:
    """Totals of per-sentence values over any runs of sentences, in constant time each."""

    def __init__(self, values: NDArray[Any]) -> None:
        self._running = np.zeros((len(values) + 1, *values.shape[1:]))
        np.cumsum(values, axis=0, dtype=np.float64, out=self._running[1:])

    @property
    def total(self) -> Reals:
        return np.asarray(self._running[-1])

    def over(self, ranges: Ranges) -> Reals:
        return self._running.take(ranges.stop, axis=0) - self._running.take(ranges.first, axis=0)


def centre_and_spread(values: Reals) -> tuple[Reals, Reals]:
    """Each column's median and mean distance from it; an insertion moves neither very far."""
    centre = np.sort(values, axis=0)[len(values) // 2]
    return centre, np.abs(values - centre).mean(axis=0) + 1e-3


def table(columns: list[NDArray[Any]]) -> NDArray[np.float32]:
    return np.concatenate(
        [column.reshape(len(column), -1) for column in columns], axis=1, dtype=np.float32
    )
