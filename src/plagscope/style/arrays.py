"""Array types and the windows of sentences that every measure is taken over."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from plagscope.style import kernels
from plagscope.style.kernels import Tokens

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

    @cached_property
    def lengths(self) -> Integers:
        return np.diff(self.words_before)

    @cached_property
    def _sentence_of_word(self) -> Integers:
        return np.repeat(np.arange(self.sentences + 1), np.r_[self.lengths, 1])

    def whole(self) -> Ranges:
        return Ranges(np.array([0]), np.array([self.sentences]))

    def each_sentence(self) -> Ranges:
        return Ranges(np.arange(self.sentences), np.arange(1, self.sentences + 1))

    def words(self, ranges: Ranges) -> Integers:
        return self.words_before[ranges.stop] - self.words_before[ranges.first]

    def after(self, boundaries: Integers, words: int | Integers) -> Ranges:
        """The fewest sentences after each boundary that hold so many words, or all there are."""
        last = np.minimum(self.words_before[boundaries] + words, self.total) - 1
        return Ranges(boundaries, self._sentence_of_word.take(last, mode="clip") + 1)

    def before(self, boundaries: Integers, words: int | Integers) -> Ranges:
        first = self.words_before[boundaries] - words
        return Ranges(self._sentence_of_word.take(first, mode="clip"), boundaries)

    def widened(self, ranges: Ranges, words: int | Integers) -> Ranges:
        return Ranges(self.before(ranges.first, words).first, self.after(ranges.stop, words).stop)

    def samples(self, words: int, most: int) -> Ranges:
        """Evenly spread windows, which show what is ordinary in this text."""
        places = np.linspace(0, max(self.total - words, 0), most)
        return self.after(np.unique(np.searchsorted(self.words_before, places, "right") - 1), words)


class Means:
    """Per-word means of per-sentence totals over any runs of sentences, in constant time each."""

    def __init__(self, totals: NDArray[Any], ruler: Ruler, added_words: float = 0.0) -> None:
        columns = np.ascontiguousarray(totals.reshape(len(totals), -1), np.float64)
        self._running = kernels.running_totals(columns)
        self._shape = totals.shape[1:]
        self._words_before = ruler.words_before
        self._added_words = added_words

    def over(self, ranges: Ranges) -> Reals:
        means = kernels.means(self._running, self._words_before, (*ranges,), self._added_words)
        return means.reshape(-1, *self._shape)


def centre_and_spread(values: Reals) -> tuple[Reals, Reals]:
    """Each column's median and mean distance from it; an insertion moves neither very far."""
    centre = np.sort(values, axis=0)[len(values) // 2]
    return centre, np.abs(values - centre).mean(axis=0) + 1e-3


def table(columns: list[NDArray[Any]]) -> NDArray[np.float32]:
    return np.concatenate(
        [column.reshape(len(column), -1) for column in columns], axis=1, dtype=np.float32
    )


def cosines(tokens: Tokens, owners: Integers, values: Reals, count: int) -> Reals:
    """Between `count` sparse rows, given each entry's token, row and value."""
    order = np.argsort(tokens, kind="stable")
    values = values[order].astype(np.float32)
    return unit(kernels.products(tokens[order], owners[order], values, count))


def unit(products: Reals) -> Reals:
    """Dot products as cosines."""
    lengths = np.sqrt(np.maximum(products.diagonal(), 1e-9))
    return np.asarray(products / lengths / lengths[:, None])


def logistic(log_odds: Reals) -> Reals:
    return np.asarray(1 / (1 + np.exp(-log_odds.clip(-60, 60))))
